"""On any machinery, at any pace: the marks and the forecast are true, and travel is safe."""

import pytest

from roguelike.base.rng import Stream
from roguelike.control.forecast import forecast
from roguelike.control.plans import plan_at
from roguelike.rules.perception import marked_cells
from roguelike.scenario import Playtest

LEGEND = """-- legend --
P = press
^ = track_north
} = track_east
v = track_south
{ = track_west
S = shutter
s = open_shutter
"""
WIDTH, HEIGHT = 10, 4


def works(seed, ground, start="floor"):
    """A random floor of machinery, with the hero at one corner and plain floor at the other."""
    rng = Stream(seed, "works")
    cells = ["@", *(rng.choice(ground) for _ in range(WIDTH * HEIGHT - 2)), "."]
    rows = ["".join(cells[y * WIDTH :][:WIDTH]) for y in range(HEIGHT)]
    hero = f"@ = {start}, hero hp=900 speed={rng.choice((70, 100, 130, 200))}"
    game = Playtest("\n".join(["-- map --", *rows, LEGEND + hero]))
    game.run("reveal")
    return game


@pytest.mark.parametrize("seed", range(8))
def test_the_beat_harms_only_on_a_mark_and_no_more_than_was_forecast(seed):
    game = works(seed, "PPP^}}v{.", start="track_east")
    world = game.world
    for _ in range(12):
        marked, hp = world.hero.cell in marked_cells(world), world.hero.hp
        plan = plan_at(world, world.hero.cell)
        coming = forecast(world, plan)
        game.run("wait")
        assert marked == (world.hero.hp < hp)
        assert hp - world.hero.hp <= coming.loss


@pytest.mark.parametrize("seed", range(16))
def test_travel_arrives_untouched(seed):
    game = works(seed, "PPP^}v{Ss......")
    goal = f"{WIDTH - 1},{HEIGHT - 1}"
    game.run(f"travel {goal}", f"expect at @ {goal}", "expect hp @ = 900")
    game.run("expect not event carried", "expect actions @ < 30")
