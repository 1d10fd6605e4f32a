"""Drawing the level, and what is on it."""

from functools import cache

import numpy as np
from numpy.typing import NDArray
from tcod.console import Console

from roguelike.base.appearance import Colour
from roguelike.base.geometry import Cell, inside
from roguelike.content.catalogue import Content
from roguelike.content.terrain import TerrainKind
from roguelike.engine import widgets
from roguelike.engine.sprite_files import MOST_FRAMES
from roguelike.model.actor import BYSTANDERS, Actor, AiState
from roguelike.model.terrain import GAS_FELT
from roguelike.model.world import World
from roguelike.rules.perception import can_see, marked_cells, seen_at, visible_monsters
from roguelike.ui import theme
from roguelike.ui.layout import Camera, map_size
from roguelike.ui.map.art import map_art
from roguelike.ui.map.colours import paint
from roguelike.ui.map.revealed import RevealedWorld

BRIGHT_GROUND = 130  # A background with a channel above this would drown an item's glyph.
ALARM = (255, 60, 50)  # A badged tile shades its background, and this shades to red.
PACKED = np.dtype([("ch", np.int32), ("colours", np.uint64)])  # A console's cell.


class MapView:
    """The map's part of one frame."""

    def __init__(self, console: Console, world: World, camera: Camera, tiles: bool = False) -> None:
        self.console, self.world, self.camera = console, world, camera
        self.size = (console.width, console.height)
        self.cells = console.rgb
        self._glyphs, self._fg, self._bg = (self.cells[part] for part in ("ch", "fg", "bg"))
        self.art = map_art(world.content, tiles)
        self._covered: set[Cell] = set()  # Where something hides the terrain.
        self.tiles = tiles
        self._unbadged: dict[tuple[int, int], tuple[int, list[int]]] = {}

    def draw(self, clock: float | None) -> bool:
        """Draw the level, and return whether anything flickers. With no `clock`, nothing does."""
        world, level = self.world, self.world.level
        flickers = self._draw_terrain(clock)
        visible = level.view.visible_at
        for cell, remembered in level.remembered_items.items():
            kind = world.apparent_kind(remembered)
            colour = widgets.scaled(kind.colour, 100 if visible[cell] else 55)
            self.put(cell, self.art.item(kind), colour)
            if visible[cell] and max(level.memory.at(cell).background) > BRIGHT_GROUND:
                self.tint(cell, theme.VOID, 0.85)
        for actor in level.occupants.values():
            if isinstance(world, RevealedWorld) or can_see(world, actor):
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
        dimmed = self.art.sleepers_brightness if actor.mind is AiState.ASLEEP else 100
        self.put(cell, self.art.monster(kind), widgets.scaled(kind.colour, dimmed))
        self.tint(cell, theme.VOID, 0.55)  # So that it stands out of fire or water.
        for status in actor.statuses:
            self.tint(cell, status.colour, 0.25)
        if actor is self.world.hero:
            return
        if actor.ally or actor.mind in BYSTANDERS:
            self.badge(cell, kind.glyph, "♥" if actor.ally else "§", theme.GOOD)
        elif not self.world.level.view.visible_at[cell]:
            self.badge(cell, kind.glyph, "?", theme.DIM)

    def badge(self, cell: Cell, glyph: str, mark: str, colour: Colour) -> None:
        """Add a sign to an actor. A tile has a form for each, and a glyph moves over for one."""
        if not (at := self.camera.to_screen(self.world.level.grid, cell, self.size)):
            return
        x, y = at
        actor = self.world.level.occupants.get(cell)
        if actor and (code := self.art.badged(actor.kind, mark)):
            self._unbadged.setdefault(at, (self.art.monster(actor.kind), self._bg[y, x].tolist()))
            self._glyphs[y, x], self._glyphs[y, x + 1] = code, code + 1
            self._bg[y, x : x + 2] = ALARM if mark == "!" else colour
        else:
            self._glyphs[y, x], self._glyphs[y, x + 1] = ord(glyph), ord(mark)
            self._fg[y, x + 1] = colour

    def _unbadge(self, x: int, y: int) -> None:
        """A badged tile lends its background to the badge, and must have it back to be reused."""
        if plain := self._unbadged.pop((x, y), None):
            code, self._bg[y, x : x + 2] = plain
            self._glyphs[y, x], self._glyphs[y, x + 1] = code, code + 1

    def hatch(self, cell: Cell, glyph: str, colour: Colour) -> None:
        """Draw over plain ground, but over nothing that the player needs to see."""
        level = self.world.level
        ground = level.memory.at(cell)
        plain = level.seems_open(cell) and not (ground.hazard or ground.stairs)
        if plain and cell not in level.remembered_items and not seen_at(self.world, cell):
            self.put(cell, self.art.mark(glyph), colour)

    def put(self, cell: Cell, code: int, colour: Colour) -> None:
        """Draw a glyph or a tile in a cell."""
        if at := self.camera.to_screen(self.world.level.grid, cell, self.size):
            x, y = at
            self._unbadge(x, y)
            self._covered.add(cell)
            self._glyphs[y, x], self._glyphs[y, x + 1] = code, code + 1
            self._fg[y, x : x + 2] = colour

    def tint(self, cell: Cell, colour: Colour, strength: float) -> None:
        """Blend a colour into a cell, by a strength from 0 to 1."""
        if at := self.camera.to_screen(self.world.level.grid, cell, self.size):
            x, y = at
            # A terrain tile may leave little of its background to be seen.
            whole = self.tiles and cell not in self._covered
            for plane in (self._bg, self._fg) if whole else (self._bg,):
                # Plain numbers: for three of them, numpy's arithmetic is the slower.
                pairs = zip(plane[y, x].tolist(), colour, strict=True)
                plane[y, x : x + 2] = [int(a * (1 - strength) + b * strength) for a, b in pairs]

    def highlight(self, cell: Cell) -> None:
        """Draw a cell dark on light, which nothing else on the map is."""
        if at := self.camera.to_screen(self.world.level.grid, cell, self.size):
            self._unbadge(*at)
            pair = self.cells[at[1], at[0] : at[0] + 2]
            pair["fg"], pair["bg"] = theme.VOID, theme.TEXT

    def _draw_terrain(self, clock: float | None) -> bool:
        level, camera = self.world.level, self.camera
        width, height = map_size(self.size)
        rows, columns = camera.box(level.grid, self.size)
        # One more cell all round, so that a wall at the screen's edge knows its neighbours.
        wide = (slice(rows.start - 1, rows.stop + 1), slice(columns.start - 1, columns.stop + 1))
        around = level.grid.widened(wide, 0)
        kinds = np.zeros([part.stop - part.start for part in wide], np.intp)
        kinds[inside(around, wide)] = level.memory.indexes[around] * level.known[around]
        colours, grains, flickers = paint(level, (rows, columns), kinds[1:-1, 1:-1], clock)
        codes = self.art.terrain(kinds, grains & (MOST_FRAMES - 1))

        screen = self.console.rgba.view(PACKED)
        screen["colours"][:height, : 2 * width + 1] = np.frombuffer(
            bytes((*theme.TEXT, 255, *theme.VOID, 255)), np.uint64
        )
        top, left = rows.start - camera.y, 2 * (columns.start - camera.x)
        area = screen[top : top + codes.shape[0], left : left + 2 * codes.shape[1]]
        for half in (0, 1):
            area["ch"][:, half::2] = codes + half
            area["colours"][:, half::2] = colours
        return flickers


