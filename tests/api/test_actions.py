"""What `actions()` lists is what the rules allow, and what the mask allows."""

import random

import numpy as np
import pytest

from roguelike import api
from roguelike.api import Game, Try, events
from roguelike.base.geometry import DIRECTIONS
from roguelike.gym import BUTTONS, controls

SURPRISES = {"stairs_sealed", "prize_sealed", "gift_forfeit"}
CLUTTER = """
    light: lit
    -- map --
    #########
    #S+L.'.g#
    #1@!O..?#
    #2.3.>.r#
    #########
    -- legend --
    @ = hero class=warden hp=300 gold=150
    S = smithy
    L = cold_lamp
    ' = open_door
    O = oil_barrel
    ? = sign text="Mind."
    ! = dart count=2
    1 = locked_door
    2 = deep_water
    3 = cinder_staff
    g = goblin
    r = rat
"""


def candidates(seen):
    """Commands of each sort, whether or not they make sense."""
    shop = int(np.flatnonzero(seen.where("sells"))[0])
    at = next((monster.cell for monster in seen.monsters), None)
    yield from (kind(way) for kind in (api.Step, api.Shove) for way in DIRECTIONS)
    yield from (api.Get(), api.Close(), api.Climb(1), api.Climb(-1), api.Restart(), api.Skip())
    yield from (api.Buy(shop, index) for index in range(3))
    for item in seen.pack:
        aimed = seen.world.hero.item(item.letter).kind.aimed
        yield from (api.Drop(item.letter), api.Sell(shop, item.letter))
        yield from [api.Use(item.letter, at if aimed else None)] if at or not aimed else ()
        yield from [api.Throw(item.letter, at)] if at else ()
    yield from (api.Invoke(name, at) for name, _ in seen.hero.abilities if at)


def is_refused(game, action):
    told = game.clone().act(Try(action))
    return any(isinstance(e, events.Refused) and e.reason not in SURPRISES for e in told)


def test_a_command_is_listed_if_and_only_if_the_rules_take_it(on_map):
    game, rng = on_map(CLUTTER), random.Random(1)
    for _ in range(6):
        listed = game.actions()
        for action in candidates(game.observe()):
            assert (action in listed) != is_refused(game, action), (game.turn, action)
        for _ in range(3):
            game.act(rng.choice([each for each in game.actions() if type(each) is api.Step]))


def test_activities_are_listed_only_when_they_would_do_something(on_map):
    def activities(text):
        kinds = (api.Fight, api.Rest, api.Explore, api.TakeStairs)
        return [type(each) for each in on_map(text).actions() if isinstance(each, kinds)]

    assert activities("-- map --\n#@#") == []
    assert activities("light: lit\n-- map --\n#@.>#") == [api.TakeStairs]
    assert activities("light: dark\n-- map --\n#@.......#") == [api.Explore]
    assert activities("light: lit\n-- map --\n#@.g#\n-- legend --\ng = goblin") == [api.Fight]


def test_each_button_that_the_mask_allows_is_a_listed_action(on_map):
    game, rng = on_map(CLUTTER), random.Random(3)
    for _ in range(25):
        world, listed = game._control.world, game.actions()
        cursor = controls.usual_target(world)
        allowed = np.flatnonzero(controls.mask_of(world, cursor, activities=True)).tolist()
        meant = [
            controls.action_of(world, cursor, button)
            for button in allowed
            if not BUTTONS[button].startswith("aim")
        ]
        unaimed = [each for each in listed if getattr(each, "target", None) in (None, cursor)]
        has_button = [each for each in unaimed if not isinstance(each, api.Hire | api.Reforge)]
        assert sorted(map(repr, meant)) == sorted(map(repr, has_button))
        game.act(rng.choice([each for each in meant if type(each) is not api.Climb]))


@pytest.mark.parametrize("other", ["goblin hunting status=eager", "cellarer asleep"])
def test_stairs_that_are_plainly_barred_are_not_listed(on_map, other):
    game = on_map(f"-- map --\n#@x#\n-- legend --\n@ = stairs_down, hero\nx = {other}")
    game._control.world.level.monsters[0].frustration = 99
    assert api.Climb(1) not in game.actions() and api.TakeStairs(1) not in game.actions()
    assert [event.reason for event in game.act(Try(api.Climb(1)))]


def test_always_taking_the_first_action_comes_to_an_end():
    assert api.play(game := Game(6), lambda game: game.actions()[0]) == "died"
    assert game.turn > 100
