"""The command palette: any action, found by typing part of its name."""

from functools import partial
from typing import ClassVar

from roguelike.base.grammar import capitalised
from roguelike.ui import widgets
from roguelike.ui.app import App
from roguelike.ui.frames.lists import Entry, act_in_play
from roguelike.ui.frames.searching import SearchList
from roguelike.ui.keys import Action, listed_actions
from roguelike.ui.layout import Rect

HEIGHT = 34


def matching(query: str) -> list[Action]:
    """The actions that have every word, led by those whose name or label begins so."""
    query = query.lower().strip()
    found = [
        action
        for action in listed_actions()
        if all(
            word in f"{action.name} {action.label} {action.group}".lower() for word in query.split()
        )
    ]
    return sorted(
        found,
        key=lambda a: (
            query not in (a.name, a.label.lower()),
            not a.label.lower().startswith(query) and not a.name.startswith(query),
        ),
    )


class Commands(SearchList):
    width: ClassVar[int] = 62

    def heading(self, app: App) -> str:
        return "Every action"

    def intro(self, app: App) -> str:
        if not self.typed:
            return "Click one, or type part of its name: _"
        return f"{'Find' if matching(self.typed) else 'No action matches'}: {self.typed}_"

    def hints(self) -> list[tuple[str, str]]:
        return [("Enter", "do it"), ("PgUp/Dn", "page"), ("Esc", "back")]

    def entries(self, app: App) -> list[Entry]:
        return [
            Entry(
                capitalised(action.label),
                partial(act_in_play, app, action.name),
                note=app.keys.shown(action.name) if app.keys.of(action.name) else "",
                group=action.group,
            )
            for action in matching(self.typed)
            if action.name != "palette"
        ]

    def frame(self, app: App, entries: list[Entry]) -> Rect:
        return widgets.centred(app.size, self.width, HEIGHT)  # It keeps still as the list shrinks.
