"""`roguelike map check`."""

from argparse import Namespace
from pathlib import Path

from roguelike.base.errors import InputError
from roguelike.cli import FAILED, SUCCESS, UNUSABLE
from roguelike.cli.batches import files_in, progress, report
from roguelike.maps.check import map_faults
from roguelike.maps.reading import read_map
from roguelike.storage.mods import content_for, players_content
from roguelike.text.output import complain, say


def check(arguments: Namespace) -> int:
    """Report the faults of each map. The status is the worst of theirs."""
    players_content()  # A broken data file is one error, and not one for each map.
    files = progress(files_in(arguments.files, ".map"), "map")
    statuses = [_check(path) for path in files]
    say(f"{statuses.count(SUCCESS)} of {len(statuses)} maps have no faults")
    return max(statuses)


def _check(path: Path) -> int:
    try:
        map_file = read_map(path, content_for(path))
        faults = map_faults(map_file)
    except InputError as error:
        report(str(error), complain)
        return UNUSABLE
    for x, y, cause, seed, orientation in faults:
        case = f"seed {seed}, orientation {orientation.name}"
        report(f"{path}:{map_file.row(y).number}: at {x},{y}: {cause} ({case})")
    return FAILED if faults else SUCCESS
