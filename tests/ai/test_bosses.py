"""Tricks that once beat a boss, played out in full, and what its card says of the hero's habits."""

import pytest

from roguelike.base.errors import InputError
from roguelike.base.files import data_folder
from roguelike.base.geometry import DIRECTION_OF
from roguelike.content.loading import load_content
from roguelike.describe.monsters import habit_warnings, monster_about
from roguelike.rules.abilities import turns_until_ready
from roguelike.scenario import Playtest

BOSSES = [
    "cellarer",
    "root_mother",
    "wickwife",
    "sluice_keeper",
    "smoke_reeve",
    "lamp_eater",
    "ember_miser",
]
HALL = """
###############
#.............#
#.............#
#.............#
#......O......#
#......@B.....#
#.............#
#.............#
#.............#
###############
"""


def fight_with(boss, seed=1):
    legend = f"O = pillar\n@ = hero class=lamplighter hp=5000\nB = {boss} hunting hp=5000"
    game = Playtest(f"light: dark\n-- map --{HALL}-- legend --\n{legend}", seed=seed)
    return game, game.world.hero, game.driver.actor("B")


def move_to(game, cell):
    way = game.world.level.grid.delta(game.world.hero.cell, cell)
    game.run(f"move {DIRECTION_OF[way]}" if any(way) else "wait")


def sidestep(game, hero, boss):
    """Step off any mark, keeping as near to the boss as may be. Otherwise close in and strike."""
    level, marks = game.world.level, boss.windup.cells if boss.windup else ()
    near = level.grid.neighbours(hero.cell)
    if boss.cell in near and hero.cell not in marks:
        return move_to(game, boss.cell)
    free = [cell for cell in near if level.is_free(cell) and cell not in marks]
    return move_to(game, min(free or [hero.cell], key=lambda c: level.grid.distance(c, boss.cell)))


@pytest.mark.parametrize("boss", BOSSES)
def test_wind_ups_land_on_a_hero_who_only_sidesteps(boss):
    game, hero, boss = fight_with(boss)
    for _ in range(60):
        sidestep(game, hero, boss)
    game.run("expect event damaged @ B effect")


@pytest.mark.parametrize("seed", range(1, 4))
def test_circling_a_pillar_between_wind_ups_costs_more_than_it_deals(seed):
    game, hero, boss = fight_with("cellarer", seed)
    level, grid = game.world.level, game.world.level.grid
    pillar, sweep = hero.cell - grid.width, game.world.content.abilities["ladle_sweep"]
    taken = 0
    for _ in range(80):
        hero.hp = hero.max_hp  # Or its own healing would hide the cost.
        if boss.windup or not turns_until_ready(game.world, boss, sweep):
            sidestep(game, hero, boss)
        else:
            ring = [cell for cell in grid.neighbours(hero.cell) if level.is_free(cell)]
            ring.sort(key=lambda c: (grid.distance(c, pillar), -grid.distance(c, boss.cell)))
            move_to(game, ring[0])
        taken += hero.max_hp - hero.hp
    assert taken > 2 * (boss.max_hp - boss.hp) > 0


def test_the_card_and_the_sidebar_count_dodges():
    game, hero, boss = fight_with("cellarer")
    game.run("wait")
    assert "It counts: dodges 0/2, shots 0/4, idle turns 0/8" in monster_about(game.world, boss)
    assert habit_warnings(game.world, boss) == []
    sidestep(game, hero, boss)
    assert habit_warnings(game.world, boss) == ["dodges 1/2"]
    game.run("saveload", 'expect screen "dodges 1/2"')


def test_a_blow_clears_the_shots_and_a_pause_clears_the_blows():
    game, _, boss = fight_with("cellarer status=stunned:999")
    game.run("give dart count=9", "move w 2", "throw dart at 8,5", "wait", "throw dart at 8,5")
    assert boss.tally.shooting == 2
    game.run("move e 5")
    assert (boss.tally.shooting, boss.tally.striking) == (0, 3)
    game.run("wait", "move e")
    assert boss.tally.striking == 1


@pytest.mark.parametrize(
    ("keys", "fault"),
    [
        ("punishes = {}", "punishes: give at least one habit"),
        ("punishes = { dancing = 2 }", "dancing"),
        ('aim = "terrain"', "ground: say what terrain"),
        ('ground = ["oil"]', "ground: this needs a larger shape"),
        ('before = [{ do = "snuff" }]', "before: this needs a windup"),
        ('backfire = [{ do = "snuff" }]', "backfire: this needs a windup"),
    ],
)
def test_keys_that_could_do_nothing_are_refused(tmp_path, keys, fault):
    ability = '[huff]\nverb = "huff"\ncooldown = 3\neffects = [{ do = "snuff" }]\n'
    (tmp_path / "abilities.toml").write_text(ability + keys)
    with pytest.raises(InputError, match=fault):
        load_content(data_folder(), [tmp_path])
