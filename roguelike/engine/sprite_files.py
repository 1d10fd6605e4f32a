"""Reading the text files of sprites. docs/tiles.md describes them."""

import re
from pathlib import Path
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from roguelike.base.errors import InputError, unknown
from roguelike.base.files import read_text, visible

InkGrid: TypeAlias = NDArray[np.uint8]  # Positions in INKS, darkest first.

SIDE = 12
INKS = "#-.,1234"
CLEAR = INKS.index(".")
GROUPS = ("terrain", "monsters", "items", "marks")
MOST_FRAMES = 4
STYLES = {"": MOST_FRAMES, "wall": MOST_FRAMES, "pool": MOST_FRAMES, "door": 2}
HEADING = re.compile(r"==((?: +\w+)+)(?: +\[(\w+)\])?")
TO_INK = str.maketrans(INKS, "".join(map(chr, range(len(INKS)))), " ")


class Sprite(NamedTuple):
    """One block of a sprite file."""

    group: str
    ids: tuple[str, ...]
    style: str
    frames: InkGrid  # Frame, row, column.


def read_sprites(folder: Path) -> list[Sprite]:
    """Read every sprite under a folder. A fault raises `InputError`, with its file and line."""
    sprites, places = [], dict[tuple[str, str], str]()
    for group in GROUPS:
        if not (paths := visible((folder / group).glob("*.txt"))):
            raise InputError(f"{folder / group}: there are no sprites here")
        for path in paths:
            for heading, *rows in _blocks(path):
                sprites.append(sprite := _sprite(group, heading, rows))
                for name in sprite.ids:
                    if first := places.get((group, name)):
                        raise InputError(f"{heading.place}: {name} has a sprite at {first}")
                    places[group, name] = heading.place
    return sprites


class _SourceLine(NamedTuple):
    place: str
    text: str


def _blocks(path: Path) -> list[list[_SourceLine]]:
    """Each is a heading and its rows. A row may start with `#`, so a comment starts with `# `."""
    blocks: list[list[_SourceLine]] = []
    for number, text in enumerate(read_text(path).split("\n"), 1):
        line = _SourceLine(f"{path}:{number}", text.strip())
        if text.startswith("=="):
            blocks.append([line])
        elif line.text and not text.startswith("# "):
            if not blocks:
                raise InputError(f"{line.place}: a sprite starts with a line such as `== rat`")
            blocks[-1].append(line)
    return blocks


def _sprite(group: str, heading: _SourceLine, rows: list[_SourceLine]) -> Sprite:
    if not (found := HEADING.fullmatch(heading.text)):
        raise InputError(f"{heading.place}: write `==`, then ids, then any [style]")
    style = found[2] or ""
    if style and group != "terrain":
        raise InputError(f"{heading.place}: only terrain has a style")
    if style not in STYLES:
        raise InputError(f"{heading.place}: {unknown('style', style, filter(None, STYLES))}")
    if len(rows) != SIDE:
        raise InputError(f"{heading.place}: a sprite has {SIDE} rows, and this has {len(rows)}")
    count, most = len(rows[0].text.split()), STYLES[style] if group == "terrain" else 1
    if count > most:
        raise InputError(f"{rows[0].place}: {count} frames, where the most is {most}")
    for place, text in rows:
        if strays := text.strip(INKS + " "):
            raise InputError(f"{place}: {strays[0]!r} is not one of the inks, {INKS}")
        if [len(part) for part in text.split()] != [SIDE] * count:
            raise InputError(f"{place}: each row here needs {count} x {SIDE} characters")
    inks = "".join(row.text for row in rows).translate(TO_INK).encode()
    frames = np.frombuffer(inks, np.uint8).reshape(SIDE, count, SIDE).swapaxes(0, 1)
    return Sprite(group, tuple(found[1].split()), style, frames)
