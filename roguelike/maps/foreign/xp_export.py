"""Drawing a map as REXPaint layers: terrain from the ground up, then gases, items and actors."""

from collections.abc import Sequence

import numpy as np

from roguelike.base.rng import Stream
from roguelike.content.catalogue import Content
from roguelike.maps.foreign.composing import quantity
from roguelike.maps.foreign.xp_files import MAX_LAYERS, TRANSPARENT, XP_CELL, XpLayer, xp_bytes
from roguelike.maps.foreign.xp_looks import BLACK, code_of, looks
from roguelike.maps.legend import DEFAULT_LEGEND, OUTSIDE, Contents
from roguelike.maps.reading import MapFile
from roguelike.maps.writing import item_text
from roguelike.model.terrain import topmost

CLEAR = (code_of(" "), BLACK, TRANSPARENT)
UNMAPPED_COLOUR = (254, 120, 254)
ACTOR_SHADE = 0.45  # As in the game, where it makes an actor stand out.


def export_xp(found: MapFile, seed: int) -> tuple[bytes, list[str]]:
    """With notes on what is lost."""
    content, look = found.content, looks(found.content)
    drawn, placed = found.roll(Stream(seed, "map"))
    kinds = content.terrain_kinds
    palette = np.array([CLEAR, *((*look[k.id], k.background) for k in kinds[1:])], XP_CELL)
    layers = [palette[layer] for layer in drawn if layer.any()]
    layers[0][found.glyphs == OUTSIDE] = np.array(CLEAR, XP_CELL)
    for glyph in found.counts:
        if found.legend[glyph][0][0].unmapped is not None:
            cell = (code_of("?" if glyph in DEFAULT_LEGEND else glyph), UNMAPPED_COLOUR, BLACK)
            layers[0][found.glyphs == glyph] = np.array(cell, XP_CELL)
    things, lost = _things(content, placed, palette[topmost(drawn)], MAX_LAYERS - len(layers))
    notes = _losses(found)
    if lost:
        notes.append(f"left out {quantity(lost, 'thing')}: REXPaint has only {MAX_LAYERS} layers")
    return xp_bytes([*layers, *things]), notes


def _things(
    content: Content, placed: Sequence[tuple[int, int, Contents]], terrain: XpLayer, room: int
) -> tuple[list[XpLayer], int]:
    """The layers above the terrain, and how many things there was no room for."""
    look, lost = looks(content), 0
    actors = int(any(contents.actor for _, _, contents in placed))
    depth = min(max((len(c.gases) + len(c.items) for *_, c in placed), default=0), room - actors)
    layers = [np.full(terrain.shape, np.array(CLEAR, XP_CELL)) for _ in range(depth + actors)]
    backgrounds = terrain["bg"]
    for x, y, contents in placed:
        behind = tuple(backgrounds[y, x].tolist())
        pile = []
        for gas in contents.gases:
            behind = gas.background
            pile.append((*look[gas.id], behind))
        pile += [(*look[item.kind.id], behind) for item in contents.items]
        lost += max(len(pile) - depth, 0)
        for layer, cell in zip(layers[:depth], pile, strict=False):
            layer[y, x] = cell
        if contents.actor:
            shaded = [int(channel * ACTOR_SHADE) for channel in behind]
            layers[-1][y, x] = (*look[contents.actor.kind.id], shaded)
    return layers, lost


def _losses(found: MapFile) -> list[str]:
    notes = [
        f"{glyph!r} loses its options on {quantity(count)}"
        for glyph, count in found.counts.items()
        if any(_has_options(contents) for contents, _ in found.legend[glyph])
    ]
    document = found.document
    rest = [f"'{key}:'" for key in document.header]
    rest += [f"'-- {name} --'" for name in document.sections if name not in ("map", "legend")]
    return notes + ([f"an .xp cannot hold {', '.join(rest)}"] if rest else [])


def _has_options(contents: Contents) -> bool:
    plain_items = all(item_text(item) == item.kind.id for item in contents.items)
    return not plain_items or bool(contents.actor and contents.actor.options)
