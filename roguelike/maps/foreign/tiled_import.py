"""Importing a Tiled map."""

import zlib
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import chain
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from roguelike.base.errors import InputError
from roguelike.content.catalogue import Content
from roguelike.maps.document import MAX_SIDE
from roguelike.maps.events import move_points
from roguelike.maps.foreign.composing import (
    Imported,
    LegendEntry,
    Space,
    check_size,
    check_unpacked,
    check_variety,
    merge_layers,
    quantity,
)
from roguelike.maps.foreign.tiled_files import (
    GID_BYTES,
    Node,
    Tile,
    Tileset,
    block_gids,
    properties_of,
    read_template,
    read_tiled,
    read_tilesets,
)
from roguelike.maps.foreign.tiled_objects import Bounds, Placed, entry_for, object_entries
from roguelike.maps.reading import parse_map

TILE_BITS = 0x0FFFFFFF  # The other four flip and turn it.
# A file may have anything in any place, so reading a malformed one may raise any of these.
MALFORMED = (
    ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RuntimeError, zlib.error,
)  # fmt: skip


HEADERS = ("title", "light", "items", "depths", "weight", "region")
MAX_OBJECTS = 100_000
MAX_STACK = 16  # Objects on one cell.
Offset: TypeAlias = tuple[float, float]


def import_tiled(path: Path, content: Content, space: Space) -> Imported:
    """Read the visible tiles and objects, and note whatever else is there. Raises InputError."""
    notes: list[str] = []
    try:
        root = read_tiled(path)
        if (orientation := root.get("orientation", "orthogonal")) != "orthogonal":
            notes.append(f"the map is {orientation}, and is read as a square grid")
        layers = list(_layers(root, "the map", notes))
        tile_of = _tile_finder(read_tilesets(path, root))
        grids, corner = _grids(
            path, root, [n for n, _ in layers if n["type"] == "tilelayer"], notes
        )
        if flipped := int(np.count_nonzero(grids > TILE_BITS)):
            notes.append(f"{quantity(flipped, 'flipped or turned tile')} read as upright")
        grids &= TILE_BITS
        gids = np.unique(grids[grids > 0])
        check_variety(path, len(gids))
        tiles = map(tile_of, gids.tolist())
        pieces = [entry_for(t.name, t.labels, t.properties, content, notes) for t in tiles]
        entries = object_entries(_objects(path, layers, tile_of, notes), root, content, notes)
        above = _object_layers(path, entries, corner, grids.shape[1:], pieces, notes)
        properties = properties_of(root)
    except MALFORMED as error:
        raise InputError(f"{path}: this is not a valid Tiled map: {_cause(error)}") from error
    indexed = (np.searchsorted(gids, grid, side="right") - 1 for grid in grids)
    imported = merge_layers(path, chain(indexed, above), pieces, content, space, notes)
    return _with_properties(imported, properties, corner, content)


def _with_properties(
    imported: Imported, properties: Node, corner: tuple[int, int], content: Content
) -> Imported:
    """The map's own properties are its header and its events, where they can be."""
    text, notes = imported.text, imported.notes
    for name, value in properties.items():
        key, lines = name.strip().lower(), str("" if value is None else value).splitlines()
        if key == "events":
            moved = (move_points(e, lambda p: (p[0] - corner[0], p[1] - corner[1])) for e in lines)
            longer = "\n".join([f"{text}-- events --", *moved, ""])
        elif key in HEADERS:
            longer = f"{key}: {' '.join(lines)}\n{text}"
        else:
            notes.append(f"left out the map's property {name!r}")
            continue
        try:
            parse_map(longer, key, content).document.choice("items", "known", "unknown")
            text = longer
        except InputError as error:
            notes.append(f"left out the map's property {name!r}: {str(error).partition(' ')[2]}")
    return Imported(text, list(dict.fromkeys(notes)), imported.has_spaces)


def _cause(error: Exception) -> str:
    return f"{error} is missing" if isinstance(error, KeyError) else str(error)[:200]


