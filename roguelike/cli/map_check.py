"""`roguelike map check`."""

import os
from argparse import Namespace
from pathlib import Path

from roguelike.base.errors import InputError
from roguelike.cli import FAILED, SUCCESS, UNUSABLE
from roguelike.cli.batches import files_in, progress, report
from roguelike.maps.adventure_check import adventure_faults
from roguelike.maps.adventures import mod_maps
from roguelike.maps.check import MapFault, map_faults
from roguelike.maps.lint import wiring_faults
from roguelike.maps.people import story_maps
from roguelike.maps.reading import MapFile, read_map
from roguelike.storage.mod_folders import content_for
from roguelike.storage.mods import players_content
from roguelike.text.output import complain, say


def check(arguments: Namespace) -> int:
    """Report the faults of each map. The status is the worst of theirs."""
    players_content()  # A broken data file is one error, and not one for each map.
    statuses: dict[str, int] = {}
    wired: list[MapFile] = []
    for path in progress(files_in(arguments.files, ".map"), "map"):
        try:
            map_file = read_map(path, content_for(path))
            statuses[str(path)] = _check(path, map_file)
            if map_file.events or any(each.channel for each in map_file.possible_contents):
                wired.append(map_file)
        except InputError as error:
            report(str(error), complain)
            statuses[str(path)] = UNUSABLE
    # Any map that is checked with them, or is in the same mod, may set their flags.
    beside = [each for content in {m.content for m in wired} for each in mod_maps(content)]
    beside += [each for content in {m.content for m in wired} for each in story_maps(content)]
    for fault in wiring_faults(wired, beside):
        report(str(fault))
        statuses[fault.line.source] = FAILED
    sound = sum(status == SUCCESS for status in statuses.values())
    say(f"{sound} of {len(statuses)} maps have no faults")
    return max(statuses.values())


def _check(path: Path, map_file: MapFile) -> int:
    faults = _faults(path, map_file)
    for x, y, cause, seed, orientation in faults:
        case = f"seed {seed}, orientation {orientation.name}"
        report(f"{path}:{map_file.row(y).number}: at {x},{y}: {cause} ({case})")
    return FAILED if faults else SUCCESS


def _faults(path: Path, map_file: MapFile) -> list[MapFault]:
    """A level of an adventure is judged as part of the whole."""
    adventure = map_file.content.adventure
    for name, source in adventure.maps.items() if adventure else ():
        if os.path.realpath(source.path) == os.path.realpath(path):
            return adventure_faults(map_file.content)[name]
    return map_faults(map_file)
