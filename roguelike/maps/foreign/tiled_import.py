"""Importing a Tiled map."""

import zlib
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from roguelike.base.errors import InputError
from roguelike.content.catalogue import Content
from roguelike.maps.document import MAX_SIDE
from roguelike.maps.foreign.composing import (
    Imported,
    LegendEntry,
    Space,
    check_size,
    check_unpacked,
    check_variety,
    merge_layers,
    quantity,
    unmapped,
)
from roguelike.maps.foreign.tiled_files import (
    GID_BYTES,
    Node,
    Tileset,
    block_gids,
    properties_of,
    read_tiled,
    read_tilesets,
)
from roguelike.maps.legend import placeable_kinds

TILE_BITS = 0x0FFFFFFF  # The other four flip and turn it.
# A file may have anything in any place, so reading a malformed one may raise any of these.
MALFORMED = (
    ValueError, TypeError, LookupError, AttributeError, OverflowError, RuntimeError, zlib.error,
)  # fmt: skip


class Bounds(NamedTuple):
    """The extent of a layer or a chunk, in tiles."""

    left: int
    top: int
    right: int
    bottom: int


def import_tiled(path: Path, content: Content, space: Space) -> Imported:
    """Read the visible layers of tiles, and note whatever else is there. Raises InputError."""
    notes: list[str] = []
    try:
        root = read_tiled(path)
        if (orientation := root.get("orientation", "orthogonal")) != "orthogonal":
            notes.append(f"the map is {orientation}, and is read as a square grid")
        layers = list(_tile_layers(root, "the map", notes))
        tilesets = read_tilesets(path, root)
        grids = _grids(path, root, layers, notes)
        if flipped := int(np.count_nonzero(grids > TILE_BITS)):
            notes.append(f"{quantity(flipped, 'flipped or turned tile')} read as upright")
        grids &= TILE_BITS
        gids = np.unique(grids[grids > 0])
        check_variety(path, len(gids))
        pieces = list(_pieces(gids.tolist(), tilesets, content))
    except MALFORMED as error:
        raise InputError(f"{path}: this is not a valid Tiled map: {_cause(error)}") from error
    indexed = (np.searchsorted(gids, grid, side="right") - 1 for grid in grids)
    return merge_layers(path, indexed, pieces, content, space, notes)


def _cause(error: Exception) -> str:
    return f"{error} is missing" if isinstance(error, KeyError) else str(error)[:200]


def _tile_layers(node: Node, name: str, notes: list[str]) -> Iterator[Node]:
    """The visible layers of tiles, from the bottom up, through any groups."""
    kind = node.get("type")
    if not node.get("visible", True):
        notes.append(f"left out {name}, which is hidden")
    elif kind == "objectgroup":
        count = len(node.get("objects", ()))
        notes.append(f"left out object {name}, with {quantity(count, 'object')}")
    elif kind == "imagelayer":
        notes.append(f"left out image {name}")
    else:
        if properties := properties_of(node):
            names = ", ".join(map(repr, properties))
            notes.append(f"left out the properties of {name}: {names}")
        if float(node.get("offsetx", 0)) or float(node.get("offsety", 0)):
            notes.append(f"ignored the offset of {name}")
        if kind == "tilelayer":
            yield node
        for child in node.get("layers", ()):
            yield from _tile_layers(child, f"layer {child.get('name', '')!r}", notes)


def _grids(path: Path, root: Node, layers: list[Node], notes: list[str]) -> NDArray[np.uint32]:
    """The tiles by [layer, y, x]. Every size is checked before anything is decoded."""
    infinite = bool(root.get("infinite"))
    blocks = [
        (index, block, _bounds(path, block))
        for index, layer in enumerate(layers)
        for block in layer.get("chunks") or ([layer] if layer.get("data") else [])
    ]
    if not blocks:
        if infinite:
            raise InputError(f"{path}: there is no map: its layers are empty")
        notes.append("no visible layer has any tiles, so every cell is blank")
    areas = [area for *_, area in blocks] + ([] if infinite else [_bounds(path, root)])
    lefts, tops, rights, bottoms = zip(*areas, strict=True)
    left, top = min(lefts), min(tops)
    width, height = max(rights) - left, max(bottoms) - top
    # Chunks overhang what is drawn in them, so only the cropped size can be held to the limit.
    if not infinite or max(width, height) > 2 * MAX_SIDE:
        check_size(path, width, height)
    packed = sum((a.right - a.left) * (a.bottom - a.top) for *_, a in blocks)
    check_unpacked(path, max(packed, len(layers) * width * height) * GID_BYTES)

    grids = np.zeros((len(layers) or 1, height, width), np.uint32)
    try:
        for index, block, area in blocks:
            rows = slice(area.top - top, area.bottom - top)
            columns = slice(area.left - left, area.right - left)
            grids[index, rows, columns] = block_gids(layers[index], block)
    except MALFORMED as error:
        raise InputError(f"{path}: layer {layers[index].get('name')!r}: {_cause(error)}") from error
    if infinite:
        ys, xs = np.nonzero(grids.any(axis=0))
        if not ys.size:
            raise InputError(f"{path}: there is no map: its layers are empty")
        grids = grids[:, ys.min() : ys.max() + 1, xs.min() : xs.max() + 1]
        check_size(path, grids.shape[2], grids.shape[1])
        notes.append(f"the map is infinite; its {left + xs.min()},{top + ys.min()} is now 0,0")
    return grids


def _bounds(path: Path, block: Node) -> Bounds:
    x, y = int(block.get("x", 0)), int(block.get("y", 0))
    width, height = int(block["width"]), int(block["height"])
    check_size(path, width, height)
    return Bounds(x, y, x + width, y + height)


def _pieces(
    gids: list[int], tilesets: dict[int, Tileset], content: Content
) -> Iterator[LegendEntry]:
    firsts, titles, namesakes = sorted(tilesets), {}, Counter[str]()
    for first in firsts:
        namesakes[name := tilesets[first].name] += 1
        titles[first] = name + (f" {namesakes[name]}" if namesakes[name] > 1 else "")
    for gid in gids:
        if index := bisect_right(firsts, gid):
            first = firsts[index - 1]
            labels = tilesets[first].labels.get(gid - first, [])
            yield _piece(f"tile {gid - first} of {titles[first]}", labels, content)
        else:
            yield unmapped("", f"tile {gid} of no tileset")


def _piece(tile: str, labels: list[str], content: Content) -> LegendEntry:
    for name in (label.strip().lower() for label in labels):
        if kind := placeable_kinds(content).get(name):
            return LegendEntry(kind.glyph, name)
    return unmapped("", tile + (f" ({labels[0]})" if labels else ""))
