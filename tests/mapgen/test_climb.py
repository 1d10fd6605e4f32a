"""Cold lamps on the way down, and the levels of the way home."""

from typing import get_args

import pytest
from check_levels import Walk

from roguelike.cli import main
from roguelike.content.regions import Generator
from roguelike.mapgen.climb import MOST_LAMPS
from roguelike.mapgen.generate import generate
from roguelike.maps.reading import read_map
from roguelike.storage.mods import players_content


def climbs(content):
    return [place for place in content.places.values() if place.climb]


def assert_sound(level, lamps):
    burning = level.grid.cells_where(level.terrain.where("snuffs_to"))
    assert (len(burning), sorted(level.lamps_waiting)) == (lamps, burning)
    assert not level.items
    assert not level.guarded
    assert Walk(level).faults() == []  # This burns all that can burn.


def test_each_depth_has_its_cold_lamps(sample):
    for level, plan, _ in sample:
        lamps = int(level.terrain.where("is_cold_lamp").sum())
        assert 0 < plan.region.lamps.low <= lamps <= plan.region.lamps.high, level.depth


@pytest.mark.parametrize("lamps", [0, 1, 5, 12, 30])
def test_the_way_home_outlasts_fire_and_has_the_lamps_that_were_lit(content, lamps):
    for place in climbs(content):
        level = generate(content, 50 + lamps, place, lamps=lamps).level
        assert level.monsters
        assert all(content.statuses["benighted"] in each.statuses for each in level.monsters)
        assert_sound(level, lamps)


def test_more_lamps_than_there_is_room_for_do_not_bar_the_way(content):
    assert_sound(generate(content, 1, climbs(content)[0], lamps=5000).level, MOST_LAMPS)


def test_the_way_home_goes_up_through_each_region_to_the_town(content):
    place, regions = content.places[content.climb_of(content.region_at(content.deepest))], []
    while place.climb:
        regions.append(place.region)
        place = content.places[place.up]
    down = dict.fromkeys(content.region_at(depth) for depth in range(1, content.deepest + 1))
    assert (place.depth, regions[::-1]) == (0, list(down))


@pytest.mark.parametrize("generator", get_args(Generator))
def test_a_mods_region_gets_its_stretch_whatever_lays_it_out(home, generator):
    home.mods.mkdir(parents=True)
    region = f'[abyss]\nlike = "kiln"\ndepths = [21, 22]\ngenerators = ["{generator}"]'
    (home.mods / "regions.toml").write_text(region)
    content = players_content()
    place = content.places["abyss climb"]
    assert place.up == "kiln climb"
    for seed in (1, 2):
        assert_sound(generate(content, seed, place, lamps=6).level, 6)


def test_map_generate_writes_the_way_home(content, tmp_path):
    words = ["map", "generate", "--seeds=1", "--depths=0..5", "--climb", f"--out={tmp_path}"]
    assert (main(words), main(words)) == (0, 0)
    assert sorted(p.name for p in tmp_path.iterdir()) == ["seed1-climb04.map", "seed1-climb08.map"]
    path = tmp_path / "seed1-climb04.map"
    assert read_map(path, content)
    assert "lit_lamp" in path.read_text("utf-8")
    path.write_text("mine")
    assert (main(words), path.read_text()) == (2, "mine")
