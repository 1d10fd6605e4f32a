"""The map in glyphs: a pure console, on which a cell is two characters wide, or a multiple."""

from functools import cache, cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from roguelike.base.appearance import Colour
from roguelike.base.geometry import Cell, Mask
from roguelike.content.caching import content_cache
from roguelike.content.catalogue import Content
from roguelike.content.kinds import ItemKind
from roguelike.content.mutations import mutation_of
from roguelike.content.visuals import Visual
from roguelike.engine import widgets
from roguelike.engine.font import SQUARE
from roguelike.engine.large import enlarged
from roguelike.engine.widgets import Rect
from roguelike.model.actor import Actor
from roguelike.rules.health import is_badly_hurt
from roguelike.ui import theme
from roguelike.ui.map.colours import paint
from roguelike.ui.map.danger_marks import danger_marks
from roguelike.ui.map.moment import Burst, Missile, Number
from roguelike.ui.map.numbers import NumberLayout
from roguelike.ui.map.view import Figure, MapView

BRIGHT_GROUND = 130  # A background with a channel above this would drown an item's glyph.
PACKED = np.dtype([("ch", np.int32), ("colours", np.uint64)])  # A console's cell.
BLANK = np.frombuffer(bytes((32, 0, 0, 0, *theme.TEXT, 255, *theme.VOID, 255)), PACKED)
# A sleeper has a bubble, since a letter would read as another monster.
BADGES = {
    "windup": ("!", theme.GOLD), "ally": ("♥", theme.GOOD), "captive": ("§", theme.GOOD),
    "sensed": ("?", theme.DIM), "asleep": ("°", theme.DIM), "talks": ("…", theme.GOOD),
}  # fmt: skip
EYES = ("--", "··", "••", "··")
GAUGE = " ▁▂▃▄▅▆▇█"


