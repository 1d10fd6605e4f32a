"""The map in tiles: a scene of pixel art, which shows through the console."""

import math
from functools import cache, cached_property

import numpy as np

from roguelike.base.appearance import Colour
from roguelike.base.geometry import Cell, Mask
from roguelike.content.kinds import ItemKind
from roguelike.content.terrain import TerrainKind
from roguelike.content.visuals import Visual
from roguelike.engine.tiles.clouds import cloud
from roguelike.engine.tiles.lighting import SAMPLE_SPACING, smoothed
from roguelike.engine.tiles.scene import WHITE, Fill, Picture, Scene, Stamp, show_scene
from roguelike.engine.tiles.sprite_files import CELL
from roguelike.model.actor import HERO_ID, Actor, AiState
from roguelike.model.terrain import GAS_FELT, GAS_THICK
from roguelike.rules.health import is_badly_hurt
from roguelike.ui import theme
from roguelike.ui.map.art import Art, Pictures, art_of
from roguelike.ui.map.danger_marks import SIGNS, danger_marks
from roguelike.ui.map.moment import Burst, Missile, Number
from roguelike.ui.map.sparks import sparks
from roguelike.ui.map.tile_ground import cell_light, flicker, ground_picture
from roguelike.ui.map.view import Figure, MapView

PHASES_PER_SECOND = 5
BREATHS_PER_SECOND = 1.7
HALF = CELL // 2
BAR_WIDTH = 12
MOST_STATUSES = 3
MARK: Colour = (255, 84, 70)


