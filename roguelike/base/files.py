"""Finding the game's data, and reading and writing files safely."""

import errno
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from roguelike.base.errors import InputError

MAX_FILE_BYTES = 16 * 2**20
RETRY_SECONDS = (0.01, 0.02, 0.04, 0.08, 0.15, 0.3, 0.4)
NO_WAIT_SECONDS = 60
T = TypeVar("T")

_no_wait_until = 0.0


class FileChangedError(OSError):
    """A write was refused, as the file holds something that this process has not read."""


def data_folder() -> Path:
    """The game's `data/`: inside the package in a wheel, and alongside it in a checkout."""
    package = Path(__file__).resolve().parent.parent
    return package / "data" if (package / "data").is_dir() else package.parent / "data"


def read_bytes(path: Path) -> bytes:
    """A file's bytes. Raises `InputError` if it is unreadable or too large."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{path}: the file is over the limit of 16 MiB")
    return data


def read_text(path: Path) -> str:
    """The file's text without any BOM, and with its line endings as they are."""
    return decode_text(read_bytes(path), path)


def decode_text(data: bytes, path: Path) -> str:
    """As `read_text`, for a caller that keeps the bytes in order to write the file back."""
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}:{line}: this is not UTF-8 text; save it as UTF-8") from error


def write_atomically(
    path: Path, data: bytes, *, replacing: bytes | None = None, force: bool = False
) -> None:
    """Write a file, unless that would destroy bytes which the caller has not seen.

    `replacing` is what the caller read there, and None means that the file is new. If it holds
    anything else, this raises FileChangedError. `force` replaces whatever is there: it is for
    when the user has asked for that, or a lock makes the file this process's own.

    Whenever the process dies, `path` holds either all the old bytes or all the new. A link is
    written through, and a file that is replaced keeps its permissions.
    """
    target = Path(os.path.realpath(path))
    if not force and not needs_writing(path, data, replacing):
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")

    def replace() -> None:
        if force or needs_writing(path, data, replacing):  # Again, as the disk may have been slow.
            draft.replace(target)

    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            _flush_to_disk(file.fileno())
        if sys.platform != "win32":  # There, a read-only draft could not be removed.
            with suppress(FileNotFoundError):
                shutil.copymode(target, draft)
        retry_if_held(replace)
    finally:
        remove_file(draft)


def needs_writing(path: Path, data: bytes, replacing: bytes | None = None) -> bool:
    """Whether the file lacks `data`. Raises FileChangedError if `write_atomically` would refuse."""
    try:
        with path.open("rb") as file:
            held = file.read(max(len(data), len(replacing or b"")) + 1)
    except FileNotFoundError:
        return True
    if held not in (data, replacing):
        cause = "it already exists" if replacing is None else "it has changed since it was read"
        raise FileChangedError(errno.EEXIST, cause, str(path))
    return held != data


def remove_file(path: Path) -> None:
    """Delete the file, if there is one, waiting for a virus scanner as a write does."""
    retry_if_held(lambda: path.unlink(missing_ok=True))


def retry_if_held(action: Callable[[], T]) -> T:
    """Rename or delete a file. Windows refuses while a virus scanner has it open, so wait there.

    After a wait in vain there is none for a while, or a lasting refusal would stall every frame.
    """
    global _no_wait_until
    if sys.platform == "win32" and time.monotonic() >= _no_wait_until:
        for seconds in RETRY_SECONDS:
            with suppress(PermissionError):
                return action()
            time.sleep(seconds)
        _no_wait_until = time.monotonic() + NO_WAIT_SECONDS
    return action()


def _flush_to_disk(descriptor: int) -> None:
    if sys.platform == "darwin":  # There, fsync leaves the data in the drive's own cache.
        import fcntl

        with suppress(OSError):  # Some network drives have only fsync.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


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
    """Whether a file has this suffix, in any case, with or without an added .txt."""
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
