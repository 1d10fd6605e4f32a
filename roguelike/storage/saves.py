"""Save files: a format line, then a compressed summary and game."""

import glob
import zlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from roguelike.base.errors import InputError
from roguelike.base.files import read_bytes
from roguelike.base.folders import visible
from roguelike.model.codec import inflate
from roguelike.storage.home import Format, Home, NewerFormatError
from roguelike.storage.journal import Entry, read_journal
from roguelike.storage.locks import stamp
from roguelike.storage.names import printable
from roguelike.storage.runs import Mode

FORMAT = Format("save", 1)


class Save(msgspec.Struct):
    hero: str
    depth: int
    turns: int
    game: msgspec.Raw  # Left encoded until it is wanted, so that listing saves is quick.
    mods: tuple[str, ...] = ()
    mode: Mode = "classic"

    def __post_init__(self) -> None:
        self.hero = printable(self.hero)


class Found(NamedTuple):
    save: Save
    tail: list[Entry | None]
    damaged: bytes | None  # What the file itself holds, if its spare has had to stand in.


class SaveFile(NamedTuple):
    path: Path
    save: Save | InputError
    damaged: bool = False


def to_bytes(save: Save) -> bytes:
    return FORMAT.first_line + zlib.compress(msgspec.msgpack.encode(save), level=1)


def from_bytes(data: bytes) -> Save:
    return msgspec.msgpack.decode(inflate(FORMAT.body_of(data)), type=Save)


def open_save(home: Home, path: Path) -> Found:
    data, damaged = read_bytes(path), None
    try:
        save = from_bytes(data)
    except NewerFormatError as error:
        raise unreadable(path, error) from error
    except (ValueError, RecursionError) as error:
        try:
            save, damaged = from_bytes(read_bytes(home.spare_of(path.stem))), data
        except (ValueError, RecursionError, InputError):
            raise unreadable(path, error) from error
    return Found(save, read_journal(home.journal_of(path.stem), save.game), damaged)


def unreadable(path: Path, cause: Exception) -> InputError:
    return InputError(f"{path}: cannot read this save, which is left as it is: {cause}")


def damaged_path(home: Home, run_name: str, data: bytes) -> Path:
    """Where a damaged save is set aside. A later one of the same run gets another name."""
    return home.data / "damaged" / f"{run_name}-{zlib.crc32(data):08x}.save"


def remove_drafts(home: Home, run_name: str) -> None:
    """A process that is killed while writing leaves one. Only call this with the run claimed."""
    for path in (home.save_of(run_name), home.spare_of(run_name)):
        with suppress(OSError):
            for draft in path.parent.glob(f".{glob.escape(path.name)}.*.tmp"):
                draft.unlink()


def list_saves(home: Home, most: int | None = None) -> list[SaveFile]:
    """The latest first. One whose run has been scored is only waiting to be removed."""
    paths = visible(home.saves.glob("*.save"))
    paths = [path for path in paths if not home.score_of(path.stem).exists()]
    paths.sort(key=lambda path: max(stamp(home, path.stem)), reverse=True)
    return [_listed(home, path) for path in paths[:most]]


def _listed(home: Home, path: Path) -> SaveFile:
    try:
        save, tail, damaged = open_save(home, path)
    except InputError as error:
        return SaveFile(path, error)
    if last := next(filter(None, reversed(tail)), None):
        save.depth, save.turns = last.depth, last.turns
    return SaveFile(path, save, damaged is not None)
