"""Pixel pictures, drawn two pixels to a console cell."""

from functools import cache, lru_cache
from typing import TypeAlias

import msgspec
import numpy as np
import tomli
from numpy.typing import NDArray
from tcod.console import Console

from roguelike.base.appearance import Colour
from roguelike.base.errors import InputError
from roguelike.base.files import data_folder, read_text

Pixels: TypeAlias = NDArray[np.uint8]  # Rows, columns, and red, green, blue. Black is see-through.

# A backdrop's middle fills the smallest console, and is clear for text below its horizon.
CORE_COLUMNS, CORE_ROWS, HORIZON = 80, 28, 16
FADE = 14  # Pixels, over which a backdrop's edge sinks into the dark.
DARK = (7, 7, 11)


class PictureFile(msgspec.Struct, forbid_unknown_fields=True):
    pixels: str
    palette: dict[str, Colour]


@cache
def load_picture(name: str) -> Pixels:
    """Return the pixels of a picture in `data/pictures`, or raise `InputError`."""
    path = data_folder() / "pictures" / f"{name}.toml"
    try:
        picture = msgspec.convert(tomli.loads(read_text(path)), PictureFile)
        palette = picture.palette | {" ": (0, 0, 0)}
        rows = picture.pixels.splitlines()
        rows += [""] * (len(rows) % 2)
        width = max(map(len, rows))
        text = "".join(row.ljust(width) for row in rows)
        codes = np.frombuffer(text.encode("utf-32-le"), "<u4").reshape(len(rows), width)
        table = np.zeros((codes.max() + 1, 3), np.uint8)
        for mark in set(text):
            table[ord(mark)] = palette[mark]
        return table.take(codes, axis=0)
    except ValueError as error:
        raise InputError(f"{path}: {error}") from error
    except KeyError as error:
        raise InputError(f"{path}: the palette has no colour for {error}") from error


def draw_picture(console: Console, x: int, y: int, pixels: Pixels) -> None:
    """Draw a picture with its top left at a console cell."""
    cells = console.rgb[y : y + len(pixels) // 2, x : x + pixels.shape[1]]
    height, width = cells.shape
    behind = cells["bg"].copy()
    for plane, half in (("fg", pixels[0::2]), ("bg", pixels[1::2])):
        half = half[:height, :width]
        cells[plane] = np.where(half.any(axis=2, keepdims=True), half, behind)
    cells["ch"] = ord("▀")


def draw_backdrop(console: Console, name: str) -> None:
    """Fill the console with a picture, scaled to fit and fading at its edges."""
    console.rgba[:] = _backdrop(name, console.width, console.height).rgba


def below_horizon(size: tuple[int, int]) -> int:
    """Return the first row of a backdrop on which text can be read."""
    return size[1] // 2 + (HORIZON - CORE_ROWS // 2) * _scale(*size)


def _scale(columns: int, rows: int) -> int:
    return max(min(columns // CORE_COLUMNS, rows // CORE_ROWS), 1)


@lru_cache(2)
def _backdrop(name: str, columns: int, rows: int) -> Console:
    picture, scale = load_picture(name), _scale(columns, rows)
    height, width, _ = picture.shape
    ys = (np.arange(2 * rows) - rows // 2 * 2) // scale + height // 2
    xs = (np.arange(columns) - columns // 2) // scale + width // 2
    down, across = (
        np.clip(np.minimum(at, side - 1 - at) / FADE, 0, 1)
        for at, side in ((ys, height), (xs, width))
    )
    pixels = picture.take(ys, 0, mode="clip").take(xs, 1, mode="clip").astype(int)
    pixels = DARK + (pixels - DARK) * np.outer(down, across)[..., None]
    console = Console(columns, rows)
    draw_picture(console, 0, 0, pixels.astype(np.uint8))
    return console


def draw_glow(console: Console, x: int, y: int, radius: int, colour: Colour) -> None:
    """Fill the console with darkness, lit from one point."""
    rows, columns = np.ogrid[: console.height, : console.width]
    closeness = np.clip(1 - np.hypot((columns - x) / 2, rows - y) / radius, 0, 1)
    console.bg[:] = DARK + closeness[..., None] ** 2 * colour
