"""Worlds in which a few hundred random inputs can reach anything."""

from random import Random

from roguelike.content.catalogue import Content
from roguelike.loop.new_game import new_world
from roguelike.loop.travel import change_level
from roguelike.model.actor import FULL_GLOOM, PACK_LETTERS
from roguelike.model.item import Item
from roguelike.model.world import Choice, World
from roguelike.rules import ember

NAMES = ("Wren", "Åsa 字", "{0} ../%s", "W" * 20)


def eventful_world(rng: Random, content: Content) -> World:
    depth = rng.choice((0, 1, rng.randint(0, content.deepest), rng.randint(0, content.deepest)))
    hero_class = rng.choice(list(content.classes.values()))
    world = new_world(content, rng.randrange(10**6), rng.choice(NAMES), hero_class, depth)
    if depth and rng.random() < 0.15:
        _turn_for_home(rng, world)
    hero, level = world.hero, world.level
    hero.gloom = rng.choice((0, 0, FULL_GLOOM, rng.randint(0, FULL_GLOOM)))
    hero.hp = hero.max_hp = rng.choice((3, 40, 400))
    hero.gold = rng.choice((0, 5000))
    kinds = [kind for kind in content.items.values() if not kind.wins]
    for kind in rng.sample(kinds, rng.choice((4, 2 * len(PACK_LETTERS)))):
        if hero.has_room_for(item := Item.new(kind, 3 if kind.stacks else 1)):
            hero.receive(item)
    if rng.random() < 0.3:
        world.choices.append(Choice("talent", hero_class.talents[:3]))
    sights = [*level.shops] or [
        *(monster.cell for monster in level.monsters),
        *level.grid.cells_where(level.terrain.where("hazard"))[:20],
        *level.grid.cells_where(level.terrain.where("lights_to")),
        level.stairs(-1 if hero.ember else 1) or hero.cell,
    ]
    beside = rng.choice(sights)
    near = [beside + step for step in level.grid.offsets.values()]
    if places := sorted(set(near) & set(level.landings())):
        level.move(hero, rng.choice(places))
    if rng.random() < 0.1:
        prizes = [kind for kind in content.items.values() if kind.wins]
        level.put(Item.new(rng.choice(prizes or kinds)), hero.cell)
    return world


def _turn_for_home(rng: Random, world: World) -> None:
    """Put the hero on the climb, or in the town, with the prize in any state of health."""
    prizes = (Item.new(kind) for kind in world.content.items.values())
    if prize := next((item for item in prizes if ember.is_homeward(world, item)), None):
        prize.fuel = rng.choice((1, rng.randint(1, prize.fuel)))
        ember.take(world, prize)
        world.level.lamps_granted = rng.randint(0, 12)
        climb = world.content.climb_of(world.level.place.region)
        change_level(world, rng.choice((climb, climb, "0")))
