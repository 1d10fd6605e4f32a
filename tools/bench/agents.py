"""Rows for the Python API, the bot and the Gymnasium environment, and Crafter beside them."""

import gc
import itertools
import os
import random
import statistics
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from bench import games, timing
from bench.timing import Skipped, timed, typical
from roguelike import api
from roguelike.bot.games import new_game, play_out
from roguelike.content.loading import standard_content
from roguelike.loop.game import replayed

EPISODES, EPISODE_STEPS = 10, 500
RESETS, WARM_UP = 10_000, 1000

# It runs in Crafter's own environment, which need not have the game.
CRAFTER = """
import copy, random, statistics, sys, time
import crafter
clock = time.process_time if sys.argv[2] == "cpu" else time.perf_counter
env, rng, steps = crafter.Env(seed=int(sys.argv[1])), random.Random(sys.argv[1]), []
done = True
while len(steps) < 1000:
    if done:
        env.reset()
    action, start = rng.randrange(env.action_space.n), clock()
    done = env.step(action)[2]
    steps.append(clock() - start)
clones = []
for _ in range(9):
    start = clock()
    copy.deepcopy(env)
    clones.append(clock() - start)
print(1000 * statistics.mean(steps), 1000 * statistics.median(clones))
"""


def _environment(**options: Any) -> Any:
    try:
        import gymnasium
    except ModuleNotFoundError:
        raise Skipped("needs the gym extra") from None
    return gymnasium.make("roguelike.gym:Tallowdeep-v0", **options)


def _random_steps(env: Any, seed: int, count: int) -> Iterator[float]:
    """The time of each. Moving the cursor is left out, as it plays nothing and would flatter us."""
    from roguelike.gym import BUTTONS

    plays = np.array([not name.startswith("aim") for name in BUTTONS])
    rng, info = random.Random(seed), env.reset(seed=seed)[1]
    for _ in range(count):
        action = rng.choice(np.flatnonzero(info["action_mask"] & plays).tolist())
        start = timing.clock()
        _, _, over, _, info = env.step(action)
        yield (timing.clock() - start) * 1000
        if over:
            return


def stepping(seed: int, depth: int = 0) -> float:
    env = _environment(depth=depth)
    api.Game(seed, depth=1)  # The first level that a process makes has it read every vault.
    episodes = (_random_steps(env, seed + each, EPISODE_STEPS) for each in range(EPISODES))
    return statistics.mean(itertools.chain.from_iterable(episodes))


def cloning(seed: int) -> float:
    """In the bot's first game that gets there, at its last checkpoint on that depth."""
    content = standard_content()
    played = map(games.bot_game, itertools.count(seed))
    history = next(game.history for game in played if game.world.deepest == content.deepest)
    last = next(
        checkpoint
        for checkpoint in reversed(history.checkpoints)
        if checkpoint.present(content).level.id == str(content.deepest)
    )
    game = api.Game.around(replayed(last, last.start + 1, content))
    assert len(game.observe().world.left_levels) >= content.deepest - 1
    return typical(game.clone, 101)


def winning_game(seed: int) -> float:
    """In seconds: the bot's first win from this seed on, played afresh and recorded."""
    won = games.won_game(seed)
    assert won.world.hero_class
    game = new_game(standard_content(), won.world.seed, won.world.hero_class.id)
    taken = timed(play_out, game)
    assert game.history.last_check == won.history.last_check, "another game"
    return taken / 1000


def report_crafter(python: Path, seed: int) -> None:
    clock = "cpu" if timing.clock is timing.cpu_time else "wall"
    command = [str(python), "-I", "-c", CRAFTER, str(seed), clock]
    try:
        done = subprocess.run(command, capture_output=True, text=True, check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        print(f"Crafter: skipped, as {python} cannot run it ({type(error).__name__})")
        return
    step, clone = map(float, done.stdout.split()[-2:])
    print(f"{'Crafter: a step':48}{step:9.3f}\n{'Crafter: a deep copy':48}{clone:9.3f}")


def report_resets(seed: int) -> None:
    """Caches fill over the first thousand. Reading resident memory needs Linux."""
    env, taken = _environment(), 0.0
    for count in range(1, RESETS + 1):
        taken += timed(list, _random_steps(env, seed + count, 2))
        if count % WARM_UP == 0:
            gc.collect()
            pages = int(Path("/proc/self/statm").read_text("ascii").split()[1])
            megabytes = pages * os.sysconf("SC_PAGE_SIZE") / 2**20  # type: ignore[attr-defined, unused-ignore]
            print(f"{count:6} resets: {megabytes:.1f} MB, {taken / count:.1f} ms each", flush=True)
