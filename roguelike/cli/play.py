"""`roguelike`, with or without `--seed`, `--map` or `--adventure`."""

from argparse import Namespace

from roguelike.base.errors import InputError
from roguelike.cli import FAILED, SUCCESS
from roguelike.control.crashes import rescue
from roguelike.engine.window import Window
from roguelike.loop.new_game import random_seed, world_of_map
from roguelike.maps.reading import read_map
from roguelike.storage.home import Home
from roguelike.storage.ladder import open_rung_asked
from roguelike.storage.mod_folders import content_for
from roguelike.storage.mods import new_run_content, open_mod
from roguelike.storage.record import draw_on_record
from roguelike.storage.runs import Mode, mode_for, players_world
from roguelike.text.output import complain
from roguelike.ui import launch
from roguelike.ui.app import App
from roguelike.ui.mod_media import with_sound_sprites


def play(arguments: Namespace, window: Window | None = None) -> int:
    """Play in the window, or a new one. If the game crashes, keep the run and write a report."""
    app, world = App(home := Home.of_user()), None
    seed = random_seed() if arguments.seed is None else arguments.seed
    mode: Mode = "explorer" if arguments.explorer else "custom"
    for path in home.added_mods:
        open_mod(path)  # So that a mistyped path is refused before a window opens.
    asked = arguments.seed, arguments.adventure, arguments.challenge
    if arguments.map:
        world = world_of_map(read_map(arguments.map, content_for(arguments.map)), seed)
    elif arguments.explorer or any(each is not None for each in asked):
        content = new_run_content(home, arguments.adventure)
        rung = open_rung_asked(home, content, arguments.challenge)
        world = players_world(home, content, seed, level=arguments.level, challenge=rung)
        mode = mode_for(world, arguments.explorer)
        draw_on_record(home, world, mode, shared_seed=arguments.seed is not None)
    if world:
        with_sound_sprites(world.content)
    launch.start(app, world, mode)
    try:
        launch.show(app, audible=True, window=window)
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
