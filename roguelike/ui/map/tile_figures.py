"""The hero and monsters in tiles, with their bars and badges, and the marks of their wind-ups."""

from functools import cache

import numpy as np

from roguelike.base.appearance import Colour
from roguelike.content.mutations import mutation_of
from roguelike.engine.tiles.scene import WHITE, Fill, Picture, Stamp
from roguelike.engine.tiles.sprite_files import CELL
from roguelike.model.actor import HERO_ID, Actor
from roguelike.rules.health import is_badly_hurt
from roguelike.ui import theme
from roguelike.ui.map.art import Pictures, art_of
from roguelike.ui.map.tile_canvas import HALF, Canvas
from roguelike.ui.map.tile_light import Light
from roguelike.ui.map.view import Figure, MapView

BREATHS_PER_SECOND = 1.7
HOVER = 2  # Pixels.
LEAST_LIGHT = 150  # A figure is never as dark as its ground, or it could be missed.
FLASH = 0.85  # White, since red is a wind-up's; and not so white as to hide who it is.
BAR_WIDTH = 12
MOST_STATUSES = 3
MARK: Colour = (255, 84, 70)


class FigureDrawer:
    """Draws one frame's figures."""

    def __init__(self, view: MapView, canvas: Canvas, light: Light) -> None:
        self._view, self._canvas, self._light = view, canvas, light
        self._art, self._moment = art_of(view.world.content), view.moment

    def draw(self, figures: list[Figure]) -> bool:
        """Return whether any moves. A boss goes behind, so as to hide nobody and no mark."""
        heads = {each.id: self._draw_body(each) for each in figures if each.kind.boss}
        self._draw_marks()
        heads |= {each.id: self._draw_body(each) for each in figures if not each.kind.boss}
        if (here := self._view.world.hero.cell) in self._view.marked:
            self._canvas.centre(_ring(), self._canvas.corner_of(here))
        for figure in figures:
            if figure.actor:
                self._draw_signs(figure, figure.actor, heads[figure.id])
        return any(map(self._breathes, figures))

    def _draw_marks(self) -> None:
        width, marked = self._view.level.grid.width, self._view.marked
        for cell in marked:
            joins = tuple(cell + step in marked for step in (-width, 1, width, -1))
            self._canvas.add(Stamp(_mark(joins), *self._canvas.corner_of(cell)))

    def _breathes(self, figure: Figure) -> bool:
        return self._moment.motion and figure.badge != "asleep"

    def _pictures_of(self, figure: Figure) -> Pictures:
        if figure.id == HERO_ID:
            return self._art.hero(self._view.world.hero_class, self._view.world.hero)
        return self._art.monster(figure.kind)

    def _place_of(self, figure: Figure) -> tuple[int, int]:
        x, y = self._view.level.grid.xy(figure.cell)
        return self._canvas.corner(x + figure.pose.dx, y + figure.pose.dy)

    def _draw_body(self, figure: Figure) -> int:
        """Returns where the top of its head is."""
        canvas, moment, pose = self._canvas, self._moment, figure.pose
        pictures, (left, top), number = self._pictures_of(figure), self._place_of(figure), 0
        if moment.clock is not None and self._breathes(figure):
            # Out of step by its cell, since an id would tell how many others have been made.
            rate = BREATHS_PER_SECOND * len(pictures.frames) / 2
            number = int(moment.clock * rate + figure.cell * 0.37)
        mirrored = figure.id in moment.facing_right
        traits = figure.actor.traits if figure.actor else figure.kind
        picture = pictures.frame(number, mirrored)
        lift = round(pose.hop * CELL) + (HOVER + number % 2 if traits.flies else 0)
        feet = top + CELL - 1 - lift
        x, y = left + (CELL - picture.width) // 2, feet - picture.height
        alpha = int(255 * (1 - pose.fade) * (0.7 if figure.badge == "sensed" else 1))
        canvas.centre(pictures.shadow, (left, top + HALF - 2), WHITE, alpha)
        if figure.kind.boss:  # Which of the cells that it covers is its own.
            canvas.centre(self._art.mark("cursor", theme.GOLD).frame(0), (left, top), WHITE, alpha)
        shines = figure.actor and figure.actor.traits.lights
        light = WHITE if shines else self._light.on(figure.cell, LEAST_LIGHT)
        canvas.add(Stamp(picture, x, y, light, alpha))
        if pose.flash:
            glare = int(alpha * pose.flash * FLASH)
            canvas.add(Stamp(pictures.silhouettes[mirrored], x, y, WHITE, glare))
        return feet - pictures.icon.height

    def _draw_signs(self, figure: Figure, actor: Actor, head: int) -> None:
        """Its health underfoot, its badge at its right shoulder, and statuses down its left."""
        canvas, (left, top), health = self._canvas, self._place_of(figure), figure.health
        if figure.id == HERO_ID and is_badly_hurt(actor):
            health = actor.hp / actor.max_hp
        if health < 1:
            filled = min(max(round(health * BAR_WIDTH), 1), BAR_WIDTH - 1)
            colour = theme.GOOD if figure.badge == "ally" else theme.WOUNDS
            canvas.add(Fill(left + 1, top + CELL - 2, BAR_WIDTH + 2, 3, theme.VOID))
            canvas.add(Fill(left + 2, top + CELL - 1, filled, 1, colour))
        if figure.badge:
            badge = self._art.mark(figure.badge).frame(canvas.phase // 3)
            canvas.add(Stamp(badge, left + CELL + 2 - badge.width, min(head, top + 2) - 4))
        if mutation := mutation_of(figure.kind):
            badge = self._art.mark(f"mutation_{mutation.id}", mutation.colour).icon
            canvas.add(Stamp(badge, left + CELL + 3 - badge.width, top + CELL - 1 - badge.height))
        for row, status in enumerate([*actor.statuses][:MOST_STATUSES]):
            badge = self._art.mark(f"status_{status.id}", status.colour).icon
            canvas.add(Stamp(badge, left - 3, top - 4 + 6 * row))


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


@cache
def _ring() -> Picture:
    """A frame round the hero's cell when it is marked, since the hero's body hides the mark."""
    pixels = np.full((CELL + 4, CELL + 4, 4), (*MARK, 255), np.uint8)
    pixels[1:-1, 1:-1] = (*WHITE, 255)
    pixels[2:-2, 2:-2] = 0
    return Picture(pixels)
