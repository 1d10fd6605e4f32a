"""Listing the files in a folder as their owner sees them."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from roguelike.base.errors import InputError


def is_hidden(path: Path) -> bool:
    """Whether a program made it for itself, as macOS puts `._x.map` beside a copy of `x.map`."""
    return path.name.startswith((".", "__MACOSX"))


def visible(paths: Iterable[Path]) -> list[Path]:
    """Those that are not hidden, in the same order on every system."""
    shown = (path for path in paths if not is_hidden(path))
    return sorted(shown, key=lambda path: (path.name.casefold(), path.name))


def listed(folder: Path) -> list[Path]:
    """What is visible in the folder. Raises InputError if that cannot be told."""
    try:
        return visible(folder.iterdir())
    except OSError as error:
        raise InputError(f"{folder}: {error.strerror}") from error


def has_suffix(path: Path, suffix: str) -> bool:
    """In any case, and with or without the .txt that Notepad and TextEdit add unasked."""
    return path.name.lower().endswith((suffix, f"{suffix}.txt"))


def files_under(path: Path, suffix: str, above: tuple[str, ...] = ()) -> Iterator[Path]:
    """The visible files with this suffix, at any depth, or else `path` if it is such a file.

    Links are followed, but not back to one of the folders `above`.
    """
    if not os.path.isdir(path):  # noqa: PTH112 - Path raises where it may not look.
        if has_suffix(path, suffix):
            yield path
    elif (real := os.path.realpath(path)) not in above:
        for inner in listed(path):
            yield from files_under(inner, suffix, (*above, real))
