"""Finding all that is wrong with a mod, as it would be for someone who had no other."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from roguelike.base.errors import Faults, InputError, in_order
from roguelike.base.files import data_folder
from roguelike.cli.batches import progress
from roguelike.content.catalogue import Content
from roguelike.content.loading import read_content
from roguelike.content.manifest import Manifest
from roguelike.content.packages import is_zip
from roguelike.content.regions import Place
from roguelike.mapgen.generate import generate
from roguelike.maps.adventure_check import adventure_faults
from roguelike.maps.adventures import level_map, read_mod_maps
from roguelike.maps.check import map_faults
from roguelike.maps.lint import wiring_faults
from roguelike.maps.people import story_maps
from roguelike.maps.vaults import vault_map
from roguelike.scenario import ScenarioFailure, check_scenario
from roguelike.storage.home import Home, using_home
from roguelike.storage.installing import contents_of, write_files
from roguelike.storage.mods import available_mods, open_mod, with_needs
from roguelike.ui.mod_media import check_media

LEVEL_SEEDS = range(1, 4)
EXPECTS_WIN = re.compile(r"(?im)^\s*expect\s+won\s*$")


@dataclass
class ModReport:
    """What is wrong with a mod."""

    errors: list[str]  # With any of these it cannot be played.
    faults: list[str]  # It can, but something in it is unused, unfair or fails its test.
    tests: int = 0
    passed: int = 0


def examine(home: Home, path: Path, runs_tests: bool = True) -> ModReport:
    """Load a mod with what it needs, check its maps, make its levels, and run its tests."""
    mod, errors = open_mod(path), Faults()
    mods = with_needs([mod.package.id], available_mods(home.adding(path)), errors)
    found = ModReport([], [])
    with errors.noting():
        content = read_content(data_folder(), mods, errors)
        tables_are_sound = not errors.lines
        read_mod_maps(content, errors)
        found.faults += [*content.ignored, *_map_faults(content, errors)]
        found.faults += check_media(content, errors)
        if content.adventure and content.adventure.rules.tricks and not _has_winning_test(mod):
            cause = "with 'tricks', only a test proves the way through, and none has 'expect won'"
            found.faults.append(f"{mod.package.path / 'mod.toml'}: {cause}")
        if tables_are_sound:
            _make_levels(content, mod, errors)
    found.errors = in_order(errors.lines)
    if runs_tests and not found.errors:
        _run_tests(mods, found)
    return found


def _map_faults(content: Content, errors: Faults) -> Iterator[str]:
    maps = []
    for name in sorted(content.mod_vaults):
        with errors.noting():
            maps.append(vault_map(content, name))
    with errors.noting():
        maps += story_maps(content, content.mod_stories)
    checked = [(map_file, map_faults(map_file)) for map_file in maps]
    if content.adventure and not errors.lines:
        with errors.noting():
            faults = adventure_faults(content)
            checked += [(level_map(content, name), faults[name]) for name in faults]
    for map_file, found in checked:
        for x, y, cause, *_ in found:
            yield str(map_file.row(y).error(f"at {x},{y}: {cause}"))
    if not errors.lines:  # A map that could not be read may be the one that sets a flag.
        yield from map(str, wiring_faults((each for each, _ in checked), story_maps(content)))


def _has_winning_test(mod: Manifest) -> bool:
    return any(EXPECTS_WIN.search(file.text()) for file in mod.package.of_kind("tests"))


def _make_levels(content: Content, mod: Manifest, errors: Faults) -> None:
    """Generate each level that the mod could have spoilt, with a few seeds."""
    if adventure := content.adventure:
        places = [content.places[name] for name in adventure.levels if name not in adventure.maps]
    else:
        shaping = ("regions", "terrain", "squads", "monsters", "items", "vaults", "arenas")
        places = content.every_place() if any(map(mod.package.of_kind, shaping)) else []
    spoilt = set()
    for place in progress(places, "level"):
        if place.region not in spoilt and (fault := _generation_fault(content, place)):
            spoilt.add(place.region)
            errors.add(*fault.split("\n"))


def _generation_fault(content: Content, place: Place) -> str:
    try:
        for seed in LEVEL_SEEDS:
            generate(content, seed, place)
    except InputError as error:
        return str(error)
    except Exception as error:  # Each entry may be sound, and the whole leave no way to build.
        where = content.where(place.region, "")
        return f"{where}: [{place.region.id}] gave no usable depth {place.depth}: {error}"
    return ""


def _run_tests(mods: list[Manifest], found: ModReport) -> None:
    """In an empty home, so that the player's other mods have no say."""
    package = mods[-1].package
    with TemporaryDirectory() as scratch:
        folder = package.path
        if is_zip(folder):  # A scenario may name the files beside it.
            write_files(folder := Path(scratch, "zip", package.id), contents_of(package))
        home = Home(Path(scratch), Path(scratch))
        with using_home(home.adding(*(mod.package.path for mod in mods[:-1]), folder)):
            for file in progress(package.of_kind("tests"), "test"):
                found.tests += 1
                try:
                    check_scenario(folder / file.path.relative_to(package.path))
                    found.passed += 1
                except (ScenarioFailure, InputError) as error:
                    text = str(error).replace(str(folder), str(package.path))
                    found.faults += text.split("\n") if isinstance(error, InputError) else [text]
