"""What the editor's lists share: typing into them, and closing before they act."""

from collections.abc import Callable
from typing import ClassVar, TypeAlias

from roguelike.engine.input import Input, Key
from roguelike.engine.lists import MenuEntry
from roguelike.engine.state import Pop, Transition
from roguelike.engine.widgets import Rect, centred
from roguelike.ui.app import App
from roguelike.ui.lists import ListScreen

LONGEST = 1000
Choose: TypeAlias = Callable[[], Transition | None]


def closing_entry(app: App, label: str, action: Choose) -> MenuEntry:
    """An entry that closes its screen before it acts, so that the next returns to the one below."""

    def choose() -> Transition | None:
        app.stack.apply(Pop())
        return action()

    return MenuEntry(label, choose)


def edited(text: str, event: Input) -> str | None:
    """The text after this key, or None if the key is not for typing."""
    match event:
        case Key("backspace"):
            return text[:-1]
        case Key("delete" | "ctrl+backspace"):
            return ""
        case Key(letter) if len(letter) == 1:
            return (text + letter)[:LONGEST] if letter.isprintable() else text
    return None


class TypedList(ListScreen, kw_only=True):
    """A list with a line to type in."""

    width: ClassVar[int] = 74
    about_lines: ClassVar[int] = 2
    typed: str = ""

    def frame(self, app: App, entries: list[MenuEntry]) -> Rect:
        """A panel of one size, so that it holds still as typing narrows the list."""
        return centred(app.size, self.width, 26)

    def wants_text(self) -> bool:
        return True

    def input(self, app: App, event: Input) -> Transition | None:
        text = edited(self.typed, event)
        if text is None:
            return super().input(app, event)
        self.typed, self.cursor = text, 0
        return None
