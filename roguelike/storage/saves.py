"""Save files: a format line, then a compressed summary and game."""

import zlib
from pathlib import Path
from typing import NamedTuple

import msgspec

from roguelike.base.errors import InputError
from roguelike.base.files import read_bytes, write_atomically
from roguelike.model.codec import inflate
from roguelike.storage.home import Format, Home
from roguelike.storage.runs import Mode

FORMAT = Format("save", 1)


class Save(msgspec.Struct):
    hero: str
    depth: int
    turns: int
    game: msgspec.Raw  # Left encoded until it is wanted, so that listing saves is quick.
    mods: tuple[str, ...] = ()
    mode: Mode = "classic"


class SaveFile(NamedTuple):
    path: Path
    save: Save | InputError


def to_bytes(save: Save) -> bytes:
    return FORMAT.first_line + zlib.compress(msgspec.msgpack.encode(save), level=1)


def from_bytes(data: bytes) -> Save:
    return msgspec.msgpack.decode(inflate(FORMAT.body_of(data)), type=Save)


def write_save(path: Path, save: Save) -> None:
    write_atomically(path, to_bytes(save))


def read_save(path: Path) -> Save:
    try:
        return from_bytes(read_bytes(path))
    except ValueError as error:
        raise unreadable(path, error) from error


def unreadable(path: Path, cause: Exception) -> InputError:
    return InputError(f"{path}: cannot read this save, which is left as it is: {cause}")


def list_saves(home: Home) -> list[SaveFile]:
    """The latest first. One whose run has been scored is only waiting to be removed."""
    found = []
    for path in sorted(home.saves.glob("*.save"), key=lambda p: p.lstat().st_mtime, reverse=True):
        if home.score_of(path.stem).exists():
            continue
        try:
            found.append(SaveFile(path, read_save(path)))
        except InputError as error:
            found.append(SaveFile(path, error))
    return found
