"""Any command, among any monsters and with any gear, leaves a sound world that saves exactly."""

import random

import pytest

from roguelike.base.geometry import DIRECTIONS
from roguelike.loop.game import Game
from roguelike.loop.new_game import world_of_map
from roguelike.maps.reading import parse_map
from roguelike.model import commands
from roguelike.model.codec import decode, encode
from roguelike.model.item import Item
from roguelike.model.world import Choice, World
from roguelike.rules import choices

ARENA = """
items: unknown
light: dark
-- map --
..S..""..#..m..m.
.a@..""..+....::.
..>.c.m..#.m..::.
.~~~....^..m...=.
.~~~.m...#..t..m.
-- legend --
S = shop
: = chasm
= = lava
^ = trapdoor
t = torch lit
"""
COMMANDS = 120


def motley_world(content, rng):
    """A hero with talents and gear from every class, among monsters from every depth."""
    kinds = sorted(content.monsters.keys() - {"hero"})
    tame = [name for name in kinds if not content.monsters[name].boss]
    legend = [
        f"@ = hero class={rng.choice(sorted(content.classes))} hp=900 gold=300",
        f"a = {rng.choice(tame)} ally",
        f"c = {rng.choice(tame)} captive",
        f"m = {' | '.join(kinds)}",
    ]
    world = world_of_map(parse_map(ARENA + "\n".join(legend), "<map>", content), rng.randrange(999))
    talents = [talent for _, talent in sorted(content.talents.items())]
    world.choices += [Choice("talent", tuple(rng.sample(talents, 3))) for _ in range(8)]
    items = [kind for _, kind in sorted(content.items.items()) if not kind.wins]
    for kind in rng.sample(items, 14):
        item = Item.new(kind, 3 if kind.stacks else 1)
        if runes := [rune for _, rune in sorted(content.runes.items()) if rune.slot == kind.slot]:
            item.rune, item.veiled = rng.choice(runes), True
        world.hero.receive(item)
    return world


def any_command(rng, world):
    hero, level = world.hero, world.level
    nearby = sorted(level.occupants, key=lambda cell: (level.grid.distance(cell, hero.cell), cell))
    cell = rng.choice([*nearby[:4], rng.randrange(level.known.size)])
    shop = next(iter(level.shops), cell)
    letter = rng.choice([item.letter for item in hero.pack] + ["?"])
    choice = choices.pending(world)
    service = rng.choice(["identify", "unbind", "recharge"])
    return rng.choice(
        [
            *[commands.Step(rng.choice(DIRECTIONS))] * 3,
            *[commands.Use(letter, cell)] * 3,
            commands.Throw(letter, cell),
            commands.Strike(cell),
            commands.Shove(rng.choice(DIRECTIONS)),
            commands.Invoke(rng.choice([each.id for each in hero.abilities] + ["?"]), cell),
            commands.Choose(rng.choice([*(choices.options(world, choice) if choice else []), "?"])),
            commands.Hire(shop, service, letter),
            commands.Reforge(shop, letter, rng.choice([item.letter for item in hero.pack] + ["?"])),
            rng.choice([commands.Get(), commands.Climb(1), commands.Climb(-1), commands.UNLEASH]),
            commands.WAIT,
        ]
    )


def assert_sound(world):
    level, actors = world.level, [world.hero, *world.level.monsters]
    assert level.occupants == {actor.cell: actor for actor in actors}
    assert len({actor.id for actor in actors}) == len(level.occupants) == len(actors)
    assert level.rivals == [m for m in level.monsters if m.ally or m.traits.rabid]
    assert not (world.triggers or world.sparks or world.hero.windup or world.hero.traits.helpless)
    for actor in actors:
        assert 0 < actor.hp <= actor.max_hp
        assert actor.gold >= 0
        assert level.is_open(actor.cell)
        assert all(0 <= item.charges <= item.capacity and item.count > 0 for item in actor.pack)
        assert all(item.worn for item in actor.pack if item.bound)
        cached = actor.traits, actor.speed
        actor.refresh()
        assert (vars(actor.traits), actor.speed) == (vars(cached[0]), cached[1])


@pytest.mark.parametrize("seed", range(10))
def test_random_commands_keep_the_world_sound_and_saveable(content, seed):
    rng = random.Random(seed)
    unbroken = Game(motley_world(content, rng))
    world = unbroken.world
    loaded = Game(decode(encode(world), World, content))
    for count in range(COMMANDS):
        command, before = any_command(rng, world), (world.tick, world.hero.actions)
        for game in (unbroken, loaded):
            game.play(command)
        if world.ending:
            break
        assert_sound(world)
        if isinstance(command, commands.Choose | commands.Hire):
            assert (world.tick, world.hero.actions) == before
        if count % 10 == 0:
            loaded = Game(decode(encode(loaded.world), World, content))
    assert encode(loaded.world) == encode(world)
    assert world.hero.actions > 0