def mark_sleepers(view: MapView) -> None:
    """Mark sleeping monsters with a bubble, since a letter would read as another monster."""
    marked = marked_cells(view.world)
    for monster in visible_monsters(view.world):
        if monster.mind is AiState.ASLEEP and not monster.ally and monster.cell not in marked:
            view.badge(monster.cell, monster.kind.glyph, "°", theme.DIM)


def _sign_of(kind: TerrainKind) -> str:
    """What burns or swallows has `!`, and any other hazard `*`. A letter would be a monster."""
    return ("!" if kind.aflame or kind.swallows else "*") if kind.hazard else ""


@cache
def _pairs(content: Content) -> NDArray[np.int32]:
    """For each kind of terrain, the two characters that stand for it, or zeros."""
    signs = [(kind.glyph, _sign_of(kind)) for kind in content.terrain_kinds]
    return np.array([(ord(a), ord(b)) if b else (0, 0) for a, b in signs], np.int32)


def mark_dangers(view: MapView, every: bool) -> None:
    """Put a sign on `every` hazard, or else on those that only colour tells from milder things."""
    world, level, camera = view.world, view.world.level, view.camera
    rows, columns = box = camera.box(level.grid, view.size)
    gases = [gas for gas in level.terrain.gases if every or gas.hazard]
    molten = level.memory.where("aflame", box) & level.memory.where("swallows", box)
    molten &= not view.tiles  # Its tile is unlike water's.
    if not (every or gases or molten.any()):
        return
    table = _pairs(world.content)
    pairs = table.take(level.memory.indexes[box], axis=0) * level.known[box][..., None]
    kept = level.memory.where("stairs")[box] | (pairs[..., 0] > 0)
    if not every:
        pairs[~molten] = 0
    for gas in sorted(gases, key=lambda gas: gas.hazard):
        felt = level.view.visible[box] & (level.terrain.gases[gas][box] >= GAS_FELT) & ~kept
        pairs[felt] = ord(gas.glyph), ord(_sign_of(gas) or gas.glyph)
    actors = (actor.cell for actor in (world.hero, *visible_monsters(world)))
    for cell in (*actors, *level.remembered_items, *marked_cells(world)):
        x, y = level.grid.xy(cell)
        if rows.start <= y < rows.stop and columns.start <= x < columns.stop:
            pairs[y - rows.start, x - columns.start] = 0
    ys, xs = np.nonzero(pairs[..., 0])
    down, across = ys + rows.start - camera.y, 2 * (xs + columns.start - camera.x)
    glyphs = view.console.ch
    glyphs[down, across], glyphs[down, across + 1] = pairs[ys, xs].T
