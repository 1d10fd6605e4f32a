"""A footprint says who will be harmed, and the rules then harm just those."""

import random

import msgspec
import pytest

from roguelike.content.effects import Effects
from roguelike.control.preview import preview_of
from roguelike.model.commands import Use
from roguelike.rules.effects import apply
from roguelike.rules.effects.footprint import footprint
from roguelike.rules.trajectory import Surroundings
from roguelike.scenario import Playtest

HARM = {"do": "harm", "amount": [1, 1]}
LEGEND = """
-- legend --
g = goblin hp=500
a = goblin ally hp=500
m = glass_sentinel hp=500
f = snuffer_moth hp=500
"""


def carrier(do, *effects, **keys):
    colour = {"colour": [1, 1, 1]} if do in ("bolt", "blast", "chain") else {}
    return {"do": do, "effects": effects, **colour, **keys}


@pytest.mark.parametrize(
    "effect",
    [
        carrier("bolt", HARM, range=6),
        carrier("bolt", HARM, range=6, stops=True),
        carrier("bolt", carrier("blast", HARM, radius=1), range=6, pierces=True),
        carrier("bolt", carrier("chain", HARM, jumps=3), range=6),
        carrier("bolt", {"do": "shock", "amount": [1, 1], "radius": 3}, range=6),
        carrier("bolt", carrier("when", HARM, target="foe"), range=6),
        carrier("bolt", range=6, trail=[carrier("blast", HARM, radius=1)]),
        carrier("blast", carrier("when", HARM, target="other"), radius=2),
        carrier("self", carrier("blast", carrier("when", HARM, target="friend"), radius=3)),
    ],
)
def test_a_footprint_holds_just_those_who_are_then_harmed(effect):
    rng, hits = random.Random(1), 0
    for _ in range(4):
        rows = [rng.choices(".~#gamf", [8, 8, 2, 1, 1, 1, 1], k=9) for _ in range(9)]
        rows[4][4] = "@"
        world = Playtest("\n".join(["-- map --", *map("".join, rows)]) + LEGEND).world
        effects = msgspec.convert([effect], Effects, dec_hook=world.content.find)
        around = Surroundings(world)
        for target in world.level.monsters:
            for actor in around.actors():
                actor.hp = 500
            harmed = footprint(around, world.hero, effects, target.cell).harmed
            list(apply(world, effects, world.hero, target.cell))
            hurt = {actor.cell for actor in around.actors() if actor.hp < 500}
            assert hurt == harmed & set(world.level.occupants)
            hits += len(hurt)
    assert hits


@pytest.mark.parametrize(
    ("item", "row", "endangered"),
    [
        ("caltrops", "@g", []),  # They spare whoever scatters them.
        ("storm_wand", "@.g.a", ["goblin"]),
        ("storm_wand", "@.g#a", []),
        ("cinder_staff", "@.m", ["hero"]),
        ("blinking_staff", "@.a", []),
    ],
)
def test_a_preview_warns_of_just_the_friends_who_would_be_harmed(item, row, endangered):
    game = Playtest(f"-- map --\n{row}\n{'.' * len(row)}{LEGEND}")
    game.run(f"give {item}")
    world = game.world
    target = min(monster.cell for monster in world.level.monsters)
    preview = preview_of(world, Use(world.hero.pack[0].letter, target))
    assert [actor.kind.id for actor in preview.endangered] == endangered
