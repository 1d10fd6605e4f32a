"""The menu in play."""

from typing import ClassVar

from roguelike.engine.state import Pop, Push, Transition
from roguelike.ui.app import App
from roguelike.ui.frames.lists import Entry, ListScreen, act_in_play
from roguelike.ui.states.help import Help
from roguelike.ui.states.options import Options


def save_and_leave(app: App) -> Transition | None:
    app.keep(True)
    return None if app.warning else Pop()


class Menu(ListScreen):
    width: ClassVar[int] = 34

    def intro(self, app: App) -> str:
        return app.run.summary

    def entries(self, app: App) -> list[Entry]:
        rewind = Entry("Rewind one move", lambda: None if app.control.rewind() else Pop())
        return [
            Entry("Resume", Pop),
            *([rewind] if app.run.mode == "explorer" else []),
            Entry("Help", lambda: Push(Help())),
            Entry("Options", lambda: Push(Options())),
            Entry("Every action", lambda: act_in_play(app, "palette")),
            Entry("Save and leave", lambda: self._leave(app))
            if app.run.kept
            else Entry("Leave the trial", lambda: Pop(2)),
        ]

    def _leave(self, app: App) -> Transition | None:
        app.stack.apply(Pop())  # The run resumes in play, not in this menu.
        return save_and_leave(app)
