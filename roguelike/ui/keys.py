"""What the keys mean: each action's own, as changed by the player's settings."""

from collections.abc import Callable
from typing import Any, NamedTuple

from roguelike.base.errors import InputError, unknown
from roguelike.base.geometry import Direction
from roguelike.engine.input import KEY_NAMES, MOVE_KEYS, MOVES, is_key, key_label
from roguelike.engine.pad_layout import ARROWS, ButtonNames, button_label
from roguelike.engine.state import Transition
from roguelike.storage.home import Home
from roguelike.storage.settings import Settings, read_settings

RESERVED = ("escape", "enter")  # So that the menu, which leads to every action, is never lost.
STEERING = ("Move", "Run")  # The groups that have an action for each direction.
BUTTON = "action:"


class Action(NamedTuple):
    """Something that a key can do in play."""

    name: str  # As in the settings file.
    keys: tuple[str, ...]  # By default.
    label: str
    do: Callable[[Any, Any], Transition | None]  # Given the app and the play state.
    group: str = ""
    direction: Direction | None = None  # Of a step, whose keys also steer cursors.
    anywhere: bool = False  # Its Ctrl and F keys work on every screen, with no play state.
    pad: str = ""  # Its button on a gamepad. Without one, it is in the palette.


# Filled from the table in `states.actions`, which imports the screens that need to name keys.
ACTIONS: dict[str, Action] = {}
DEFAULT_ACTIONS: dict[str, str] = {}  # By key.


def define(group: str, *actions: Action) -> None:
    """Add a group of actions to the table."""
    ACTIONS.update({action.name: action._replace(group=group) for action in actions})
    DEFAULT_ACTIONS.update({key: action.name for action in actions for key in action.keys})


def listed_actions() -> list[Action]:
    """Return every action by group, with the many ways to move last."""
    groups = list(dict.fromkeys(action.group for action in ACTIONS.values()))
    return sorted(ACTIONS.values(), key=lambda a: (a.group in STEERING, groups.index(a.group)))


def button_for(action: str) -> str:
    """Return a key that no keyboard has, which always means `action`, for the mouse to press."""
    return BUTTON + action


class Keymap:
    """Keys to actions and back. It replaces the settings' table, so that changes are noticed."""

    def __init__(self, settings: Settings, pad: ButtonNames | None = None) -> None:
        self._settings = settings
        self.pad = pad  # While a gamepad is in use, its buttons are shown in place of keys.

    def of(self, action: str) -> tuple[str, ...]:
        """Return an action's keys, less any defaults that the player has given to another."""
        chosen = self._settings.keys
        if not chosen:
            return ACTIONS[action].keys
        if action not in chosen:
            return tuple(key for key in ACTIONS[action].keys if not self._chosen_for(key))
        fixed = (key for key in ACTIONS[action].keys if key in RESERVED)
        return tuple(dict.fromkeys((*fixed, *chosen[action])))

    def action(self, key: str) -> str:
        """The name of what `key` does in play, or nothing."""
        if key.startswith(BUTTON):
            return key.removeprefix(BUTTON)
        default = DEFAULT_ACTIONS.get(key, "")
        if not self._settings.keys:
            return default
        return self._chosen_for(key) or (default if default and key in self.of(default) else "")

    def direction(self, key: str) -> Direction | None:
        """Which way `key` steers a cursor. The arrows and the numpad always do."""
        action = ACTIONS.get(self.action(key))
        return (MOVES.get(key) if len(key) > 1 else None) or (action.direction if action else None)

    def own_label(self, action: str) -> str:
        """The action's first key or its button, as the screen shows it, or nothing."""
        if not self.pad:
            return next(map(key_label, self.of(action)), "")
        if direction := ACTIONS[action].direction:
            return "".join(key_label(ARROWS[way]) for way in ARROWS if way in direction)
        return button_label(self.pad, button) if (button := ACTIONS[action].pad) else ""

    def shown(self, action: str) -> str:
        """What to press for the action. On a gamepad, that may be the palette's button."""
        return self.own_label(action) or (self.own_label("palette") if self.pad else "(no key)")

    def bind(self, action: str, key: str, old: str = "") -> None:
        """Take `key` from whatever has it. It goes in the place of `old`, or else first."""
        before = self.of(action)
        keys = [key if k == old else k for k in before] if old in before else [key, *before]
        self.remove(key)
        self._settings.keys = self._settings.keys | {action: tuple(dict.fromkeys(keys))}

    def remove(self, key: str) -> None:
        """Take a key from whatever action has it."""
        if action := self.action(key):
            kept = tuple(k for k in self.of(action) if k != key)
            self._settings.keys = self._settings.keys | {action: kept}

    def fault(self) -> str:
        """What is wrong with keys that were written into the settings by hand."""
        for action, keys in self._settings.keys.items():
            if action not in ACTIONS:
                return unknown("action", action, list(ACTIONS))
            for key in keys:
                if not is_key(key):
                    return unknown("key", key, KEY_NAMES)
                if key in RESERVED and key not in ACTIONS[action].keys:
                    return f"the key {key!r} cannot be given to {action!r}"
                if (first := self._chosen_for(key)) != action:
                    return f"the key {key!r} is given to both {first!r} and {action!r}"
        return ""

    def _chosen_for(self, key: str) -> str:
        return next((action for action, keys in self._settings.keys.items() if key in keys), "")


def same_key_for(key: str, direction: Direction) -> str:
    """The default key for `direction` in the same set as `key`: arrows, numpad or letters."""
    return MOVE_KEYS[direction][MOVE_KEYS[MOVES[key]].index(key)]


def checked_settings(home: Home) -> Settings:
    """Read the settings. Raises `InputError` if the file is broken, or any of its keys is."""
    settings = read_settings(home.settings)
    if fault := Keymap(settings).fault():
        raise InputError(f"{home.settings}: {fault}")
    return settings
