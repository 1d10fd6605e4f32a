"""The lists of what can be painted and of what the map holds: its legend and its faults."""

import re
from functools import lru_cache, partial
from typing import ClassVar

from msgspec import structs

from roguelike.content.catalogue import Content
from roguelike.content.kinds import Drawn, ItemKind
from roguelike.content.terrain import TerrainKind
from roguelike.engine.lists import MenuEntry
from roguelike.engine.state import Pop, Push, Transition
from roguelike.maps.legend import STANCES, placeable_kinds
from roguelike.ui.app import App
from roguelike.ui.lists import ListScreen
from roguelike_editor.document import OUTSIDE_ID, choices_of, distinct, is_unmapped
from roguelike_editor.painting import has_hero, heroes, paint, topmost, with_one_hero
from roguelike_editor.screens.common import TypedList
from roguelike_editor.state import editor_of, state_of

HOW = "Type to search, or write a legend entry: 2*goblin asleep | grass, torch"


class BrushPalette(TypedList, tag="palette"):
    """Everything that can be painted, narrowed by typing."""

    joiner: str = ""  # " | " or ", " to add to the brush, and not replace it.
    glyph: str = ""  # A legend entry to redefine, in place of the brush.

    def heading(self, app: App) -> str:
        return f"What is {self.glyph}?" if self.glyph else "BrushPalette"

    def intro(self, app: App) -> str:
        return f"> {self.typed[-60:]}_\n{_fault(self.typed) if not self._kinds(app) else HOW}"[:140]

    def entries(self, app: App) -> list[MenuEntry]:
        text, rows = self.typed.strip(), []
        kinds = self._kinds(app)
        if text and not _fault(text) and all(kind.id != text.lower() for kind in kinds):
            rows.append(self._entry(app, text, topmost(text), "as typed"))
        rows += [self._entry(app, kind.id, kind, _category(kind)) for kind in kinds]
        if OUTSIDE_ID.startswith(text.lower()) and not (
            self.joiner or self.glyph or text == OUTSIDE_ID
        ):
            about = "Solid rock in a level. In a vault, the level is left as it is found."
            rows.append(MenuEntry(OUTSIDE_ID, partial(self._take, app, OUTSIDE_ID), about=about))
        return rows

    def _kinds(self, app: App) -> list[Drawn]:
        return _matching(app.content, self.typed.strip().lower())

    def _entry(self, app: App, meaning: str, kind: Drawn, note: str) -> MenuEntry:
        take = partial(self._take, app, meaning)
        return MenuEntry(meaning, take, "", note, kind.about, (kind.glyph, kind.colour))

    def _take(self, app: App, meaning: str) -> Transition:
        state = state_of(app)
        meaning = state.brush + self.joiner + meaning if self.joiner else meaning
        is_outside = meaning.lower() == OUTSIDE_ID
        if fault := _fault(meaning):
            state.message = fault
        elif self.glyph and is_outside:
            where = state.doc.glyphs == self.glyph
            state.commit(paint(state.doc, where, OUTSIDE_ID))
        elif self.glyph:
            doc = structs.replace(state.doc, legend=state.doc.legend | {self.glyph: meaning})
            state.commit(with_one_hero(doc, ~heroes(state.doc)) if has_hero(meaning) else doc)
        else:
            state.set_brush(OUTSIDE_ID if is_outside else meaning, whole=False)
        return Pop()


