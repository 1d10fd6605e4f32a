"""A long adventure, as a folder and as a zip, and a folder full of mods."""

import shutil
from pathlib import Path

from bench.games import home_at, run_command
from bench.sitting import Sitting, new_folder, new_home
from bench.timing import timed
from bench.wide.probe import Case, Timings, continuing, from_python, opening, typing_at
from roguelike.base.files import write_atomically
from roguelike.engine.input import Drop
from roguelike.storage.mods import available_mods
from roguelike.ui.keys import button_for
from roguelike_editor.state import editor_of

MANIFEST = 'name = "{name}"\nversion = "1.0"\n'
ADVENTURE = '\n[adventure]\nstart = "level0"\nclass = "warden"\nrestart = true\n'
LEVEL = """title: Level {number}
-- map --
{rows}
-- legend --
> = stairs_down to=level{below}
L = lever channel=way
G = gate channel=way
-- events --
on enter 5,1: set been{number}; say "A draught."
on enter 38,18 if been0: win "You are out."
"""
ROWS = ["@>" + "." * 38, *["." * 40] * 8, "L" + "#" * 19 + "G" + "#" * 19, *["." * 40] * 10]


def _adventure(case: Case) -> Path:
    folder, levels = new_folder() / "long", 10 * case.size
    write_atomically(folder / "mod.toml", (MANIFEST.format(name="Long") + ADVENTURE).encode())
    for number in range(levels):
        text = LEVEL.format(number=number, rows="\n".join(ROWS), below=(number + 1) % levels)
        write_atomically(folder / "levels" / f"level{number}.map", text.encode())
    return folder


def long_adventure(case: Case) -> Timings:
    folder, home = _adventure(case), new_home()
    with home_at(home.data):
        for command in ("check", "pack"):
            yield f"mod {command}", timed(run_command, "mod", command, folder)
        yield "mod install", timed(run_command, "mod", "install", folder.with_suffix(".zip"))
        yield "mod list", timed(run_command, "mod", "list")
    sitting = Sitting.at(None, home=home)
    for label in ("Adventures", "Long"):
        sitting.point_at(label)
        yield from opening(sitting, label, "enter")
    yield "beginning", sitting.frame("enter") + timed(sitting.app.stack.settle)
    world = sitting.app.world
    for _ in range(10 * case.size - 1):
        if sitting.top == "choosing":
            sitting.respond("escape")
        sitting.respond("right")
        taken = sitting.frame(">") + timed(sitting.app.stack.settle)
    assert len(world.left_levels) == 10 * case.size - 1, "the hero did not get to the last level"
    yield "the last stairs", taken
    yield "beginning that level again", sitting.frame(button_for("restart"))
    yield from typing_at(sitting, "levels")
    yield from from_python(sitting)
    yield "saving", timed(sitting.app.autosave, True)
    sitting.app.run.release()
    yield "Continue", continuing(home)[1]

    path = folder / "levels" / "level0.map"
    yield "editor: opening", timed(Sitting.editing, path)
    sitting = Sitting.editing(path)
    yield "editor: finding its faults, on their thread", timed(editor_of(sitting.app).findings)
    yield "editor: watching its files", timed(editor_of(sitting.app).reload_mods, sitting.app)
    yield from opening(sitting, "editor: levels", "j")
    sitting.respond("escape")
    yield "editor: following stairs", sitting.frame(">")
    sitting.respond("n")
    yield "editor: typing an event", max(sitting.frame(key) for key in ("enter", "#", "a", "b"))


def many_mods(case: Case) -> Timings:
    """Each adds one monster, and is a zip."""
    folder, home = new_folder(), new_home()
    for number in range(2 * case.size + 1):
        mod = folder / f"mod{number}"
        write_atomically(mod / "mod.toml", MANIFEST.format(name=mod.name).encode())
        write_atomically(mod / "monsters.toml", f'[rat{number}]\nlike = "rat"\n'.encode())
        shutil.make_archive(str((home.mods if number else folder) / mod.name), "zip", mod)
    yield "reaching the title", timed(lambda: Sitting.at(None, home=home))
    sitting = Sitting.at(None, home=home)
    sitting.point_at("Mods")
    yield from opening(sitting, "Mods", "enter")
    yield "Mods: checking them all", timed(sitting.app.stack.settle)
    sitting.point_at("mod1 1.0")
    yield "turning one off", sitting.frame("enter")
    yield "dropping a zip on the window", sitting.frame(Drop(folder / "mod0.zip"))
    assert "mod0" in available_mods(home), "it was not installed"
