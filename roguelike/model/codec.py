"""Worlds to bytes and back. msgspec does the work; this adds kinds and arrays."""

import zlib
from typing import Any, TypeVar

import msgspec
import numpy as np

from roguelike.content.catalogue import Content
from roguelike.content.kind import Kind
from roguelike.content.kinds import TerrainKind
from roguelike.model.terrain import KindMap

T = TypeVar("T")
MAX_UNPACKED_BYTES = 128 * 2**20


def encode(value: object) -> bytes:
    return msgspec.msgpack.encode(value, enc_hook=_to_plain)


def decode(data: bytes, as_type: type[T], content: Content) -> T:
    """Raises `ValueError` if the bytes are not what `encode` makes of such a value."""
    return msgspec.msgpack.decode(
        data, type=as_type, dec_hook=lambda wanted, plain: from_plain(wanted, plain, content)
    )


def pack(value: object) -> bytes:
    """`encode`, compressed. The compression's checksum also shows up any damage."""
    return zlib.compress(encode(value), level=1)


def unpack(data: bytes, as_type: type[T], content: Content) -> T:
    return decode(inflate(data), as_type, content)


def inflate(data: bytes) -> bytes:
    inflater = zlib.decompressobj()
    try:
        plain = inflater.decompress(data, MAX_UNPACKED_BYTES + 1)
    except zlib.error as error:
        raise ValueError("the data is damaged") from error
    if len(plain) > MAX_UNPACKED_BYTES:
        raise ValueError("the data is over the limit of 128 MiB once unpacked")
    if not inflater.eof:
        raise ValueError("the data is cut short")
    return plain


def _to_plain(value: object) -> object:
    if isinstance(value, Kind):
        return value.id
    if isinstance(value, KindMap):
        # Only the kinds in use are named, and by id, so content can be added and reordered.
        used = np.flatnonzero(np.bincount(value.indexes.reshape(-1))).tolist()
        legend = {index: value.content.terrain_kinds[index].id for index in used}
        return legend, value.grid.width, value.indexes.tobytes()
    if isinstance(value, np.ndarray) and value.dtype == np.bool_:
        return *value.shape, np.packbits(value).tobytes()
    raise NotImplementedError(f"cannot encode {type(value)}")


def from_plain(wanted: Any, plain: Any, content: Content) -> object:
    if issubclass(wanted, Kind):
        return content.find(wanted, plain)
    if issubclass(wanted, KindMap):
        legend, width, cells = msgspec.convert(plain, tuple[dict[int, str], int, bytes])
        kinds = {old: content.find(TerrainKind, name) for old, name in legend.items()}
        table = bytes(content.terrain_index[kinds[i]] if i in kinds else 0 for i in range(256))
        indexes = np.frombuffer(bytearray(cells.translate(table)), np.uint8)
        return wanted(content, indexes.reshape(-1, width))
    height, width, bits = msgspec.convert(plain, tuple[int, int, bytes])
    cells_set = np.unpackbits(np.frombuffer(bits, np.uint8))[: height * width]
    return cells_set.astype(np.bool_).reshape(height, width)
