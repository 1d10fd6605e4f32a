"""Worlds in which a few hundred random inputs can reach anything."""

from random import Random

from roguelike.content.catalogue import Content
from roguelike.loop.new_game import new_world
from roguelike.model.actor import PACK_LETTERS
from roguelike.model.item import Item
from roguelike.model.world import Choice, World

NAMES = ("Wren", "Åsa 字", "{0} ../%s", "W" * 20)


def eventful_world(rng: Random, content: Content) -> World:
    depth = rng.choice((0, 1, rng.randint(0, content.deepest), rng.randint(0, content.deepest)))
    hero_class = rng.choice(list(content.classes.values()))
    world = new_world(content, rng.randrange(10**6), rng.choice(NAMES), hero_class, depth)
    hero, level = world.hero, world.level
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
        level.stairs(1) or hero.cell,
    ]
    beside = rng.choice(sights)
    near = [beside + step for step in level.grid.offsets.values()]
    if places := sorted(set(near) & set(level.landings())):
        level.move(hero, rng.choice(places))
    if rng.random() < 0.1:
        prizes = [kind for kind in content.items.values() if kind.wins]
        level.put(Item.new(rng.choice(prizes or kinds)), hero.cell)
    return world
