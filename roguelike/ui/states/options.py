"""Options: the same screen from the title and from play."""

from collections.abc import Sequence
from functools import partial
from typing import Any, get_args

from roguelike.engine import widgets
from roguelike.engine.font import FONT_SIZES
from roguelike.engine.input import Click, Input, Key
from roguelike.engine.lists import MenuEntry
from roguelike.engine.state import Pop, Push, Transition
from roguelike.storage.settings import Colours
from roguelike.ui.app import App
from roguelike.ui.lists import ListScreen
from roguelike.ui.map.animation import PACE
from roguelike.ui.states.controls import Controls

VOLUMES = range(0, 101, 10)
OPTIONS: list[tuple[str, str, Sequence[Any], str]] = [
    ("text_size", "Text size", (0, *FONT_SIZES), "In pixels, as far as the window allows."),
    ("fullscreen", "Full screen", (False, True), ""),
    ("animation", "Animation", tuple(PACE), "Any key skips an animation, and still counts."),
    ("flicker", "Flicker", (False, True), "Whether flames and water move while you think."),
    ("pickup", "Pick up supplies", (False, True), "As you walk over them, if no foe is in view."),
    ("tiles", "Tiles", (False, True), "Pictures on the map, in place of glyphs."),
    ("colours", "Colours", get_args(Colours), "All but the standard ones turn on danger marks."),
    ("marks", "Danger marks", (False, True), "A sign on every hazard, not just lava and gas."),
    ("tips", "Tips", (False, True), "Advice as you first meet each thing, given once."),
    ("music_volume", "Music", VOLUMES, ""),
    ("effects_volume", "Sound effects", VOLUMES, "They tell you nothing that the screen does not."),
]


class Options(ListScreen):
    width = 62
    about_lines = 1

    def intro(self, app: App) -> str:
        fault = widgets.clipped(app.settings_fault, 280)
        return fault and f"{fault}\nUntil you mend or delete it, nothing here is saved."

    def hints(self) -> list[tuple[str, str]]:
        return [("←→", "change"), ("Esc", "back")]

    def entries(self, app: App) -> list[MenuEntry]:
        rows = [
            MenuEntry(
                label, partial(_cycle, app, row, 1), note=f"◄ {_shown(app, key)} ►", about=about
            )
            for row, (key, label, _, about) in enumerate(OPTIONS)
        ]
        return [
            *rows,
            MenuEntry(
                "Reset tips",
                lambda: _reset_tips(app),
                note=f"{len(app.settings.tips_seen)} given",
                about="Each tip will be given once more.",
            ),
            MenuEntry("Keys", lambda: Push(Controls()), about="Change any key."),
            MenuEntry("Back", Pop),
        ]

    def input(self, app: App, event: Input) -> Transition | None:
        way = app.direction(event.name) if isinstance(event, Key) else None
        if way in ("e", "w") and self.cursor < len(OPTIONS):
            _cycle(app, self.cursor, 1 if way == "e" else -1)
            return None
        if isinstance(event, Click) and (row := self._left_arrow_at(app, event)) is not None:
            _cycle(app, row, -1)
            return None
        return super().input(app, event)

    def _left_arrow_at(self, app: App, click: Click) -> int | None:
        entries = self.entries(app)
        row = self.index_at(app, entries, click.x, click.y)
        if click.right or row is None or row >= len(OPTIONS):
            return None
        return row if self.is_on_left_arrow(app, entries, row, click.x) else None


def _reset_tips(app: App) -> None:
    app.settings.tips, app.settings.tips_seen = True, ()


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
