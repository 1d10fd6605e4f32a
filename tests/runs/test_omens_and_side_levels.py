"""What a seed deals, and what no scenario can reach: turned maps, saves' names and mods."""

from itertools import pairwise
from pathlib import Path

import pytest

from roguelike.base.errors import InputError
from roguelike.base.files import data_folder
from roguelike.content.loading import load_content
from roguelike.control.destinations import destinations
from roguelike.describe.cells import cell_about
from roguelike.loop.new_game import new_world
from roguelike.loop.travel import change_level
from roguelike.mapgen import side_levels
from roguelike.mapgen.omens import deal_omens
from roguelike.maps.orientation import UPRIGHT
from roguelike.maps.side_levels import side_map
from roguelike.model.world import Ending
from roguelike.rules.sight import reveal
from roguelike.scenario import Playtest
from roguelike.storage.saves import SaveFile
from roguelike.storage.scores import Score

SCENARIOS = Path(__file__).parents[1] / "scenarios"
ORDINARY = [depth for depth in range(2, 20) if depth % 4]


@pytest.fixture
def inside(monkeypatch):
    """Goes into a side level, which is upright."""
    monkeypatch.setattr(side_levels, "ORIENTATIONS", [UPRIGHT])

    def enter(name):
        game = Playtest(f"side: {name}\n-- map --\n@D\n-- legend --\nD = side_door\n")
        game.run("move e", "descend")
        return game

    return enter


def carried(game):
    return [item.kind.id for item in game.world.hero.pack for _ in range(item.count)]


@pytest.mark.parametrize(
    ("deal", "table", "count"),
    [(deal_omens, "omens", 6), (side_levels.deal_side_levels, "side_levels", 3)],
)
def test_a_run_has_its_share_and_none_twice(content, deal, table, count):
    seen = set()
    for seed in range(60):
        dealt = deal(content, seed)
        assert len(set(dealt.values())) == len(dealt) == count
        for name, kind in dealt.items():
            assert int(name) in ORDINARY and kind.depths.low <= int(name) <= kind.depths.high
        seen.update(dealt.values())
    assert seen == {kind for kind in content.tables[table].values() if kind.weight}
    assert all((SCENARIOS / table / f"{kind.id}.scenario").exists() for kind in seen)


def test_no_two_depths_in_a_row_have_omens(content):
    for seed in range(60):
        assert all(int(b) - int(a) > 1 for a, b in pairwise(deal_omens(content, seed)))


def test_a_run_meets_what_it_was_dealt_and_one_with_no_deal_meets_nothing(content):
    world = new_world(content, 1, depth=1)
    world.omens, world.side_levels = (
        {"2": content.omens["gale"]},
        {"2": content.side_levels["wickworks"]},
    )
    reveal(world.level)
    assert "Omen below: Gale" in cell_about(world, world.level.stairs(1)).text
    change_level(world, "2")
    assert world.level.omen is world.hero.omen is content.omens["gale"]
    assert world.level.exit_at(world.level.door) == "wickworks off 2"
    assert world.level.exit_at(world.level.stairs(1)) == "3"
    change_level(world, "3")
    assert not (world.level.omen or world.hero.omen or world.level.door)
    bare = new_world(content, 1, outfitted=False)
    assert not (bare.omens or bare.side_levels)


def test_a_side_level_has_the_region_and_the_monsters_of_the_depth_outside(content):
    for place in content.every_place():
        if place.depth in (5, 11, 14, 19) and not place.climb:
            aside = content.places[f"lock_up off {place.depth}"]._replace(region=place.region)
            level = side_levels.make_side_level(content, 1, aside)
            foes = [m.kind for m in level.monsters if m.stance == "asleep"]
            assert level.place.region is place.region and len(foes) == 4
            assert all(kind.depths.low <= place.depth <= kind.depths.high for kind in foes)


def test_the_place_is_named_in_the_list_of_saves_and_in_a_death(inside):
    game = inside("wickworks")
    save = game.driver.app.control.to_save()
    assert "The Wickworks, off depth 1," in SaveFile(Path(), save).summary
    game.world.ending = Ending(won=False, cause="a rat")
    assert Score.of(game.world, "run").fate == "killed by a rat in The Wickworks, off depth 1"


def test_nothing_behind_a_shut_door_is_offered_for_travel(inside):
    game = inside("counting_house")
    assert destinations(game.world, "gold")
    game.run("ascend")
    assert not destinations(game.world, "gold")


def test_a_fall_puts_the_hero_out(inside):
    game = inside("burning_stacks")
    game.run("move e 2", "move ne", "expect event fell @", "expect terrain 1,0 shut_side_door")
    assert game.world.level.id == "1"


def test_a_straight_run_saves_the_far_scroll_and_gets_back(inside):
    game = inside("burning_stacks")
    game.run("move e 16", "get", "move w 16", "ascend", "expect event side_door_shut")
    game.run("expect not event damaged @")
    assert "enchanting_scroll" in carried(game)


def test_three_kegs_can_open_three_cases(inside):
    game = inside("powder_room")
    game.run("travel 7,5", "shove e", "wait 12", "travel 2,8", "shove ne", "wait 12")
    terrain = game.world.level.terrain
    assert "crystal_wall" not in {terrain.at(cell).id for cell in range(terrain.indexes.size)}
    game.run("expect not event damaged @")


def test_a_mods_side_level_needs_a_map_with_a_way_out(tmp_path):
    mod = tmp_path / "larder"
    (mod / "sides").mkdir(parents=True)
    entry = '[larder]\nasks = "haste"\ndanger = "Cook."\nreward = "Bread."\ndepths = [2, 8]\n'
    (mod / "side_levels.toml").write_text(entry)
    with pytest.raises(InputError, match=r"side_levels.toml:1: .*sides/larder.map"):
        load_content(data_folder(), [mod])
    (mod / "sides" / "larder.map").write_text("#<.>#\n")
    content = load_content(data_folder(), [mod])
    with pytest.raises(InputError, match=r"larder.map:1: .*none down"):
        side_map(content, content.side_levels["larder"])
