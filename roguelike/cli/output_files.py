"""Writing the files that a command's arguments name."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from roguelike.base.errors import InputError
from roguelike.base.files import FileChangedError, write_atomically


def write_output(path: Path, data: bytes, force: bool) -> None:
    """Write a file. Without `force`, one that would change is refused. Raises InputError."""
    with explaining_errors(path):
        write_atomically(path, data, force=force)


@contextmanager
def explaining_errors(path: Path) -> Iterator[None]:
    """Turn a failure to write `path` into an InputError that says what to do."""
    try:
        yield
    except FileChangedError as error:
        cause = "this file exists, and would change; --force replaces it"
        raise InputError(f"{error.filename}: {cause}") from error
    except OSError as error:
        raise InputError(f"{path}: it cannot be written: {error.strerror}") from error
