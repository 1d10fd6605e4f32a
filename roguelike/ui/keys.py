"""What the keys mean: each action's own, as changed by the player's settings."""

from collections.abc import Callable
from typing import Any, NamedTuple

from roguelike.base.geometry import Direction
from roguelike.engine.state import Transition
from roguelike.storage.settings import Settings

MOVE_KEYS: dict[Direction, tuple[str, ...]] = {
    "n": ("up", "kp8", "k"), "ne": ("pageup", "kp9", "u"),
    "e": ("right", "kp6", "l"), "se": ("pagedown", "kp3", "n"),
    "s": ("down", "kp2", "j"), "sw": ("end", "kp1", "b"),
    "w": ("left", "kp4", "h"), "nw": ("home", "kp7", "y"),
}  # fmt: skip
MOVES = {key: direction for direction, keys in MOVE_KEYS.items() for key in keys}  # By default.
SHORT_NAMES = {
    "escape": "Esc", "backspace": "Bksp", "delete": "Del", "pageup": "PgUp", "pagedown": "PgDn",
    "up": "↑", "down": "↓", "left": "←", "right": "→", " ": "Space",
    **{f"kp{n}": f"Num{n}" for n in range(10)},
}  # fmt: skip


class Action(NamedTuple):
    name: str  # As in the settings file.
    keys: tuple[str, ...]  # By default.
    label: str
    do: Callable[[Any, Any], Transition | None]  # Given the app and the play state.
    group: str = ""
    direction: Direction | None = None  # Of a step, whose keys also steer cursors.


# Filled from the table in `actions`, which imports the screens that need to name keys.
ACTIONS: dict[str, Action] = {}


def define(group: str, *actions: Action) -> None:
    ACTIONS.update({action.name: action._replace(group=group) for action in actions})


class Keymap:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def of(self, action: str) -> tuple[str, ...]:
        """A key that the player has chosen is no longer any other action's default."""
        chosen = self._settings.keys
        if action in chosen:
            return chosen[action]
        taken = {key for keys in chosen.values() for key in keys}
        return tuple(key for key in ACTIONS[action].keys if key not in taken)

    def action(self, key: str) -> str:
        """The name of what `key` does in play, or nothing."""
        return next((name for name in ACTIONS if key in self.of(name)), "")

    def direction(self, key: str) -> Direction | None:
        """Which way `key` steers a cursor. The arrows and the numpad always do."""
        action = ACTIONS.get(self.action(key))
        return (action and action.direction) or (MOVES.get(key) if len(key) > 1 else None)

    def shown(self, action: str) -> str:
        """The action's first key, as the screen shows it."""
        return next(map(key_label, self.of(action)), "--")


def key_label(key: str) -> str:
    for held in ("ctrl+", "shift+"):
        if key.startswith(held):
            return held.capitalize() + key_label(key.removeprefix(held))
    return SHORT_NAMES.get(key) or (key if len(key) == 1 else key.capitalize())


def same_key_for(key: str, direction: Direction) -> str:
    """The default key for `direction` in the same set as `key`: arrows, numpad or letters."""
    return MOVE_KEYS[direction][MOVE_KEYS[MOVES[key]].index(key)]
