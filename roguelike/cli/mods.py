"""`roguelike mod new`, `check`, `pack`, `install`, `list` and `remove`."""

import json
import os
import re
from argparse import Namespace
from textwrap import indent

from roguelike.base.errors import InputError
from roguelike.base.files import data_folder, listed
from roguelike.base.grammar import so_many
from roguelike.base.text import printable
from roguelike.cli import FAILED, SUCCESS, UNUSABLE
from roguelike.cli.mod_check import ModReport, examine
from roguelike.cli.output_files import explaining_errors, write_output
from roguelike.cli.quoting import as_typed
from roguelike.content.manifest import LONGEST_NAME
from roguelike.content.packages import MANIFEST, id_of, is_zip, open_package
from roguelike.storage import installing
from roguelike.storage.home import Home
from roguelike.storage.mod_summaries import changes, summaries
from roguelike.storage.mods import available_mods, open_mod
from roguelike.text.output import complain, say


def new(arguments: Namespace) -> int:
    """Copy one of the examples in `data/templates/`."""
    path, kind = arguments.path, "adventure" if arguments.as_adventure else "mod"
    if is_zip(path) or (os.path.lexists(path) and listed(path)):
        raise InputError(f"{path}: a new mod needs a folder that is new or empty")
    contents = installing.contents_of(open_package(data_folder() / "templates" / kind))
    contents[MANIFEST] = _named_after(id_of(path), contents[MANIFEST])
    with explaining_errors(path):
        installing.write_files(path, contents)
    say(f"Wrote {', '.join(contents)} to {path}")
    folder, name = as_typed(str(path)), as_typed(id_of(path))
    play = f"roguelike --mod {folder}" + (f" --adventure {name}" if kind != "mod" else "")
    say(f"Check it:  roguelike mod check {folder}\nPlay it:   {play}")
    return SUCCESS


def _named_after(folder: str, manifest: bytes) -> bytes:
    """A `mod.toml` with its name taken from the folder's: `old_belfry` gives "Old Belfry"."""
    name = " ".join(word[:1].upper() + word[1:] for word in re.split(r"[\s_-]+", printable(folder)))
    line = f"name = {json.dumps(name.strip()[:LONGEST_NAME], ensure_ascii=False)}"
    return re.sub(rb'(?m)^name = ".*"', lambda _: line.encode(), manifest)


def check(arguments: Namespace) -> int:
    """Report all of a mod's faults, and run its tests."""
    found = examine(Home.of_user(), arguments.path)
    for line in (*found.errors, *found.faults):
        complain(line)
    count = len(found.errors) + len(found.faults)
    verdict = so_many(count, "fault") if count else "no faults"
    tests = f"{found.passed} of {so_many(found.tests, 'test')} passed"
    say(f"{id_of(arguments.path)}: {verdict}; {'no test was run' if found.errors else tests}")
    return UNUSABLE if found.errors else FAILED if found.faults else SUCCESS


def pack(arguments: Namespace) -> int:
    """Zip a mod that can be loaded."""
    path = arguments.path
    folder = path if path.name == id_of(path) else path.resolve()  # It may be "." or "..".
    target = arguments.target or folder.parent / f"{id_of(path)}.zip"
    if not is_zip(target):
        raise InputError(f"{target}: the name must end in .zip, like {id_of(path)}.zip")
    _warn_or_refuse(found := examine(Home.of_user(), path))
    write_output(target, installing.zipped(open_mod(path).package, target), arguments.force)
    renamed = "" if id_of(target) == id_of(path) else f", and not {id_of(path)!r}"
    despite = f", in spite of {so_many(len(found.faults), 'fault')}" if found.faults else ""
    say(f"Wrote {target}{despite}. The mod's id is the zip's name: {id_of(target)!r}{renamed}")
    return SUCCESS


def install(arguments: Namespace) -> int:
    """Put a mod that can be loaded among the player's."""
    home = Home.of_user()
    _warn_or_refuse(examine(home, arguments.path, runs_tests=False))
    try:
        with explaining_errors(home.mods):
            mod, kept = installing.install(home, arguments.path, arguments.force)
    except installing.AlreadyInstalledError as error:
        raise InputError(f"{error}; --force replaces it") from error
    say("\n".join([f"Installed {mod.name} as {home.mods / mod.package.id}", *changes(mod)]))
    if kept:
        say(f"The old one is kept as {kept}")
    return SUCCESS


def list_mods(arguments: Namespace) -> int:
    """List the mods and adventures, with whether each is on and what it changes."""
    for mod in summaries(Home.of_user()):
        say(f"{mod.id}: {mod.title} ({mod.state})")
        for line in mod.lines:
            say(indent(line, "    "))
    return SUCCESS


def remove(arguments: Namespace) -> int:
    """Take a mod out of the player's, and say which others cannot do without it."""
    home = Home.of_user()
    with explaining_errors(home.mods):
        places = installing.remove(home, arguments.id)
    for kept in places:
        say(f"Removed {id_of(kept)}. It is kept as {kept}")
    say(f"To go on with a run that began with it, move it back to {home.mods}")
    mods = available_mods(home)
    for name, mod in mods.items():
        if id_of(places[0]) in set(mod.about.needs) - set(mods):
            complain(f"{name} needs it, and cannot be played without it")
    return SUCCESS


def _warn_or_refuse(found: ModReport) -> None:
    if found.errors:
        raise InputError("\n".join([*found.errors, *found.faults]))
    for line in found.faults:
        complain(line)
