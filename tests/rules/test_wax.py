"""What holds of wax, however it is heated."""

import random

import pytest

from roguelike.base.errors import InputError
from roguelike.base.files import data_folder
from roguelike.base.geometry import DIRECTIONS
from roguelike.content.loading import load_content
from roguelike.describe.terrain import terrain_about
from roguelike.loop.game import Game
from roguelike.loop.new_game import world_of_map
from roguelike.maps.reading import parse_map
from roguelike.model.commands import STEPS, WAIT
from roguelike.model.item import Item

GROUND = "4*wax_floor | 3*floor | 2*banked_wax | cast_figure | dipping_vat"


def workshop(content, seed):
    rows = ["?" * 9] * 3 + ["??t?@??t?"] + ["?" * 9] * 3
    legend = [f"? = {GROUND}", "t = taper hunting", "@ = hero invulnerable"]
    text = "\n".join(["-- map --", *rows, "-- legend --", *legend])
    world = world_of_map(parse_map(text, "<map>", content), seed)
    torch = Item.new(content.items["torch"])
    torch.lit = True
    world.hero.receive(torch)
    return world


@pytest.mark.parametrize("seed", range(4))
def test_wax_never_closes_a_way_and_its_count_never_stalls(content, seed):
    world, rng, counted = workshop(content, seed), random.Random(seed), 0
    game, terrain = Game(world), world.level.terrain
    for _ in range(40):
        was_open, tick = terrain.where("walkable"), world.tick
        counts = content.terrain_numbers("sets").take(terrain.indexes)
        game.play(rng.choice([WAIT, STEPS[rng.choice(DIRECTIONS)]]))
        assert terrain.where("walkable")[was_open].all()
        if world.tick == tick + 10:
            now = content.terrain_numbers("sets").take(terrain.indexes)
            assert (now[counts > 1] == counts[counts > 1] - 1).all()
            counted += int((counts > 1).sum())
    assert counted


def test_each_stage_shows_and_tells_its_count(content):
    for name, count in (("molten_wax", 3), ("cooling_wax", 2), ("setting_wax", 1)):
        kind = content.terrain[name]
        assert (kind.sets, kind.glyph) == (count, str(count))
        assert f"It sets in {count} turn" in terrain_about(kind)
    assert not content.terrain["fire"].sets


@pytest.mark.parametrize("key", ["warms_to", "cools_to"])
def test_heat_may_not_raise_a_wall(tmp_path, key):
    (tmp_path / "terrain.toml").write_text(f'[soft_wax]\n{key} = "banked_wax"')
    with pytest.raises(InputError, match=rf"terrain\.toml:2.*{key}: it would wall in"):
        load_content(data_folder(), [tmp_path])
