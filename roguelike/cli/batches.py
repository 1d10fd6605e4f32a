"""Working through many files."""

import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

from tqdm import tqdm

from roguelike.base.errors import InputError
from roguelike.base.files import files_under
from roguelike.text.output import say

T = TypeVar("T")


def files_in(paths: list[Path], suffix: str) -> list[Path]:
    """Each path that is a file, and the files with this suffix in each that is a folder."""
    files = []
    for path in paths:
        inside = list(files_under(path, suffix))
        if path.is_dir() and not inside:
            raise InputError(f"{path}: there are no {suffix} files in this folder")
        files += inside or [path]
    return files


def progress(things: Iterable[T], unit: str, total: int | None = None) -> Iterable[T]:
    """Show a bar, but only on a terminal, and only once the work has taken a while."""
    return tqdm(things, total=total, unit=unit, delay=1, disable=None, leave=False)


def report(text: str, write: Callable[[str], None] = say) -> None:
    """Write a line while a bar may be showing, which is lifted out of its way."""
    with tqdm.external_write_mode(sys.stderr):
        write(text)
