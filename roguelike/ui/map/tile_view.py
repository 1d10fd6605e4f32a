"""The map in tiles: a scene of pixel art, which shows through the console."""

import math
from functools import cached_property

import numpy as np

from roguelike.base.appearance import Colour
from roguelike.base.geometry import Cell, Mask
from roguelike.content.kinds import ItemKind
from roguelike.content.terrain import TerrainKind
from roguelike.content.visuals import Visual
from roguelike.engine.tiles.scene import WHITE, Fill, Picture, Stamp, show_scene
from roguelike.engine.tiles.sprite_files import CELL
from roguelike.engine.widgets import Rect
from roguelike.model.actor import Actor, AiState
from roguelike.ui import theme
from roguelike.ui.map.art import Art, art_of
from roguelike.ui.map.moment import Burst, Missile, Number
from roguelike.ui.map.numbers import NumberLayout
from roguelike.ui.map.sparks import sparks
from roguelike.ui.map.tile_beams import beam
from roguelike.ui.map.tile_canvas import HALF, Canvas
from roguelike.ui.map.tile_figures import MARK, FigureDrawer
from roguelike.ui.map.tile_ground import draw_ground, draw_hazard_signs
from roguelike.ui.map.tile_light import Light
from roguelike.ui.map.view import Figure, MapView

ITEM_LIGHT = 90  # The least.
EYES_ALPHA = 210
RISE, MOST_PUSHED, NUMBER_GAP = 7, 24, 3  # Pixels.


