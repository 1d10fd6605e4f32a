"""A message that waits to be read."""

from typing import ClassVar

from roguelike.base.text import readable
from roguelike.control.reports import write_report
from roguelike.engine.state import Pop, Push, Transition
from roguelike.ui.app import App
from roguelike.ui.frames.lists import Entry, ListScreen


class Notice(ListScreen):
    width: ClassVar[int] = 72
    title: str
    text: str

    def __post_init__(self) -> None:
        self.text = readable(self.text)  # It often names a file.

    def heading(self, app: App) -> str:
        return self.title

    def intro(self, app: App) -> str:
        return self.text

    def entries(self, app: App) -> list[Entry]:
        return [Entry("Close", Pop)]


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
