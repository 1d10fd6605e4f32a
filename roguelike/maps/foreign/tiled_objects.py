"""What Tiled's tiles and objects stand for, and which cells an object is on."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from roguelike.content.catalogue import Content
from roguelike.maps.foreign.composing import LegendEntry, unmapped
from roguelike.maps.foreign.tiled_files import Node, Tile, properties_of
from roguelike.maps.legend import placeable_kinds
from roguelike.maps.legend_parser import PROSE_OPTIONS, parse_meaning
from roguelike.maps.words import quoted

SHAPES = ("ellipse", "polygon", "polyline", "text")
# Where a tile object's x and y are in its picture, in halves of its width and its height.
ANCHORS = {
    "topleft": (0, 0), "top": (1, 0), "topright": (2, 0), "left": (0, 1), "center": (1, 1),
    "right": (2, 1), "bottomleft": (0, 2), "bottom": (1, 2), "bottomright": (2, 2),
}  # fmt: skip


class Bounds(NamedTuple):
    """An extent, in tiles."""

    left: int
    top: int
    right: int
    bottom: int


class Placed(NamedTuple):
    """An object, with the offset of its layer, and the tile that draws it if one does."""

    node: Node
    offset: tuple[float, float]
    tile: Tile | None

    @property
    def name(self) -> str:
        """What to call it in a note."""
        return f"object {self.node.get('name') or self.node.get('id', '')}".strip()

    @property
    def properties(self) -> Node:
        """Its own, over those of its tile."""
        return (self.tile.properties if self.tile else {}) | properties_of(self.node)

    @property
    def labels(self) -> list[str]:
        """What may name its kind, the surest first."""
        node, inherited = self.node, self.tile.labels if self.tile else []
        own = properties_of(node).get("id"), node.get("class"), node.get("type")
        return [
            each for each in (*own, *inherited, node.get("name")) if each and isinstance(each, str)
        ]


def kind_named(labels: Iterable[str], content: Content) -> str:
    """The id in the first label that is one of ours, alone or with its options, or ""."""
    return next(filter(None, (_meaning_of(label, content) for label in labels)), "").split(" ")[0]


def _meaning_of(label: str, content: Content) -> str:
    """A label as a legend's `ID OPTION...`, or "" if it is not one."""
    name, *options = label.split() or [""]
    meaning = " ".join([name.lower(), *options])
    if name.lower() not in placeable_kinds(content) or not meaning.isprintable():
        return ""
    try:
        return meaning if not options or parse_meaning(meaning, content) else ""
    except ValueError:
        return ""


def entry_for(
    what: str, labels: list[str], properties: Node, content: Content, notes: list[str]
) -> LegendEntry:
    """A tile's or an object's meaning, with each property that is an option of its kind."""
    if not (name := kind_named(labels, content)):
        return unmapped("", what + (f" ({labels[0]})" if labels else ""))
    meaning = next(filter(None, (_meaning_of(label, content) for label in labels)))
    for key, value in properties.items():
        if option := _option(key.strip().lower(), value):
            try:
                if not option.partition("=")[0].isidentifier():
                    raise ValueError("no option has such a name")
                parse_meaning(f"{meaning} {option}", content)
                meaning += f" {option}"
            except ValueError as error:
                notes.append(f"left out the property {key!r} of {what}: {error}")
    return LegendEntry(placeable_kinds(content)[name].glyph, meaning)


def _option(key: str, value: object) -> str:
    """A property as a legend writes it, or "" if it is unset."""
    text = " ".join("".join(c if c.isprintable() else " " for c in str(value)).split())
    if (
        key == "id"
        or value is None
        or not text
        or (key not in PROSE_OPTIONS and text.lower() == "false")
    ):
        return ""
    if key not in PROSE_OPTIONS and text.lower() == "true":
        return key
    is_word = key not in PROSE_OPTIONS and all(c.isalnum() or c in "_-:." for c in text)
    return f"{key}={text.removesuffix('.0') if is_word else quoted(text)}"


