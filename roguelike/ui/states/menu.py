"""The menu in play, and the command palette, which finds any action by part of its name."""

from functools import partial

from roguelike.base.grammar import capitalised
from roguelike.engine.lists import MenuEntry
from roguelike.engine.state import Pop, Push, Transition
from roguelike.ui.app import App
from roguelike.ui.keys import Action, listed_actions
from roguelike.ui.lists import ListScreen, SearchList, act_in_play
from roguelike.ui.states.help import Help
from roguelike.ui.states.options import Options


def save_and_leave(app: App) -> Transition | None:
    app.autosave(closing=True)
    return None if app.warning else Pop()


class Menu(ListScreen):
    width = 34

    def intro(self, app: App) -> str:
        return app.run.summary

    def entries(self, app: App) -> list[MenuEntry]:
        rewind = MenuEntry("Rewind one move", lambda: None if app.control.rewind() else Pop())
        return [
            MenuEntry("Resume", Pop),
            *([rewind] if app.run.mode == "explorer" else []),
            MenuEntry("Help", lambda: Push(Help())),
            MenuEntry("Options", lambda: Push(Options())),
            MenuEntry("Every action", lambda: act_in_play(app, "palette")),
            MenuEntry("Save and leave", lambda: self._leave(app))
            if app.run.kept
            else MenuEntry("Leave the trial", lambda: Pop(2)),
        ]

    def _leave(self, app: App) -> Transition | None:
        app.stack.apply(Pop())  # The run resumes in play, not in this menu.
        return save_and_leave(app)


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
    width = 62
    height = 34

    def heading(self, app: App) -> str:
        return "Every action"

    def intro(self, app: App) -> str:
        if not self.typed:
            return "Click one, or type part of its name: _"
        return f"{'Find' if matching(self.typed) else 'No action matches'}: {self.typed}_"

    def hints(self) -> list[tuple[str, str]]:
        return [("Enter", "do it"), ("PgUp/Dn", "page"), ("Esc", "back")]

    def entries(self, app: App) -> list[MenuEntry]:
        return [
            MenuEntry(
                capitalised(action.label),
                partial(act_in_play, app, action.name),
                note=app.keys.shown(action.name) if app.keys.of(action.name) else "",
                group=action.group,
            )
            for action in matching(self.typed)
            if action.name != "palette"
        ]
