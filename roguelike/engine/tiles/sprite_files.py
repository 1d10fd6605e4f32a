"""Reading the text files of sprites. docs/art.md describes them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

import numpy as np

from roguelike.base.errors import Faults, InputError, unknown
from roguelike.base.files import data_folder, read_text, visible
from roguelike.engine.tiles.palette import COLOURS, INKS, TINTS, Inks

CELL = 16  # Pixels.
LARGEST = 32
MOST_FRAMES = 8
GROUPS = ("terrain", "monsters", "heroes", "held", "items", "marks")
# What a heading may say besides ids, for each style of terrain. Figures have no style.
OPTIONS = {
    "": ("bare",),
    "floor": ("clutter", "moves", "spans"),
    "wall": ("rim", "moves"),
    "patch": ("on", "over", "edge", "bank", "lip", "tick", "pool", "moves"),
    "prop": ("on", "moves", "bare"),
    "decal": ("on", "moves"),
    "door": (),
    "fixture": ("moves", "bare"),
}
WHOLE_CELL = ("floor", "wall", "patch")
INK_OPTIONS, SPRITE_OPTIONS = ("rim", "edge", "bank", "lip", "tick"), ("on", "over", "clutter")
HEADING = re.compile(r"==([\w@\s]+)(?:\[([^]]*)\])?")
TO_INK = str.maketrans(INKS, "".join(map(chr, range(len(INKS)))), " \t")
SourceLine: TypeAlias = tuple[int, str]


@dataclass(frozen=True, eq=False)
class Sprite:
    """One block of a sprite file."""

    place: str
    ids: tuple[str, ...]
    style: str
    options: dict[str, str]
    frames: Inks  # Frame, row, column.
    group: str = ""


Sprites: TypeAlias = dict[tuple[str, str], Sprite]  # By group and id.


@lru_cache(maxsize=8)
def load_sprites(extra: tuple[tuple[str, str], ...] = ()) -> Sprites:
    """Return the game's sprites, with those of `extra` files, each a path and its text, on top."""
    if extra:
        return read_sprites(extra, load_sprites())
    paths = visible((data_folder() / "sprites").glob("*/*.txt"))
    return read_sprites((str(path), read_text(path)) for path in paths)


def read_sprites(files: Iterable[tuple[str, str]], beneath: Sprites | None = None) -> Sprites:
    """Read files, each a path and its text. `InputError` gives every fault's file and line."""
    sprites = sound_sprites(files, beneath or {}, faults := Faults())
    faults.raise_any()
    return sprites


def sound_sprites(files: Iterable[tuple[str, str]], beneath: Sprites, faults: Faults) -> Sprites:
    """Return the sprites that can be drawn, on top of those `beneath`. Note what ails the rest."""
    read: Sprites = {}
    for path, text in files:
        if not (group := _group_of(path)):
            faults.add(f"{path}:1: put it in a folder named one of {', '.join(GROUPS)}")
            continue
        for heading, *rows in _blocks(text):
            with faults.noting():
                sprite = _sprite(path, group, heading, rows)
                for name in sprite.ids:
                    first = read.setdefault((group, name), sprite)
                    if first is not sprite and _mod_of(first.place) == _mod_of(path):
                        faults.add(f"{sprite.place}: {name} has a sprite at {first.place}")
                    read[group, name] = sprite
    while broken := _broken_links(read, beneath | read):  # Leaving one out may break another.
        faults.add(*broken.values())
        read = {key: sprite for key, sprite in read.items() if key not in broken}
    return beneath | read


def _mod_of(path: str) -> str:
    """A later mod may redraw what an earlier one drew, but no mod may draw one thing twice."""
    return re.sub(r"(.*)[\\/]sprites[\\/].*|.*", r"\1", path, count=1, flags=re.IGNORECASE)


def _group_of(path: str) -> str:
    """The folder that a file is in, or else its own name, says what its sprites are of."""
    parts = re.split(r"[\\/]", path.lower().removesuffix(".txt"))[-2:]
    return next((part for part in parts if part in GROUPS), "")


