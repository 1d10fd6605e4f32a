import os
import subprocess
import sys
from itertools import pairwise
from typing import get_args

import numpy as np

from roguelike.base.geometry import grown
from roguelike.content.regions import Generator
from roguelike.loop.new_game import new_world
from roguelike.loop.travel import change_level
from roguelike.mapgen.flood import areas
from roguelike.mapgen.generate import GENERATORS, generate_level, generator_at
from roguelike.mapgen.plan import SAFE_DISTANCE
from roguelike.mapgen.vault_choice import choose_vaults
from roguelike.mapgen.vaults import leads_down, vaults_for
from roguelike.maps.vaults import standard_vaults
from roguelike.maps.writing import level_text


def test_every_run_uses_every_generator_of_its_regions_in_an_order_of_its_own(content):
    runs, used = set(), set()
    for seed in range(40):
        route = [content.rivals(content.region_at(d))[-(seed % 2)] for d in (5, 9, 13, 17)]
        places = [content.place_at(depth, route) for depth in range(21)]
        run = tuple(generator_at(content, seed, place) for place in places)
        runs.add(run)
        used.update(run)
        assert set(run) == {name for place in places for name in place.region.generators}
        assert all(first != second for first, second in pairwise(run))
        assert all(name in p.region.generators for p, name in zip(places, run, strict=True))
        assert not {"chasms", "rotunda"} & set(run[4::4])
    assert len(runs) == 40
    assert used == set(GENERATORS) == set(get_args(Generator))


def test_a_seed_fixes_a_level_whatever_came_before(content):
    bare = level_text(generate_level(content, 7, 9), "")
    straight, world = new_world(content, 7), new_world(content, 7)
    change_level(straight, "9")  # Which adds the camp's people.
    for depth in (12, 3, 9):
        world.rng.percents((depth,))
        generate_level(content, 8, depth)
        change_level(world, str(depth))
    for each in (straight, world):
        del each.level.occupants[each.hero.cell]
    assert level_text(world.level, "") == level_text(straight.level, "")
    assert level_text(generate_level(content, 7, 9), "") == bare
    assert level_text(generate_level(content, 8, 9), "") != bare


def test_levels_are_the_same_in_another_process(content, tmp_path):
    command = ["map", "generate", "--seeds", "3", "--depths", "1..20", "--out", str(tmp_path)]
    environment = os.environ | {"PYTHONHASHSEED": "99"}
    subprocess.run([sys.executable, "-m", "roguelike", *command], env=environment, check=True)
    for depth in range(20, 0, -1):
        written = (tmp_path / f"seed3-depth{depth:02}.map").read_text("utf-8")
        here = level_text(generate_level(content, 3, depth), "")
        assert written.partition("\n")[2] == here.partition("\n")[2]


def test_no_monster_starts_near_the_entrance(sample):
    for level, _, _ in sample:
        assert (
            min(level.grid.distance(m.cell, level.entrance) for m in level.monsters) > SAFE_DISTANCE
        )


def test_vaults_hold_only_their_own(content, sample):
    for level, plan, _ in sample:
        shrines = {vault.name for vault in vaults_for(content, level.depth) if vault.is_shrine}
        quests = {name for name in plan.vaults if name.startswith("quest ")}
        assert len(shrines & plan.vaults.keys()) <= 1 and len(quests) <= 1
        assert 1 <= len(plan.vaults.keys() - shrines - quests) <= (2 if plan.guarded else 4)
        own = {cell for cell, contents in plan.contents if contents.actor}
        assert {m.cell for m in level.monsters if plan.reserved.item(m.cell)} == own
        set_pieces = {plan.region.camp, plan.arena} & plan.vaults.keys()
        stairs = level.grid.cells_where(level.terrain.where("stairs") & plan.reserved)
        rivals = [cell for cell in level.forks if cell != plan.exit]
        assert len(set(stairs).difference(rivals)) <= len(set_pieces)


def test_no_route_depends_on_a_vault_or_a_secret_door(sample):
    for _, plan, _ in sample:
        assert len(areas(plan.ground() & ~plan.where("disguise"))) == 1


def test_vaults_are_built_of_the_regions_stone(content, sample):
    plain = [content.terrain_index[content.terrain[name]] for name in ("wall", "floor", "rock")]
    for level, _, _ in sample:
        assert level.depth <= 4 or not np.isin(level.terrain.layers, plain).any()


def test_every_vault_is_dealt_at_its_depths_and_never_shares_a_signal(content):
    seen = set()
    for seed in range(40):
        route = [content.rivals(content.region_at(d))[-(seed % 2)] for d in (5, 9, 13, 17)]
        for depth in range(1, 21):
            hand = choose_vaults(content, seed, content.place_at(depth, route))
            channels = [channel for vault in hand for channel in vault.channels]
            assert len(channels) == len(set(channels))
            assert all(depth in vault.map_file.depths for vault in hand)
            seen.update(vault.name for vault in hand)
    shrines = {v.name for depth in range(1, 21) for v in vaults_for(content, depth) if v.is_shrine}
    assert seen == {name for name, v in standard_vaults(content).items() if v.weight} - shrines


def test_no_level_burns_or_boils_by_itself(sample):
    for level, _, _ in sample:
        where = level.terrain.where
        assert not (grown(where("aflame")) & (where("burns_to") | where("wet"))).any()


def test_every_depth_has_its_supplies(sample):
    for level, plan, _ in sample:
        assert set(plan.region.supplies) <= {i.kind for pile in level.items.values() for i in pile}


def test_the_last_depth_has_the_prize_and_no_way_down(content):
    for seed in range(15):
        level = generate_level(content, seed, content.deepest)
        assert level.stairs(1) is None
        assert sum(item.kind.wins for pile in level.items.values() for item in pile) == 1
        assert not any(
            leads_down(content.terrain_kinds[i]) for i in np.unique(level.terrain.layers)
        )


def test_the_first_depths_have_few_traps(sample):
    for level, plan, _ in sample:
        traps = level.terrain.where("disguise") & level.terrain.where("hazard") & ~plan.reserved
        assert traps.sum() <= (2 if level.depth <= 2 else 7)


def test_the_town_has_everything_near_the_start(content):
    for seed in range(30):
        town = generate_level(content, seed, 0)
        assert len(town.shops) == 3
        assert max(town.grid.distance(town.entrance, c) for c in (*town.shops, town.stairs(1))) <= 6


def test_areas_join_diagonally_and_come_largest_first():
    rows = ["......", ".#..#.", "...#..", "......"]
    mask = np.array([[glyph == "#" for glyph in row] for row in rows])
    assert [np.argwhere(area).tolist() for area in areas(mask)] == [[[1, 4], [2, 3]], [[1, 1]]]
