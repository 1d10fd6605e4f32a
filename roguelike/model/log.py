"""What the hero is told."""

from typing import Literal, TypeAlias

from msgspec import Struct

Tone: TypeAlias = Literal["plain", "good", "bad", "notice"]
# What sort of thing happened, for an interface that would rather not read English.
Cue: TypeAlias = Literal[
    "", "hit", "hurt", "miss", "slain", "died", "won", "danger", "wake", "windup", "ability",
    "phase", "door", "stairs", "fall", "trap", "pickup", "drop", "equip", "coin", "use", "zap",
    "throw", "shatter", "blast", "kindle", "douse", "heal", "status", "magic", "discovery",
    "growth", "noise", "refused", "sealed",
]  # fmt: skip


class Message(Struct, array_like=True):
    text: str
    tone: Tone
    command: int  # Which of the hero's commands it followed, so that what is new can stand out.
    repeats: int = 1
    cue: Cue = ""
