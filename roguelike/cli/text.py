"""`roguelike text`: the game in sentences, with no window."""

import sys
from argparse import Namespace

from roguelike.base.errors import InputError
from roguelike.cli import FAILED, SUCCESS
from roguelike.cli.quoting import as_typed
from roguelike.content.adventures import TUTORIAL
from roguelike.control.controller import Controller
from roguelike.control.crashes import rescue
from roguelike.loop.adventures import check_class_is_open, fixed_class
from roguelike.loop.game import Game
from roguelike.loop.new_game import random_seed, world_of_map
from roguelike.maps.reading import read_map
from roguelike.storage.endings import finish_interrupted
from roguelike.storage.home import Home
from roguelike.storage.ladder import open_rung_asked, remember_rung, remembered_rung
from roguelike.storage.mod_folders import content_for
from roguelike.storage.mods import new_run_content
from roguelike.storage.record import draw_on_record
from roguelike.storage.runs import Run, mode_for, players_world
from roguelike.storage.saves import list_saves, resume_run
from roguelike.storage.settings import Settings, read_settings
from roguelike.text import start_menu
from roguelike.text.output import OutputError, complain, discard
from roguelike.text.questions import confirm
from roguelike.text.record import browse
from roguelike.text.session import Session
from roguelike.text.shell import Shell
from roguelike.text.terminal import Terminal


def text(arguments: Namespace) -> int:
    """Play in the terminal until the player leaves, or a run ends and they want no other."""
    while (status := _play_one_run(arguments)) is None:
        again = {"new": True, "saves": False, "seed": None, "challenge": None}
        arguments = Namespace(**vars(arguments) | again)
    return status


def _play_one_run(arguments: Namespace) -> int | None:
    """Play one run. Returns the exit status, or None to play again."""
    home, terminal, control = Home.of_user(), Terminal(), None
    terminal.attach()
    try:
        finish_interrupted(home)
        if arguments.record:
            browse(terminal, home)
            return SUCCESS
        control = Controller(_open_run(home, terminal, arguments), _settings(home), home)
        Shell(Session(control, terminal)).loop()
    except (EOFError, KeyboardInterrupt):  # Before the first prompt, so there is nothing to lose.
        return SUCCESS
    except Exception as error:
        if control is None or isinstance(error, InputError):
            raise
        complain(rescue(control, home, error))
        return FAILED
    if control.trouble:
        raise InputError(control.trouble)
    mods = "".join(f" --mod {as_typed(str(path))}" for path in arguments.mods)
    farewell = f"Morgue file: {home.morgue_of(control.run.name)}"
    if not control.run.kept:
        return SUCCESS
    try:
        terminal.say(farewell if control.run.over else f"Saved. Run roguelike text{mods} to go on.")
        if _wants_another(terminal, control.run):
            remember_rung(home, control.run.game.world.challenge)
            return None
    except OutputError as error:
        if not error.reader_left:
            raise
        discard(sys.stdout)
    return SUCCESS


def _wants_another(terminal: Terminal, run: Run) -> bool:
    if terminal.interrupted or not run.over or run.mode == "custom" or run.game.world.adventure:
        return False
    try:
        terminal.attach()  # The run's last save had it ignore Ctrl-C.
        return confirm(terminal, "Play again?")
    except (EOFError, KeyboardInterrupt):
        return False


def _settings(home: Home) -> Settings:
    try:
        return read_settings(home.settings)
    except InputError as error:
        complain(f"{error}; using the default settings")
        return Settings()


def _open_run(home: Home, terminal: Terminal, arguments: Namespace) -> Run:
    straight_in = arguments.seed is not None or arguments.map or arguments.adventure is not None
    chosen = arguments.hero_class is not None or arguments.challenge is not None
    new = straight_in or arguments.new or chosen or arguments.explorer
    if not new and (saves := list_saves(home, None if arguments.saves else 1)):
        path = (start_menu.ask_run(terminal, saves) if arguments.saves else saves[0]).path
        try:
            return resume_run(home, path)
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}") from error
    return _new_run(home, terminal, arguments, asks=not straight_in)


def _new_run(home: Home, terminal: Terminal, arguments: Namespace, asks: bool) -> Run:
    name, adventure, level = "", arguments.adventure, arguments.level
    if asks and arguments.hero_class is not None:  # Refuse a wrong one before any question.
        start_menu.class_called(new_run_content(home), arguments.hero_class)
    rung = 0
    if arguments.challenge is not None:
        rung = open_rung_asked(home, new_run_content(home), arguments.challenge)
    if asks:
        name, adventure = start_menu.ask_name_or_adventure(terminal, home)
        asks = adventure != TUTORIAL  # A newcomer could not yet answer.
    content = content_for(arguments.map) if arguments.map else new_run_content(home, adventure)
    if asks and content.adventure and content.adventure.rules.choose_level:
        level = start_menu.ask_level(terminal, content)
    hero_class, explorer = None, arguments.explorer
    if arguments.hero_class is not None:
        hero_class = start_menu.class_called(content, arguments.hero_class)
    seed = random_seed() if arguments.seed is None else arguments.seed
    if arguments.map:
        world = world_of_map(read_map(arguments.map, content), seed, hero_class=hero_class)
        return Run(Game(world), mode="explorer" if explorer else "custom")
    check_class_is_open(content, level, arguments.hero_class)
    if asks:
        if not hero_class and not fixed_class(content, level):
            hero_class = start_menu.ask_class(terminal, content)
        if not (explorer or content.adventure):
            rung = remembered_rung(home, content) if arguments.challenge is None else rung
            explorer, rung = start_menu.ask_mode_and_rung(terminal, home, content, rung)
        elif not explorer:
            explorer = start_menu.ask_mode(terminal) == "explorer"
    world = players_world(home, content, seed, name, hero_class, level, rung)
    mode = mode_for(world, explorer)
    draw_on_record(home, world, mode, shared_seed=arguments.seed is not None)
    return Run(Game(world), mode=mode)
