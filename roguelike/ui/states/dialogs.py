"""Small panels that wait for an answer: a notice, and the question before a deadly step."""

from roguelike.base.geometry import Direction
from roguelike.base.text import readable
from roguelike.control.reports import write_report
from roguelike.engine.input import Input, Key
from roguelike.engine.lists import MenuEntry
from roguelike.engine.state import Pop, Push, Transition
from roguelike.model.commands import STEPS
from roguelike.ui.app import App
from roguelike.ui.lists import ListScreen


class Notice(ListScreen):
    width = 72
    title: str
    text: str

    def __post_init__(self) -> None:
        self.text = readable(self.text)  # It often names a file.

    def heading(self, app: App) -> str:
        return self.title

    def intro(self, app: App) -> str:
        return self.text

    def entries(self, app: App) -> list[MenuEntry]:
        return [MenuEntry("Close", Pop)]


def report_bug(app: App) -> Transition | None:
    if app.home is None:
        return None
    folder = app.home.reports
    try:
        path = write_report(folder, app.game)
    except OSError as error:
        return Push(Notice("No bug report", f"Cannot write to {folder}: {error.strerror}"))
    return Push(
        Notice("Bug report", f"This file plays your last moves again. Attach it:\n\n{path}")
    )


class ConfirmStep(ListScreen, tag="brink"):  # The tag is its name in scenarios.
    width = 50
    direction: Direction
    question: str
    about: str

    def heading(self, app: App) -> str:
        return self.question

    def intro(self, app: App) -> str:
        return self.about

    def entries(self, app: App) -> list[MenuEntry]:
        return [MenuEntry("Stay", Pop), MenuEntry("Step in", lambda: self._step_in(app))]

    def input(self, app: App, event: Input) -> Transition | None:
        """The key that led here may still be held, and must not move the cursor."""
        return None if isinstance(event, Key) and event.repeat else super().input(app, event)

    def _step_in(self, app: App) -> Transition:
        app.control.start(STEPS[self.direction])
        return Pop()
