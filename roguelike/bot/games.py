"""Refereeing whole games, on one core or several. No part of the bot may import this."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from typing import Literal, TypeVar

from msgspec import Struct

from roguelike import api
from roguelike.api.playing import STUCK_AFTER, decisions, fault_text
from roguelike.bot.habits import Habit, Plan
from roguelike.bot.player import Bot
from roguelike.content.catalogue import Content
from roguelike.loop.game import Game
from roguelike.loop.new_game import new_world
from roguelike.model.commands import Command
from roguelike.model.world import World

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


def new_game(content: Content, seed: int, hero_class: str, recorded: bool = True) -> Game:
    """A game for the bot, with none of the player's own vaults."""
    return Game(new_world(content, seed, hero_class=content.classes[hero_class]), recorded=recorded)


def commands(game: Game, habit: Habit | None = None, plan: Plan | None = None) -> Iterator[Command]:
    """The bot's commands, until the game ends or it is stuck. Play each before taking the next."""
    return decisions(api.Game.around(game), Bot(habit, plan).decide, STUCK_AFTER)


def play_out(
    game: Game,
    habit: Habit | None = None,
    watch: Callable[[Command], object] | None = None,
    plan: Plan | None = None,
) -> Result:
    """Have the bot play a game to its end. `watch` is shown each command beforehand."""
    bot = Bot(habit, plan)

    def player(playing: api.Game) -> api.Action:
        command = bot.decide(playing)
        if watch:
            watch(command)
        return api.Try(command)

    return referee(game, player)


def referee(game: Game, player: api.Player, one_level: bool = False) -> Result:
    """Have any player play a game to its end. Whatever goes wrong is a result too."""
    world, playing = game.world, api.Game.around(game, one_level)
    result = Result(world.seed, world.hero_class.id if world.hero_class else "", "stuck", 0, 0, "")
    try:
        result.outcome, result.cause = api.play(playing, player, STUCK_AFTER), playing.cause
    except api.IllegalActionError as error:
        result.outcome, result.cause = "crashed", f"the illegal action {error.cause}"
    except api.PlayError as error:
        result.outcome, result.cause = "crashed", error.cause
    except Exception as error:
        result.outcome, result.cause = "crashed", fault_text(error)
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
