"""Beams: what is kept of them is true, the forecast sees them coming, and levels are rigged."""

import random

import pytest

from roguelike.content.catalogue import on_route
from roguelike.control import forecast, plans
from roguelike.describe.cells import cell_about
from roguelike.mapgen.generate import generate
from roguelike.model.beams import Beams
from roguelike.rules.beams import swung, trace_beams
from roguelike.rules.trajectory import Surroundings
from roguelike.scenario import Playtest
from roguelike.ui.map.revealed import revealed_world

CROWD = r"""
-- map --
#####L#####
#.a.....b.#
#..\./..P.#
L....@....#
#../.\.~..#
#.c.....d.#
#######U###
-- legend --
@ = hero invulnerable
L = limelight
U = shuttered_limelight
/ = rising_mirror
\ = falling_mirror
P = prism
~ = smoke
a = limelighter hunting
b = mirror_page hunting
c = jinx hunting
d = stand_in hunting
"""
# The lantern is round two corners, and has never been seen.
AMBUSH = r"""
light: dark

-- map --
############
#.......p..#
#@......./.#
#########.##
#########.##
L......../##
############
-- legend --
@ = hero hp=100
L = limelight
/ = rising_mirror
p = mirror_page hunting status=silenced:50
"""


@pytest.mark.parametrize("seed", range(3))
def test_kept_beams_match_a_fresh_trace_and_only_those_in_them_are_spotlit(seed):
    game, rng, shapes = Playtest(CROWD, seed=seed), random.Random(seed), set()
    for _ in range(40):
        game.run(f"move {rng.choice(['n', 'ne', 'e', 'se', 's', 'sw', 'w', 'nw'])}")
        level, spotlit = game.world.level, game.world.content.statuses["spotlit"]
        kept, level.view.beams = level.view.beams, Beams()
        trace_beams(level)
        assert level.view.beams.rays == kept.rays
        level.view.beams = kept
        for cell, actor in level.occupants.items():
            assert (spotlit in actor.statuses) == (cell in kept.cells)
        shapes.add(tuple(kept.rays))
    assert len(shapes) > 5


def test_the_forecast_warns_of_a_flash_from_an_unknown_lantern():
    game = Playtest(AMBUSH)
    world = game.world
    assert not (world.level.known & world.level.memory.where("casts")).any()
    [most] = forecast.forecast(world, plans.usual_plan(world)).harm.values()
    game.run("wait\nexpect event operated p")
    assert 18 <= 100 - world.hero.hp <= most == 26


def test_a_mirror_says_whom_it_would_catch():
    game = Playtest(
        AMBUSH.replace("#@......./.#", "#r......./@#") + "r = rat asleep status=glowing:9"
    )
    level = game.world.level
    about = cell_about(game.world, game.world.hero.cell - 1)
    assert level.terrain.at(game.world.hero.cell - 1).is_mirror
    assert "sends a beam west, onto a cellar rat" in about.text


def test_most_squads_stand_one_turn_of_a_mirror_from_a_beam(content):
    route, rigged, posts = [content.regions["silvering"]], 0, 0
    for seed, depth in enumerate((13, 14, 15, 14, 15, 16)):
        level, plan, _ = generate(content, seed, content.place_at(depth, route))
        for monster in list(level.monsters):
            level.dismiss(monster)
        around = Surroundings(revealed_world(level, None))
        mirrors = level.grid.cells_where(level.terrain.where("is_mirror"))
        reached = {cell for mirror in mirrors for cell, _ in swung(around, mirror)}
        reached |= set(level.view.beams.cells)
        rigged += sum(post in reached for post, _ in plan.posts)
        posts += len(plan.posts)
    assert rigged >= 0.6 * posts > 0


def test_the_way_home_has_lanterns_and_all_are_shuttered(content):
    region = content.regions["silvering"]
    place = on_route(content.places[content.climb_of(region)], [region])
    terrain = generate(content, 1, place, lamps=3).level.terrain
    assert not terrain.where("casts").any()
    assert terrain.where("is_mirror").any()
    assert (terrain.where("on_flash") & ~terrain.where("is_mirror")).any()
