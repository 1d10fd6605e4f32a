"""Importing and exporting REXPaint's .xp files.

tcod's loader is not used: it accepts broken files, and has no limit on their size.
"""

import gzip
import io
import struct
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from tcod.tileset import CHARMAP_CP437

from roguelike.base.appearance import Colour
from roguelike.base.errors import InputError
from roguelike.base.files import read_bytes
from roguelike.base.rng import Stream
from roguelike.content.caching import content_cache
from roguelike.content.catalogue import Content
from roguelike.maps.foreign.composing import (
    BLANK,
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
from roguelike.maps.legend import DEFAULT_LEGEND, OUTSIDE, Contents, placeable_kinds
from roguelike.maps.reading import MapFile
from roguelike.maps.writing import item_text
from roguelike.model.terrain import topmost

XP_CELL = np.dtype([("code", "<i4"), ("fg", "u1", 3), ("bg", "u1", 3)])
XpLayer: TypeAlias = NDArray[np.void]  # Of XP_CELL, by [y, x].
PAIR = struct.Struct("<ii")
TRANSPARENT = (255, 0, 255)
VERSION = -1
MAX_LAYERS = 9  # REXPaint's own limit.
MAX_LAYERS_READ = 256  # Other programs write more.
CP437 = "".join(map(chr, CHARMAP_CP437))
STAND_INS = {"×": "x", "Ψ": "¥", "¤": "*", "†": "┼"}
BLACK = (0, 0, 0)
SPACE = 32
SPACES = (0, SPACE, 255)
GLYPH_MEANINGS = DEFAULT_LEGEND | {"·": "floor"}
MAX_COLOURS = 8  # A glyph in more colours than this is shaded, and not that many things.


def _read_xp(path: Path) -> list[XpLayer]:
    """The file's layers, from the bottom up, and all of one size."""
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


def _xp_bytes(layers: Sequence[XpLayer]) -> bytes:
    parts = [PAIR.pack(VERSION, len(layers))]
    for layer in layers:
        parts += [PAIR.pack(*layer.T.shape), layer.T.tobytes()]
    return gzip.compress(b"".join(parts), compresslevel=6, mtime=0)


class XpGlyph(NamedTuple):
    """A code and a colour, which together tell one kind from every other."""

    code: int
    colour: Colour


def _code_of(glyph: str) -> int:
    return CP437.index(glyph if glyph in CP437 else STAND_INS.get(glyph, "?"))


@content_cache()
def _xp_glyphs(content: Content) -> dict[str, XpGlyph]:
    """How each id is drawn. Kinds that look alike differ here by a shade too slight to see."""
    taken = {XpGlyph(_code_of(" "), BLACK)}  # Anyone's blank cell, which is not to be read as rock.
    glyphs = {}
    for name, kind in placeable_kinds(content).items():
        red, green, blue = kind.colour
        shades = (XpGlyph(_code_of(kind.glyph), (red, green, blue ^ n)) for n in range(256))
        glyphs[name] = next(shade for shade in shades if shade not in taken)
        taken.add(glyphs[name])
    return glyphs


def import_xp(path: Path, content: Content, space: Space) -> Imported:
    """Read an image as a map. Our own colours give ids, and other glyphs are left unmapped."""
    ours = {_key(*xp_glyph): name for name, xp_glyph in _xp_glyphs(content).items()}
    notes: list[str] = []
    layers = []
    for number, layer in enumerate(_read_xp(path), start=1):
        blank, clear = np.isin(layer["code"], SPACES), (layer["bg"] == TRANSPARENT).all(axis=-1)
        if number == 1:  # With nothing to show through, its glyphs stand.
            clear &= blank
        elif hidden := int(np.count_nonzero(clear & ~blank)):
            notes.append(f"layer {number}: left out {quantity(hidden, 'glyph')} on transparency")
        layers.append(np.where(clear, -1, _keys(layer, blank, list(ours))))

    keys, counts = np.unique(np.concatenate([k[k >= 0] for k in layers]), return_counts=True)
    known = np.isin(keys, list(ours))
    entries: list[LegendEntry] = []
    positions = np.full(len(keys) + 1, -1, np.intp)  # The last is for transparency.
    for index in np.flatnonzero(known).tolist():
        positions[index] = len(entries)
        entries.append(LegendEntry(CP437[keys[index] >> 25], ours[int(keys[index])]))
    codes = keys >> 25
    foreign_codes = np.unique(codes[~known])
    check_variety(path, len(foreign_codes))
    for code in foreign_codes.tolist():
        start, stop = np.searchsorted(codes, [code, code + 1])
        where = start + np.flatnonzero(~known[start:stop])
        these = _foreign(code, keys[where] & 0xFFFFFF, counts[where], notes)
        positions[where] = len(entries) + np.arange(len(these))
        entries += these
    indexed = (positions[np.where(k < 0, -1, np.searchsorted(keys, k))] for k in layers)
    return merge_layers(path, indexed, entries, content, space, notes)


def _key(code: int, colour: tuple[int, int, int]) -> int:
    return code << 25 | int.from_bytes(bytes(colour))


def _keys(layer: XpLayer, blank: NDArray[np.bool_], ours: list[int]) -> NDArray[np.int64]:
    """Each cell's code and colour. All that shows of a space is its background, flagged as such."""
    places = np.array([1 << 16, 1 << 8, 1], np.int64)
    keys = layer["code"].astype(np.int64) << 25 | layer["fg"] @ places
    spaces = SPACE << 25 | 1 << 24 | layer["bg"] @ places
    return np.asarray(np.where(blank & ~np.isin(keys, ours), spaces, keys))


def _foreign(
    code: int, colours: NDArray[np.int64], counts: NDArray[np.intp], notes: list[str]
) -> list[LegendEntry]:
    """What a glyph is in colours that are none of ours: one entry for each, or one for all."""
    # Past CP437, a code's picture is known only to the font that it was painted in.
    glyph = CP437[code] if code < len(CP437) else ""
    name = glyph or f"number {code}"
    if glyph == " " and len(colours) <= MAX_COLOURS:
        plain = 0 if 0 in colours else colours[counts.argmax()]
        return [BLANK if c == plain else unmapped("", f"space on #{c:06x}") for c in colours]
    if glyph not in GLYPH_MEANINGS and 1 < len(colours) <= MAX_COLOURS:
        return [unmapped(glyph, f"glyph {name} in #{colour:06x}") for colour in colours]
    if len(colours) > 1:
        notes.append(f"the {len(colours)} colours of {name!r} are not told apart")
    if glyph == " ":
        return [BLANK]
    meaning = GLYPH_MEANINGS.get(glyph)
    return [LegendEntry(glyph, meaning) if meaning else unmapped(glyph, f"glyph {name}")]


CLEAR = (_code_of(" "), BLACK, TRANSPARENT)
UNMAPPED_COLOUR = (254, 120, 254)
ACTOR_SHADE = 0.45  # As in the game, where it makes an actor stand out.


def export_xp(map_file: MapFile, seed: int) -> tuple[bytes, list[str]]:
    """Draw a map as layers of terrain, gases, items and actors, with notes on what is lost."""
    content, xp_glyph = map_file.content, _xp_glyphs(map_file.content)
    drawn, placed = map_file.roll(Stream(seed, "map"))
    kinds = content.terrain_kinds
    palette = np.array([CLEAR, *((*xp_glyph[k.id], k.background) for k in kinds[1:])], XP_CELL)
    layers = [palette[layer] for layer in drawn if layer.any()]
    layers[0][map_file.glyphs == OUTSIDE] = np.array(CLEAR, XP_CELL)
    for glyph in map_file.unmapped:
        cell = (_code_of("?" if glyph in DEFAULT_LEGEND else glyph), UNMAPPED_COLOUR, BLACK)
        layers[0][map_file.glyphs == glyph] = np.array(cell, XP_CELL)
    things, lost = _things(content, placed, palette[topmost(drawn)], MAX_LAYERS - len(layers))
    notes = _losses(map_file)
    if lost:
        notes.append(f"left out {quantity(lost, 'thing')}: REXPaint has only {MAX_LAYERS} layers")
    return _xp_bytes([*layers, *things]), notes


def _things(
    content: Content, placed: Sequence[tuple[int, int, Contents]], terrain: XpLayer, room: int
) -> tuple[list[XpLayer], int]:
    """The layers above the terrain, and how many things there was no room for."""
    xp_glyph, lost = _xp_glyphs(content), 0
    actors = 1 if any(contents.actor for _, _, contents in placed) else 0  # Layers for them.
    depth = min(max((len(c.gases) + len(c.items) for *_, c in placed), default=0), room - actors)
    layers = [np.full(terrain.shape, np.array(CLEAR, XP_CELL)) for _ in range(depth + actors)]
    backgrounds = terrain["bg"]
    for x, y, contents in placed:
        behind = tuple(backgrounds[y, x].tolist())
        pile = []
        for gas in contents.gases:
            behind = gas.background
            pile.append((*xp_glyph[gas.id], behind))
        pile += [(*xp_glyph[item.kind.id], behind) for item in contents.items]
        lost += max(len(pile) - depth, 0)
        for layer, cell in zip(layers[:depth], pile, strict=False):
            layer[y, x] = cell
        if contents.actor:
            shaded = [int(channel * ACTOR_SHADE) for channel in behind]
            layers[-1][y, x] = (*xp_glyph[contents.actor.kind.id], shaded)
    return layers, lost


def _losses(map_file: MapFile) -> list[str]:
    notes = [
        f"{glyph!r} loses its options on {quantity(count)}"
        for glyph, count in map_file.counts.items()
        if any(_has_options(contents) for contents, _ in map_file.legend[glyph])
    ]
    document = map_file.document
    rest = [f"'{key}:'" for key in document.header]
    rest += [f"'-- {name} --'" for name in document.sections if name not in ("map", "legend")]
    return notes + ([f"an .xp cannot hold {', '.join(rest)}"] if rest else [])


def _has_options(contents: Contents) -> bool:
    plain_items = all(item_text(item) == item.kind.id for item in contents.items)
    is_wired = contents.channel or contents.text
    return not plain_items or bool(is_wired or (contents.actor and contents.actor.options))
