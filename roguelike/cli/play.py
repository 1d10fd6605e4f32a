"""`roguelike`, with or without `--seed` and `--map`."""

from argparse import Namespace

from roguelike.base.errors import InputError
from roguelike.cli import FAILED, SUCCESS
from roguelike.control.reports import rescue
from roguelike.loop.new_game import random_seed, world_of_map
from roguelike.maps.reading import read_map
from roguelike.storage.home import Home
from roguelike.storage.runs import Mode, players_world
from roguelike.text.output import complain
from roguelike.ui import launch
from roguelike.ui.app import App


def play(arguments: Namespace) -> int:
    """Open the window. If the game crashes, keep the run and write a report."""
    app, seed, world = App(home := Home.of_user()), arguments.seed, None
    if arguments.map:
        map_file = read_map(arguments.map, app.content)
        world = world_of_map(map_file, random_seed() if seed is None else seed)
    elif seed is not None or arguments.explorer:
        world = players_world(app.home, app.content, random_seed() if seed is None else seed)
    mode: Mode = "explorer" if arguments.explorer else "custom" if arguments.map else "classic"
    launch.start(app, world, mode)
    try:
        launch.show(app, audible=True)
    except InputError:
        raise
    except Exception as error:
        if app.current is None:
            raise
        complain(rescue(app.current, home, error))
        return FAILED
    if app.warning:
        raise InputError(app.warning)
    return SUCCESS
