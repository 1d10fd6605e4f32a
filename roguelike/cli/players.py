"""Finding the player that `--player MODULE:NAME` names."""

import importlib
import inspect
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from roguelike.api import Action, Game, Player
from roguelike.api.playing import fault_text
from roguelike.base.errors import InputError, unknown


def load_player(spec: str) -> Callable[..., Any]:
    """The function or class, from a file, the current folder or a package. Raises InputError."""
    where, _, name = spec.rpartition(":")
    if not (where and name):
        raise InputError(f"--player: write MODULE:NAME, as in my_bot:play, and not {spec[:80]!r}")
    file = Path(where) if where.endswith(".py") else None
    if (folder := str((file.parent if file else Path()).absolute())) not in sys.path:
        sys.path.append(folder)  # Last, so that nothing there can shadow what the game imports.
    wanted = file.stem if file else where
    try:
        module = importlib.import_module(wanted)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{wanted}.".startswith(f"{error.name}."):
            raise InputError(f"--player: there is no module {where!r}, here or installed") from None
        cause = f"{error}" if isinstance(error, SyntaxError) else fault_text(error)
        raise InputError(f"--player: importing {where} raised {cause}") from error
    if file and not (file.exists() and module.__file__ and file.samefile(module.__file__)):
        raise InputError(f"--player: {wanted!r} is the name of another module; rename {where}")
    if not callable(found := getattr(module, name, None)):
        names = [key for key, value in vars(module).items() if callable(value)]
        raise InputError(f"--player: {where}: {unknown('function', name, names)}")
    player: Callable[..., Any] = found
    if inspect.isfunction(player):
        _check_takes_a_game(player, name)
    return player


def _check_takes_a_game(function: Callable[..., Any], name: str) -> None:
    try:
        inspect.signature(function, follow_wrapped=False).bind("game")
    except TypeError as error:
        cause = f"{name} of {function.__module__} must take only the game, as in def {name}(game)"
        raise InputError(f"--player: {cause}: {error}") from None


def new_player(spec: str) -> Player:
    """A player for one game. A class is made afresh at its first turn, so that it can remember."""
    found = load_player(spec)
    if not isinstance(found, type):
        return found
    made: Callable[[], Player] = cache(lambda: found())

    def play(game: Game) -> Action:
        return made()(game)

    return play