def _blocks(text: str) -> list[list[SourceLine]]:
    """Each is a heading and its rows."""
    blocks: list[list[SourceLine]] = []
    for number, line in enumerate(map(str.strip, re.split(r"\r\n?|\n", text)), 1):
        if line and not line.startswith("#"):
            if line.startswith("==") or not blocks:
                blocks.append([])
            blocks[-1].append((number, line))
    return blocks


def _sprite(path: str, group: str, heading: SourceLine, rows: list[SourceLine]) -> Sprite:
    place = f"{path}:{heading[0]}"
    if not (found := HEADING.fullmatch(heading[1])) or not found[1].split():
        raise InputError(f"{place}: a sprite starts with a line such as `== rat`")
    words = re.sub(r"\s*=\s*", "=", found[2] or "").split()
    style = words.pop(0).lower() if group == "terrain" and words else ""
    if group == "terrain" and not (style and style in OPTIONS):
        styles = ", ".join(filter(None, OPTIONS))
        raise InputError(f"{place}: terrain needs a style, as in `== mud [patch]`: {styles}")
    options = dict(_option(place, style, word) for word in words)
    if not rows:
        raise InputError(f"{place}: this sprite has no rows")
    frames = _frames(path, rows, INKS if group != "terrain" else INKS.replace(TINTS, ""))
    count, height, width = frames.shape
    most = CELL if style else LARGEST
    if style in WHOLE_CELL and (width, height) != (CELL, CELL):
        raise InputError(f"{place}: a {style} is {CELL} by {CELL}, and this is {width} by {height}")
    if max(width, height) > most:
        raise InputError(f"{place}: this is {width} by {height}, and the most is {most} by {most}")
    if count > MOST_FRAMES:
        raise InputError(f"{place}: {count} frames, where the most is {MOST_FRAMES}")
    return Sprite(place, tuple(found[1].lower().split()), style, options, frames, group)


def _option(place: str, style: str, word: str) -> tuple[str, str]:
    key, _, value = word.partition("=")
    key = key.lower()
    if key not in OPTIONS[style]:
        raise InputError(f"{place}: {unknown('option', key, OPTIONS[style])}")
    if key in INK_OPTIONS and value not in (*COLOURS, "-"):
        raise InputError(f"{place}: {key} takes a letter of the palette, as in `{key}=G`")
    if key not in INK_OPTIONS and bool(value) != (key in SPRITE_OPTIONS):
        form = f"{key}=ID" if key in SPRITE_OPTIONS else key
        raise InputError(f"{place}: write this option as `{form}`")
    return key, value if key in INK_OPTIONS else value.lower()


def _frames(path: str, rows: list[SourceLine], inks: str) -> Inks:
    first = rows[0][1].split()
    count, width = len(first), len(first[0])
    for number, text in rows:
        if strays := text.strip(inks + " \t"):
            raise InputError(f"{path}:{number}: {strays[0]!r} is not one of the inks, {inks}")
        if (widths := [len(part) for part in text.split()]) != [width] * count:
            has, needs = ("+".join(map(str, row)) for row in (widths, [width] * count))
            raise InputError(f"{path}:{number}: this row is {has} wide, and should be {needs}")
    flat = "".join(text for _, text in rows).translate(TO_INK).encode()
    return np.frombuffer(flat, np.uint8).reshape(len(rows), count, width).swapaxes(0, 1)


def _broken_links(new: Sprites, sprites: Sprites) -> dict[tuple[str, str], str]:
    """Say where an option names a sprite that is missing or of the wrong style."""
    faults = {}
    for owner, sprite in new.items():
        for key in filter(sprite.options.__contains__, SPRITE_OPTIONS):
            name = sprite.options[key]
            styles = ("patch", "floor") if key == "on" else ("decal", "prop")
            if (target := sprites.get(("terrain", name))) is None or target.style not in styles:
                valid = [id_ for (_, id_), other in sprites.items() if other.style in styles]
                faults[owner] = (
                    f"{sprite.place}: {key}: {unknown(' or '.join(styles), name, valid)}"
                )
    return faults
