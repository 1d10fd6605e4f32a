"""Keeping a run to one window or terminal, or another could undo its progress or its death."""

from contextlib import ExitStack
from pathlib import Path
from typing import TypeAlias

from roguelike.base.errors import InputError
from roguelike.storage.home import Home

Stamp: TypeAlias = list[tuple[int, int]]


def claim(home: Home, run_name: str, left_as: Stamp | None = None) -> ExitStack:
    """Held until it is closed. The system also lets go if the process dies.

    A game that has been played with no claim gives `left_as`, in case another has had the run.
    """
    import filelock  # Only here, as it would slow the way to the title.

    folder = home.data / "locks"
    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as held:
        try:
            held.enter_context(filelock.FileLock(folder / f"{run_name}.lock", blocking=False))
        except filelock.Timeout as error:
            told = "This run is open in another window or terminal. Close that one first."
            raise InputError(told) from error
        if left_as not in (None, stamp(home, run_name)):
            raise InputError("This run has since gone on in another window or terminal.")
        return held.pop_all()


def stamp(home: Home, run_name: str) -> Stamp:
    """When the run's save and its tail were last written, and their sizes."""
    return [_stamp(home.save_of(run_name)), _stamp(home.journal_of(run_name))]


def _stamp(path: Path) -> tuple[int, int]:
    try:
        found = path.stat()
    except OSError:
        return 0, 0
    return found.st_mtime_ns, found.st_size
