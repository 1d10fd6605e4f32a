"""Playing whole games, on one core or several."""

import traceback
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from typing import Literal, TypeVar

from msgspec import Struct

from roguelike.bot.habits import Habit, Plan
from roguelike.bot.player import Bot
from roguelike.content.catalogue import Content
from roguelike.content.regions import LevelId
from roguelike.control.controller import Controller
from roguelike.loop.game import Game
from roguelike.loop.new_game import new_world
from roguelike.model.commands import Command
from roguelike.model.world import World
from roguelike.storage.runs import Run

STUCK_AFTER = 8000  # Commands on one level.

Job = TypeVar("Job")
Report = TypeVar("Report")


class Result(Struct, rename={"hero_class": "class"}):
    """How one game ended."""

    seed: int
    hero_class: str
    outcome: Literal["won", "died", "stuck", "crashed"]
    depth: int
    turns: int
    cause: str
    ran_dry: int = 0  # How often it was left with no fuel.
    route: list[str] = []  # This and what follows are ids.
    path: str = ""
    talents: list[str] = []  # Those that were chosen.
    relics: list[str] = []
    met: list[str] = []
    weapon: str = ""


def new_game(content: Content, seed: int, hero_class: str) -> Game:
    """A game for the bot, with none of the player's own vaults."""
    return Game(new_world(content, seed, hero_class=content.classes[hero_class]))


def commands(game: Game, habit: Habit | None = None, plan: Plan | None = None) -> Iterator[Command]:
    """The bot's commands, until the game ends or it is stuck. Play each before taking the next."""
    world = game.world
    bot, spent = Bot(world, habit, plan), Counter[LevelId]()
    while not (world.ending or _has_died(world)) and spent[world.level.id] < STUCK_AFTER:
        spent[world.level.id] += 1
        yield bot.decide(game.events)


def _has_died(world: World) -> str:
    """Of what, in an adventure that has begun the level again. The bot would only die alike."""
    return world.attempt.last_death if world.attempt else ""


def play_out(
    game: Game,
    habit: Habit | None = None,
    watch: Callable[[Command], object] | None = None,
    plan: Plan | None = None,
) -> Result:
    """Have the bot play a game to its end. `watch` is shown each command beforehand."""
    world, control = game.world, Controller(Run(game))
    result = Result(world.seed, world.hero_class.id if world.hero_class else "", "stuck", 0, 0, "")
    try:
        for command in commands(game, habit, plan):
            if watch:
                watch(command)
            control.act(command)
    except Exception as error:
        where = traceback.extract_tb(error.__traceback__)[-1]
        result.outcome, result.cause = "crashed", f"{error!r} in {where.name}, line {where.lineno}"
    if world.ending and result.outcome != "crashed":
        result.outcome, result.cause = "won" if world.ending.won else "died", world.ending.cause
    elif result.outcome != "crashed" and (cause := _has_died(world)):
        result.outcome, result.cause = "died", cause
    result.depth, result.turns = world.level.depth, world.hero.actions
    result.ran_dry = world.ran_dry
    _note_build(result, world)
    return result


def _note_build(result: Result, world: World) -> None:
    hero, gifts = world.hero, world.hero_class.gifts if world.hero_class else ()
    result.route = [] if world.adventure else [region.id for region in world.regions_seen]
    result.path = hero.path.id if hero.path else ""
    result.talents = [talent.id for talent in hero.talents if talent not in gifts]
    result.relics = [relic.id for relic in hero.relics]
    result.met = [kind.id for kind in world.met]
    result.weapon = weapon.kind.id if (weapon := hero.wearing("weapon")) else ""


def in_parallel(work: Callable[[Job], Report], jobs: Iterable[Job], cores: int) -> Iterator[Report]:
    """Map `work` over the jobs in order, a batch at a time, since they may have no end."""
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