class GlyphView(MapView):
    @cached_property
    def _times(self) -> int:
        return int(self.projection.zoom)

    @cached_property
    def _cells(self) -> NDArray[Any]:
        x, y, width, height = self.projection.area
        return self.console.rgba[y : y + height, x : x + width]

    @cached_property
    def _planes(self) -> tuple[NDArray[np.int32], NDArray[np.uint8], NDArray[np.uint8]]:
        return self._cells["ch"], self._cells["fg"][..., :3], self._cells["bg"][..., :3]

    def _corner(self, x: float, y: float) -> tuple[int, int]:
        """Where a point of the map is in the area."""
        across, down, (_, left, top, _) = 2 * self._times, self._times, self.projection
        return round(x * across) - round(left * across), round(y * down) - round(top * down)

    def _corner_of(self, cell: Cell) -> tuple[int, int]:
        return self._corner(*self.level.grid.xy(cell))

    def _clip(self, at: tuple[int, int], shape: tuple[int, ...]) -> tuple[Any, Any]:
        """The part of the area that something covers, and the part of it that does."""
        (x, y), (height, width) = at, self._cells.shape
        left, top = max(x, 0), max(y, 0)
        right, bottom = max(min(x + shape[1], width), left), max(min(y + shape[0], height), top)
        return np.s_[top:bottom, left:right], np.s_[top - y : bottom - y, left - x : right - x]

    def _put(self, at: tuple[int, int], codes: NDArray[np.int32], colour: Colour) -> None:
        (glyphs, inks, _), (area, part) = self._planes, self._clip(at, codes.shape)
        glyphs[area], inks[area] = codes[part], colour

    def _glyph(self, at: tuple[int, int], glyph: str, colour: Colour) -> None:
        self._put(at, _square(glyph, self._times), colour)

    def _text(self, at: tuple[int, int], text: str, colour: Colour) -> None:
        self._put(at, np.array([[*map(ord, text)]], np.int32), colour)

    def _blend(self, at: tuple[int, int], *tints: tuple[Colour, float]) -> None:
        paper = self._planes[2][self._clip(at, (self._times, 2 * self._times))[0]]
        if paper.size:
            # Plain numbers: for three of them, numpy's arithmetic is the slower.
            mixed = paper[-1, -1].tolist()
            for colour, strength in tints:
                mixed = [a + (b - a) * strength for a, b in zip(mixed, colour, strict=True)]
            paper[:] = [int(channel) for channel in mixed]

    def tint(self, cell: Cell, colour: Colour, strength: float) -> None:
        self._blend(self._corner_of(cell), (colour, strength))

    def tint_where(
        self, where: Mask, corner: tuple[int, int], colour: Colour, strength: float
    ) -> None:
        where = where.repeat(self._times, axis=0).repeat(2 * self._times, axis=1)
        area, part = self._clip(self._corner(*corner), where.shape)
        # A dark tint hides glyphs too, and a bright one leaves them legible.
        for plane in self._planes[1 if max(colour) < 64 else 2 :]:
            under = plane[area][where[part]]
            plane[area][where[part]] = under * (1 - strength) + np.multiply(colour, strength)

    def highlight(self, cell: Cell) -> None:
        area, _ = self._clip(self._corner_of(cell), (self._times, 2 * self._times))
        self._planes[1][area], self._planes[2][area] = theme.VOID, theme.TEXT

    def aim(self, cell: Cell, area: bool) -> None:
        self.tint(cell, *((theme.AIMED, 0.6) if area else (theme.GOLD, 0.3)))
        if self.is_plain(cell):
            self._glyph(self._corner_of(cell), "░" if area else "•", theme.GOLD)

    def label(self, cell: Cell, text: str, colour: Colour) -> None:
        if len(text) == 1 and not text.isdigit():
            self._glyph(self._corner_of(cell), text if text in SQUARE else "?", colour)
        else:
            self._put(self._corner_of(cell), _pair(text.rjust(2), self._times), colour)

    def _draw_terrain(self, every_hazard: bool) -> None:
        level, box, times = self.level, self.box, self._times
        kinds = (level.memory.indexes[box] * level.known[box]).astype(np.intp)
        colours, self.flickers = paint(level, box, kinds, self.moment.clock)
        pairs = _terrain_codes(self.world.content).take(kinds, axis=0)
        if not self.revealed and (marks := danger_marks(level, box, every_hazard)) is not None:
            np.copyto(pairs, marks, where=marks > 0)
        codes = enlarged(pairs.reshape(len(kinds), 2 * kinds.shape[1]), times)
        screen = self._cells.view(PACKED)
        screen["ch"], screen["colours"] = BLANK["ch"], BLANK["colours"]
        area, part = self._clip(self._corner(box[1].start, box[0].start), codes.shape)
        screen["ch"][area] = codes[part]
        screen["colours"][area] = colours.repeat(2 * times, axis=1).repeat(times, axis=0)[part]

    def _draw_eyes(self, cell: Cell, frame: int) -> None:
        """Two dots, where a monster is always one letter."""
        self._put(self._corner_of(cell), _pair(EYES[frame], self._times), theme.EYES)

    def _draw_beam(self, cell: Cell, sides: tuple[tuple[int, int], ...], colour: Colour) -> None:
        self.tint(cell, colour, 0.22)
        if self.is_plain(cell):
            across, down = any(x for x, _ in sides), any(y for _, y in sides)
            self._glyph(self._corner_of(cell), "+" if across and down else "|-"[across], colour)

    def _draw_remains(self, cell: Cell, look: Visual) -> None:
        if self.level.view.visible_at[cell] and not self.level.terrain.gases_at(cell):
            self._glyph(self._corner_of(cell), look.glyph, look.colour)

    def _draw_item(self, cell: Cell, seems: ItemKind) -> None:
        visible = self.level.view.visible_at[cell]
        colour = seems.colour if visible else widgets.scaled(seems.colour, 55)
        self._glyph(self._corner_of(cell), seems.glyph, colour)
        if visible and max(self.level.memory.at(cell).background) > BRIGHT_GROUND:
            self.tint(cell, theme.VOID, 0.85)

    def _draw_figures(self, figures: list[Figure]) -> None:
        for cell in self.marked:
            self.tint(cell, theme.MARKED, 0.85)
            if self.is_plain(cell):
                self._glyph(self._corner_of(cell), "×", theme.BAD)
        for figure in figures:
            self._draw_figure(figure)

    def _draw_figure(self, figure: Figure) -> None:
        _, kind, cell, pose, actor, badge, health = figure
        x, y = self.level.grid.xy(cell)
        at = left, top = self._corner(x + pose.dx, y + pose.dy)
        tints = [(theme.VOID, 0.55)]  # So that it stands out of fire or water.
        if mutation := mutation_of(kind):
            tints.append((mutation.colour, 0.3))
        tints += [(status.colour, 0.25) for status in (actor.statuses if actor else ())]
        if cell in self.marked:
            tints, badge = [(theme.MARKED, 0.9)], "windup"
        elif actor is self.world.hero and is_badly_hurt(self.world.hero):
            tints.append((theme.DANGER, 0.6))
        self._blend(at, *tints, (theme.TEXT, pose.flash))
        brightness = (75 if badge == "asleep" else 100) * (1 - pose.fade)
        colour = theme.HEALTH if pose.flash > 0.5 else widgets.scaled(kind.colour, int(brightness))
        times = self._times
        if times == 1 and (badge or mutation or health < 1):  # The glyph moves over for it.
            self._text(at, kind.glyph, colour)
        else:
            self._glyph(at, kind.glyph, colour)
        if mutation:
            corner = (left + 1, top) if times == 1 else (left, top + times - 1)
            self._text(corner, mutation.glyph, mutation.colour)
        if health < 1:
            self._put((left + 2 * times - 1, top), _gauge(health, times), theme.WOUNDS)
        if badge:
            self._text((left + 1 if times == 1 else left, top), *BADGES[badge])

    def _point_to(self, actor: Actor) -> None:
        x, y = self.level.grid.xy(actor.cell)
        edge_x, edge_y = self.edge_towards(actor.cell)
        across, down = x - edge_x, y - edge_y
        arrow = "◄►"[across > 0] if abs(across) > abs(down) else "▲▼"[down > 0]
        left, top = self._corner(edge_x, edge_y)
        at = left + (2 * self._times - 2) * (across > 0), top + (self._times - 1) * (down > 0)
        self._text(at, actor.kind.glyph + arrow, actor.kind.colour)
        self._planes[2][self._clip(at, (1, 2))[0]] = theme.MARKED if actor.windup else theme.PANEL

    def _draw_burst(self, burst: Burst) -> None:
        cell, look, colour, progress, _ = burst
        self.tint(cell, colour, 0.7 * (1 - progress))
        if look and progress < 0.6 and self.is_plain(cell):
            self._glyph(self._corner_of(cell), look.glyph, look.colour)

    def _draw_missile(self, missile: Missile) -> None:
        at, flight = self._corner(missile.x, missile.y), missile.flight
        glyph = flight.look.glyph if flight.look and not flight.thing else flight.glyph
        if flight.glows:
            self._blend(at, (flight.colour, 0.55))
        self._glyph(at, glyph, flight.colour if flight.thing else theme.TEXT)

    def _draw_numbers(self, numbers: list[Number]) -> None:
        """Each is shown above its cell, or wherever else nearby it would hide nobody."""
        times, (height, width) = self._times, self._cells.shape
        cells = {figure.cell for figure in self.figures} | self.marked
        avoided = [Rect(*self._corner_of(cell), 2 * times, times) for cell in cells]
        layout = NumberLayout(width, height, gap=1)
        for _, cell, text, colour, progress in numbers:
            (left, top), size = self._corner_of(cell), len(text)
            middle, risen = left + times - (size + 1) // 2, int(progress * times)
            rows = [top - 1 - risen * self.moment.motion, top - 1, top - 2, top + times]
            places = [(middle, y) for y in rows] + [(left + 2 * times, top), (left - size, top)]
            choices = (Rect(x, y, size, 1) for x, y in [*places, (middle, top)])
            if rect := layout.place(choices, avoided):
                self._text(rect[:2], text, colour)
                self._planes[2][self._clip(rect[:2], (1, size))[0]] = theme.VOID


@cache
def _square(glyph: str, times: int) -> NDArray[np.int32]:
    return enlarged(np.array([[SQUARE[glyph], SQUARE[glyph] + 1]]), times)


@cache
def _pair(text: str, times: int) -> NDArray[np.int32]:
    return enlarged(np.array([[*map(ord, text)]]), times)


def _gauge(share: float, rows: int) -> NDArray[np.int32]:
    """A column of blocks, which is never quite empty or full."""
    eighths = min(max(round(share * 8 * rows), 1), 8 * rows - 1)
    levels = [min(max(eighths - 8 * row, 0), 8) for row in reversed(range(rows))]
    return np.array([[ord(GAUGE[level])] for level in levels], np.int32)


@content_cache()
def _terrain_codes(content: Content) -> NDArray[np.int32]:
    """Each kind's two characters."""
    lefts = np.array([SQUARE[kind.glyph] for kind in content.terrain_kinds], np.int32)
    return np.where(
        lefts[:, None] == SQUARE[" "], ord(" "), lefts[:, None] + np.arange(2, dtype=np.int32)
    )
