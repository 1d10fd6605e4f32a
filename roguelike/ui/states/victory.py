"""The end of a run in victory."""

from typing import ClassVar

from roguelike.base.appearance import Colour
from roguelike.describe.hero import hero_title
from roguelike.ui import theme
from roguelike.ui.app import App
from roguelike.ui.frames.lists import Entry
from roguelike.ui.states.ending import EndOfRun


class Victory(EndOfRun):
    picture: ClassVar[str] = "victory"
    glow: ClassVar[Colour] = (170, 88, 26)

    def music(self, app: App) -> str:
        return "victory"

    def heading(self, app: App) -> str:
        return "You have won"

    def story(self, app: App, cause: str) -> str:
        return f"{hero_title(app.world)}\nhas taken back {cause}."

    def afterword(self, app: App) -> list[tuple[str, Colour]]:
        text = "You rise with its smoke, and by morning every chimney in Tallow is warm."
        return [(f"It knows the way home. {text}", theme.TEXT)]

    def entries(self, app: App) -> list[Entry]:
        return self.leaving(app)[::-1]
