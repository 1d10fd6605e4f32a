"""The forecast, held against what the scheduler then does."""

import random

import pytest

from roguelike.control import forecast, plans
from roguelike.loop import scheduler
from roguelike.model.commands import STEPS, WAIT, Invoke, Throw, Use
from roguelike.rules.abilities import why_unusable
from roguelike.rules.perception import seen_at
from roguelike.scenario import Playtest

ROOM = """
-- map --
#########
#a......#
#..~~...#
#..~@..b#
#...~~..#
#c......#
#########
-- legend --
@ = hero invulnerable talent=second_wind speed={}
"""
WEAPONS = ("dagger", "maul", "sword", "halberd", "rapier")
STATUSES = ("", "", "status=hasted:3", "status=slowed:4", "status=stunned:2")


@pytest.fixture
def deeds(monkeypatch):
    """Each monster that gets to act, and whether a wind-up of its lands."""
    done, decide = [], scheduler.decide

    def spy(world, monster):
        if not monster.traits.helpless:
            done.append((monster, monster.windup is not None))
        return decide(world, monster)

    monkeypatch.setattr(scheduler, "decide", spy)
    return done


def order(world, plan):
    return [(act.actor, act.lands) for act in forecast.forecast(world, plan).acts]


def something_to_do(world, rng):
    """A command, and the plan that the interface would forecast for it."""
    hero, grid = world.hero, world.level.grid
    way, item = rng.choice(list(STEPS)), rng.choice(hero.pack)
    cell, ability = hero.cell + grid.offsets[way], hero.abilities[0]
    roll = rng.random()
    if roll < 0.6 and world.level.is_open(cell):
        return STEPS[way], plans.plan_at(world, cell)
    if roll < 0.85 and item.kind.usable:
        return Use(item.letter), plans.plan_to_use(world, item)
    if not item.kind.usable and world.level.is_open(cell) and not seen_at(world, cell):
        return Throw(item.letter, cell), plans.plan_to_throw(world, item, cell)
    if not why_unusable(world, hero, ability):
        return Invoke(ability.id), plans.plan_to_invoke(ability)
    return WAIT, plans.plan_at(world, hero.cell)


@pytest.mark.parametrize("seed", range(25))
def test_the_forecast_is_what_happens(seed, deeds):
    """The order of actions, at all manner of speeds."""
    rng = random.Random(seed)
    legend = "".join(
        f"{glyph} = goblin hunting invulnerable status=floating:9999 {rng.choice(STATUSES)} "
        f"speed={rng.choice([35, 70, 100, 130, 200, 310, 1000])}\n"
        for glyph in "abc"
    )
    game = Playtest(ROOM.format(rng.choice([45, 100, 115, 250])) + legend, seed)
    kit = [*rng.sample(WEAPONS, 2), "mail_shirt", "haste_potion", "crossbow", "quarrel count=40"]
    game.run(*(f"give {item}" for item in kit))
    checked = 0
    for _ in range(40):
        command, plan = something_to_do(game.world, rng)
        expected = order(game.world, plan)
        deeds.clear()
        game.driver.control.game.play(command)
        assert deeds == expected, (command, plan)
        checked += len(expected)
    assert checked


@pytest.mark.parametrize("seed", range(20))
def test_a_wind_up_lands_when_it_was_said_to(seed, deeds):
    rng = random.Random(seed)
    hero, knight = rng.choice([60, 100, 170, 300]), rng.choice([50, 85, 160, 400])
    legend = f"@ = hero invulnerable speed={hero}\nK = kiln_knight hunting speed={knight}"
    game = Playtest(f"-- map --\n@K\n-- legend --\n{legend}", seed)
    world, landings = game.world, 0
    for _ in range(40):
        winding = world.level.monsters[0].windup
        said = any(
            act.lands for act in forecast.forecast(world, plans.PlannedAction("wait", 100)).acts
        )
        deeds.clear()
        game.run("wait")
        if winding:
            assert said == (world.level.monsters[0].windup is not winding)
            landings += said
    assert landings


def test_a_hunter_that_closes_in_then_strikes_at_its_blow_time(deeds):
    game = Playtest("-- map --\n@..g\n-- legend --\n@ = hero invulnerable speed=20\n"
                    "g = goblin hunting status=lamed:99")  # fmt: skip
    expected = order(game.world, plans.PlannedAction("wait", 100))
    game.run("wait")
    assert len(expected) == 3  # Two steps of two turns each, and then a blow.
    assert deeds == expected


def test_forecasting_changes_nothing():
    game = Playtest(ROOM.format(50) + "a = jackal hunting status=hasted:2\nb = floor\nc = floor")
    jackal = game.world.level.monsters[0]
    before = (jackal.energy, jackal.speed, dict(jackal.statuses), game.world.hero.energy)
    assert forecast.forecast(game.world, plans.PlannedAction("wait", 300)).acts
    assert (jackal.energy, jackal.speed, jackal.statuses, game.world.hero.energy) == before


def duel(legend, ground="@g"):
    return Playtest(f"-- map --\n{ground}\n-- legend --\n{legend}")


def test_the_most_lost_is_the_highest_roll_of_each_blow():
    game = duel("@ = hero hp=50\ng = goblin hunting speed=200")
    goblin = game.world.level.monsters[0]
    for command in (WAIT, STEPS["e"]):
        plan = plans.PlannedAction("do it", 100, command)
        assert forecast.forecast(game.world, plan).loss == 2 * goblin.kind.damage.high


def test_a_blow_that_could_kill_could_also_miss():
    game = duel("@ = hero hp=50\ng = goblin hunting hp=1")
    coming = forecast.forecast(game.world, plans.usual_plan(game.world))
    [act] = coming.acts
    assert (act.intent, act.may, coming.loss) == ("strike", True, act.actor.kind.damage.high)


def test_an_unknown_potion_has_no_bound():
    game = Playtest("items: unknown\n-- map --\n@.g\n-- legend --\ng = goblin hunting")
    game.run("give haste_potion")
    potion = next(item for item in game.world.hero.pack if item.kind in game.world.unknown)
    assert not forecast.forecast(game.world, plans.plan_to_use(game.world, potion)).bounded


def test_thick_smoke_leaves_no_bound():
    game = duel("g = goblin hunting\ns = smoke", "s@g")
    assert not forecast.forecast(game.world, plans.usual_plan(game.world)).bounded


def test_in_a_window_the_forecast_comes_in_a_second_frame():
    game = duel("@ = hero hp=500\ng = goblin hunting status=confused:9", "...\n@g.\n...")
    app = game.driver.app
    app.redraws = True
    game.run("wait")
    app.forecast.of(app.game, plans.usual_plan(game.world))
    assert app.unfinished
    app.unfinished = False
    assert "you could lose up to" in game.screen
    assert not app.unfinished
