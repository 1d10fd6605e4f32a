"""Options: the same screen from the title and from play."""

from collections.abc import Sequence
from functools import partial
from typing import Any, ClassVar

from roguelike.engine.font import FONT_SIZES
from roguelike.engine.input import Input, Key
from roguelike.engine.state import Pop, Transition
from roguelike.ui.animation import PACE
from roguelike.ui.app import App
from roguelike.ui.menus import Entry, ListScreen

OPTIONS: list[tuple[str, str, Sequence[Any], str]] = [
    ("text_size", "Text size", (0, *FONT_SIZES), "In pixels, as far as the window allows."),
    ("fullscreen", "Full screen", (False, True), ""),
    ("animation", "Animation", tuple(PACE), "Any key skips an animation, and still counts."),
    ("flicker", "Flicker", (False, True), "Whether flames and water move while you think."),
]


class Options(ListScreen):
    width: ClassVar[int] = 54
    about_lines: ClassVar[int] = 1

    def hints(self) -> list[tuple[str, str]]:
        return [("←→", "change"), ("Esc", "back")]

    def entries(self, app: App) -> list[Entry]:
        rows = [
            Entry(label, partial(_cycle, app, row, 1), note=_shown(app, key), about=about)
            for row, (key, label, _, about) in enumerate(OPTIONS)
        ]
        return [*rows, Entry("Back", Pop)]

    def input(self, app: App, event: Input) -> Transition | None:
        way = app.keys.direction(event.name) if isinstance(event, Key) else None
        if way in ("e", "w") and self.cursor < len(OPTIONS):
            _cycle(app, self.cursor, 1 if way == "e" else -1)
            return None
        return super().input(app, event)


def _cycle(app: App, row: int, step: int) -> None:
    key, _, values, _ = OPTIONS[row]
    value = getattr(app.settings, key)
    index = values.index(value) if value in values else 0
    setattr(app.settings, key, values[(index + step) % len(values)])


def _shown(app: App, key: str) -> str:
    value = getattr(app.settings, key)
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value or "fit the window")