class TileView(MapView):
    _light: Light  # Once the terrain is drawn.

    @cached_property
    def _art(self) -> Art:
        return art_of(self.world.content)

    @cached_property
    def _canvas(self) -> Canvas:
        return Canvas(self.projection, self.level.grid, self.moment.clock)

    def _centre(self, picture: Picture, cell: Cell, colour: Colour = WHITE) -> None:
        self._canvas.centre(picture, self._canvas.corner_of(cell), colour)

    def _note_movement(self, moves: bool) -> None:
        self.flickers |= moves and self.moment.clock is not None

    def tint(self, cell: Cell, colour: Colour, strength: float) -> None:
        at = self._canvas.corner_of(cell)
        self._canvas.add(Fill(*at, CELL, CELL, colour, int(strength * 200)))

    def tint_where(
        self, where: Mask, corner: tuple[int, int], colour: Colour, strength: float
    ) -> None:
        if (rows := np.flatnonzero(where.any(axis=1))).size:
            columns = np.flatnonzero(where.any(axis=0))
            where = where[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
            pixels = np.zeros((*where.shape, 4), np.uint8)
            pixels[where] = *colour, int(strength * 255)
            at = self._canvas.corner(corner[0] + columns[0], corner[1] + rows[0])
            self._canvas.add(Stamp(Picture(pixels), *at, scale=CELL))

    def highlight(self, cell: Cell) -> None:
        self._centre(self._art.mark("cursor", WHITE).frame(0), cell)

    def aim(self, cell: Cell, area: bool) -> None:
        self.tint(cell, *((theme.AIMED, 0.55) if area else (theme.GOLD, 0.25)))
        if self.is_plain(cell):
            self._centre(self._art.mark("aimed", theme.GOLD).icon, cell)

    def label(self, cell: Cell, text: str, colour: Colour) -> None:
        self._centre(self._art.text(text, colour), cell)

    def _draw_terrain(self, every_hazard: bool) -> None:
        level, canvas = self.level, self._canvas
        show_scene(self.console, canvas.scene)
        kinds = self.widened(level.memory.indexes) * self.widened(level.known)
        visible = self.widened(level.view.visible)
        self._light = Light(self, kinds, visible)
        if min(kinds.shape) > 2:  # Or none of the level is on screen.
            self._note_movement(draw_ground(self, canvas, kinds, visible) or self._light.flickers)
            self._light.shine(canvas)
            if every_hazard:
                draw_hazard_signs(self, canvas)

    def _draw_eyes(self, cell: Cell, frame: int) -> None:
        picture = self._art.mark("eyes").frame(frame)
        self._canvas.centre(picture, self._canvas.corner_of(cell), theme.EYES, EYES_ALPHA)

    def _draw_beam(self, cell: Cell, sides: tuple[tuple[int, int], ...], colour: Colour) -> None:
        self._centre(beam(sides), cell, colour)

    def _draw_remains(self, cell: Cell, look: Visual) -> None:
        picture = self._art.effect(look, look.colour).frame(cell, cell % 3 == 0)
        self._centre(picture, cell, self._light.on(cell, 0))

    def _draw_item(self, cell: Cell, seems: ItemKind) -> None:
        """One that is alight, as the First Ember is, takes no other light."""
        canvas, pictures = self._canvas, self._art.item(seems)
        pile = self.level.items.get(cell) if self.level.view.visible_at[cell] else None
        picture, (x, y) = pictures.frame(canvas.phase if pile else 0), canvas.corner_of(cell)
        shines = pile and (pile[-1].light or seems.wins)
        canvas.centre(pictures.shadow, (x, y + picture.height // 2 - 1))
        self._centre(picture, cell, WHITE if shines else self._light.on(cell, ITEM_LIGHT))
        self._note_movement(bool(pile) and len(pictures.frames) > 1)

    def _draw_figures(self, figures: list[Figure]) -> None:
        self._note_movement(FigureDrawer(self, self._canvas, self._light).draw(figures))

    def _point_to(self, actor: Actor) -> None:
        (x, y), edge = self.level.grid.xy(actor.cell), self.edge_towards(actor.cell)
        turn = round(math.atan2(x - edge[0], edge[1] - y) / math.tau * 8)
        colour = MARK if self.world.hero.opposes(actor) else theme.GOOD
        colour = theme.DIM if actor.mind is AiState.ASLEEP else colour
        arrow = self._art.mark("beyond", colour).frame(turn)
        self._canvas.centre(arrow, self._canvas.corner(*edge))

    def _draw_burst(self, burst: Burst) -> None:
        cell, look, colour, progress, _ = burst
        pictures, (x, y) = self._art.effect(look, colour), self._canvas.corner_of(cell)
        self._centre(pictures.frame(int(progress * len(pictures.frames))), cell)
        if look and self.moment.motion:
            self._canvas.add(*sparks(look, x + HALF, y + HALF, progress, seed=cell))

    def _draw_missile(self, missile: Missile) -> None:
        (x, y, flight), art = missile, self._art
        if isinstance(thing := flight.thing, ItemKind | TerrainKind):
            pictures = art.item(thing) if isinstance(thing, ItemKind) else art.prop(thing)
        else:
            pictures = art.effect(flight.look, flight.colour, flying=True)
        self._canvas.centre(pictures.frame(int(x + y)), self._canvas.corner(x, y))

    def _draw_numbers(self, numbers: list[Number]) -> None:
        """Each rises from its cell's top. One that is in another's way is pushed up, or down."""
        layout = NumberLayout(*self._canvas.scene.size, gap=NUMBER_GAP)
        for _, cell, text, colour, progress in numbers:
            picture, (x, y) = self._art.text(text, colour), self._canvas.corner_of(cell)
            width, height = picture.width, picture.height
            risen = round(RISE * (1 - (1 - progress) ** 2)) if self.moment.motion else RISE // 2
            left, top = x + (CELL - width) // 2, y - height // 2 - risen
            pushes = (*range(0, -MOST_PUSHED, -1), *range(MOST_PUSHED))
            if rect := layout.place(Rect(left, top + push, width, height) for push in pushes):
                alpha = min(int(1000 * (1 - progress)), 255)
                self._canvas.add(Stamp(picture, rect.x, rect.y, WHITE, alpha))
