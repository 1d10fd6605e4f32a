"""REXPaint's file format. tcod's loader accepts broken files, and has no limit on their size."""

import gzip
import io
import struct
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from roguelike.base.errors import InputError
from roguelike.base.files import read_bytes
from roguelike.maps.foreign.composing import check_size, check_unpacked

XP_CELL = np.dtype([("code", "<i4"), ("fg", "u1", 3), ("bg", "u1", 3)])
XpLayer: TypeAlias = NDArray[np.void]  # Of XP_CELL, by [y, x].
PAIR = struct.Struct("<ii")
TRANSPARENT = (255, 0, 255)
VERSION = -1
MAX_LAYERS = 9  # REXPaint's own limit.
MAX_LAYERS_READ = 256  # Other programs write more.


def read_xp(path: Path) -> list[XpLayer]:
    """From the bottom up, and all of one size."""
    data = read_bytes(path)
    if not data.startswith(b"\x1f\x8b"):
        raise InputError(f"{path}: this is not a REXPaint file: it is not packed with gzip")
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
            return _layers(path, file)
    except EOFError as error:
        raise InputError(f"{path}: the file is truncated") from error
    except (gzip.BadGzipFile, zlib.error) as error:
        raise InputError(f"{path}: the file is damaged: {error}") from error


def _layers(path: Path, file: gzip.GzipFile) -> list[XpLayer]:
    def take(size: int) -> bytes:
        if len(data := file.read(size)) < size:
            raise EOFError
        return data

    version, count = PAIR.unpack(take(PAIR.size))
    if not -256 < version < 256:
        raise InputError(f"{path}: this is not a REXPaint file: it has no REXPaint header")
    if not 1 <= count <= MAX_LAYERS_READ:
        raise InputError(f"{path}: it has {count} layers, and the limit is 1 to {MAX_LAYERS_READ}")
    layers: list[XpLayer] = []
    for number in range(1, count + 1):
        width, height = PAIR.unpack(take(PAIR.size))
        check_size(path, width, height)
        if layers and layers[0].shape != (height, width):
            raise InputError(f"{path}: layer {number} is {width}x{height}, unlike layer 1")
        size = width * height * XP_CELL.itemsize
        check_unpacked(path, count * size)
        layer = np.frombuffer(take(size), XP_CELL).reshape(width, height).T
        if (wrong := layer["code"] < 0).any():
            y, x = np.argwhere(wrong)[0]
            cause = f"the code {layer['code'][y, x]} at {x},{y} is negative"
            raise InputError(f"{path}: layer {number}: {cause}")
        layers.append(layer)
    if file.read(1):
        raise InputError(f"{path}: the file is damaged: there is data after its last layer")
    return layers


def xp_bytes(layers: Sequence[XpLayer]) -> bytes:
    parts = [PAIR.pack(VERSION, len(layers))]
    for layer in layers:
        parts += [PAIR.pack(*layer.T.shape), layer.T.tobytes()]
    return gzip.compress(b"".join(parts), compresslevel=6, mtime=0)
