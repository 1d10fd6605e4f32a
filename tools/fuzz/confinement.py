"""Refusing any write outside a case's own folder, before it happens."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from functools import cache
from pathlib import Path
from typing import Any
from unittest.mock import patch

# For each audit event, how many of its first arguments are paths. A folder's descriptor is last.
CHANGES = {"os.mkdir": 1, "os.remove": 1, "os.rmdir": 1, "os.rename": 2}
_allowed: list[Path] = []


class StrayWrite(BaseException):
    """Not an Exception, so that the code under test cannot swallow it."""


@contextmanager
def confined(folder: Path) -> Iterator[None]:
    """Run the block in the folder, and raise StrayWrite if it changes a file outside that."""
    _listen()
    _allowed.append(folder)
    try:
        with chdir(folder), patch.object(tempfile, "tempdir", str(folder)):
            yield
    finally:
        _allowed.pop()


@cache
def _listen() -> None:
    sys.addaudithook(_audit)  # It can never be taken off again.


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR):
        _check(arguments[0])
    elif event in CHANGES and arguments[-1] == -1:  # Or it is within a folder that is open.
        for path in arguments[: CHANGES[event]]:
            _check(path)


def _check(path: Any) -> None:
    if _allowed and not isinstance(path, int):
        target = Path(os.path.abspath(os.fsdecode(path)))  # noqa: PTH100 - It need not exist.
        if not (target.is_relative_to(_allowed[-1]) or "__pycache__" in target.parts):
            raise StrayWrite(str(target))
