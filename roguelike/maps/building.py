"""Turning a map file into a level with a hero on it."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from roguelike.base.errors import InputError
from roguelike.base.geometry import Cell, Grid
from roguelike.base.rng import Stream
from roguelike.content.kinds import HeroClass
from roguelike.maps.legend import Contents
from roguelike.maps.orientation import UPRIGHT, Orientation
from roguelike.maps.reading import MapFile
from roguelike.model.actor import HERO_ID, Actor
from roguelike.model.heroes import outfit
from roguelike.model.level import Level
from roguelike.model.terrain import GAS_PLACED, Terrain, solid

DAYLIGHT = (170, 160, 150)
MAP_DEPTH = 1


class OffMapError(ValueError):
    pass


class Built(NamedTuple):
    level: Level
    hero: Actor
    hero_class: HeroClass | None


class Frame(NamedTuple):
    """How a file's `X,Y` map onto a level, which may be turned and always has a border."""

    grid: Grid
    orientation: Orientation = UPRIGHT

    @property
    def size(self) -> tuple[int, int]:
        """As the file sees it."""
        width, height = self.grid.width - 2, self.grid.height - 2
        return (height, width) if self.orientation.swap else (width, height)

    def cell(self, x: int, y: int) -> Cell:
        width, height = self.size
        if not (0 <= x < width and 0 <= y < height):
            raise OffMapError(f"{x},{y} is outside the map, which is {width}x{height}")
        x, y = self.orientation.point(x, y, width, height)
        return self.grid.cell(x + 1, y + 1)

    def point(self, cell: Cell) -> tuple[int, int]:
        x, y = self.grid.xy(cell)
        x, y = (y - 1, x - 1) if self.orientation.swap else (x - 1, y - 1)
        return self.orientation._replace(swap=False).point(x, y, *self.size)


def build_level(
    found: MapFile,
    seed: int,
    orientation: Orientation = UPRIGHT,
    needs_hero: bool = True,
    hero_class: HeroClass | None = None,
) -> Built:
    """Roll the map into a level and its hero. A `hero_class` overrides the legend's."""
    content = found.content
    if not found.glyphs.size:
        raise InputError(f"{found.document.source}:1: there is no map; draw one under '-- map --'")
    drawn, placed = found.roll(Stream(seed, "map"))
    turned = np.array([orientation.array(layer) for layer in drawn])
    layers = solid(content, (turned.shape[1] + 2, turned.shape[2] + 2), content.terrain["rock"])
    layers[:, 1:-1, 1:-1] = turned
    terrain = Terrain(content, layers, content.terrain["wall"], content.terrain["floor"])
    frame = Frame(terrain.grid, orientation)
    hero = Actor.new(HERO_ID, content.monsters["hero"], 0)
    ambient = (0, 0, 0) if found.dark else DAYLIGHT
    level = Level.new(content.place_at(MAP_DEPTH), found.title, terrain, ambient, 0)
    # In the file's own order, so that turning the map never changes who acts first.
    for x, y, contents in placed:
        cell = frame.cell(x, y)
        put_contents(level, cell, contents)
        if contents.actor and contents.actor.is_hero:
            hero.cell, hero_class = cell, hero_class or contents.actor.hero_class
            replace(contents.actor, hero_class=hero_class).shape(hero)
    if hero_class and not hero.cell:
        outfit(hero, hero_class)
    level.entrance = hero.cell = hero.cell or _default_start(level)
    if needs_hero and not hero.cell:
        raise found.row(0).error("the map has no '@', and nowhere free for the hero to stand")
    return Built(level, hero, hero_class)


def put_contents(level: Level, cell: Cell, contents: Contents) -> None:
    """Put down a cell's gases, items and monster."""
    for gas in contents.gases:
        level.terrain.add_gas([cell], gas, GAS_PLACED)
    for item in contents.items:
        level.put(item.copy(item.count), cell)
    if contents.actor and not contents.actor.is_hero:
        contents.actor.shape(level.spawn(contents.actor.kind, cell))


def _default_start(level: Level) -> Cell:
    """0, which is always in the border, if there is nowhere."""
    ground = level.grid.cells_where(level.terrain.routes)
    return next((cell for cell in (level.stairs(-1), *ground) if cell and level.is_free(cell)), 0)
