"""Choosing what to paint with."""

import re
from functools import lru_cache, partial
from typing import ClassVar

from msgspec import structs

from roguelike.content.catalogue import Content
from roguelike.content.kinds import ActorKind, Drawn, ItemKind
from roguelike.content.terrain import TerrainKind
from roguelike.engine.state import Pop, Push, Transition
from roguelike.maps.legend import STANCES
from roguelike.ui.app import App
from roguelike.ui.frames.lists import Entry, ListScreen
from roguelike_editor.brushes import has_hero, heroes, paint, topmost, with_one_hero
from roguelike_editor.desk import desk_of
from roguelike_editor.screens.typed_list import TypedList
from roguelike_editor.sheet import NOWHERE, choices_of, is_unmapped

HOW = "Type to search, or write a legend entry: 2*goblin asleep | grass, torch"


class Palette(TypedList):
    joiner: str = ""  # " | " or ", " to add to the brush, and not replace it.
    glyph: str = ""  # A legend entry to redefine, in place of the brush.

    def heading(self, app: App) -> str:
        return f"What is {self.glyph}?" if self.glyph else "Palette"

    def intro(self, app: App) -> str:
        return f"> {self.typed[-60:]}_\n{_fault(self.typed) if not self._kinds(app) else HOW}"[:140]

    def entries(self, app: App) -> list[Entry]:
        text, rows = self.typed.strip(), []
        kinds = self._kinds(app)
        if text and not _fault(text) and all(kind.id != text.lower() for kind in kinds):
            rows.append(self._entry(app, text, topmost(text), "as typed"))
        rows += [self._entry(app, kind.id, kind, _sort_of(kind)) for kind in kinds]
        if NOWHERE.startswith(text.lower()) and not (self.joiner or self.glyph or text == NOWHERE):
            about = "Solid rock in a level. In a vault, the level is left as it is found."
            rows.append(Entry(NOWHERE, partial(self._take, app, NOWHERE), about=about))
        return rows

    def _kinds(self, app: App) -> list[Drawn]:
        return _matching(app.content, self.typed.strip().lower())

    def _entry(self, app: App, meaning: str, kind: Drawn, note: str) -> Entry:
        take = partial(self._take, app, meaning)
        return Entry(meaning, take, "", note, kind.about, (kind.glyph, kind.colour))

    def _take(self, app: App, meaning: str) -> Transition:
        desk = desk_of(app)
        meaning = desk.brush + self.joiner + meaning if self.joiner else meaning
        if fault := _fault(meaning):
            desk.message = fault
        elif self.glyph and meaning.lower() == NOWHERE:
            where = desk.sheet.glyphs == self.glyph
            desk.commit(paint(desk.sheet, where, NOWHERE))
        elif self.glyph:
            sheet = structs.replace(desk.sheet, legend=desk.sheet.legend | {self.glyph: meaning})
            desk.commit(with_one_hero(sheet, ~heroes(desk.sheet)) if has_hero(meaning) else sheet)
        else:
            desk.brush, desk.whole = NOWHERE if meaning.lower() == NOWHERE else meaning, False
            desk.tool = "cell" if desk.tool in ("select", "paste") else desk.tool
        return Pop()


class Brush(ListScreen):
    """Options for the last thing in the brush, for those who would rather not type them."""

    width: ClassVar[int] = 60

    def intro(self, app: App) -> str:
        return desk_of(app).brush

    def entries(self, app: App) -> list[Entry]:
        brush = desk_of(app).brush
        offers = [*STANCES, "invulnerable", "lit", "count=3", "bonus=1"]
        offers += [f"class={name}" for name in app.content.classes]
        rows = []
        for option in offers:
            toggled, has = _toggled(brush, option)
            if not _fault(toggled) and not is_unmapped(brush):
                rows.append(Entry(option, partial(_set_brush, app, toggled), note="on" * has))
        return [
            *rows,
            Entry("Stack something on it…", lambda: Push(Palette(joiner=", "))),
            Entry("Add a random choice…", lambda: Push(Palette(joiner=" | "))),
            Entry("Make the last choice likelier", lambda: _set_brush(app, _likelier(brush))),
            Entry("Edit as text…", lambda: Push(Palette(typed=brush))),
            Entry("Done", Pop),
        ]


@lru_cache(maxsize=1)  # It is asked for several times in each frame.
def _matching(content: Content, text: str) -> list[Drawn]:
    kinds: list[Drawn] = [
        *content.terrain_kinds[1:],
        *content.monsters.values(),
        *content.items.values(),
    ]
    found = [k for k in kinds if text in f"{k.id} {k.name} {_sort_of(k)} {k.about}".lower()]
    return sorted(found, key=lambda k: (k.id != text, not k.id.startswith(text), text not in k.id))


def _set_brush(app: App, brush: str) -> None:
    if not _fault(brush):
        desk_of(app).brush = brush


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


def _sort_of(kind: Drawn) -> str:
    if isinstance(kind, TerrainKind):
        return kind.layer
    return "item" if isinstance(kind, ItemKind) else "monster" * isinstance(kind, ActorKind)
