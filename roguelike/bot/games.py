"""Playing whole games, on one core or several."""

import traceback
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from typing import Literal, TypeVar

from msgspec import Struct

from roguelike.bot.player import Bot
from roguelike.content.catalogue import Content
from roguelike.loop.game import Game
from roguelike.loop.new_game import new_world
from roguelike.model.commands import Command
from roguelike.model.world import World

STUCK_AFTER = 8000  # Commands on one depth.

Job = TypeVar("Job")
Report = TypeVar("Report")


class Result(Struct, rename={"hero_class": "class"}):
    seed: int
    hero_class: str
    outcome: Literal["won", "died", "stuck", "crashed"]
    depth: int
    turns: int
    cause: str


def new_game(content: Content, seed: int, hero_class: str) -> Game:
    return Game(new_world(content, seed, hero_class=content.classes[hero_class]))


def commands(world: World, charges: bool = False) -> Iterator[Command]:
    """Until the game ends or the bot is stuck. Play each one before asking for the next."""
    bot, spent = Bot(world, charges), Counter[int]()
    while not world.ending and spent[world.level.depth] < STUCK_AFTER:
        spent[world.level.depth] += 1
        yield bot.decide()


def play_out(
    game: Game, charges: bool = False, watch: Callable[[Command], object] = bool
) -> Result:
    """`watch` is shown each command before it is played."""
    world = game.world
    result = Result(world.seed, world.hero_class.id if world.hero_class else "", "stuck", 0, 0, "")
    try:
        for command in commands(world, charges):
            watch(command)
            game.play(command)
    except Exception as error:
        where = traceback.extract_tb(error.__traceback__)[-1]
        result.outcome, result.cause = "crashed", f"{error!r} in {where.name}, line {where.lineno}"
    if world.ending and result.outcome != "crashed":
        result.outcome, result.cause = "won" if world.ending.won else "died", world.ending.cause
    result.depth, result.turns = world.level.depth, world.hero.actions
    return result


def spread(work: Callable[[Job], Report], jobs: Iterable[Job], cores: int) -> Iterator[Report]:
    """In order. Jobs are handed out a batch at a time, since there may be no end of them."""
    if cores == 1:
        yield from map(work, jobs)
        return
    pool, waiting = ProcessPoolExecutor(cores), []
    try:
        for job in jobs:
            waiting.append(pool.submit(work, job))
            if len(waiting) >= 16 * cores:
                yield waiting.pop(0).result()
        for future in waiting:
            yield future.result()
    finally:
        pool.shutdown(cancel_futures=True)
