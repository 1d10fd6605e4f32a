"""Rows that need whole games, which the bot supplies."""

import contextlib
import io
import itertools
import os
from functools import cache
from pathlib import Path
from unittest import mock

import numpy as np

from bench.sitting import Sitting, new_folder
from bench.timing import timed
from roguelike import cli
from roguelike.bot.games import new_game, play_out
from roguelike.content.loading import standard_content
from roguelike.control.forecast import forecast, is_wanted
from roguelike.control.plans import usual_plan
from roguelike.loop.game import Game
from roguelike.loop.history import Checkpoint
from roguelike.mapgen.generate import generate_level
from roguelike.model.commands import Command
from roguelike.model.world import World
from roguelike.storage.playback import Playback
from roguelike.storage.recordings import write_recording

GAMES = 3
LAST_COMMANDS = 150


@cache
def bot_game(seed: int) -> Game:
    classes = list(standard_content().classes)
    game = new_game(standard_content(), seed, classes[seed % len(classes)])
    outcome = play_out(game).outcome
    assert outcome in ("won", "died"), f"seed {seed}: a game that is {outcome} would flatter us"
    return game


def won_game(seed: int) -> Game:
    """The first from this seed on."""
    games = map(bot_game, itertools.count(seed))
    return next(game for game in games if game.world.ending and game.world.ending.won)


def recording_of(game: Game) -> Path:
    write_recording(path := new_folder() / "game.rec", game.history)
    return path


def commands_of(checkpoints: list[Checkpoint]) -> list[Command]:
    return [command for checkpoint in checkpoints for command in checkpoint.commands]


def late_world(seed: int) -> World:
    """A winning game, shortly before its end."""
    history = won_game(seed).history
    playback = Playback(history.checkpoints, standard_content())
    return playback.seek(history.length - LAST_COMMANDS).world


def run_command(*arguments: object, allowed: tuple[int, ...] = (0,)) -> str:
    """`roguelike ARGUMENTS`, in this process. Returns what it printed."""
    with contextlib.redirect_stdout(io.StringIO()) as output:
        status = cli.main([str(argument) for argument in arguments])
    assert status in allowed, f"{arguments} gave the status {status}"
    return output.getvalue()


def home_at(folder: Path) -> contextlib.AbstractContextManager[object]:
    return mock.patch.dict(os.environ, ROGUELIKE_HOME=str(folder))


def generating(seed: int) -> float:
    """Ten runs, which take the usual way and the other at every fork by turns."""
    content = standard_content()
    routes = (), [region for region in content.regions.values() if region.instead_of]
    runs = [(each, routes[each % 2]) for each in range(seed, seed + 10)]
    levels = [(s, d, (), route) for s, route in runs for d in range(1, content.deepest + 1)]
    return timed(lambda: [generate_level(content, *level) for level in levels]) / len(levels)


def key_to_frame(seed: int, tiles: bool = False) -> float:
    times = []
    for game in map(bot_game, range(seed, seed + GAMES)):
        checkpoints = game.history.checkpoints
        sitting = Sitting.at(checkpoints[0].opening(standard_content()))
        sitting.app.settings.animation, sitting.app.settings.tiles = "normal", tiles
        times += sitting.play(commands_of(checkpoints))
        assert sitting.app.game.history.last_check == game.history.last_check, "another game"
    return float(np.percentile(times, 99))


def forecasting(seed: int) -> float:
    times = []
    for played in map(bot_game, range(seed, seed + GAMES)):
        checkpoints = played.history.checkpoints
        game = Game(checkpoints[0].opening(standard_content()), recorded=False)
        for command in commands_of(checkpoints):
            if is_wanted(game.world):
                times.append(timed(forecast, game.world, usual_plan(game.world)))
            game.play(command)
    return float(np.percentile(times, 99))


def replaying(seed: int) -> float:
    games = [bot_game(each) for each in range(seed, seed + GAMES)]
    taken = sum(timed(run_command, "replay", recording_of(game), "--verify") for game in games)
    return taken / sum(game.world.hero.actions for game in games)
