"""Making the world that a run starts in."""

import os
import time

from roguelike.base.grammar import listed
from roguelike.base.rng import Stream
from roguelike.content.catalogue import Content
from roguelike.content.kinds import HeroClass
from roguelike.content.regions import Route
from roguelike.loop.people import place_people
from roguelike.loop.travel import announce_level
from roguelike.mapgen.generate import generate_level
from roguelike.mapgen.omens import deal_omens
from roguelike.mapgen.side_levels import deal_side_levels
from roguelike.maps.building import build_level
from roguelike.maps.orientation import UPRIGHT, Orientation
from roguelike.maps.reading import MapFile
from roguelike.maps.side_levels import DOOR, hang_door
from roguelike.maps.vaults import OwnVaults
from roguelike.model.actor import HERO_ID, Actor
from roguelike.model.events import GameModded, RegionEntered
from roguelike.model.heroes import deal_looks, outfit
from roguelike.model.world import World
from roguelike.rules.challenges import take_on
from roguelike.rules.sight import reveal

DEFAULT_NAME = "Wren"


def new_world(
    content: Content,
    seed: int,
    name: str = DEFAULT_NAME,
    hero_class: HeroClass | None = None,
    depth: int = 0,
    outfitted: bool = True,
    vaults: OwnVaults = (),
    route: Route = (),
    challenge: int = 0,
) -> World:
    """The start of a run. Unless it is `outfitted`, the hero has no class or kit."""
    level = generate_level(content, seed, depth, vaults, route)
    hero = Actor.new(HERO_ID, content.monsters["hero"], level.entrance)
    if outfitted:
        hero_class = hero_class or next(iter(content.classes.values()))
        outfit(hero, hero_class)
    if depth == 0:
        reveal(level)  # The hero grew up here.
    world = World(seed, Stream(seed, "play"), hero, name, hero_class, level, vaults=vaults)
    world.deepest, world.route = depth, [each for each in route if each.depths.low <= depth]
    if outfitted:
        world.unknown = deal_looks(content, seed, hero_class)
        world.omens = deal_omens(content, seed)
        world.omens.pop(level.id, None)
        world.side_levels = deal_side_levels(content, seed)
        place_people(world, level)
    take_on(world, challenge)
    if additions := [*content.mods, *["vaults from your own folder"] * bool(vaults)]:
        world.emit(GameModded(listed(additions)))
    world.emit(RegionEntered(level.place.region, level.title))
    announce_level(world)
    return world


def world_of_map(
    map_file: MapFile,
    seed: int,
    orientation: Orientation = UPRIGHT,
    hero_class: HeroClass | None = None,
) -> World:
    """A world in which a map stands in for depth 1, with the seed's usual levels around it."""
    level, hero, hero_class = build_level(map_file, seed, orientation, hero_class=hero_class)
    world = World(seed, Stream(seed, "play"), hero, DEFAULT_NAME, hero_class, level)
    world.deepest, world.gloom_acts = level.depth, wants_gloom(map_file)
    if map_file.document.choice("items", "known", "unknown") == "unknown":
        world.unknown = deal_looks(map_file.content, seed, hero_class)
    if map_file.side:
        stairs = level.grid.cells_where(level.terrain.where("stairs"))
        if not (doors := [cell for cell in stairs if level.terrain.at(cell).id == DOOR]):
            raise map_file.document.header["side"].error(f"the map has no {DOOR} to lead there")
        hang_door(level, doors[0], map_file.side)
    take_on(world, map_file.rung, map_file.challenge)
    if map_file.omen_below and level.place.down:
        world.omens[level.place.down] = map_file.omen_below
    announce_level(world)
    return world


def wants_gloom(map_file: MapFile) -> bool:
    """Whether a map or a scenario asks for the Gloom. None has it unasked."""
    return map_file.document.choice("gloom", "off", "on") == "on"


def daily_seed() -> int:
    """Today's date in UTC, such as 20270104."""
    return int(time.strftime("%Y%m%d", time.gmtime()))


def random_seed() -> int:
    """A seed for a new run."""
    return int.from_bytes(os.urandom(8)) % 10**9  # Short enough to pass on to a friend.
