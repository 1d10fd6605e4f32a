"""The menu in play."""

from typing import ClassVar

from roguelike.engine.state import Pop, Push, Transition
from roguelike.ui.app import App
from roguelike.ui.descriptions import origin
from roguelike.ui.menus import Entry, ListScreen
from roguelike.ui.states.help import Help
from roguelike.ui.states.options import Options


class Menu(ListScreen):
    width: ClassVar[int] = 34

    def intro(self, app: App) -> str:
        return origin(app.world)

    def entries(self, app: App) -> list[Entry]:
        return [
            Entry("Resume", Pop),
            Entry("Help", lambda: Push(Help())),
            Entry("Options", lambda: Push(Options())),
            Entry("Save and leave", lambda: self._leave(app))
            if app.run.kept
            else Entry("Leave the trial", lambda: Pop(2)),
        ]

    def _leave(self, app: App) -> Transition | None:
        app.stack.apply(Pop())  # The run resumes in play, not in this menu.
        app.keep(True)
        return None if app.warning else Pop()
