"""The `roguelike` command: starting it, and reporting what goes wrong."""

import gc
import importlib
import io
import logging
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from roguelike.base.errors import InputError
from roguelike.storage.home import Home, using_home
from roguelike.text.output import OutputError, complain, discard

SUCCESS, FAILED, UNUSABLE, INTERRUPTED = 0, 1, 2, 130  # Exit statuses.


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command. With no `argv` it is the whole program, and tunes the process to suit."""
    return guarded(lambda: (_imported_quickly() if argv is None else _imported(argv))())


def _imported(argv: Sequence[str]) -> Callable[[], int]:
    """The subcommand, imported by name so that it never waits for the others' code."""
    arguments = importlib.import_module(f"{__name__}.options").parse(argv)
    module, function = arguments.run.split(":")
    command = getattr(importlib.import_module(f"{__name__}.{module}"), function)
    return using_home(Home.of_user().adding(*arguments.mods))(partial(command, arguments))


def _imported_quickly() -> Callable[[], int]:
    # numpy would start a thread for each core, for linear algebra that the game never does.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    with importing_quickly():
        return _imported(sys.argv[1:])


@contextmanager
def importing_quickly() -> Iterator[None]:
    """Keep the collector away from what the block makes, which must live for ever."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def guarded(command: Callable[[], int]) -> int:
    """Run a command, and turn what users can cause into a message and an exit status."""
    sys.stderr = sys.stderr or io.StringIO()  # None if it is closed, which libraries trip over.
    logging.basicConfig(format="%(message)s", handlers=[_Complaints()])
    logging.getLogger("tcod").propagate = False
    for stream in (sys.stdout, sys.stderr):
        # A hero's name may not fit the terminal's encoding.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        return command()
    except KeyboardInterrupt:
        return INTERRUPTED
    except OutputError as error:
        discard(sys.stdout)
        if error.reader_left:
            return INTERRUPTED
        complain(f"standard output: {error.strerror}")
        return UNUSABLE
    except InputError as error:
        complain(error)
        return UNUSABLE


class _Complaints(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        complain(self.format(record))
