"""What holds of draughts on any map."""

import numpy as np
import pytest

from roguelike.base.errors import InputError
from roguelike.base.files import data_folder
from roguelike.base.rng import Stream
from roguelike.content.loading import load_content
from roguelike.control.forecast import forecast
from roguelike.control.plans import plan_at
from roguelike.describe.cells import cell_about
from roguelike.maps.orientation import ORIENTATIONS
from roguelike.rules.airflow import carried
from roguelike.scenario import Playtest


def lane(row, legend):
    return Playtest(f"-- map --\n{row}\n-- legend --\n- = draught_e\n{legend}")


@pytest.mark.parametrize("seed", range(10))
def test_the_wind_neither_makes_nor_loses_gas_nor_blows_it_into_walls(seed):
    rng, shape = Stream(seed, "wind"), (9, 12)
    airy = np.pad(rng.percents((7, 10)) < 80, 1)
    wind = np.array([0, 1, -1, 12, -12], np.int32)[rng.percents(shape) % 5] * airy
    density = (rng.percents(shape) * 37 * airy).astype(np.int32)
    total = density.sum()
    landed = carried(density, airy, wind)
    assert density.sum() + landed.sum() == total
    assert not landed[~airy].any()
    assert not density[wind != 0].any()


def test_a_draught_turns_as_a_direction_does(content):
    for turn in ORIENTATIONS:
        for kind in (kind for kind in content.terrain_kinds if kind.blows):
            assert turn.terrain(kind).blows == turn.direction(kind.blows)


def test_the_forecast_counts_sparks():
    game = lane("d--@", "@ = draught_e, hero hp=99\nd = draught_e, firedog hunting status=stunned")
    foretold = forecast(game.world, plan_at(game.world, game.world.hero.cell))
    game.run("wait")
    assert foretold.bounded
    assert 4 <= 99 - game.world.hero.hp <= foretold.loss


def test_a_draught_says_what_it_does():
    game = lane("@-", "")
    heading, text = cell_about(game.world, game.world.hero.cell + 1)
    assert heading == "eastward draught"
    assert "throws sparks 3 cells downwind" in text


@pytest.mark.parametrize(
    ("keys", "fault"),
    [
        ('like = "wall"\nblows = "n"', "blows: a draught must be walkable"),
        ('like = "floor"\nfans_to = "smoke"', "fans_to: this needs blows"),
        ('like = "draught_n"\nturned = "draught_w"', 'must have blows = "e"'),
    ],
)
def test_a_draught_that_could_not_work_is_refused(tmp_path, keys, fault):
    (tmp_path / "terrain.toml").write_text(f"[gust]\n{keys}\n")
    with pytest.raises(InputError, match=fault):
        load_content(data_folder(), [tmp_path])
