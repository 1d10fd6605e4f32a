"""Turning a map file into a level with a hero on it."""

from dataclasses import replace
from pathlib import PurePath
from typing import NamedTuple

from roguelike.base.geometry import Cell
from roguelike.base.rng import Stream
from roguelike.base.text import printable, readable
from roguelike.content.kinds import HeroClass
from roguelike.content.regions import Place
from roguelike.maps.legend import Contents
from roguelike.maps.omens import lay_omen
from roguelike.maps.orientation import UPRIGHT, MapTransform, Orientation
from roguelike.maps.reading import MapFile
from roguelike.model.actor import HERO_ID, Actor
from roguelike.model.heroes import outfit
from roguelike.model.level import Level
from roguelike.model.terrain import GAS_PLACED, Terrain, solid
from roguelike.model.wiring import Frame, Wiring

DAYLIGHT = (170, 160, 150)
MAP_DEPTH = 1


class BuiltLevel(NamedTuple):
    """A level made from a map, and the hero who is to start on it."""

    level: Level
    hero: Actor
    hero_class: HeroClass | None


def build_level(
    map_file: MapFile,
    seed: int,
    orientation: Orientation = UPRIGHT,
    needs_hero: bool = True,
    hero_class: HeroClass | None = None,
    place: Place | None = None,
) -> BuiltLevel:
    """Roll the map into a level and its hero. A `hero_class` overrides the legend's.

    With no `place` in an adventure, the level stands in for depth 1.
    """
    content = map_file.content
    map_file.require_map()
    drawn, placed = map_file.roll(Stream(seed, f"map {place.id}" if place else "map"))
    turned = orientation.layers(content, drawn)
    layers = solid(content, (turned.shape[1] + 2, turned.shape[2] + 2), content.terrain["rock"])
    layers[:, 1:-1, 1:-1] = turned
    terrain = Terrain(content, layers, content.terrain["wall"], content.terrain["floor"])
    transform = MapTransform(terrain.grid, orientation)
    hero = Actor.new(HERO_ID, content.monsters["hero"], 0)
    ambient = (0, 0, 0) if map_file.dark else DAYLIGHT
    level = Level.new(place or content.place_at(MAP_DEPTH), map_file.title, terrain, ambient, 0)
    # In the file's own order, so that turning the map never changes who acts first.
    for x, y, contents in placed:
        cell = transform.cell(x, y)
        put_contents(level, cell, contents)
        if contents.actor and contents.actor.is_hero:
            hero.cell, hero_class = cell, hero_class or contents.actor.hero_class
            replace(contents.actor, hero_class=hero_class).apply_to(hero)
    wire(level, map_file, orientation.frame(level.grid, 1, 1, *transform.size), placed)
    if hero_class and not hero.cell:
        outfit(hero, hero_class)
    level.entrance = hero.cell = hero.cell or _default_start(level)
    if needs_hero and not hero.cell:
        raise map_file.row(0).error("the map has no '@', and nowhere free for the hero to stand")
    if map_file.omen:
        lay_omen(level, map_file.omen, seed)
    return BuiltLevel(level, hero, hero_class)


def put_contents(level: Level, cell: Cell, contents: Contents) -> None:
    """Put down a cell's gases, items, monster and sign."""
    adventure = level.terrain.content.adventure
    if adventure and contents.leads_to in adventure.levels:  # On its own, a map has plain stairs.
        level.exits[cell] = contents.leads_to
    if contents.text:
        level.signs[cell] = contents.text
    for gas in contents.gases:
        level.terrain.add_gas([cell], gas, GAS_PLACED)
    for item in contents.items:
        level.put(item.copy(item.count), cell)
    if contents.actor and not contents.actor.is_hero:
        contents.actor.apply_to(level.spawn(contents.actor.kind, cell))


def wire(
    level: Level,
    map_file: MapFile,
    frame: Frame,
    placed: list[tuple[int, int, Contents]],
    is_vault: bool = False,
) -> None:
    """Give a level the channels and events of a map whose contents have been put on it."""
    channels = {frame.cell((x, y)): each.channel for x, y, each in placed if each.channel}
    if not (channels or map_file.events):
        return
    written = map_file.document.sections.get("events")
    source = printable(readable(PurePath(written.marker.source).name)) if written else ""
    wiring = Wiring(source, frame, map_file.events, is_vault, channels)
    for x, y, contents in placed:
        if contents.actor and (monster := level.occupants.get(frame.cell((x, y)))):
            wiring.cast(monster, contents.actor.label or str(map_file.glyphs[y, x]))
    level.wirings.append(wiring)


def _default_start(level: Level) -> Cell:
    """The stairs up, or else any free cell. 0, which is in the border, if there is none."""
    ground = level.grid.cells_where(level.terrain.routes)
    return next((cell for cell in (level.stairs(-1), *ground) if cell and level.is_free(cell)), 0)
