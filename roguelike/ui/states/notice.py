"""A message that waits to be read."""

from typing import ClassVar

from roguelike.engine.state import Pop
from roguelike.ui.app import App
from roguelike.ui.menus import Entry, ListScreen


class Notice(ListScreen):
    width: ClassVar[int] = 72
    title: str
    text: str

    def heading(self, app: App) -> str:
        return self.title

    def intro(self, app: App) -> str:
        return self.text

    def entries(self, app: App) -> list[Entry]:
        return [Entry("Close", Pop)]
