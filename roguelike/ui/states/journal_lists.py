"""The journal's lists: the character sheet, discoveries and the bestiary."""

from typing import ClassVar

from roguelike.describe.journal import NONE_MET, Topic, bestiary, character_sheet, discoveries
from roguelike.ui.app import App
from roguelike.ui.frames.reference import Reference


class Sheet(Reference):
    def topics(self, app: App) -> list[Topic]:
        return character_sheet(app.world)


class Discoveries(Reference):
    def topics(self, app: App) -> list[Topic]:
        return discoveries(app.world)


class Bestiary(Reference):
    when_empty: ClassVar[str] = NONE_MET

    def topics(self, app: App) -> list[Topic]:
        return bestiary(app.world)
