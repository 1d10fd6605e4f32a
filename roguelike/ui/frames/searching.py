"""The base of the lists that narrow as the player types."""

from roguelike.engine.input import Input, Key
from roguelike.engine.state import Transition
from roguelike.ui.app import App
from roguelike.ui.frames.lists import ListScreen

LONGEST_SEARCH = 30


class SearchList(ListScreen, kw_only=True):
    typed: str = ""

    def wants_text(self) -> bool:
        return True

    def input(self, app: App, event: Input) -> Transition | None:
        match event:
            case Key("backspace"):
                self.typed, self.cursor = self.typed[:-1], 0
            case Key(letter) if len(letter) == 1:
                if letter.isprintable():
                    self.typed, self.cursor = (self.typed + letter).lstrip()[:LONGEST_SEARCH], 0
            case _:
                return super().input(app, event)
        return None
