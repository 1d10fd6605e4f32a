"""Worlds to bytes and back. msgspec does the work; this adds kinds and arrays."""

import zlib
from typing import Any, TypeVar

import msgspec
import numpy as np

from roguelike.content.catalogue import Content
from roguelike.content.kind import Kind
from roguelike.content.kinds import ActorKind
from roguelike.content.mutations import JOINT, Mutant, Mutation, mutated
from roguelike.content.terrain import TerrainKind
from roguelike.model.terrain import Density, KindMap, Kinds, Terrain

T = TypeVar("T")
Sparse = tuple[bytes, bytes]
MAX_UNPACKED_BYTES = 128 * 2**20


def encode(value: object) -> bytes:
    """Any part of the model, as MessagePack."""
    return msgspec.msgpack.encode(value, enc_hook=to_plain)


def decode(data: bytes, as_type: type[T], content: Content) -> T:
    """The reverse of `encode`. Raises `ValueError` for any other bytes."""
    try:
        return msgspec.msgpack.decode(
            data, type=as_type, dec_hook=lambda wanted, plain: from_plain(wanted, plain, content)
        )
    except RecursionError as error:
        raise ValueError("the data is too deeply nested") from error


def pack(value: object) -> bytes:
    """`encode`, compressed. The compression's checksum also shows up any damage."""
    return zlib.compress(encode(value), level=1)


def unpack(data: bytes, as_type: type[T], content: Content) -> T:
    """The reverse of `pack`. Raises `ValueError`."""
    return decode(inflate(data), as_type, content)


def inflate(data: bytes, limit: int = MAX_UNPACKED_BYTES) -> bytes:
    """Decompress, within a limit. Raises `ValueError`."""
    inflater = zlib.decompressobj()
    try:
        plain = inflater.decompress(data, limit + 1)
    except zlib.error as error:
        raise ValueError("the data is damaged") from error
    if len(plain) > limit:
        raise ValueError(f"the data is over the limit of {limit / 2**20:g} MiB once unpacked")
    if not inflater.eof:
        raise ValueError("the data is cut short")
    return plain


def to_plain(value: object) -> object:
    """msgspec's hook for encoding kinds, terrain and masks."""
    if isinstance(value, Kind):
        return value.id + JOINT + value.mutation.id if type(value) is Mutant else value.id
    if isinstance(value, Terrain):
        gases = {gas.id: _sparse(density) for gas, density in value.gases.items() if density.any()}
        return _named(value.layers, value.content), value.wall.id, value.floor.id, gases
    if isinstance(value, KindMap):
        return _named(value.indexes, value.content)
    if isinstance(value, np.ndarray) and value.dtype == np.bool_:
        return *value.shape, np.packbits(value).tobytes()
    raise NotImplementedError(f"cannot encode {type(value)}")


def from_plain(wanted: Any, plain: Any, content: Content) -> object:
    """msgspec's hook for decoding them."""
    if wanted is ActorKind and JOINT in str(plain) and str(plain) not in content.monsters:
        kind, _, mutation = str(plain).rpartition(JOINT)
        return mutated(content.find(ActorKind, kind), content.find(Mutation, mutation))
    if issubclass(wanted, Kind):
        return content.find(wanted, plain)
    if wanted is Terrain:
        layers, wall, floor, gases = msgspec.convert(plain, tuple[Any, str, str, dict[str, Sparse]])
        stone = content.find(TerrainKind, wall), content.find(TerrainKind, floor)
        terrain = Terrain(content, _indexed(layers, content, dimensions=3), *stone)
        for name, (cells, amounts) in gases.items():
            places = np.frombuffer(cells, "<u4").astype(np.intp)
            if len(places) and places.max() >= terrain.indexes.size:
                raise ValueError("there is gas outside the map")
            terrain.add_gas(places, content.find(TerrainKind, name), np.frombuffer(amounts, "<i4"))
        return terrain
    if wanted is KindMap:
        return KindMap(content, _indexed(plain, content, dimensions=2))
    height, width, bits = msgspec.convert(plain, tuple[int, int, bytes])
    cells_set = np.unpackbits(np.frombuffer(bits, np.uint8))[: height * width]
    return cells_set.astype(np.bool_).reshape(height, width)


def _named(indexes: Kinds, content: Content) -> object:
    """The kinds in use are named by id, so that content can be added and reordered."""
    used = np.flatnonzero(np.bincount(indexes.reshape(-1))).tolist()
    return {i: content.terrain_kinds[i].id for i in used}, indexes.shape, indexes.tobytes()


def _indexed(plain: object, content: Content, dimensions: int) -> Kinds:
    legend, shape, cells = msgspec.convert(plain, tuple[dict[int, str], list[int], bytes])
    if len(shape) != dimensions:
        raise ValueError("a map has the wrong shape")
    table = bytearray(256)
    for old, name in legend.items():
        table[old % 256] = content.terrain_index[content.find(TerrainKind, name)]
    return np.frombuffer(bytearray(cells.translate(table)), np.uint8).reshape(shape)


def _sparse(density: Density) -> Sparse:
    cells = np.flatnonzero(density)
    return cells.astype("<u4").tobytes(), density.take(cells).astype("<i4").tobytes()
