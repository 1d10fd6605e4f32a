"""Painting. A brush is the right-hand side of a legend line, such as "goblin asleep"."""

import re
from functools import lru_cache

import numpy as np

from roguelike.base.geometry import Mask
from roguelike.content.kinds import Drawn
from roguelike.content.terrain import GAS, GROUND
from roguelike.maps.legend import OUTSIDE
from roguelike.maps.writing import free_glyph
from roguelike.storage.mods import players_content
from roguelike_editor.sheet import NOWHERE, Sheet, choices_of, distinct, is_unmapped

ITEM, ACTOR = GAS + 1, GAS + 2  # Above the terrain's own layers.


def topmost(meaning: str) -> Drawn:
    """What a cell with this meaning shows, in its first choice."""
    contents = choices_of(meaning)[0][0]
    kinds = [players_content().terrain["floor"], *contents.layers, *contents.gases]
    things = [item.kind for item in contents.items] + (
        [contents.actor.kind] if contents.actor else []
    )
    return [*kinds, *things][-1]


def has_hero(meaning: str) -> bool:
    return any(contents.actor and contents.actor.is_hero for contents, _ in choices_of(meaning))


def paint(sheet: Sheet, where: Mask, brush: str, whole: bool = False) -> Sheet:
    """With `whole`, the brush replaces all that is on a cell, whatever it is."""
    glyphs, legend = sheet.glyphs.copy(), dict(sheet.legend)
    codes, before = glyphs.view("<u4"), sheet.glyphs.view("<u4")
    for old in distinct(sheet.glyphs[where]):
        meaning = brush if whole else _over(sheet.meanings[old], brush)
        codes[where & (before == ord(old))] = ord(glyph_for(meaning, sheet, legend))
    return sheet.with_glyphs(glyphs, legend)


def glyph_for(meaning: str, sheet: Sheet, legend: dict[str, str]) -> str:
    """The glyph that already means this, or else a new one, which is added to `legend`."""
    if meaning == NOWHERE:
        return OUTSIDE
    meanings = sheet.meanings | legend
    for glyph, text in meanings.items():
        if _plain(text) == _plain(meaning):
            return glyph
    kind = topmost(meaning)
    glyph = free_glyph(kind.glyph + kind.id[0] + kind.id[0].upper(), meanings)
    legend[glyph] = meaning
    return glyph


def heroes(sheet: Sheet) -> Mask:
    codes = [ord(glyph) for glyph, meaning in sheet.meanings.items() if has_hero(meaning)]
    return np.isin(sheet.glyphs.view("<u4"), codes)


def with_one_hero(sheet: Sheet, preferred: Mask) -> Sheet:
    """A map may have only one, so any other is lifted off the ground that it stands on."""
    extra = heroes(sheet)
    if np.count_nonzero(extra) < 2:
        return sheet
    kept = extra & preferred
    extra.flat[(kept if kept.any() else extra).argmax()] = False
    for glyph in distinct(sheet.glyphs[extra]):
        ground = [thing for thing in _things(sheet.meanings[glyph]) if _height(thing) != ACTOR]
        sheet = paint(sheet, extra & (sheet.glyphs == glyph), ", ".join(ground) or "floor", True)
    return sheet


def _over(old: str, brush: str) -> str:
    """Ground replaces everything. Anything else is laid on what is there, in its own layer."""
    if _things(brush) != [brush] or _height(brush) == GROUND:
        return brush
    height, terrain = _height(brush), choices_of(old)[0][0].terrain
    kept = [
        thing
        for thing in (_things(old) if terrain is None or terrain.walkable else [])
        if thing != "floor" and _height(thing) != height and not height < _height(thing) < GAS
    ]
    return ", ".join(sorted([*kept, brush], key=_height))


def _things(meaning: str) -> list[str]:
    """What a meaning stacks on a cell. One that cannot be taken apart has none."""
    if "|" in meaning or "*" in meaning or meaning.lower() == NOWHERE or is_unmapped(meaning):
        return []
    return [thing.strip() for thing in meaning.split(",")]


def _height(thing: str) -> int:
    contents = choices_of(thing)[0][0]
    if contents.actor or contents.items:
        return ACTOR if contents.actor else ITEM
    return [*contents.layers, *contents.gases][0].height


@lru_cache(maxsize=4096)
def _plain(meaning: str) -> str:
    return re.sub(r"\s*([,|*=])\s*", r"\1", " ".join(meaning.lower().split()))
