"""The lists of what can be painted and of the map's legend."""

from functools import partial
from typing import ClassVar

from roguelike.content.caching import content_cache
from roguelike.content.catalogue import Content
from roguelike.content.kinds import Drawn, ItemKind
from roguelike.content.terrain import TerrainKind
from roguelike.engine.lists import MenuEntry
from roguelike.engine.state import Pop, Push, Transition
from roguelike.maps.legend import STANCES, placeable_kinds
from roguelike.maps.words import masked, split_outside_quotes
from roguelike.ui.app import App
from roguelike.ui.lists import ListScreen
from roguelike_editor.document import distinct
from roguelike_editor.meanings import (
    OUTSIDE_ID,
    fault_of,
    is_unmapped,
    things_in,
    topmost,
    with_things,
)
from roguelike_editor.mods import loaded_content
from roguelike_editor.painting import Point, redefined, with_meaning_at
from roguelike_editor.screens.common import TypedList
from roguelike_editor.state import state_of

HOW = "Type to search, or write a legend entry: 2*goblin asleep | grass, torch"


class BrushPalette(TypedList, tag="palette"):
    """Everything that can be painted, narrowed by typing."""

    joiner: str = ""  # " | " or ", " to add to the brush, and not replace it.
    glyph: str = ""  # A legend entry to redefine, in place of the brush.
    cell: Point | None = None  # Or a cell.

    def heading(self, app: App) -> str:
        if self.cell:
            return "What is at {},{}?".format(*self.cell)
        return f"What is {self.glyph}?" if self.glyph else "Palette"

    def intro(self, app: App) -> str:
        return f"> {self.typed[-60:]}_\n{fault_of(self.typed) if not self._kinds(app) else HOW}"[
            :140
        ]

    def entries(self, app: App) -> list[MenuEntry]:
        text, rows = self.typed.strip(), []
        kinds = self._kinds(app)
        if text and not fault_of(text) and all(kind.id != text.lower() for kind in kinds):
            rows.append(self._entry(app, text, topmost(text), "as typed"))
        rows += [self._entry(app, kind.id, kind, _category(kind)) for kind in kinds]
        if OUTSIDE_ID.startswith(text.lower()) and not (
            self.joiner or self.glyph or text == OUTSIDE_ID
        ):
            about = "Solid rock in a level. In a vault, the level is left as it is found."
            rows.append(MenuEntry(OUTSIDE_ID, partial(self._take, app, OUTSIDE_ID), about=about))
        return rows

    def _kinds(self, app: App) -> list[Drawn]:
        return _matching(loaded_content(), self.typed.strip().lower())

    def _entry(self, app: App, meaning: str, kind: Drawn, note: str) -> MenuEntry:
        take = partial(self._take, app, meaning)
        return MenuEntry(meaning, take, "", note, kind.about, (kind.glyph, kind.colour))

    def _take(self, app: App, meaning: str) -> Transition:
        state = state_of(app)
        meaning = state.brush + self.joiner + meaning if self.joiner else meaning
        is_outside = meaning.lower() == OUTSIDE_ID
        if fault := fault_of(meaning):
            state.message = fault
        elif self.cell:
            state.commit(
                with_meaning_at(state.doc, self.cell, OUTSIDE_ID if is_outside else meaning)
            )
        elif self.glyph:
            state.commit(redefined(state.doc, self.glyph, meaning))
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
        offers += [f"class={name}" for name in loaded_content().classes]
        rows = []
        for option in offers:
            toggled, has = _toggled(brush, option)
            if not fault_of(toggled) and not is_unmapped(brush):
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


@content_cache(maxsize=1)  # It is asked for several times in each frame.
def _matching(content: Content, text: str) -> list[Drawn]:
    as_id = text.replace(" ", "_")
    found = [
        kind
        for kind in placeable_kinds(content).values()
        if as_id in kind.id or text in f"{kind.name} {_category(kind)} {kind.about}".lower()
    ]

    def distance(kind: Drawn) -> tuple[bool, ...]:
        """`water` is more likely to mean shallow water than a water flask."""
        is_such_terrain = isinstance(kind, TerrainKind) and kind.id.endswith(f"_{as_id}")
        starts = kind.id.startswith(as_id)
        return kind.id != as_id, not is_such_terrain, not starts, as_id not in kind.id

    return sorted(found, key=distance)


def _set_brush(app: App, brush: str) -> None:
    if not fault_of(brush):
        state_of(app).brush = brush


def _toggled(brush: str, option: str) -> tuple[str, bool]:
    key, _, value = option.partition("=")
    for last in things_in(brush)[-1:]:
        has = last.options.get(key) == value
        return with_things(brush, [last.with_option(key, None if has else value)]), has
    return f"{brush} {option}", False


def _likelier(brush: str) -> str:
    *others, last = (choice.strip() for choice in split_outside_quotes(brush, "|"))
    star = masked(last).rfind("*")
    weight, things = last[: max(star, 0)], last[star + 1 :]
    return " | ".join([*others, f"{int(weight or 1) + 1}*{things}"]) if others else brush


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
        spoilt = [glyph for glyph, meaning in doc.legend.items() if fault_of(meaning)]
        for glyph in dict.fromkeys([*distinct(doc.glyphs), *spoilt]):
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
