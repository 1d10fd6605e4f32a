"""Making the world that a run starts in."""

from roguelike.base.rng import Stream
from roguelike.content.catalogue import Content
from roguelike.content.kinds import HeroClass
from roguelike.mapgen.generate import generate_level
from roguelike.model.actor import HERO_ID, Actor
from roguelike.model.heroes import outfit
from roguelike.model.level import Level
from roguelike.model.world import World

DEFAULT_NAME = "Wren"


def new_world(
    content: Content,
    seed: int,
    name: str = DEFAULT_NAME,
    hero_class: HeroClass | None = None,
    depth: int = 0,
) -> World:
    level = generate_level(content, seed, depth)
    hero_class = hero_class or next(iter(content.classes.values()))
    hero = Actor.new(HERO_ID, content.monsters["hero"], level.entrance)
    outfit(hero, hero_class)
    world = world_around(level, hero, seed, name, hero_class)
    world.say(content.region_at(depth).about or level.title, "notice")
    return world


def world_around(
    level: Level, hero: Actor, seed: int, name: str, hero_class: HeroClass | None
) -> World:
    return World(seed, Stream(seed, "play"), hero, name, hero_class, level)
