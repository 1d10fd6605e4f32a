"""Sight, missiles and blasts, on maps strewn with walls."""

import random

import pytest

from roguelike.maps.orientation import ORIENTATIONS
from roguelike.rules.sight import update_sight
from roguelike.rules.trajectory import Surroundings
from roguelike.scenario import Playtest


def strewn(seed, width, height, walls):
    """A map with the hero in its middle."""
    rng = random.Random(seed)
    rows = [["#" if rng.random() < walls else "." for _ in range(width)] for _ in range(height)]
    rows[height // 2][width // 2] = "@"
    return "\n".join(["-- map --", *map("".join, rows)])


def floor_of(level):
    return level.grid.cells_where(level.terrain.where("walkable"))


def seen_from(world, cell):
    world.level.move(world.hero, cell)
    update_sight(world)
    return set(world.level.grid.cells_where(world.level.view.visible))


def in_every_orientation(text):
    return [Playtest(text, orientation=turn.name).driver for turn in ORIENTATIONS]


@pytest.mark.parametrize(("seed", "walls"), list(enumerate([0.01, 0.03, 0.08, 0.15, 0.3])))
def test_sight_is_symmetric(seed, walls):
    world = Playtest(strewn(seed, 32, 22, walls)).world
    sees = {cell: seen_from(world, cell) for cell in floor_of(world.level)}
    assert [(a, b) for a in sees for b in sees[a] if b in sees and a not in sees[b]] == []


@pytest.mark.parametrize("walls", [0, 0.02])
def test_sight_reaches_twenty_cells_and_no_further(walls):
    world = Playtest(strewn(1, 61, 61, walls)).world
    here = world.hero.cell
    assert max(world.level.grid.distance(here, cell) for cell in seen_from(world, here)) == 20


@pytest.mark.parametrize("seed", range(6))
def test_sight_is_the_same_in_every_orientation(seed):
    views = {
        frozenset(map(driver.transform.point, seen_from(driver.world, driver.world.hero.cell)))
        for driver in in_every_orientation(strewn(seed, 31, 24, 0.1))
    }
    assert len(views) == 1


@pytest.mark.parametrize("seed", range(4))
def test_thrown_paths_are_the_same_in_every_orientation(seed):
    stages = in_every_orientation(strewn(seed, 17, 12, 0.12))
    for target in [(x, y) for x in range(17) for y in range(12)]:
        paths = set()
        for driver in stages:
            path = Surroundings(driver.world).flight(
                driver.world.hero.cell, driver.cell(target), 10
            )
            paths.add(tuple(map(driver.transform.point, path)))
        assert len(paths) == 1, target


@pytest.mark.parametrize("seed", range(4))
def test_a_path_is_unbroken_and_crosses_no_wall(seed):
    world = Playtest(strewn(seed, 17, 12, 0.2)).world
    level, start = world.level, world.hero.cell
    for target in floor_of(level):
        path = Surroundings(world).flight(start, target, 10)
        assert all(map(level.is_open, path))
        assert all(
            level.grid.distance(a, b) == 1 for a, b in zip([start, *path], path, strict=False)
        )


@pytest.mark.parametrize("seed", range(16, 24))
def test_whatever_is_in_sight_and_range_can_be_hit(seed):
    world = Playtest(strewn(seed, 21, 21, 0.12)).world
    level, start = world.level, world.hero.cell
    targets = (seen_from(world, start) & set(floor_of(level))) - {start}
    missed = [cell for cell in targets if cell not in Surroundings(world).flight(start, cell, 10)]
    assert [level.grid.delta(start, cell) for cell in missed] == []


@pytest.mark.parametrize("seed", range(6))
def test_blasts_are_the_same_in_every_orientation(seed):
    blasts = set()
    for driver in in_every_orientation(strewn(seed, 9, 8, 0.2)):
        rings = Surroundings(driver.world).burst(driver.world.hero.cell, 3)
        blasts.add(tuple(frozenset(map(driver.transform.point, ring)) for ring in rings))
    assert len(blasts) == 1
