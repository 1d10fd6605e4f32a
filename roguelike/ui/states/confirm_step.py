"""Asking first, before a step that could be deadly."""

from typing import ClassVar

from roguelike.base.geometry import Direction
from roguelike.engine.input import Input, Key
from roguelike.engine.state import Pop, Transition
from roguelike.model.commands import STEPS
from roguelike.ui.app import App
from roguelike.ui.frames.lists import Entry, ListScreen


class ConfirmStep(ListScreen, tag="brink"):  # The tag is its name in scenarios.
    width: ClassVar[int] = 50
    direction: Direction
    question: str
    about: str

    def heading(self, app: App) -> str:
        return self.question

    def intro(self, app: App) -> str:
        return self.about

    def entries(self, app: App) -> list[Entry]:
        return [Entry("Stay", Pop), Entry("Step in", lambda: self._step_in(app))]

    def input(self, app: App, event: Input) -> Transition | None:
        """The key that led here may still be held, and must not move the cursor."""
        return None if isinstance(event, Key) and event.repeat else super().input(app, event)

    def _step_in(self, app: App) -> Transition:
        app.control.start(STEPS[self.direction])
        return Pop()
