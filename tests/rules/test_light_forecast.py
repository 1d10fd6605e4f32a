"""The most that the forecast shows holds with the Ember in hand, and things coming out."""

import random

import pytest

from roguelike.control import forecast
from roguelike.control.plans import plan_at, plan_to_use, usual_plan
from roguelike.model import events
from roguelike.model.actor import HERO_ID
from roguelike.model.codec import encode
from roguelike.rules.perception import can_see
from roguelike.scenario import Playtest

ROOM = """gloom: on
light: dark
-- map --
.......".......................
..@..g.""...L..................
.....".".......................
-- legend --
@ = hero class=prowler hp=900 gloom=99 {status}
g = goblin hunting hp=60
L = cold_lamp
"""


@pytest.mark.parametrize("seed", range(12))
def test_the_forecast_holds(content, seed):
    rng = random.Random(seed)
    test = Playtest(ROOM.format(status="status=slowed" * (seed % 3 == 0)), seed)
    test.run("give leather_coat", *[f"give first_ember fuel={rng.randint(1, 45)}"] * (seed % 2))
    game, world, judged = test.driver.control.game, test.world, 0
    hero, level, world.deepest = world.hero, world.level, rng.choice((1, 10, 20))
    for _ in range(45):
        level.known[:], level.memory.indexes[:] = True, level.terrain.indexes
        plans = [plan_at(world, cell) for cell in level.grid.neighbours(hero.cell)]
        plans += [plan_to_use(world, item) for item in hero.pack if item.kind.slot]
        plan, before = rng.choice([usual_plan(world), rng.choice(plans)]), encode(world)
        all_seen = all(can_see(world, monster) for monster in level.monsters)
        coming = forecast.forecast(world, plan)
        assert encode(world) == before
        hero.hp = hero.max_hp
        game.play(plan.command)
        wounds = [e for e in game.events if isinstance(e, events.Damaged) and e.actor.id == HERO_ID]
        if all_seen and coming.bounded:
            assert sum(wound.amount for wound in wounds) <= coming.loss, plan
            judged += 1
    assert judged > 10
