"""A clone is exact and independent, and a reshuffled one differs only in what is not known."""

import copy
import random

import numpy as np
import pytest
from msgspec import Struct, structs

from roguelike import api
from roguelike.api import Climb, Game, Step, Wait, events
from roguelike.base.geometry import Grid
from roguelike.content.catalogue import Content
from roguelike.content.kind import Kind
from roguelike.model.codec import encode
from roguelike.model.copying import copied
from roguelike.model.item import Item

CHASE = """
    -- map --
    ##########
    #@,,g.r.c#
    #:########
    -- legend --
    @ = stairs_down, hero hp=500
    g = goblin hunting speed=50
    r = rat asleep
    c = jackal asleep
    , = rubble
    : = chasm
    -- events --
    on death g: set slain; say "So much for him."
"""


def state(game):
    return encode(game._control.world)


def changeable(value, found):
    """Everything under a value that could be changed in place, by identity."""
    if isinstance(value, Kind | Content | Grid) or id(value) in found:
        return found
    if isinstance(value, Struct):
        if value.__struct_config__.frozen or getattr(value, "shared", False):
            return found
        slots = [getattr(value, name, None) for name in ("view", "occupants", "events", "cues")]
        parts = [*structs.astuple(value), *slots]
    elif isinstance(value, list | dict):
        parts = value.values() if isinstance(value, dict) else value
    elif isinstance(value, np.ndarray | memoryview):
        owner = value.obj if isinstance(value, memoryview) else value
        return found | {id(owner if owner.base is None else owner.base): owner}
    elif type(value).__module__.startswith("roguelike.model") and hasattr(value, "__dict__"):
        if type(value).__name__ == "AiState":
            return found
        parts = vars(value).values()
    else:
        return found
    found[id(value)] = value
    for part in parts:
        found = changeable(part, found)
    return found


@pytest.mark.parametrize("depth", [0, 10, 20])
def test_a_clone_shares_only_left_levels_and_has_the_same_future(depth):
    game, rng = Game(depth, depth=depth), random.Random(depth)
    game._control.world.hero.hp = 500
    for _ in range(4):
        twin, before = game.clone(), state(game)
        ours, theirs = (changeable(each._control.world, {}) for each in (game, twin))
        assert [ours[key] for key in ours.keys() & theirs.keys()] == []
        script = []
        for _ in range(10):
            script.append(action := rng.choice(twin.actions()[:6]))
            script.append(repr(twin.act(action)))
        assert state(game) == before
        assert [repr(game.act(action)) for action in script[::2]] == script[1::2]
        assert state(game) == state(twin)


@pytest.mark.parametrize(
    ("away", "back", "happens"),
    [
        ([Climb(1)], [Climb(-1), Wait(), Step("e")], events.LevelEntered),
        ([Climb(1), Wait()], [*[Wait()] * 9, *[api.Try(api.Fight())] * 30], events.Said),
        ([Climb(1)], [Climb(-1), Step("s"), Wait()], events.Fell),
        ([Step("s")], [*[Wait()] * 3], events.Event),
    ],
    ids=[
        "stairs back up",
        "a pursuer dies elsewhere",
        "a fall to a shared level",
        "fallen",
    ],
)
def test_levels_that_were_left_are_shared_only_until_they_are_touched(on_map, away, back, happens):
    game, lone = on_map(CHASE), on_map(CHASE)
    for action in away:
        game.act(action)
        lone.act(action)
    first, before = game.clone(), state(game)
    second = first.clone()
    assert first._control.world.left_levels["1"] is game._control.world.left_levels["1"]
    told = [event for action in back for event in lone.act(action)]
    assert happens is events.Event or happens in map(type, told)
    waiting = [first, game, second]
    while waiting:
        playing = waiting.pop(0)
        for action in back:
            playing.act(action)
        assert state(playing) == state(lone)
        assert [state(each) for each in waiting] == [before] * len(waiting)


def test_the_copy_module_clones_too(on_map):
    game = on_map(CHASE)
    for twin in (copy.copy(game), copy.deepcopy(game)):
        twin.act(Wait())
        assert (twin.turn, game.turn) == (1, 0)


def test_what_cannot_be_copied_is_not_silently_shared():
    with pytest.raises(TypeError, match="cannot copy"):
        copied([{1}])


def test_a_reshuffle_changes_chance_and_nothing_that_is_known(content):
    game = Game(3, depth=2)
    world = game._control.world
    potion = next(kind for kind in world.unknown if kind.family.id == "potion")
    letter = world.hero.receive(Item.new(potion)).letter
    game.act(api.TakeStairs(-1))
    before, seen = state(game), game.observe()
    twins = [game.clone(reshuffle=number) for number in range(6)]
    assert state(game) == before and state(game.clone(reshuffle=5)) == state(twins[5])
    assert state(game.clone(reshuffle=True)) != state(game.clone(reshuffle=True))
    for twin in twins:
        assert (encode(twin.observe().world), twin.seed) == (encode(seen.world), 3)

    def variety(measure):
        return len({repr(measure(twin._control.world)) for twin in twins})

    assert variety(lambda world: world.rng.below(10**9)) == 6
    assert variety(lambda world: world.hero.item(letter).kind) > 2
    assert variety(lambda world: world.omens) > 2 and variety(lambda world: world.side_levels) > 2
    for twin in twins[:2]:
        twin._control.world.destination = "3"
        twin.act(Wait())
    assert twins[0].depth == 3
    assert encode(twins[0]._control.world.level.terrain) != encode(
        twins[1]._control.world.level.terrain
    )


def test_beginning_a_level_again_does_not_bring_the_old_dice_back():
    twin = Game(1, adventure="puzzles").clone(reshuffle=99)
    twin.act(api.Restart())
    assert twin._control.world.rng.seed == 99
