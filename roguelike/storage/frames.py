"""Files that are only ever appended to. A frame is a length, and then one packed value."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from roguelike.model.codec import pack


class ShrunkError(OSError):
    """Something else has removed or shortened the file."""


def framed(values: Iterable[object]) -> bytes:
    return b"".join(len(body).to_bytes(4) + body for body in map(pack, values))


def frames_in(body: bytes) -> Iterator[bytes]:
    """The whole ones, still packed."""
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
