"""`roguelike text`: the game in sentences, with no window."""

import sys
from argparse import Namespace

from roguelike.base.errors import InputError
from roguelike.cli.status import FAILED, SUCCESS, UNUSABLE
from roguelike.loop.game import Game
from roguelike.loop.new_game import DEFAULT_NAME, random_seed, world_of_map
from roguelike.maps.reading import read_map
from roguelike.storage.endings import finish_interrupted
from roguelike.storage.home import Home
from roguelike.storage.runs import Mode, players_world
from roguelike.text import opening
from roguelike.text.output import OutputError, complain, discard
from roguelike.text.session import Session
from roguelike.text.shell import Shell
from roguelike.text.terminal import Terminal
from roguelike.ui import launch
from roguelike.ui.app import App, Run
from roguelike.ui.states.saves import resume, saved_runs


def text(arguments: Namespace) -> int:
    home, terminal = Home.of_user(), Terminal()
    app = launch.players_app(home)
    terminal.attach()
    try:
        finish_interrupted(home)
        _open_run(app, terminal, arguments)
        if app.current is None:
            return UNUSABLE
        Shell(Session(app, terminal)).converse()
    except (EOFError, KeyboardInterrupt):  # Before the first prompt, so there is nothing to lose.
        return SUCCESS
    except Exception as error:
        if app.current is None or isinstance(error, InputError):
            raise
        complain(launch.rescue(app, error))
        return FAILED
    if app.warning:
        raise InputError(app.warning)
    farewell = f"Morgue file: {home.morgue_of(app.run.name)}"
    try:
        terminal.say(farewell if app.run.over else "Saved. Run roguelike text to go on.")
    except OutputError as error:
        if not error.reader_left:
            raise
        discard(sys.stdout)
    return SUCCESS


def _open_run(app: App, terminal: Terminal, arguments: Namespace) -> None:
    """If a save cannot be taken up, this says why and leaves the app with no run."""
    straight_in = arguments.seed is not None or arguments.map
    hero_class = None
    if arguments.hero_class is not None:
        hero_class = opening.class_called(app.content, arguments.hero_class)
    new = straight_in or arguments.new or hero_class or arguments.explorer
    if not new and (runs := saved_runs(app, None if arguments.saves else 1)):
        resume(app, opening.ask_run(terminal, runs) if arguments.saves else runs[0])
        return
    seed = random_seed() if arguments.seed is None else arguments.seed
    mode: Mode = "explorer" if arguments.explorer else "custom" if arguments.map else "classic"
    if arguments.map:
        world = world_of_map(read_map(arguments.map, app.content), seed, hero_class=hero_class)
        app.current = Run(Game(world), mode=mode)
        return
    name, content = DEFAULT_NAME, app.content
    if not straight_in:
        name = opening.ask_name(terminal)
        hero_class = hero_class or opening.ask_class(terminal, content)
        mode = mode if arguments.explorer else opening.ask_mode(terminal)
    app.current = Run(Game(players_world(app.home, content, seed, name, hero_class)), mode=mode)
