"""`roguelike bot`."""

import json
import os
import sys
from argparse import Namespace
from collections import Counter
from contextlib import redirect_stdout
from functools import partial

import msgspec

from roguelike.api import Task
from roguelike.base.errors import InputError, unknown
from roguelike.bot.games import Result, in_parallel, referee
from roguelike.bot.habits import Plan
from roguelike.bot.player import Bot
from roguelike.cli import FAILED, SUCCESS
from roguelike.cli.batches import progress, report
from roguelike.cli.output_files import explaining_errors
from roguelike.cli.players import load_player, new_player
from roguelike.loop.adventures import check_class_is_open
from roguelike.loop.game import Game
from roguelike.model.world import World
from roguelike.storage.home import Home, using_home
from roguelike.storage.ladder import rung_asked
from roguelike.storage.mods import new_run_content
from roguelike.storage.recordings import write_recording
from roguelike.storage.runs import players_world
from roguelike.text.output import say


def bot(arguments: Namespace) -> int:
    """Play and report each seed. A death is no failure, but a game that sticks or crashes is."""
    home, seeds = Home.of_user(), arguments.seeds
    content = new_run_content(home, arguments.adventure)
    classes = list(content.classes)
    check_class_is_open(content, arguments.level, arguments.hero_class)
    if arguments.hero_class is not None:
        if arguments.hero_class.lower() not in classes:
            raise InputError(f"--class: {unknown('class', arguments.hero_class, classes)}")
        classes = [arguments.hero_class.lower()]
    if arguments.path:
        paths = [path.id for name in classes for path in content.classes[name].paths]
        if arguments.path not in paths:
            raise InputError(f"--path: {unknown('path', arguments.path, paths)}")
        classes = [c for c in classes if content.paths[arguments.path] in content.classes[c].paths]
    content.route_of(arguments.route)
    rung_asked(content, arguments.challenge)
    if arguments.player is not None:
        with redirect_stdout(sys.stderr):
            load_player(arguments.player)
    games = ((seed, classes[seed % len(classes)]) for seed in seeds)
    count = seeds.stop - seeds.start
    cores = min(arguments.jobs or os.cpu_count() or 1, count)
    results = in_parallel(partial(_play, home, arguments), games, cores)
    outcomes = Counter[str]()
    for result in progress(results, "game", count):
        outcomes[result.outcome] += 1
        report(_in_json(result) if arguments.json else _in_words(result))
    if not arguments.json:
        say(", ".join(f"{games} {outcome}" for outcome, games in outcomes.most_common()))
    return FAILED if outcomes["stuck"] or outcomes["crashed"] else SUCCESS


def _play(home: Home, arguments: Namespace, job: tuple[int, str]) -> Result:
    world = using_home(home)(_world)(home, arguments, *job)
    game = Game(world, recorded=bool(arguments.record))
    plan = Plan(world.content.route_of(arguments.route), arguments.path)
    with redirect_stdout(sys.stderr):  # What a player prints must not spoil the results.
        player = new_player(arguments.player) if arguments.player else Bot(arguments.habit, plan)
        result = referee(game, player, arguments.one_level)
    if folder := arguments.record:
        with explaining_errors(path := folder / f"{result.hero_class or 'hero'}-{result.seed}.rec"):
            write_recording(path, game.history, arguments.force)
    return result


def _world(home: Home, arguments: Namespace, seed: int, hero_class: str) -> World:
    """A map has its own hero, unless a class is asked for."""
    if arguments.task:
        chosen = hero_class if arguments.hero_class or arguments.path else None
        return Task(chosen, map=arguments.task, challenge=arguments.challenge or 0).world(seed)
    content = new_run_content(home, arguments.adventure)
    rung = rung_asked(content, arguments.challenge)
    world = players_world(
        home, content, seed, "", content.classes[hero_class], arguments.level, rung
    )
    world.one_life = True  # It would only die alike.
    return world


def _in_json(result: Result) -> str:
    """A result as JSON in ASCII, which is still JSON whatever the terminal's encoding."""
    return json.dumps(msgspec.to_builtins(result), separators=(",", ":"))


def _in_words(result: Result) -> str:
    fate = f"killed by {result.cause}" if result.outcome == "died" else result.outcome
    fault = f", with {result.cause}" if result.outcome == "crashed" else ""
    return (
        f"seed {result.seed}, {result.hero_class or 'no class'}: "
        f"{fate} at depth {result.depth}, on turn {result.turns}{fault}"
    )
