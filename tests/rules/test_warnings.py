"""No harm comes unannounced from the hero's own aim or flight, and nobody lands in a vault."""

import random

import msgspec
import pytest

from roguelike.content.effects import Effects
from roguelike.control.preview import preview_of
from roguelike.control.warnings import about_hovering, peril_of_step
from roguelike.model.commands import STEPS, WAIT, Throw, Use
from roguelike.model.events import Damaged, Fell, StatusBegan
from roguelike.rules.effects import apply
from roguelike.scenario import Playtest

GROUND = """
-- legend --
@ = grass, hero hp=500
a = grass, goblin ally hp=500 speed=1 status=stuck
g = grass
o = oil
K = powder_keg
B = oil_barrel
i = ice
T = poison_trap
"""
TOYS = [
    "fire_flask", "poison_flask", "fume_flask", "marsh_flask", "powder_flask", "torch lit",
    "fire_wand", "cinder_staff", "tunnelling_wand",
]  # fmt: skip


@pytest.mark.parametrize("toy", TOYS)
def test_whoever_an_aim_harms_before_the_next_turn_was_warned_of(toy):
    rng, harms, spared = random.Random(toy), 0, 0
    for seed in range(12):
        rows = [rng.choices(".go~KBiTa", [9, 9, 3, 2, 1, 1, 1, 1, 3], k=11) for _ in range(9)]
        rows[4][2] = "@"
        game = Playtest("\n".join(["-- map --", *map("".join, rows)]) + GROUND, seed=seed)
        game.run(f"give {toy}", "give candle lit", "reveal")
        world = game.world
        item, target = world.hero.pack[0], world.hero.cell + rng.randint(2, 7)
        command = (Use if item.kind.aimed else Throw)(item.letter, target)
        warned = {actor.id for actor in preview_of(world, command).endangered}
        harmed = {
            event.actor.id
            for event in game.driver.app.control.play(command)
            if isinstance(event, Damaged | Fell)
            or (isinstance(event, StatusBegan) and event.status.harmful)
        }
        assert harmed <= warned, seed
        harms, spared = harms + len(harmed), spared + len(world.level.monsters) + 1 - len(warned)
    assert harms
    assert spared


@pytest.mark.parametrize("speed", [50, 100, 130, 200])
def test_a_flier_who_heeds_the_warnings_can_always_just_get_back(speed):
    rng = random.Random(speed)
    for turns in range(2, 12):
        legend = f"-- legend --\n@ = hero speed={speed} status=floating:{turns}\nL = lava"
        game = Playtest(f"-- map --\n#@{'L' * 30}#\n{legend}")
        world, control, shore = game.world, game.driver.app.control, game.world.hero.cell
        while not peril_of_step(world, "e"):
            waits = rng.random() < 0.3 and not about_hovering(world)
            control.play(WAIT if waits else STEPS["e"])
        while world.hero.cell != shore and world.hero.alive:
            control.play(STEPS["w"])
        assert world.hero.alive, turns


def test_an_unknown_wand_warns_as_far_as_any_wand_reaches_whichever_it_is():
    previews = set()
    for wand in ("charm_wand", "exchange_wand", "tunnelling_wand"):
        game = Playtest(f"-- map --\n@{'.' * 13}a..\n-- legend --\na = goblin ally")
        game.run(f"give {wand}")
        world = game.world
        item = world.hero.pack[0]
        world.unknown[item.kind] = item.kind.family.looks[0]
        preview = preview_of(world, Use(item.letter, world.hero.cell + 1))
        assert preview.endangered == world.level.monsters
        previews.add((tuple(preview.path), tuple(preview.area)))
    assert len(previews) == 1


VAULT = """
-- map --
#########
#...#...#
#.@.W...#
#...L...#
#########
-- legend --
W = lever
L = locked_door
"""


def test_nobody_is_summoned_or_teleported_into_a_sealed_room():
    from_a_wall = [{"do": "summon", "monster": "rat", "count": 6}]
    for seed in range(8):
        game = Playtest(VAULT, seed=seed)
        world, grid = game.world, game.world.level.grid
        lever = world.hero.cell + 2
        summon = msgspec.convert(from_a_wall, Effects, dec_hook=world.content.find)
        list(apply(world, summon, world.level.terrain.at(lever), lever))
        game.run("give escape_scroll", "use escape_scroll")
        assert world.level.monsters
        assert all(grid.xy(cell)[0] < grid.xy(lever)[0] for cell in world.level.occupants)
