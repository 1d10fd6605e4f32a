"""Keeping a run to one window, or the other could undo its progress or its death."""

from contextlib import ExitStack

from roguelike.base.errors import InputError
from roguelike.storage.home import Home


def claim(home: Home, run_name: str) -> ExitStack:
    """Held until it is closed. The system also lets go if the process dies."""
    import filelock  # Only here, as it would slow the way to the title.

    held, folder = ExitStack(), home.data / "locks"
    folder.mkdir(parents=True, exist_ok=True)
    try:
        held.enter_context(filelock.FileLock(folder / f"{run_name}.lock", blocking=False))
    except filelock.Timeout as error:
        raise InputError("This run is open in another window. Close that one first.") from error
    return held
