"""Who acts when, for any speeds."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from roguelike.loop import scheduler
from roguelike.model.commands import WAIT
from roguelike.model.world import TICKS_PER_TURN
from roguelike.scenario import Playtest

SPEEDS = st.integers(1, 1000)
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)


def walled_in(hero_speed, speeds):
    """Each actor has a cell to itself, so that all it can do is wait."""
    glyphs = "abcdefgh"[: len(speeds)]
    legend = [f"{g} = goblin speed={speed}" for g, speed in zip(glyphs, speeds, strict=True)]
    lines = ["-- map --", "#".join(f"@{glyphs}"), "-- legend --", f"@ = hero speed={hero_speed}"]
    return Playtest("\n".join(lines + legend))


@seeded
@given(SPEEDS, st.lists(SPEEDS, min_size=1, max_size=4))
@example(1, [1000])
@example(1000, [1, 999, 1000])
@example(99, [100, 101])
def test_action_counts_follow_speed_to_within_one(hero_speed, speeds):
    play = walled_in(hero_speed, speeds)
    world = play.world
    while world.tick < 30 * TICKS_PER_TURN:
        play.driver.control.game.play(WAIT)
        for actor in (world.hero, *world.level.monsters):
            due = actor.speed * world.tick / (100 * TICKS_PER_TURN)
            assert abs(actor.actions - due) <= 1


@seeded
@given(SPEEDS, st.integers(1, 3), st.lists(st.integers(1, 300), max_size=2))
@example(1, 2, [])
@example(1000, 3, [7])
def test_equal_speeds_alternate_strictly_whoever_else_acts(speed, equals, others):
    play = walled_in(speed, [speed] * equals + others)
    peers = [play.world.hero, *play.world.level.monsters[:equals]]
    order, perform = [], scheduler.perform

    def watched(world, actor, command):
        before = actor.actions
        yield from perform(world, actor, command)
        took_time = actor.actions > before
        if took_time and actor in peers:
            order.append(actor)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(scheduler, "perform", watched)
        play.run("wait 12")
    assert order == peers * 12


@seeded
@given(SPEEDS, SPEEDS, st.lists(st.sampled_from(["move e", "get", "close", "descend"]), max_size=4))
def test_refused_commands_change_nobodys_turn(hero_speed, speed, refused):
    plain, fumbling = walled_in(hero_speed, [speed]), walled_in(hero_speed, [speed])
    for _ in range(3):
        plain.run("wait")
        fumbling.run(*refused, "wait")
    assert fumbling.world.tick == plain.world.tick
    assert fumbling.world.level.monsters[0].actions == plain.world.level.monsters[0].actions