def _layers(node: Node, name: str, notes: list[str]) -> Iterator[tuple[Node, Offset]]:
    """The visible layers of tiles and of objects, from the bottom up, through any groups."""
    kind = node.get("type")
    if not node.get("visible", True):
        notes.append(f"left out {name}, which is hidden")
    elif kind == "imagelayer":
        notes.append(f"left out image {name}")
    else:
        if name != "the map" and (properties := properties_of(node)):
            names = ", ".join(map(repr, properties))
            notes.append(f"left out the properties of {name}: {names}")
        own = float(node.get("offsetx", 0)), float(node.get("offsety", 0))
        if any(own) and kind != "objectgroup":
            notes.append(f"ignored the offset of {name}")
        if kind in ("tilelayer", "objectgroup"):
            yield node, own
        for child in node.get("layers", ()):
            yield from _layers(child, f"layer {child.get('name', '')!r}", notes)


def _objects(
    path: Path, layers: list[tuple[Node, Offset]], tile_of: Callable[[int], Tile], notes: list[str]
) -> list[Placed]:
    """The visible objects, each with what its template gives it."""
    nodes = [(node, offset) for layer, offset in layers for node in layer.get("objects", ())]
    if len(nodes) > MAX_OBJECTS:
        raise InputError(f"{path}: the map is over the limit of {MAX_OBJECTS:,} objects")
    objects, template_at = [], cache(read_template)
    for own, offset in nodes:
        node, finder = own, tile_of
        if source := own.get("template"):
            try:
                pattern, tilesets = template_at(path.parent / source)
            except InputError as error:
                notes.append(f"left out an object: {error}")
                continue
            both = [*pattern.get("properties", ()), *own.get("properties", ())]
            node = pattern | own | {"properties": both}
            finder = tile_of if "gid" in own else _tile_finder(tilesets)
        gid = int(node.get("gid", 0)) & TILE_BITS
        placed = Placed(node, offset, finder(gid) if gid else None)
        if node.get("visible", True):
            objects.append(placed)
        else:
            notes.append(f"left out {placed.name}, which is hidden")
    return objects


def _object_layers(
    path: Path,
    entries: Iterable[tuple[LegendEntry, Bounds]],
    corner: tuple[int, int],
    shape: tuple[int, ...],
    pieces: list[LegendEntry],
    notes: list[str],
) -> list[NDArray[np.intp]]:
    """The objects as layers of positions in `pieces`, to which they are added."""
    layers: list[NDArray[np.intp]] = []
    positions: dict[LegendEntry, int] = {}
    for entry, (left, top, right, bottom) in entries:
        rows = slice(max(top - corner[1], 0), max(bottom - corner[1], 0))
        box = rows, slice(max(left - corner[0], 0), max(right - corner[0], 0))
        if not np.broadcast_to(0, shape)[box].size:
            notes.append(f"left out {entry.meaning} at {left},{top}, which is off the map")
            continue
        if entry not in positions:
            positions[entry] = len(pieces)
            pieces.append(entry)
            check_variety(path, len(pieces))
        height = max((n for n, layer in enumerate(layers, 1) if (layer[box] >= 0).any()), default=0)
        if height == MAX_STACK:
            raise InputError(f"{path}: over the limit of {MAX_STACK} objects at {left},{top}")
        if height == len(layers):
            layers.append(np.full(shape, -1, np.intp))
        layers[height][box] = positions[entry]
    return layers


def _grids(
    path: Path, root: Node, layers: list[Node], notes: list[str]
) -> tuple[NDArray[np.uint32], tuple[int, int]]:
    """The tiles by [layer, y, x], and where they start. Sizes are checked before any decoding."""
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
        left, top = left + int(xs.min()), top + int(ys.min())
        notes.append(f"the map is infinite; its {left},{top} is now 0,0")
    return grids, (left, top)


def _bounds(path: Path, block: Node) -> Bounds:
    x, y = int(block.get("x", 0)), int(block.get("y", 0))
    width, height = int(block["width"]), int(block["height"])
    check_size(path, width, height)
    return Bounds(x, y, x + width, y + height)


def _tile_finder(tilesets: dict[int, Tileset]) -> Callable[[int], Tile]:
    """A function from a gid to its tile."""
    firsts, titles, namesakes = sorted(tilesets), {}, Counter[str]()
    for first in firsts:
        namesakes[name := tilesets[first].name] += 1
        titles[first] = name + (f" {namesakes[name]}" if namesakes[name] > 1 else "")

    def tile_of(gid: int) -> Tile:
        if not (index := bisect_right(firsts, gid)):
            return Tile(f"tile {gid} of no tileset", [], {})
        first = firsts[index - 1]
        return tilesets[first].tile(gid - first, titles[first])

    return tile_of
