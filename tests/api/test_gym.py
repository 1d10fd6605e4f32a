"""The environment, by Gymnasium's own checks and vector environments."""

import copy
import gc
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

from roguelike.api import LAYERS, IllegalActionError, InputError
from roguelike.gym import BUTTONS, PACK_COLUMNS, STATS

ID = "roguelike.gym:Tallowdeep-v0"
ROOM = """
    light: lit
    -- map --
    #######
    #=@>.r#
    #.*...#
    #######
    -- legend --
    @ = hero class=prowler
    = = lava
    r = rat asleep
    * = gold
    -- events --
    on enter 2,2: win "Rich."
"""


@pytest.fixture
def room(map_file):
    path = map_file(ROOM)
    return lambda **options: gymnasium.make(ID, map=path, **options)


def press(env, *names):
    return [env.step(BUTTONS.index(name)) for name in names][-1]


def test_it_passes_gymnasiums_checks_in_both_render_modes():
    check_env(gymnasium.make(ID).unwrapped)


def test_it_renders_the_play_screen_and_that_changes_nothing(room):
    text, pixels = room(render_mode="ansi"), room(render_mode="rgb_array")
    for env in (text, pixels):
        env.reset(seed=1)
    before, checksum = pixels.render(), pixels.unwrapped.game.checksum()
    assert "@ >" in text.render() and pixels.unwrapped.game.checksum() == checksum
    press(text, "step se")
    press(pixels, "step se")
    assert "@ >" not in text.render()
    assert before.shape[2] == 3 and (before != pixels.render()).any()


@pytest.mark.parametrize(
    ("buttons", "reward", "over", "won"),
    [
        (["step w"], -1, True, False),
        (["step s"], 10, True, True),
        (["step e", "climb down"], 1, False, False),
        (["step n"], -0.25, False, False),
    ],
)
def test_rewards(room, buttons, reward, over, won):
    (env := room(rewards={"illegal": -0.25})).reset(seed=1)
    seen, given, terminated, truncated, info = press(env, *buttons)
    assert (given, terminated, truncated, info["won"]) == (reward, over, False, won)
    assert info["illegal"] == (seen["stats"][STATS.index("turn")] == 0) == (reward == -0.25)


def test_the_map_is_centred_and_the_cursor_aims(room):
    seen, info = (env := room(radius=4)).reset(seed=1)
    legend = env.unwrapped.legend
    assert legend.terrain[seen["map"][LAYERS.index("terrain"), 4, 3]] == "lava"
    assert legend.monsters[seen["map"][LAYERS.index("monster"), 4, 7]] == "rat"
    assert seen["stats"][-2:].tolist() == [3, 0] and not info["action_mask"][-5:].any()
    thrown = seen["pack"][0, PACK_COLUMNS.index("item")]
    seen = press(env, "aim sw", "throw a")[0]
    assert seen["map"][LAYERS.index("item"), 5, 6] == thrown


def test_a_game_can_be_kept_and_gone_back_to(room):
    (env := room()).reset(seed=1)
    seen, saved, twin = press(env, "step e")[0], env.unwrapped.game.clone(), copy.deepcopy(env)
    press(env, "climb down")
    assert twin.unwrapped.game.depth == 1
    assert data_equivalence(env.reset(options={"game": saved})[0], seen)


def test_mistakes_are_explained(room):
    (env := room()).reset(seed=8)
    for action in (len(BUTTONS), -1, "north", 1.5):
        with pytest.raises(IllegalActionError, match="seed 8, turn 0"):
            env.unwrapped.step(action)
    for options in ({"rewards": {"deth": 1}}, {"radius": 0}):
        with pytest.raises(InputError):
            room(**options)
    with pytest.raises(InputError, match="game"):
        env.reset(options={"gaem": 1})


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_sync_and_async_vectors_agree_through_deaths_and_resets(map_file):
    def history(mode):
        envs = gymnasium.make_vec(ID, 2, mode, map=map_file(ROOM), activities=True)
        envs.action_space.seed(1)
        steps = [envs.reset(seed=5)]
        for _ in range(40):
            steps.append(envs.step(envs.action_space.sample(tuple(steps[-1][-1]["action_mask"]))))
            assert steps[-1][0] in envs.observation_space
        envs.close()
        return steps

    steps = history("sync")
    assert data_equivalence(steps, history("async"), exact=True)
    assert np.any([step[2] for step in steps[1:]])


def test_resets_leave_nothing_behind(room):
    def blocks(seeds):
        for seed in seeds:
            env.reset(seed=seed)
            press(env, "wait")
        gc.collect()
        return sys.getallocatedblocks()

    env = room()
    warm = blocks(range(20))
    assert blocks(range(20, 120)) - warm < 100
