"""The game with a mod that makes its monsters and items ten times as many."""

import re

from bench import processes
from bench.games import home_at
from bench.sitting import Sitting, new_home
from bench.timing import timed, typical
from bench.wide.probe import Case, Timings, continuing, opening
from roguelike.base.files import data_folder, write_atomically
from roguelike.content.loading import load_content
from roguelike.content.sources import files_of
from roguelike.mapgen.generate import generate_level
from roguelike.storage.home import Home
from roguelike_editor.launch import editor_app

COPIED = ("monsters", "items", "abilities", "statuses", "runes", "talents")
HEADING = re.compile(r"^(\[+)(\w+)(?=[.\]])", re.MULTILINE)


def modded_home(size: int) -> Home:
    """Each table's own text is copied under new ids."""
    home = new_home()
    for table in COPIED:
        text = "\n".join(file.text() for file in files_of(data_folder(), table))
        for copy in range(1, size):
            path = home.mods / "many" / table / f"{copy}.toml"
            write_atomically(path, HEADING.sub(rf"\1\2_{copy}", text).encode())
    return home


def content(case: Case) -> Timings:
    home = modded_home(case.size)
    yield "loading it", typical(lambda: load_content(data_folder(), list(home.mods.glob("*"))), 3)
    yield "roguelike content", timed(lambda: processes.roguelike("content", home=home.data))
    sitting = Sitting.at(None, home=home)
    app = sitting.app
    app.seed = case.seed
    yield from opening(sitting, "New game", "enter")
    sitting.point_at("Begin")
    yield "Begin", sitting.frame("enter") + timed(app.stack.settle)
    world, depths = app.world, range(1, app.content.deepest + 1)
    taken = sum(timed(generate_level, app.content, case.seed, depth) for depth in depths)
    yield "generating a level, mean", taken / len(depths)
    world.met = {kind: 1 for kind in app.content.monsters.values() if kind.id != "hero"}
    for name, key in (("bestiary", "E"), ("discoveries", "D")):
        yield from opening(sitting, name, key)
        sitting.respond("escape")
    yield "a turn", min(sitting.frame(".") for _ in range(5))
    yield "saving", timed(app.autosave, True)
    yield "Continue", continuing(home)[1]
    with home_at(home.data):
        sitting = Sitting(editor_app(home, None))
        sitting.app.stack.settle()
        yield from opening(sitting, "editor's palette", "p")
        yield "editor's palette: typing", sitting.frame("g")
