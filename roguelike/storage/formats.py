"""What the stored files share: a first line that names the format, and frames to append.

A frame is a length, and then one packed value.
"""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple, TypeVar

import msgspec

from roguelike.base.errors import InputError
from roguelike.base.files import read_bytes
from roguelike.model.codec import pack

T = TypeVar("T")


class NewerFormatError(ValueError):
    """The file may well be sound, so nothing may take its place."""


class Format(NamedTuple):
    """A kind of file, and the newest version of it that this game reads and writes."""

    name: str
    version: int

    @property
    def first_line(self) -> bytes:
        """What such a file starts with."""
        return f"tallowdeep {self.name} {self.version}\n".encode()

    def body_of(self, data: bytes) -> bytes:
        """What follows the first line. Raises `ValueError` if that is wrong, or too new."""
        found = re.match(rb"tallowdeep %b (\d{1,9})\n" % self.name.encode(), data)
        if not found or not int(found[1]):
            raise ValueError(f"this is not a Tallowdeep {self.name}")
        if int(found[1]) > self.version:
            raise NewerFormatError(
                f"this {self.name} is from a newer version of the game: it has format "
                f"{int(found[1])}, and this version reads format {self.version}"
            )
        return data[found.end() :]

    def json_of(self, value: object) -> bytes:
        """A whole file of this kind, whose body is JSON that a person can read."""
        return self.first_line + msgspec.json.format(msgspec.json.encode(value)) + b"\n"

    def read_json(self, path: Path, as_type: type[T], what: str) -> T:
        """The reverse, from a file. Raises `InputError`, which calls the file `what`."""
        try:
            return msgspec.json.decode(self.body_of(read_bytes(path)), type=as_type)
        except (ValueError, RecursionError) as error:
            cause = f"cannot read {what}, which is left as it is: {error}"
            raise InputError(f"{path}: {cause}") from error


class ShrunkError(OSError):
    """Something else has removed or shortened the file."""


def framed(values: Iterable[object]) -> bytes:
    """A frame for each value."""
    return b"".join(len(body).to_bytes(4) + body for body in map(pack, values))


def frames_in(body: bytes) -> Iterator[bytes]:
    """The whole frames, still packed."""
    start = 0
    while (end := start + 4 + int.from_bytes(body[start : start + 4])) <= len(body):
        yield body[start + 4 : end]
        start = end


def append(path: Path, size: int, data: bytes) -> int:
    """Add to the file's first `size` bytes, and return its new size.

    Once this returns, the data outlives the process. It does not wait for the disk.
    """
    if not size:
        path.parent.mkdir(parents=True, exist_ok=True)
    elif not path.exists():
        raise ShrunkError(f"{path.name} has gone")
    with path.open("ab") as file:
        if file.tell() < size:
            raise ShrunkError(f"{path.name} has been cut short")
        if file.tell() > size:
            file.truncate(size)  # Drop half a frame left by a full disk or a power cut.
        file.write(data)
    return size + len(data)
