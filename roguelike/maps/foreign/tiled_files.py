"""Reading Tiled's XML and JSON files into one shape, within our limits.

Only what a map needs is looked at, so whatever else a version of Tiled adds or omits does no harm.
"""

import base64
import io
import json
import zlib
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias
from xml.etree import ElementTree

import numpy as np
from numpy.typing import NDArray

from roguelike.base.errors import InputError
from roguelike.base.files import read_bytes
from roguelike.base.zstd import zstd

Node: TypeAlias = dict[str, Any]  # A map, a layer, a tileset or a part of one, as JSON has it.
JSON_SUFFIXES = (".tmj", ".tsj", ".tj", ".json")
LAYER_TYPES = {
    "layer": "tilelayer", "group": "group", "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
}  # fmt: skip
GID_BYTES = 4


class Tile(NamedTuple):
    """As much of a tile as says what it is."""

    name: str  # Such as "tile 17 of tilesheet".
    labels: list[str]  # Its `id` property and its class, if it has them.
    properties: Node
    alignment: str = ""  # Of an object that it draws.


class Tileset(NamedTuple):
    """As much of a tileset as says what its tiles are."""

    name: str
    tiles: dict[int, Node]
    alignment: str = ""

    def tile(self, number: int, title: str = "") -> Tile:
        """One of its tiles. The `title` tells it from other tilesets of its name."""
        node = self.tiles.get(number, {})
        found = properties_of(node).get("id"), node.get("class"), node.get("type")
        labels = [label for label in found if label and isinstance(label, str)]
        name = f"tile {number} of {title or self.name}"
        return Tile(name, labels, properties_of(node), self.alignment)


def read_tiled(path: Path) -> Node:
    """The map in this file. Raises InputError if it is something else."""
    root = _read(path)
    if root.get("type", "map") != "map" or not {"layers", "tilesets"} <= root.keys():
        raise InputError(f"{path}: this is not a Tiled map")
    return root


def _read(path: Path) -> Node:
    data, is_json = read_bytes(path), path.suffix.lower() in JSON_SUFFIXES
    try:
        root = json.loads(data) if is_json else _node(ElementTree.fromstring(data))
    except (ElementTree.ParseError, json.JSONDecodeError) as error:
        line = error.position[0] if isinstance(error, ElementTree.ParseError) else error.lineno
        cause = f"it is truncated, or is not Tiled's {'JSON' if is_json else 'XML'}: {error}"
        raise InputError(f"{path}:{line}: {cause}") from error
    return root if isinstance(root, dict) else {}


def _tag(element: ElementTree.Element) -> str:
    return element.tag.rpartition("}")[2]  # Without any namespace.


def _node(element: ElementTree.Element) -> Node:
    node: Node = element.attrib | {
        "type": LAYER_TYPES.get(_tag(element), _tag(element)),
        "visible": element.get("visible") != "0",
        "infinite": element.get("infinite") == "1",
        "layers": [_node(child) for child in element if _tag(child) in LAYER_TYPES],
        "tilesets": [_node(child) for child in element.iterfind("{*}tileset")],
        "tiles": [t.attrib | {"properties": _properties(t)} for t in element.iterfind("{*}tile")],
        "objects": [_object(child) for child in element.iterfind("{*}object")],
        "properties": _properties(element),
    }
    if (data := element.find("{*}data")) is not None:
        encoding, chunks = data.get("encoding"), data.iterfind("{*}chunk")
        node |= data.attrib | {"data": _data(data, encoding)}
        node["chunks"] = [chunk.attrib | {"data": _data(chunk, encoding)} for chunk in chunks]
    return node


def _object(element: ElementTree.Element) -> Node:
    """With only what the element says, as a template may give the rest."""
    shapes: Node = {_tag(child): True for child in element}
    shown = {"visible": element.get("visible") != "0"} if "visible" in element.attrib else {}
    return shapes | element.attrib | shown | {"properties": _properties(element)}


def _properties(element: ElementTree.Element) -> list[Node]:
    found = element.iterfind("{*}properties/{*}property")
    return [{"name": "", "value": each.text} | each.attrib for each in found]


def _data(element: ElementTree.Element, encoding: str | None) -> str | list[str]:
    if encoding:
        return (element.text or "").strip()
    return [tile.get("gid", "0") for tile in element.iterfind("{*}tile")]