def object_entries(
    objects: list[Placed], root: Node, content: Content, notes: list[str]
) -> Iterator[tuple[LegendEntry, Bounds]]:
    """Each object that stands for something, and its cells."""
    channels = _channels(objects, content)
    for index, each in enumerate(objects):
        name, area = kind_named(each.labels, content), _cells(each, root)
        is_one_cell = (area.right - area.left, area.bottom - area.top) == (1, 1)
        shape = next((shape for shape in SHAPES if each.node.get(shape)), "")
        if shape not in ("", "ellipse") or not (name or each.tile or (each.labels and is_one_cell)):
            cause = f"is a {shape}" if name else "names no id of ours"
            notes.append(f"left out {each.name}, which {cause}")
            continue
        properties = {k: v for k, v in each.properties.items() if k not in _references(each)}
        title = str(each.node.get("name", "")).strip()
        is_own = title and kind_named([title], content) != name
        if name in content.monsters and name != "hero" and is_own:
            properties = {"name": title} | properties
        properties |= {"channel": channels[index]} if index in channels else {}
        if name not in content.terrain or shape:
            area = _cells(each, root, middle_only=True)
        what = each.name if name else each.tile.name if each.tile else "object"
        yield entry_for(what, each.labels, properties, content, notes), area


def _references(each: Placed) -> dict[str, str]:
    """The ids of the objects that its properties point at, by property."""
    found = each.node.get("properties", [])
    listed = found if isinstance(found, list) else []
    return {p["name"]: str(p.get("value", 0)) for p in listed if p.get("type") == "object"}


def _channels(objects: list[Placed], content: Content) -> dict[int, str]:
    """A lever that points at a gate, or a gate at a lever, shares a channel with it."""
    kinds = (content.terrain.get(kind_named(each.labels, content)) for each in objects)
    wired = [index for index, k in enumerate(kinds) if k and (k.signals or k.signals_to)]
    by_id = {str(objects[index].node.get("id")): index for index in wired}
    groups = {index: {index} for index in wired}
    for index in wired:
        for other in (by_id[i] for i in _references(objects[index]).values() if i in by_id):
            small, large = sorted((groups[index], groups[other]), key=len)
            large |= small
            groups |= dict.fromkeys(small, large)
    channels: dict[int, str] = {}
    for index, group in groups.items():
        if len(group) > 1 and index not in channels:
            named = filter(None, (objects[i].properties.get("channel") for i in sorted(group)))
            channels |= dict.fromkeys(group, next(named, f"link{objects[index].node.get('id')}"))
    return channels


def _cells(each: Placed, root: Node, middle_only: bool = False) -> Bounds:
    """The cells whose middles it covers, or else the one that its own middle is in."""
    node, is_isometric = each.node, root.get("orientation") == "isometric"
    tall = float(root["tileheight"])
    wide = tall if is_isometric else float(root["tilewidth"])  # There, both axes go by the height.
    width = float(node.get("width", 0)) or (wide if each.tile else 0)
    height = float(node.get("height", 0)) or (tall if each.tile else 0)
    across, down = ANCHORS.get(each.tile.alignment, (0, 2)) if each.tile else (0, 0)
    if each.tile and is_isometric:  # It stands upright, on the near corner of its cell.
        width, height, across, down = wide, tall, 2, 2
    turn = complex(math.cos(angle := math.radians(float(node.get("rotation", 0)))), math.sin(angle))
    origin = complex(
        float(node.get("x", 0)) + each.offset[0], float(node.get("y", 0)) + each.offset[1]
    )
    corners = [
        origin + turn * complex((x - across) * width / 2, (y - down) * height / 2)
        for x in (0, 2)
        for y in (0, 2)
    ]
    left, right = _span([corner.real / wide for corner in corners], middle_only)
    top, bottom = _span([corner.imag / tall for corner in corners], middle_only)
    return Bounds(left, top, right, bottom)


def _span(edges: list[float], middle_only: bool) -> tuple[int, int]:
    low, high = min(edges), max(edges)
    first, last = math.ceil(low - 0.5), math.ceil(high - 0.5)
    middle = math.floor((low + high) / 2 + 1e-6)
    return (middle, middle + 1) if middle_only or first >= last else (first, last)
