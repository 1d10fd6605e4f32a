"""A map's standing advice, in which `{explore}` stands for however the player explores."""

import re

KEY = re.compile(r"\{([^{}]*)\}")
WORDINGS = re.compile(r"<([^<>|]*)\|([^<>|]*)>")  # For keys and the mouse, and for a gamepad.
# Each of the window's actions that a hint may name, and what is typed for it in text mode.
TYPED = {
    "north": "north", "south": "south", "east": "east", "west": "west",
    "north-east": "northeast", "north-west": "northwest",
    "south-east": "southeast", "south-west": "southwest",
    "fight": "fight", "shove": "shove", "wait": "wait", "abilities": "abilities", "shoot": "shoot",
    "again": "repeat", "flame": "flame", "close": "close", "choose": "choose",
    "explore": "explore", "rest": "rest", "travel": "go", "descend": "down", "ascend": "up",
    "get": "get", "pack": "pack", "use": "use", "throw": "throw", "zap": "zap", "drop": "drop",
    "look": "look", "sheet": "character", "overview": "places", "discoveries": "discoveries",
    "bestiary": "bestiary", "messages": "messages", "help": "help", "menu": "quit",
    "rewind": "rewind",
}  # fmt: skip


def worded_for(text: str, pad: bool) -> str:
    """Of each `<click it|press A>`, keep the wording for the keyboard or that for a gamepad."""
    return WORDINGS.sub(r"\2" if pad else r"\1", text)


def typed_hint(text: str) -> str:
    """A hint for text mode: 'Press {descend}' becomes 'Type "down"'."""
    text = worded_for(text, pad=False)
    text = re.sub(r"\b([Pp])ress(?= \{)", lambda m: "Type" if m[1] == "P" else "type", text)
    return KEY.sub(lambda found: f'"{TYPED.get(found[1], found[1])}"', text)
