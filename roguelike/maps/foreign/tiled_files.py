"""Reading Tiled's files within our limits.

pytiled-parser's `parse_map` unpacks without a limit, and fails on layers that we only list. So it
is handed one tileset or one checked block of tiles at a time.
"""

import base64
import json
import zlib
from pathlib import Path
from typing import Any, TypeAlias, cast
from xml.etree import ElementTree

import numpy as np
from numpy.typing import NDArray
from pytiled_parser import TileLayer, Tileset
from pytiled_parser.parsers.json import layer as json_layer
from pytiled_parser.parsers.json import tileset as json_tileset
from pytiled_parser.parsers.tmx import tileset as tmx_tileset

from roguelike.base.errors import InputError
from roguelike.base.files import read_text

Node: TypeAlias = dict[str, Any]  # A map, a layer or a chunk, in the shape that .tmj gives it.
LAYER_TYPES = {
    "layer": "tilelayer", "group": "group", "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
}  # fmt: skip
GID_BYTES = 4


def read_tiled(path: Path) -> Node:
    root = _read(path, is_xml=path.suffix.lower() == ".tmx")
    if isinstance(root, ElementTree.Element):
        if root.tag == "map":
            return _node(root) | {"tilesets": root.findall("tileset")}
    elif isinstance(root, dict) and {"layers", "tilesets"} <= root.keys():
        return root
    raise InputError(f"{path}: this is not a Tiled map")


def _read(path: Path, is_xml: bool) -> Any:
    text = read_text(path)
    try:
        return ElementTree.fromstring(text) if is_xml else json.loads(text)
    except (ElementTree.ParseError, json.JSONDecodeError) as error:
        line = error.position[0] if isinstance(error, ElementTree.ParseError) else error.lineno
        cause = f"it is truncated, or is not Tiled's {'XML' if is_xml else 'JSON'}: {error}"
        raise InputError(f"{path}:{line}: {cause}") from error


def _node(element: ElementTree.Element) -> Node:
    node: Node = element.attrib | {
        "type": LAYER_TYPES.get(element.tag),
        "visible": element.get("visible") != "0",
        "infinite": element.get("infinite") == "1",
        "layers": [_node(child) for child in element if child.tag in LAYER_TYPES],
        "objects": element.findall("object"),
        "properties": [child.attrib for child in element.iterfind("properties/property")],
    }
    if (data := element.find("data")) is not None:
        encoding = data.get("encoding")
        node |= data.attrib | {"data": _data(data, encoding)}
        node["chunks"] = [c.attrib | {"data": _data(c, encoding)} for c in data.iterfind("chunk")]
    return node


def _data(element: ElementTree.Element, encoding: str | None) -> str | list[int]:
    if encoding:
        return element.text or ""
    return [int(tile.get("gid", 0)) for tile in element.iterfind("tile")]


def read_tileset(path: Path, reference: Any) -> Tileset:
    """`reference` is one of the "tilesets" of the map at `path`."""
    first, raw = int(reference.get("firstgid")), reference
    if source := reference.get("source"):
        file = path.parent / source
        if not file.is_file():
            raise InputError(f"{path}: its tileset {file} is missing")
        raw = _read(file, is_xml=file.suffix.lower() not in (".tsj", ".json"))
    # Collision shapes mean nothing here, and may refer to yet more files.
    if isinstance(raw, ElementTree.Element):
        for tile in raw.iterfind("tile"):
            tile[:] = tile.findall("properties")
        return tmx_tileset.parse(raw, first, "utf-8")
    for entry in raw.get("tiles", ()):
        entry.pop("objectgroup", None)
    return json_tileset.parse(raw, first, "utf-8")


def checked_block(layer: Node, block: Node) -> Node:
    """A chunk, or all of a finite layer, for `block_gids`. Raises ValueError."""
    width, height, data = int(block["width"]), int(block["height"]), block["data"]
    checked = {"type": "tilelayer", "name": "", "opacity": 1, "visible": True}
    if layer.get("encoding") == "base64":
        compression = layer.get("compression") or ""
        packed = base64.b64decode(data)
        if compression in ("zlib", "gzip"):
            unpacker = zlib.decompressobj(zlib.MAX_WBITS | 32)  # Either kind of header.
            size = len(unpacker.decompress(packed, width * height * GID_BYTES + 1))
            if unpacker.unused_data or (size == width * height * GID_BYTES and not unpacker.eof):
                raise ValueError("its packed data does not end where it should")
        elif compression:
            raise ValueError(f"{compression} compression is not supported; save it with zlib")
        else:
            size = len(packed)
        count = size / GID_BYTES
        checked |= {"encoding": "base64", "compression": compression}
    else:
        data = data.split(",") if isinstance(data, str) else data
        count = len(data)
    if count != width * height:
        amount = "more" if count > width * height else "fewer"
        raise ValueError(f"it holds {amount} tiles than its size of {width}x{height}")
    return checked | {"width": width, "height": height, "data": data}


def block_gids(block: Node) -> NDArray[np.uint32]:
    layer = cast(TileLayer, json_layer.parse(cast(Any, block), "utf-8"))
    return np.array(layer.data, np.uint32)
