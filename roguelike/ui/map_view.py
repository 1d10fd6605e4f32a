"""Drawing the level: lit where it is seen, and cold blue where it is only remembered."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tcod.console import Console

from roguelike.base.appearance import Colour
from roguelike.base.geometry import Box, Cell
from roguelike.content.catalogue import Content
from roguelike.engine.font import SQUARE
from roguelike.model.actor import Actor, Mind
from roguelike.model.terrain import GAS_FELT
from roguelike.model.world import World
from roguelike.rules.perception import can_see, seen_at
from roguelike.ui import theme
from roguelike.ui.aiming import marked_cells
from roguelike.ui.layout import Camera, map_size
from roguelike.ui.survey import Survey

FLICKERS_PER_SECOND = 6
NOISE_SIZE = 64
BRIGHT_GROUND = 130  # A background with a channel above this would drown an item's glyph.
# How bright a channel of light makes things: never quite black, and levelling off past white.
EXPOSURE = (0.26 + 1.25 * (1 - np.exp(-np.arange(1024) / 210))).astype(np.float32)
MEMORY_TINT = np.array([0.26, 0.31, 0.50], np.float32)


class Palette(NamedTuple):
    """Arrays to index with a map. Colours are a glyph's and its background's, side by side."""

    glyphs: NDArray[np.int32]
    lit: NDArray[np.float32]
    remembered: NDArray[np.float32]
    mottle: NDArray[np.float32]
    flickers: NDArray[np.bool_]


@cache
def _palette(content: Content) -> Palette:
    kinds = content.terrain_kinds
    lit = np.array([(kind.colour, kind.background) for kind in kinds], np.float32)
    remembered = lit.mean(axis=2, keepdims=True) * MEMORY_TINT * 0.8 + lit * 0.09
    for index, kind in enumerate(kinds):
        if kind.aflame and kind.fades_to:  # It may be out by now: a dull flame, on dark ground.
            remembered[index] = lit[index, 1] * np.array([[0.7], [0.08]])
        elif kind.hazard or kind.stairs or kind.sells or kind.opens_to or kind.pushes_to:
            # Landmarks should be easy to find again, and hazards to know again.
            remembered[index] = lit[index] * np.array([[0.6 if kind.hazard else 0.75], [0.45]])
    return Palette(
        np.array([SQUARE[kind.glyph] for kind in kinds], np.int32),
        lit,
        remembered,
        np.array([kind.mottle / 100 for kind in kinds], np.float32),
        np.array([kind.flickers for kind in kinds]),
    )


@cache
def _noise() -> NDArray[np.float32]:
    """From -1 to 1. It only decorates, so it is no part of the game's random streams."""
    hashed = np.sin(np.arange(NOISE_SIZE**2) * 78.233) * 43758.5453
    return np.asarray(hashed % 1 * 2 - 1, np.float32).reshape(NOISE_SIZE, NOISE_SIZE)


def _noise_over(box: Box, shift: int = 0) -> NDArray[np.float32]:
    rows, columns = (np.arange(part.start, part.stop) for part in box)
    return _noise().take(rows + 17 * shift, 0, mode="wrap").take(columns + shift, 1, mode="wrap")


