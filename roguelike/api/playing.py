"""Having a player play a whole game."""

import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Literal, TypeAlias, TypeVar

from roguelike.api.actions import Action
from roguelike.api.errors import PlayerError, PlayError
from roguelike.api.game import Game

STUCK_AFTER = 8000  # Actions on one level.

A = TypeVar("A", bound=Action)
Player: TypeAlias = Callable[[Game], Action]


def play(
    game: Game, player: Player, patience: int = STUCK_AFTER
) -> Literal["won", "died", "stuck"]:
    """Play to the end, or until `patience` actions have been spent on one level.

    Raises `IllegalActionError`, or `PlayerError` if the player raises anything.
    """
    for action in decisions(game, player, patience):
        game.act(action)
    return game.outcome or "stuck"


def decisions(game: Game, player: Callable[[Game], A], patience: int = STUCK_AFTER) -> Iterator[A]:
    """A player's actions, until the game is over or it is stuck. Play each before the next."""
    spent = Counter[str]()
    while not game.over and spent[level := game.level] < patience:
        spent[level] += 1
        try:
            action = player(game)
        except PlayError:
            raise
        except (Exception, SystemExit) as error:
            raise PlayerError(fault_text(error), game.seed, game.turn) from error
        yield action


def fault_text(error: BaseException) -> str:
    """An exception, and where it was raised."""
    where = traceback.extract_tb(error.__traceback__)[-1]
    return f"{error!r} in {where.name}, line {where.lineno} of {Path(where.filename).name}"