def properties_of(node: Node) -> Node:
    """A node's custom properties, by name. JSON has had them in a list since Tiled 1.2."""
    found = node.get("properties", {})
    return found if isinstance(found, dict) else {each["name"]: each.get("value") for each in found}


def read_tilesets(path: Path, root: Node) -> dict[int, Tileset]:
    """The tilesets of the map at `path`, by their first gids. Each file is read once."""
    tilesets: dict[int, Tileset] = {}
    files: dict[Path, Tileset] = {}
    for reference in root["tilesets"]:
        source = reference.get("source")
        if not source:
            tileset = _tileset(reference)
        elif source.startswith((":/", "qrc:")):  # It is built into Tiled, for automapping.
            tileset = Tileset(Path(source).stem, {})
        else:
            file = (path.parent / source).resolve()
            if not file.is_file():
                raise InputError(f"{path}: its tileset {path.parent / source} is missing")
            tileset = files[file] = files.get(file) or _read_tileset(file)
        tilesets[int(reference["firstgid"])] = tileset
    return tilesets


def read_template(file: Path) -> tuple[Node, dict[int, Tileset]]:
    """A template's object, and the tileset that its gid is of. Raises InputError."""
    if not file.is_file():
        raise InputError(f"{file}: this template is missing")
    root = _read(file)
    tilesets = [root["tileset"]] if "tileset" in root else root.get("tilesets", [])
    return root.get("object") or root["objects"][0], read_tilesets(file, {"tilesets": tilesets})


def _read_tileset(file: Path) -> Tileset:
    node = _read(file)
    if not node or node.get("type", "tileset") != "tileset":
        raise InputError(f"{file}: this is not a Tiled tileset")
    return _tileset(node)


def _tileset(node: Node) -> Tileset:
    tiles = node.get("tiles", {})
    if isinstance(tiles, list):
        tiles = {tile["id"]: tile for tile in tiles}
    # Before Tiled 1.2, JSON kept these apart.
    for number, properties in node.get("tileproperties", {}).items():
        tiles.setdefault(number, {})["properties"] = properties
    by_number = {int(number): tile for number, tile in tiles.items()}
    return Tileset(str(node.get("name", "")), by_number, str(node.get("objectalignment", "")))


def block_gids(layer: Node, block: Node) -> NDArray[np.uint32]:
    """The tiles of a chunk, or of all of a finite layer, by [y, x]. Raises ValueError."""
    width, height, data = int(block["width"]), int(block["height"]), block["data"]
    size, encoding = width * height, layer.get("encoding") or "csv"
    if encoding == "base64":
        data = _unpacked(base64.b64decode(data), layer.get("compression"), size * GID_BYTES)
        count = len(data) / GID_BYTES
    elif encoding == "csv":
        data = data.rstrip(",").split(",", size) if isinstance(data, str) else data
        count = len(data)
    else:
        raise ValueError(f"its encoding is {encoding!r}, and Tiled has only csv and base64")
    if count != size:
        amount = "more" if count > size else "fewer"
        raise ValueError(f"it holds {amount} tiles than its size of {width}x{height}")
    if encoding == "base64":
        return np.frombuffer(data, "<u4").reshape(height, width)
    return np.array([int(gid) for gid in data], np.uint32).reshape(height, width)


def _unpacked(packed: bytes, compression: str | None, size: int) -> bytes:
    """Decompress, but to no more than one byte past `size`, however much there is."""
    if not compression:
        return packed
    if compression == "zstd":
        return _unpacked_zstd(packed, size)
    if compression not in ("zlib", "gzip"):
        raise ValueError(f"its compression is {compression!r}, not zlib, gzip or zstd")
    unpacker = zlib.decompressobj(zlib.MAX_WBITS | 32)  # Either kind of header.
    data = unpacker.decompress(packed, size + 1)
    if len(data) == size and (unpacker.unused_data or not unpacker.eof):
        raise ValueError("its packed data does not end where it should")
    return data


def _unpacked_zstd(packed: bytes, size: int) -> bytes:
    try:
        with zstd.ZstdFile(io.BytesIO(packed)) as file:
            return file.read(size + 1)
    except (zstd.ZstdError, EOFError) as error:
        raise ValueError(f"its zstd data is damaged: {error}") from error