class MapView:
    """The map's part of one frame."""

    def __init__(self, console: Console, world: World, camera: Camera) -> None:
        self.console, self.world, self.camera = console, world, camera
        self.size = (console.width, console.height)
        self.cells = console.rgb
        self._glyphs, self._fg, self._bg = (self.cells[part] for part in ("ch", "fg", "bg"))

    def draw(self, clock: float | None) -> bool:
        """Returns whether anything flickers. With no `clock`, nothing does."""
        world, level = self.world, self.world.level
        flickers = self._draw_terrain(clock)
        visible = level.view.visible_at
        for cell, remembered in level.remembered_items.items():
            kind = world.apparent_kind(remembered)
            self.put(cell, kind.glyph, theme.scaled(kind.colour, 100 if visible[cell] else 55))
            if visible[cell] and max(level.memory.at(cell).background) > BRIGHT_GROUND:
                self.tint(cell, theme.VOID, 0.85)
        for actor in level.occupants.values():
            if isinstance(world, Survey) or can_see(world, actor):
                self._draw_actor(actor)
        for cell in marked_cells(world):
            self.tint(cell, theme.MARKED, 0.85)
            if standing := seen_at(world, cell):
                self.badge(cell, standing.kind.glyph, "!", theme.GOLD)
            else:
                self.hatch(cell, "×", theme.BAD)
        return flickers

    def _draw_actor(self, actor: Actor) -> None:
        cell, kind = actor.cell, actor.kind
        dimmed = 75 if actor.mind is Mind.ASLEEP else 100
        self.put(cell, kind.glyph, theme.scaled(kind.colour, dimmed))
        self.tint(cell, theme.VOID, 0.55)  # So that it stands out of fire or water.
        for status in actor.statuses:
            self.tint(cell, status.colour, 0.25)
        if actor is self.world.hero:
            return
        if actor.ally or actor.mind is Mind.CAPTIVE:
            self.badge(cell, kind.glyph, "♥" if actor.ally else "§", theme.GOOD)
        elif not self.world.level.view.visible_at[cell]:
            self.badge(cell, kind.glyph, "?", theme.DIM)

    def badge(self, cell: Cell, glyph: str, mark: str, colour: Colour) -> None:
        """A cell is two characters wide, so its glyph can move over to make room for a mark."""
        if at := self.camera.to_screen(self.world.level.grid, cell, self.size):
            x, y = at
            self._glyphs[y, x], self._glyphs[y, x + 1] = ord(glyph), ord(mark)
            self._fg[y, x + 1] = colour

    def hatch(self, cell: Cell, glyph: str, colour: Colour) -> None:
        """Draw over plain ground, but over nothing that the player needs to see."""
        level = self.world.level
        ground = level.memory.at(cell)
        plain = level.seems_open(cell) and not (ground.hazard or ground.stairs)
        if plain and cell not in level.remembered_items and not seen_at(self.world, cell):
            self.put(cell, glyph, colour)

    def put(self, cell: Cell, glyph: str, colour: Colour) -> None:
        if at := self.camera.to_screen(self.world.level.grid, cell, self.size):
            x, y = at
            self._glyphs[y, x], self._glyphs[y, x + 1] = SQUARE[glyph], SQUARE[glyph] + 1
            self._fg[y, x : x + 2] = colour

    def tint(self, cell: Cell, colour: Colour, strength: float) -> None:
        if at := self.camera.to_screen(self.world.level.grid, cell, self.size):
            x, y = at
            # Plain numbers: for three of them, numpy's arithmetic is the slower.
            channels = zip(self._bg[y, x].tolist(), colour, strict=True)
            self._bg[y, x : x + 2] = [int(a * (1 - strength) + b * strength) for a, b in channels]

    def highlight(self, cell: Cell) -> None:
        """Dark on light, which nothing else on the map is."""
        if at := self.camera.to_screen(self.world.level.grid, cell, self.size):
            pair = self.cells[at[1], at[0] : at[0] + 2]
            pair["fg"], pair["bg"] = theme.VOID, theme.TEXT

    def _draw_terrain(self, clock: float | None) -> bool:
        level, camera = self.world.level, self.camera
        width, height = map_size(self.size)
        self.cells["bg"][:height, : 2 * width + 1] = theme.VOID
        rows = slice(max(camera.y, 0), min(camera.y + height, level.grid.height))
        columns = slice(max(camera.x, 0), min(camera.x + width, level.grid.width))
        box = (rows, columns)
        palette = _palette(self.world.content)
        kinds, visible, known = level.memory.indexes[box], level.view.visible[box], level.known[box]

        noise = _noise_over(box)
        restless = palette.flickers.take(kinds) & visible
        flickers = clock is not None and bool(restless.any())
        if clock is not None and flickers:
            noise = np.where(restless, _noise_over(box, int(clock * FLICKERS_PER_SECOND)), noise)
        colours = palette.remembered.take(kinds, axis=0)
        exposure = EXPOSURE.take(level.view.colours[box][visible][:, None, :3], mode="clip")
        colours[visible] = palette.lit.take(kinds[visible], axis=0) * exposure
        colours *= (1 + noise * palette.mottle.take(kinds))[..., None, None]
        for gas, density in level.terrain.gases.items():
            thickness = np.where(visible & (density[box] >= GAS_FELT), density[box], 0)
            opacity = np.minimum(np.sqrt(thickness / 2200, dtype=np.float32), 0.8) * (1 + noise / 8)
            haze = np.array((gas.colour, gas.background), np.float32)
            colours += (haze - colours) * opacity[..., None, None]
        colours[~known] = 0
        shown = np.clip(colours, np.array(theme.VOID, np.float32), 255).astype(np.uint8)

        top, left = rows.start - camera.y, 2 * (columns.start - camera.x)
        area = self.cells[top : top + kinds.shape[0], left : left + 2 * kinds.shape[1]]
        glyphs = np.where(known, palette.glyphs.take(kinds), SQUARE[" "])
        for half in (0, 1):
            area["ch"][:, half::2] = glyphs + half
            area["fg"][:, half::2] = shown[:, :, 0]
            area["bg"][:, half::2] = shown[:, :, 1]
        return flickers
