"""Importing a Tiled map."""

import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from pytiled_parser import Tileset

from roguelike.base.errors import InputError
from roguelike.content.catalogue import Content
from roguelike.maps.document import MAX_SIDE
from roguelike.maps.foreign.composing import (
    Entry,
    Imported,
    Space,
    check_size,
    check_unpacked,
    check_variety,
    quantity,
    unmapped,
)
from roguelike.maps.foreign.stacking import is_placeable, merge_layers
from roguelike.maps.foreign.tiled_files import (
    GID_BYTES,
    Node,
    block_gids,
    checked_block,
    read_tiled,
    read_tileset,
)

TILE_BITS = 0x0FFFFFFF  # The other four flip and turn it.
# pytiled-parser validates nothing, so a malformed file may raise any of these.
MALFORMED = (
    ValueError, TypeError, LookupError, AttributeError, OverflowError, RuntimeError, zlib.error,
)  # fmt: skip


class Area(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int


def import_tiled(path: Path, content: Content, space: Space) -> Imported:
    notes: list[str] = []
    try:
        root = read_tiled(path)
        if (orientation := root.get("orientation", "orthogonal")) != "orthogonal":
            notes.append(f"the map is {orientation}, and is read as a square grid")
        layers = list(_tile_layers(root, "the map", notes))
        tilesets = [read_tileset(path, reference) for reference in root["tilesets"]]
        grids = _grids(path, root, layers, notes)
        if flipped := int(np.count_nonzero(grids > TILE_BITS)):
            notes.append(f"{quantity(flipped, 'flipped or turned tile')} read as upright")
        grids &= TILE_BITS
        gids = np.unique(grids[grids > 0])
        check_variety(path, len(gids))
        pieces = [_piece(gid, tilesets, content) for gid in gids.tolist()]
    except MALFORMED as error:
        raise InputError(f"{path}: this is not a valid Tiled map: {_cause(error)}") from error
    indexed = (np.searchsorted(gids, grid, side="right") - 1 for grid in grids)
    return merge_layers(path, indexed, pieces, content, space, notes)


def _cause(error: Exception) -> str:
    return f"{error} is missing" if isinstance(error, KeyError) else str(error)[:200]


def _tile_layers(node: Node, name: str, notes: list[str]) -> Iterator[Node]:
    """From the bottom up, through any groups."""
    kind = node.get("type")
    if not node.get("visible", True):
        notes.append(f"left out {name}, which is hidden")
    elif kind == "objectgroup":
        notes.append(f"left out object {name}, with {quantity(len(node['objects']), 'object')}")
    elif kind == "imagelayer":
        notes.append(f"left out image {name}")
    else:
        if properties := node.get("properties"):
            names = ", ".join(repr(entry["name"]) for entry in properties)
            notes.append(f"left out the properties of {name}: {names}")
        if float(node.get("offsetx", 0)) or float(node.get("offsety", 0)):
            notes.append(f"ignored the offset of {name}")
        if kind == "tilelayer":
            yield node
        for child in node.get("layers", ()):
            yield from _tile_layers(child, f"layer {child.get('name', '')!r}", notes)


def _grids(path: Path, root: Node, layers: list[Node], notes: list[str]) -> NDArray[np.uint32]:
    """By [layer, y, x]. Every size is checked before anything is decoded."""
    infinite = bool(root.get("infinite"))
    blocks = [
        (index, block, _area(path, block, infinite))
        for index, layer in enumerate(layers)
        for block in (layer.get("chunks", ()) if infinite else [layer])
    ]
    if not blocks:
        raise InputError(f"{path}: there is no map: it has no visible layer of tiles")
    areas = [area for *_, area in blocks] + ([] if infinite else [_area(path, root, False)])
    lefts, tops, rights, bottoms = zip(*areas, strict=True)
    left, top = min(lefts), min(tops)
    width, height = max(rights) - left, max(bottoms) - top
    # Chunks overhang what is drawn in them, so only the cropped size can be held to the limit.
    if not infinite or max(width, height) > 2 * MAX_SIDE:
        check_size(path, width, height)
    packed = sum((a.right - a.left) * (a.bottom - a.top) for *_, a in blocks)
    check_unpacked(path, max(packed, len(layers) * width * height) * GID_BYTES)

    grids = np.zeros((len(layers), height, width), np.uint32)
    checked = []
    try:
        for index, block, area in blocks:
            checked.append((index, checked_block(layers[index], block), area))
        for index, block, area in checked:
            rows = slice(area.top - top, area.bottom - top)
            grids[index, rows, area.left - left : area.right - left] = block_gids(block)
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


def _area(path: Path, block: Node, is_chunk: bool) -> Area:
    x, y = (int(block["x"]), int(block["y"])) if is_chunk else (0, 0)
    width, height = int(block["width"]), int(block["height"])
    check_size(path, width, height)
    return Area(x, y, x + width, y + height)


def _piece(gid: int, tilesets: list[Tileset], content: Content) -> Entry:
    before = [tileset for tileset in tilesets if tileset.firstgid <= gid]
    if not before:
        return unmapped("", f"tile {gid} of no tileset")
    tileset = max(before, key=lambda tileset: tileset.firstgid)
    number = gid - tileset.firstgid
    tile = (tileset.tiles or {}).get(number)
    labels = [(tile.properties or {}).get("id"), tile.class_] if tile else []
    names = [label for label in labels if label and isinstance(label, str)]
    for name in (name.strip().lower() for name in names):
        if is_placeable(name, content):
            kind = content.terrain.get(name) or content.monsters.get(name) or content.items[name]
            return Entry(kind.glyph, name)
    namesakes = sum(other.name == tileset.name for other in before)
    title = tileset.name + (f" {namesakes}" if namesakes > 1 else "")
    return unmapped("", f"tile {number} of {title}" + (f" ({names[0]})" if names else ""))