class TileView(MapView):
    @cached_property
    def _art(self) -> Art:
        return art_of(self.world.content)

    @cached_property
    def _scene(self) -> Scene:
        width, height = (int(cells * CELL + 1e-6) for cells in self.projection.span)
        return Scene(self.projection.area, (width, height))

    @cached_property
    def _origin(self) -> tuple[int, int]:
        return round(self.projection.x * CELL), round(self.projection.y * CELL)

    @cached_property
    def _phase(self) -> int:
        return int((self.moment.clock or 0) * PHASES_PER_SECOND)

    def _corner(self, x: float, y: float) -> tuple[int, int]:
        """Where a point of the map is in the scene."""
        return round(x * CELL) - self._origin[0], round(y * CELL) - self._origin[1]

    def _corner_of(self, cell: Cell) -> tuple[int, int]:
        return self._corner(*self.level.grid.xy(cell))

    def _centre(
        self, picture: Picture, at: tuple[int, int], colour: Colour = WHITE, alpha: int = 255
    ) -> None:
        """Stamp a picture in the middle of the cell whose corner is given."""
        x, y = at[0] + (CELL - picture.width) // 2, at[1] + (CELL - picture.height) // 2
        self._scene.above.append(Stamp(picture, x, y, colour, alpha))

    def _spell(self, text: str, colour: Colour, at: tuple[int, int], alpha: int = 255) -> None:
        """Letters share their outlines."""
        letters = self._art.text(text, colour)
        x = at[0] + (CELL - 1 - sum(letter.width - 1 for letter in letters)) // 2
        for letter in letters:
            self._scene.above.append(
                Stamp(letter, x, at[1] + HALF - letter.height // 2, WHITE, alpha)
            )
            x += letter.width - 1

    def _light_on(self, cell: Cell, least: int) -> Colour:
        """What stands on the ground is never as dark as it, or it could be missed."""
        (x, y), (rows, columns) = self.level.grid.xy(cell), self.box
        red, green, blue = self._light[y - rows.start + 1][x - columns.start + 1]
        share = 1 - least / 255
        return least + int(red * share), least + int(green * share), least + int(blue * share)

    def tint(self, cell: Cell, colour: Colour, strength: float) -> None:
        self._scene.above.append(
            Fill(*self._corner_of(cell), CELL, CELL, colour, int(strength * 200))
        )

    def tint_where(
        self, where: Mask, corner: tuple[int, int], colour: Colour, strength: float
    ) -> None:
        if (rows := np.flatnonzero(where.any(axis=1))).size:
            columns = np.flatnonzero(where.any(axis=0))
            where = where[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
            pixels = np.zeros((*where.shape, 4), np.uint8)
            pixels[where] = *colour, int(strength * 255)
            at = self._corner(corner[0] + columns[0], corner[1] + rows[0])
            self._scene.above.append(Stamp(Picture(pixels), *at, scale=CELL))

    def highlight(self, cell: Cell) -> None:
        self._centre(self._art.mark("cursor", WHITE).frame(0), self._corner_of(cell))

    def aim(self, cell: Cell, area: bool) -> None:
        self.tint(cell, *((theme.AIMED, 0.55) if area else (theme.GOLD, 0.25)))
        if self.is_plain(cell):
            self._centre(self._art.mark("aimed", theme.GOLD).icon, self._corner_of(cell))

    def label(self, cell: Cell, text: str, colour: Colour) -> None:
        self._spell(text, colour, self._corner_of(cell))

    def _draw_terrain(self, every_hazard: bool) -> None:
        level, scene, content = self.level, self._scene, self.world.content
        show_scene(self.console, scene)
        x, y, clock = self.box[1].start, self.box[0].start, self.moment.clock
        kinds = self.widened(level.memory.indexes) * self.widened(level.known)
        visible, ground = self.widened(level.view.visible), self._art.ground(level)
        light, weights = cell_light(content, kinds, visible, self.widened(level.view.colours))
        moves = clock is not None and bool(ground.moves.take(kinds[visible]).any())
        self.flickers = (clock is not None and flicker(light, visible, x, y, clock)) or moves
        self._light = light.tolist()
        if min(kinds.shape) <= 2:
            return  # None of the level is on screen.
        left, top = self._corner(x, y)
        picture = ground_picture(content, ground, kinds, visible, x, y, self._phase * moves)
        scene.ground, shift = Stamp(picture, left, top), SAMPLE_SPACING // 2
        samples = smoothed(light, weights)
        scene.light = Stamp(samples, left - HALF - shift, top - HALF - shift, scale=SAMPLE_SPACING)
        for gas, density in level.terrain.gases.items():
            self._draw_gas(gas, self.widened(density) * visible, ground.walls.take(kinds))
        marks = danger_marks(level, self.box, every=True) if every_hazard else None
        for row, column in np.argwhere(np.isin(marks[..., 1], SIGNS)) if marks is not None else ():
            sign = self._art.mark("hazard").icon
            scene.above.append(Stamp(sign, *self._corner(x + column, y + row)))

    def _draw_gas(self, gas: TerrainKind, density: np.ndarray, walls: Mask) -> None:
        if (felt := density >= GAS_FELT).any():
            x, y = self.box[1].start, self.box[0].start
            picture = cloud(felt, density >= GAS_THICK, walls & ~felt, x, y, self._phase)
            self._scene.above.append(Stamp(picture, *self._corner(x, y), gas.colour))
            self.flickers |= self.moment.clock is not None

    def _draw_remains(self, cell: Cell, look: Visual) -> None:
        picture = self._art.effect(look, look.colour).frame(cell, cell % 3 == 0)
        self._centre(picture, self._corner_of(cell), self._light_on(cell, 0))

    def _draw_item(self, cell: Cell, seems: ItemKind) -> None:
        pictures, (x, y) = self._art.item(seems), self._corner_of(cell)
        picture = pictures.frame(self._phase * self.level.view.visible_at[cell])
        self._centre(pictures.shadow, (x, y + picture.height // 2 - 1))
        self._centre(picture, (x, y), self._light_on(cell, 90))

    def _draw_figures(self, figures: list[Figure]) -> None:
        """Whoever is larger than a cell goes behind, so as to hide nobody and no mark."""
        bodies = [(figure, self._pictures_of(figure)) for figure in figures]
        large = [body for body in bodies if body[0].kind.boss]
        tops = {figure.id: self._draw_body(figure, pictures) for figure, pictures in large}
        width, marked = self.level.grid.width, self.marked
        for cell in marked:
            joins = tuple(cell + step in marked for step in (-width, 1, width, -1))
            self._scene.above.append(Stamp(_mark(joins), *self._corner_of(cell)))
        for figure, pictures in bodies:
            if figure.id not in tops:
                tops[figure.id] = self._draw_body(figure, pictures)
        for figure in figures:
            if figure.actor:
                self._draw_signs(figure, figure.actor, tops[figure.id])

    def _pictures_of(self, figure: Figure) -> Pictures:
        if figure.id == HERO_ID:
            return self._art.hero(self.world.hero_class, self.world.hero)
        return self._art.monster(figure.kind)

    def _place_of(self, figure: Figure) -> tuple[int, int]:
        x, y = self.level.grid.xy(figure.cell)
        return self._corner(x + figure.pose.dx, y + figure.pose.dy)

    def _draw_body(self, figure: Figure, pictures: Pictures) -> int:
        """Returns where its top is."""
        moment, above, pose = self.moment, self._scene.above, figure.pose
        number = 0
        if moment.clock is not None and moment.motion and figure.badge != "asleep":
            rate = BREATHS_PER_SECOND * len(pictures.frames) / 2
            number, self.flickers = int(moment.clock * rate + figure.id * 0.37), True
        mirrored = figure.id in moment.facing_right
        picture, (left, top) = pictures.frame(number, mirrored), self._place_of(figure)
        lift = round(pose.hop * CELL) + (2 + number % 2 if figure.kind.flies else 0)
        x, y = left + (CELL - picture.width) // 2, top + CELL - 1 - picture.height - lift
        alpha = int(255 * (1 - pose.fade) * (0.7 if figure.badge == "sensed" else 1))
        self._centre(pictures.shadow, (left, top + HALF - 2), WHITE, alpha)
        if figure.kind.boss:  # Which of the cells that it covers is its own.
            self._centre(self._art.mark("cursor", theme.GOLD).frame(0), (left, top), WHITE, alpha)
        above.append(Stamp(picture, x, y, self._light_on(figure.cell, 150), alpha))
        if pose.flash:
            colour = theme.DANGER if figure.id == HERO_ID else WHITE
            above.append(
                Stamp(pictures.silhouettes[mirrored], x, y, colour, int(alpha * pose.flash))
            )
        return top + CELL - 1 - pictures.icon.height - lift

    def _draw_signs(self, figure: Figure, actor: Actor, head: int) -> None:
        """Its health underfoot, its badge at its right shoulder, and statuses down its left."""
        (left, top), above, health = self._place_of(figure), self._scene.above, figure.health
        if actor is self.world.hero and is_badly_hurt(actor):
            health = actor.hp / actor.max_hp
        if health < 1:
            filled = min(max(round(health * BAR_WIDTH), 1), BAR_WIDTH - 1)
            above.append(Fill(left + 1, top + CELL - 2, BAR_WIDTH + 2, 3, theme.VOID))
            colour = theme.GOOD if figure.badge == "ally" else theme.WOUNDS
            above.append(Fill(left + 2, top + CELL - 1, filled, 1, colour))
        if figure.badge:
            badge = self._art.mark(figure.badge).frame(self._phase // 3)
            above.append(Stamp(badge, left + CELL + 2 - badge.width, min(head, top + 2) - 4))
        for row, status in enumerate([*actor.statuses][:MOST_STATUSES]):
            badge = self._art.mark(f"status_{status.id}", status.colour).icon
            above.append(Stamp(badge, left - 3, top - 4 + 6 * row))

    def _point_to(self, actor: Actor) -> None:
        (x, y), edge = self.level.grid.xy(actor.cell), self.edge_towards(actor.cell)
        turn = round(math.atan2(x - edge[0], edge[1] - y) / math.tau * 8)
        colour = MARK if self.world.hero.opposes(actor) else theme.GOOD
        colour = theme.DIM if actor.mind is AiState.ASLEEP else colour
        self._centre(self._art.mark("beyond", colour).frame(turn), self._corner(*edge))

    def _draw_burst(self, burst: Burst) -> None:
        cell, look, colour, progress = burst
        pictures, (x, y) = self._art.effect(look, colour), self._corner_of(cell)
        self._centre(pictures.frame(int(progress * len(pictures.frames))), (x, y))
        if look and self.moment.motion:
            self._scene.above += sparks(look, x + HALF, y + HALF, progress, seed=cell)

    def _draw_missile(self, missile: Missile) -> None:
        thing, art = missile.flight.thing, self._art
        if isinstance(thing, ItemKind | TerrainKind):
            pictures = art.item(thing) if isinstance(thing, ItemKind) else art.prop(thing)
        else:
            pictures = art.effect(missile.flight.look, missile.flight.colour, flying=True)
        self._centre(pictures.frame(int(missile.x + missile.y)), self._corner(missile.x, missile.y))

    def _draw_number(self, number: Number) -> None:
        cell, text, colour, progress, slot = number
        x, y = self._corner_of(cell)
        risen = 7 * slot + (round(7 * (1 - (1 - progress) ** 2)) if self.moment.motion else 4)
        self._spell(text, colour, (x, y - HALF - risen), min(int(1000 * (1 - progress)), 255))


@cache
def _mark(joins: tuple[bool, ...]) -> Picture:
    """A wind-up's cell: hatched, and edged on those of north, east and so on that it ends at."""
    pixels = np.full((CELL, CELL, 4), (200, 30, 30, 105), np.uint8)
    y, x = np.indices((CELL, CELL))
    pixels[(x + y) % 8 < 2] = (*MARK, 130)
    for joined, side in zip(joins, (y == 0, x == CELL - 1, y == CELL - 1, x == 0), strict=True):
        if not joined:
            pixels[side] = (*MARK, 255)
    return Picture(pixels)
