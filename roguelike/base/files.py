"""Finding the game's data, and reading and writing files safely."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from roguelike.base.errors import InputError

MAX_FILE_BYTES = 16 * 2**20


def data_folder() -> Path:
    """A wheel carries `data/` inside the package; a checkout keeps it alongside."""
    package = Path(__file__).resolve().parent.parent
    return package / "data" if (package / "data").is_dir() else package.parent / "data"


def read_bytes(path: Path) -> bytes:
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
    data = read_bytes(path)
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}:{line}: this is not UTF-8 text; save it as UTF-8") from error


def write_atomically(path: Path, data: bytes) -> None:
    """Whenever the process dies, `path` holds either all the old bytes or all the new.

    A link is written through, and a file that is replaced keeps its permissions.
    """
    path = Path(os.path.realpath(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
