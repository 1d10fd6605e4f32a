"""Worlds in which a few hundred random inputs can reach anything."""

from random import Random

from fuzz.event_lines import ROOM
from fuzz.harness import Case
from roguelike.base.geometry import Cell
from roguelike.content.catalogue import Content
from roguelike.content.loading import standard_content
from roguelike.control.controller import Controller
from roguelike.loop.game import Game
from roguelike.loop.new_game import new_world, world_of_map
from roguelike.loop.travel import change_level
from roguelike.maps.reading import parse_map
from roguelike.model.actor import FULL_GLOOM, PACK_LETTERS
from roguelike.model.commands import WAIT
from roguelike.model.item import Item
from roguelike.model.world import Choice, Ending, World
from roguelike.rules import ember, growth
from roguelike.storage.runs import Run

NAMES = ("Wren", "Åsa 字", "{0} ../%s", "W" * 20)


def eventful_world(rng: Random, content: Content) -> World:
    depth = rng.choice((0, 1, rng.randint(0, content.deepest), rng.randint(0, content.deepest)))
    hero_class = rng.choice(list(content.classes.values()))
    forks = [region for region in content.regions.values() if region.instead_of]
    world = new_world(
        content, rng.randrange(10**6), rng.choice(NAMES), hero_class, depth,
        route=[region for region in forks if rng.random() < 0.5],
        challenge=rng.choice((0, rng.choice(content.rungs))),
    )  # fmt: skip
    world.counts_feats = rng.random() < 0.5
    if depth and (luck := rng.random()) < 0.15:
        turn_for_home(rng, world)
    elif depth and luck < 0.25:
        change_level(world, rng.choice(list(content.side_levels.values())).level_at(depth))
    elif 0 < depth < content.deepest and luck < 0.45:
        world.omens[str(depth + 1)] = rng.choice(list(content.omens.values()))
        change_level(world, str(depth + 1))
    hero, level = world.hero, world.level
    hero.gloom = rng.choice((0, 0, FULL_GLOOM, rng.randint(0, FULL_GLOOM)))
    hero.hp = hero.max_hp = rng.choice((3, 40, 400))
    hero.gold = rng.choice((0, 5000))
    kinds = [kind for kind in content.items.values() if not kind.wins]
    for kind in rng.sample(kinds, rng.choice((4, 2 * len(PACK_LETTERS)))):
        if hero.has_room_for(item := Item.new(kind, 3 if kind.stacks else 1)):
            hero.receive(item)
    if rng.random() < 0.2 and not world.choices:
        world.choices.append(Choice("talent", tuple(growth.open_talents(world)[:3])))
    if rng.random() < 0.2:
        growth.reward_boss(world)
    sights = [
        *level.shops,
        *([level.door] * 9 if level.door else []),
        *(monster.cell for monster in level.monsters),
        *level.grid.cells_where(level.terrain.where("hazard"))[:20],
        *level.grid.cells_where(level.terrain.where("lights_to")),
        level.stairs(-1 if hero.ember else 1) or hero.cell,
    ]
    put_beside(rng, world, rng.choice(sights))
    if rng.random() < 0.1:
        prizes = [kind for kind in content.items.values() if kind.wins]
        level.put(Item.new(rng.choice(prizes or kinds)), hero.cell)
    return world


def put_beside(rng: Random, world: World, cell: Cell) -> None:
    """Move the hero next to a cell, if there is a safe place there."""
    level = world.level
    near = [cell + step for step in level.grid.offsets.values()]
    if places := sorted(set(near) & set(level.landings())):
        level.move(world.hero, rng.choice(places))


def turn_for_home(rng: Random, world: World) -> None:
    """Put the hero on the climb, or in the town, with the prize in any state of health."""
    prizes = (Item.new(kind) for kind in world.content.items.values())
    if prize := next((item for item in prizes if ember.is_homeward(world, item)), None):
        prize.fuel = rng.choice((1, rng.randint(1, prize.fuel)))
        ember.take(world, prize)
        world.level.lamps_granted = rng.randint(0, 12)
        climb = world.content.climb_of(world.level.place.region)
        change_level(world, rng.choice((climb, climb, "0")))


def features_of(world: World) -> list[str]:
    """Which of the game's systems have been in play, to show what the invariants were tried on."""
    levels = [world.level, *world.left_levels.values()]
    met = {
        "a path": world.hero.path,
        "a relic": world.hero.relics,
        "an omen": any(level.omen for level in levels),
        "a side level": any(level.place.side for level in levels),
        "a quest": world.quests,
        "wax": any(level.terrain.warmable for level in levels),
        "machinery": any(level.terrain.has_machinery for level in levels),
        "the Ember": world.hero.ember or world.ember_least,
    }
    return [name for name, found in met.items() if found]


def small_world(rng: Random, content: Content) -> World:
    """One room, since generating a level takes longer than most cases do."""
    map_file = parse_map(ROOM.format(up=".", down=">"), "room.map", content)
    hero_class = rng.choice(list(content.classes.values()))
    return world_of_map(map_file, rng.randrange(10**6), hero_class=hero_class)


def finish_a_run(case: Case) -> str:
    """Leave a short run's recording, score and part of the record, and return its name."""
    world = small_world(case.rng, content := standard_content())
    world.hero.invulnerable = True
    world.feats, world.pieces = list(content.feats)[:2], list(content.pieces)[:2]
    world.met = world.slain = {content.monsters["goblin"]: 1}
    control = Controller(Run(Game(world)), home=case.home)
    for _ in range(3):
        control.act(WAIT)
    world.ending = Ending(won=False, cause="a goblin")
    control.run.abandon()  # Which keeps that ending.
    control.autosave(closing=True)
    return control.run.name
