"""Small panels that wait for an answer: a notice, and the questions before a rash step."""

from functools import partial

from roguelike.base.geometry import Direction
from roguelike.base.text import readable
from roguelike.control.intents import Intent, Travel
from roguelike.control.reports import write_report
from roguelike.control.travel import other_ways
from roguelike.engine import widgets
from roguelike.engine.lists import MenuEntry
from roguelike.engine.state import Pop, Push, Transition
from roguelike.model.commands import STEPS, Climb
from roguelike.ui.app import App
from roguelike.ui.lists import ListScreen


class Notice(ListScreen):
    """A message that waits to be read."""

    width = 72
    title: str
    text: str

    def __post_init__(self) -> None:
        self.text = readable(self.text)  # It often names a file.

    def heading(self, app: App) -> str:
        return self.title

    def intro(self, app: App) -> str:
        """As much as leaves room for the entries."""
        lines, room = widgets.wrapped(self.text, self.width - 6), app.size[1] - 10
        return self.text if len(lines) <= room else "\n".join([*lines[: room - 1], "…"])

    def entries(self, app: App) -> list[MenuEntry]:
        return [MenuEntry("Close", Pop)]


def report_bug(app: App) -> Transition | None:
    """Write a bug report, and say where it is."""
    if app.home is None:
        return None
    folder = app.home.reports
    try:
        path = write_report(folder, app.game)
    except OSError as error:
        return Push(Notice("No bug report", f"Cannot write to {folder}: {error.strerror}"))
    text = f"This file plays your last moves again. Attach it:\n\n{path}"
    return Push(Notice("Bug report", text))


class ConfirmStep(ListScreen, tag="brink"):  # The tag is its name in scenarios.
    """Asks first, before a step that could be deadly."""

    width = 50
    ignores_held_keys = True
    direction: Direction
    question: str
    about: str

    def heading(self, app: App) -> str:
        return self.question

    def intro(self, app: App) -> str:
        return self.about

    def entries(self, app: App) -> list[MenuEntry]:
        return [MenuEntry("Stay", Pop), MenuEntry("Step in", lambda: self._step_in(app))]

    def _step_in(self, app: App) -> Transition:
        app.control.start(STEPS[self.direction])
        return Pop()


class ConfirmStairs(ListScreen, tag="threshold"):
    """Asks first, before a way down that cannot be taken back."""

    width = 64
    question: str
    about: str

    def heading(self, app: App) -> str:
        return self.question

    def intro(self, app: App) -> str:
        return self.about

    def entries(self, app: App) -> list[MenuEntry]:
        others = [
            MenuEntry(f"Walk to the stairs for {region.name}", partial(self._do, app, Travel(cell)))
            for cell, region in other_ways(app.world).items()
        ]
        go = MenuEntry("Go", partial(self._do, app, Climb(1)))
        return [MenuEntry("Not yet", Pop), go, *others]

    def _do(self, app: App, intent: Intent) -> Transition:
        app.control.start(intent)
        return Pop()
