"""Choosing who plays a trial."""

from contextlib import suppress
from functools import partial
from typing import ClassVar

from roguelike.base.errors import InputError
from roguelike.content.adventures import NO_CLASS
from roguelike.engine.lists import MenuEntry
from roguelike.engine.state import Transition
from roguelike.maps.adventures import level_map
from roguelike.ui.app import App
from roguelike.ui.lists import ListScreen
from roguelike_editor import adventure, trials
from roguelike_editor.mods import loaded_content
from roguelike_editor.screens.common import closing_entry
from roguelike_editor.state import EditorState, state_of


class TrialHero(ListScreen):
    """The class for trials and, in an adventure, the flags that earlier levels would have set."""

    caption: ClassVar[str] = "Play as"
    width: ClassVar[int] = 56

    def intro(self, app: App) -> str:
        return "Choose a class to play from the cursor. F5 then keeps to it."

    def entries(self, app: App) -> list[MenuEntry]:
        state, classes = state_of(app), loaded_content().classes
        names = {"": "The map's own hero"} | {key: each.name for key, each in classes.items()}
        in_adventure = bool(adventure.level_of(state.path))
        rows = []
        for key, name in (names if in_adventure else names | {NO_CLASS: "No class"}).items():
            entry = closing_entry(app, name[:1].upper() + name[1:], partial(_play_as, app, key))
            rows.append(entry._replace(note="chosen" if key == state.hero_class else ""))
        for flag in _flags() if in_adventure else ():
            note = "set" if flag in state.flags else "not set"
            rows.append(MenuEntry(f"Flag {flag}", partial(_switch, state, flag), note=note))
        return rows


def _play_as(app: App, hero_class: str) -> Transition:
    state = state_of(app)
    state.hero_class = hero_class
    return trials.play(app, state)


def _switch(state: EditorState, flag: str) -> None:
    state.flags = sorted({*state.flags} ^ {flag})


def _flags() -> list[str]:
    content, flags = loaded_content(), set()
    for level in content.adventure.maps if content.adventure else ():
        with suppress(InputError):
            events = level_map(content, level).events
            flags |= {c.name for event in events for _, c in event.clauses if c.verb == "set"}
    return sorted(flags)
