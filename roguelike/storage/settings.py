"""The player's options."""

import json
import unicodedata
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from roguelike.base.errors import InputError
from roguelike.base.files import read_text, write_atomically

Animation = Literal["off", "fast", "normal", "slow"]
Colours = Literal["standard", "red-green", "blue-yellow", "high contrast"]
Percent = Annotated[int, msgspec.Meta(ge=0, le=100)]


class Settings(msgspec.Struct, forbid_unknown_fields=True):
    version: Literal[1] = 1
    text_size: Annotated[int, msgspec.Meta(ge=0)] = 0  # 0 fits the text to the window.
    fullscreen: bool = False
    tiles: bool = False
    colours: Colours = "standard"
    marks: bool = False
    animation: Animation = "normal"
    flicker: bool = True
    music_volume: Percent = 60
    effects_volume: Percent = 80
    pickup: bool = True
    tips: bool = True
    tips_seen: tuple[str, ...] = ()
    keys: dict[str, tuple[str, ...]] = {}  # By action, for those that the player has changed.


def read_settings(path: Path) -> Settings:
    if not path.exists():
        return Settings()
    try:
        text = unicodedata.normalize("NFC", read_text(path))  # As keys are typed.
        json.loads(text)
        return msgspec.json.decode(text, type=Settings)
    except json.JSONDecodeError as error:  # Unlike msgspec's, it knows the line.
        raise InputError(f"{path}:{error.lineno}: {error.msg}") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: {error}") from error


def write_settings(path: Path, settings: Settings) -> None:
    write_atomically(path, msgspec.json.format(msgspec.json.encode(settings)) + b"\n", force=True)