class Brush(ListScreen):
    """Options for the last thing in the brush, for those who would rather not type them."""

    width: ClassVar[int] = 60

    def intro(self, app: App) -> str:
        return state_of(app).brush

    def entries(self, app: App) -> list[MenuEntry]:
        brush = state_of(app).brush
        offers = [*STANCES, "invulnerable", "lit", "count=3", "bonus=1"]
        offers += [f"class={name}" for name in app.content.classes]
        rows = []
        for option in offers:
            toggled, has = _toggled(brush, option)
            if not _fault(toggled) and not is_unmapped(brush):
                rows.append(
                    MenuEntry(option, partial(_set_brush, app, toggled), note="on" if has else "")
                )
        return [
            *rows,
            MenuEntry("Stack something on it…", lambda: Push(BrushPalette(joiner=", "))),
            MenuEntry("Add a random choice…", lambda: Push(BrushPalette(joiner=" | "))),
            MenuEntry("Make the last choice likelier", lambda: _set_brush(app, _likelier(brush))),
            MenuEntry("Edit as text…", lambda: Push(BrushPalette(typed=brush))),
            MenuEntry("Done", Pop),
        ]


@lru_cache(maxsize=1)  # It is asked for several times in each frame.
def _matching(content: Content, text: str) -> list[Drawn]:
    kinds = placeable_kinds(content).values()
    found = [k for k in kinds if text in f"{k.id} {k.name} {_category(k)} {k.about}".lower()]
    return sorted(found, key=lambda k: (k.id != text, not k.id.startswith(text), text not in k.id))


def _set_brush(app: App, brush: str) -> None:
    if not _fault(brush):
        state_of(app).brush = brush


def _toggled(brush: str, option: str) -> tuple[str, bool]:
    split = max(brush.rfind(","), brush.rfind("|")) + 1
    front, last = brush[:split], brush[split:]
    without = re.sub(rf"\s+{re.escape(option)}(?!\S)", "", last)
    return front + (without if without != last else f"{last} {option}"), without != last


def _likelier(brush: str) -> str:
    *others, last = (choice.strip() for choice in brush.split("|"))
    weight, _, things = last.rpartition("*")
    return " | ".join([*others, f"{int(weight or 1) + 1}*{things}"]) if others else brush


@lru_cache(maxsize=1)  # Suggesting an id is slow, and is also wanted several times.
def _fault(meaning: str) -> str:
    try:
        choices_of(meaning.strip())
    except ValueError as error:
        return str(error)
    return ""


def _category(kind: Drawn) -> str:
    if isinstance(kind, TerrainKind):
        return kind.layer
    return "item" if isinstance(kind, ItemKind) else "monster"


class LegendScreen(ListScreen, tag="legend"):
    """The glyphs on the map, each of which can be given another meaning."""

    width: ClassVar[int] = 70

    def intro(self, app: App) -> str:
        return "Choose a glyph to change what it means, everywhere on the map."

    def entries(self, app: App) -> list[MenuEntry]:
        doc, rows = state_of(app).doc, []
        for glyph in distinct(doc.glyphs):
            meaning = doc.meanings[glyph]
            if meaning != OUTSIDE_ID:
                unmapped = is_unmapped(meaning)
                redefine = partial(
                    Push, BrushPalette(glyph=glyph, typed="" if unmapped else meaning)
                )
                mark = (glyph, topmost(meaning).colour)
                note = "to do" if unmapped else ""
                rows.append(MenuEntry(f"= {meaning}", redefine, note=note, glyph=mark))
        return sorted(rows, key=lambda row: not row.note)


class Faults(ListScreen):
    """The map's faults, each of which leads to its cell."""

    width: ClassVar[int] = 78
    faults: list[tuple[int, int, str, int]]

    @classmethod
    def of(cls, app: App) -> "Faults":
        """The list for the open map."""
        return cls([(f.x, f.y, f.cause, f.seed) for f in editor_of(app).faults()])

    def intro(self, app: App) -> str:
        return "Choose one to go to it." if self.faults else "This map has none."

    def entries(self, app: App) -> list[MenuEntry]:
        rows = []
        for x, y, cause, seed in self.faults:
            note = f"seed {seed}" if seed > 1 else ""
            rows.append(MenuEntry(f"{x},{y}: {cause}", partial(_go_to, app, x, y), note=note))
        return rows


def _go_to(app: App, x: int, y: int) -> Transition:
    state = state_of(app)
    state.move_to((x, y))
    state.viewport.centre_on(state.cursor, app.size)
    return Pop()
