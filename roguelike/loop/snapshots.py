"""Snapshots of worlds and levels, each stored as its difference from an earlier one."""

import zlib
from collections import OrderedDict
from typing import Annotated, NamedTuple, TypeVar

from msgspec import Meta, Struct

from roguelike.base.zstd import zstd
from roguelike.content.catalogue import Content
from roguelike.content.regions import LevelId
from roguelike.model.codec import MAX_UNPACKED_BYTES, decode, encode
from roguelike.model.level import Level
from roguelike.model.world import World

T = TypeVar("T")

# To unpack a snapshot is to unpack those that it builds on, so a chain is kept to about 2 ms.
LONGEST_CHAIN = 100
CHAIN_BYTES = 4 * 2**20
QUICK, THOROUGH = 3, 9  # Levels of compression.
CHAINS_KEPT = 8


class SnapshotError(ValueError):
    """It is damaged, or names content that no longer exists."""


class Snapshot(Struct, array_like=True, eq=False):
    """An encoded world or level, compressed with the one before it as Zstandard's dictionary."""

    data: bytes
    size: Annotated[int, Meta(ge=0, le=MAX_UNPACKED_BYTES)]  # Once unpacked.
    digest: int  # The CRC-32 of that.
    links: int = 0  # How many it builds on.
    base: "Snapshot | None" = None  # The last of those. A file leaves it out.

    @classmethod
    def of(cls, encoded: bytes, base: "Snapshot | None" = None, level: int = QUICK) -> "Snapshot":
        """It builds on `base`, unless that chain is long enough."""
        if base and (base.links >= LONGEST_CHAIN or (base.links + 1) * base.size > CHAIN_BYTES):
            base = None
        data = zstd.compress(encoded, level, zstd_dict=_dictionary(base))
        return cls(data, len(encoded), zlib.crc32(encoded), base.links + 1 if base else 0, base)

    @property
    def encoded(self) -> bytes:
        """What it was made of. Raises `SnapshotError`."""
        return _unpacked(self)

    def same_as(self, other: "Snapshot | None") -> bool:
        """Whether the two were made of the same, whatever each builds on."""
        return other is not None and (self.size, self.digest) == (other.size, other.digest)

    def decoded(self, as_type: type[T], content: Content) -> T:
        """A new world or level. Raises `SnapshotError`."""
        try:
            return decode(self.encoded, as_type, content)
        except ValueError as error:
            raise SnapshotError(str(error)) from error

    def alone(self) -> "Snapshot":
        """The same, building on none."""
        return Snapshot.of(self.encoded) if self.base else self

    def for_file(self) -> "Snapshot":
        """Without its base, which the file has just before it."""
        return Snapshot(self.data, self.size, self.digest, self.links)

    def attach(self, base: "Snapshot | None") -> None:
        """Give one that was read from a file its base again. Raises `SnapshotError`."""
        self.base = base if self.links else None
        if self.links != (self.base.links + 1 if self.base else 0) or self.links > LONGEST_CHAIN:
            raise SnapshotError("its snapshots are out of order")


def _dictionary(base: Snapshot | None) -> "tuple[zstd.ZstdDict, int] | None":
    return zstd.ZstdDict(base.encoded, is_raw=True).as_prefix if base else None


_chain_ends = OrderedDict[Snapshot | None, bytes]()  # The next to be wanted builds on one of these.


def _unpacked(snapshot: Snapshot) -> bytes:
    """It is kept in its base's place, so that a journal's chain never crowds out a history's."""
    if kept := _chain_ends.get(snapshot):
        return kept
    try:
        unpacker = zstd.ZstdDecompressor(_dictionary(snapshot.base))
        encoded = unpacker.decompress(snapshot.data, snapshot.size)
    except (zstd.ZstdError, ValueError) as error:
        raise SnapshotError("the data is damaged") from error
    if zlib.crc32(encoded) != snapshot.digest:
        raise SnapshotError("the data is damaged")
    _chain_ends.pop(snapshot.base, None)
    _chain_ends[snapshot] = encoded
    if len(_chain_ends) > CHAINS_KEPT:
        _chain_ends.popitem(last=False)
    return encoded


class _Stored(NamedTuple):
    level: Level
    revision: int
    snapshot: Snapshot


class LeftLevels:
    """The levels that the hero has left, each with its snapshot, so neither is made twice."""

    def __init__(self) -> None:
        self._stored: dict[LevelId, _Stored] = {}

    def snapshots_of(self, world: World) -> dict[LevelId, Snapshot]:
        """A snapshot for each of this world's."""
        for name, level in world.left_levels.items():
            if not (stored := self._unchanged(name)) or stored.level is not level:
                self._stored[name] = _Stored(level, level.revision, Snapshot.of(encode(level)))
        return {name: self._stored[name].snapshot for name in world.left_levels}

    def levels_in(
        self, snapshots: dict[LevelId, Snapshot], content: Content
    ) -> dict[LevelId, Level]:
        """The reverse, marked as shared. Raises `SnapshotError`."""
        for name, snapshot in snapshots.items():
            if not (stored := self._unchanged(name)) or not snapshot.same_as(stored.snapshot):
                level = snapshot.decoded(Level, content)
                self._stored[name] = _Stored(level, level.revision, snapshot)
            self._stored[name].level.shared = True
        return {name: self._stored[name].level for name in snapshots}

    def _unchanged(self, name: LevelId) -> _Stored | None:
        stored = self._stored.get(name)
        return stored if stored and stored.level.revision == stored.revision else None


def levels_in(
    snapshots: dict[LevelId, Snapshot], content: Content, left: LeftLevels | None
) -> dict[LevelId, Level]:
    """The levels, shared with `left`. With none they are new, and may be changed in place."""
    if left:
        return left.levels_in(snapshots, content)
    return {name: snapshot.decoded(Level, content) for name, snapshot in snapshots.items()}
