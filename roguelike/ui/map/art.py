"""Which picture stands for each thing on the map: its tile if it has one, or else its glyph."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from roguelike.base.appearance import Colour
from roguelike.content.catalogue import Content
from roguelike.content.kinds import ActorKind, ItemKind
from roguelike.content.terrain import TerrainKind
from roguelike.engine.atlas import SIDE_SETS, Atlas, load_atlas
from roguelike.engine.font import SQUARE
from roguelike.engine.sprite_files import MOST_FRAMES
from roguelike.engine.sprite_shaping import EAST, NORTH, SOUTH, WEST

MARKS = {"•": "bolt", "×": "wind_up", "░": "aimed"}
BADGES = {"♥": "ally", "§": "captive", "?": "sensed", "!": "endangered", "°": "asleep"}
WALLS, POOLS = 1, 2
JOINS = {"": 0, "wall": WALLS, "door": WALLS, "pool": POOLS}


class MapArt:
    """Gives the code point for each thing on the map. Glyphs are the art of an empty atlas."""

    def __init__(self, content: Content, atlas: Atlas) -> None:
        self.content, self.atlas = content, atlas
        self.sleepers_brightness = 92 if atlas.codes else 75  # A sprite is part shadow already.
        kinds = content.terrain_kinds
        self._terrain = np.empty((len(kinds), MOST_FRAMES, SIDE_SETS), np.int32)
        for index, kind in enumerate(kinds):
            self._terrain[index] = atlas.terrain.get(kind.id, SQUARE[kind.glyph])
        self._joins = np.array([self._joined_by(kind) for kind in kinds], np.uint8)

    def terrain(self, kinds: NDArray[np.intp], variants: NDArray[np.intp]) -> NDArray[np.int32]:
        """Return each cell's code. `kinds` has one more cell on every side, and 0 if unknown."""
        joins = self._joins.take(kinds)
        own, sides = joins[1:-1, 1:-1], np.zeros(variants.shape, np.uint8)
        for side, beside in (
            (NORTH, joins[:-2, 1:-1]), (EAST, joins[1:-1, 2:]),
            (SOUTH, joins[2:, 1:-1]), (WEST, joins[1:-1, :-2]),
        ):  # fmt: skip
            sides |= ((own & beside) == 0) * np.uint8(side)
        return self._terrain.take((kinds[1:-1, 1:-1] * MOST_FRAMES + variants) * SIDE_SETS + sides)

    def monster(self, kind: ActorKind) -> int:
        """Return a monster's code."""
        return self.atlas.codes.get(("monsters", kind.id)) or SQUARE[kind.glyph]

    def badged(self, kind: ActorKind, mark: str) -> int | None:
        """Return the code of a monster's tile with a badge, if it has one."""
        return self.atlas.badged.get((kind.id, BADGES.get(mark, "")))

    def item(self, seems: ItemKind) -> int:
        """Return an item's code. The stand-in for an unidentified one has its family's id."""
        return self.atlas.codes.get(("items", seems.id)) or SQUARE[seems.glyph]

    def mark(self, glyph: str) -> int:
        """Return the code of a mark, such as a wind-up's."""
        return self.atlas.codes.get(("marks", MARKS.get(glyph, ""))) or SQUARE[glyph]

    def missile(self, glyph: str, colour: Colour) -> int:
        """Return the code of a thing in flight. Its event tells only how it looks."""
        kinds: list[ItemKind] = [*self.content.families.values()]
        kinds += (kind for kind in self.content.items.values() if kind.colour == colour)
        return next((self.item(kind) for kind in kinds if kind.glyph == glyph), self.mark(glyph))

    def _joined_by(self, kind: TerrainKind) -> int:
        if kind.glyph == " ":  # The unknown has no edge, which would tell what lies there.
            return WALLS | POOLS
        return JOINS[self.atlas.styles.get((kind.under or kind).id, "")]


@cache
def map_art(content: Content, tiles: bool) -> MapArt:
    """Return the art for tiles or for glyphs, which is built once."""
    return MapArt(content, load_atlas() if tiles else Atlas([]))
