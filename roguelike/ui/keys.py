"""What the keys mean."""

from roguelike.base.geometry import Direction

_MOVES: dict[Direction, tuple[str, ...]] = {
    "n": ("up", "kp8", "k"), "ne": ("pageup", "kp9", "u"),
    "e": ("right", "kp6", "l"), "se": ("pagedown", "kp3", "n"),
    "s": ("down", "kp2", "j"), "sw": ("end", "kp1", "b"),
    "w": ("left", "kp4", "h"), "nw": ("home", "kp7", "y"),
}  # fmt: skip
MOVES = {key: direction for direction, keys in _MOVES.items() for key in keys}

# An action's keys, and how the help screen puts it.
BINDINGS: dict[str, tuple[tuple[str, ...], str]] = {
    "fight": (("tab",), "fight the nearest foe"),
    "wait": ((".", "kp5"), "wait a turn"),
    "rest": (("r",), "rest until healed"),
    "explore": (("o",), "explore"),
    "descend": ((">",), "go down, or to the stairs"),
    "ascend": (("<",), "go up, or to the stairs"),
    "close": (("c",), "close a door"),
    "get": (("g", ","), "pick up"),
    "pack": (("i",), "open your pack"),
    "use": (("a",), "drink, read or equip"),
    "throw": (("t",), "throw"),
    "zap": (("z",), "zap a wand"),
    "shoot": (("s",), "shoot, or throw a missile"),
    "abilities": (("v",), "use an ability"),
    "choose": (("p",), "make a choice you put off"),
    "drop": (("d",), "drop"),
    "flame": (("f",), "light or douse a torch"),
    "look": (("x",), "look around"),
    "messages": (("m",), "read past messages"),
    "rewind": (("backspace",), "take back a move (Explorer)"),
    "help": (("?", "f1"), "this help"),
    "menu": (("escape",), "menu, or close a screen"),
    "report": (("f12",), "write a bug report"),
}
SHORT_NAMES = {"escape": "Esc", "backspace": "Bksp"}
ACTIONS = {key: action for action, (keys, _) in BINDINGS.items() for key in keys}


def same_key_for(key: str, direction: Direction) -> str:
    """The key for `direction` in the same set as `key`: arrows, numpad or letters."""
    return _MOVES[direction][_MOVES[MOVES[key]].index(key)]


def key_for(action: str) -> str:
    """The action's first key, as the screen shows it."""
    key = BINDINGS[action][0][0]
    return key if len(key) == 1 else SHORT_NAMES.get(key, key.capitalize())
