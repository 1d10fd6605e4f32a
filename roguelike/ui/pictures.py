"""Pixel pictures, drawn two pixels to a console cell."""

import tomllib
from functools import cache
from typing import TypeAlias

import msgspec
import numpy as np
from numpy.typing import NDArray
from tcod.console import Console

from roguelike.base.appearance import Colour
from roguelike.base.errors import InputError
from roguelike.base.files import data_folder, read_text

Pixels: TypeAlias = NDArray[np.uint8]  # Rows, columns, and red, green, blue. Black is see-through.


class PictureFile(msgspec.Struct, forbid_unknown_fields=True):
    pixels: str
    palette: dict[str, Colour]


@cache
def load_picture(name: str) -> Pixels:
    path = data_folder() / "pictures" / f"{name}.toml"
    try:
        picture = msgspec.convert(tomllib.loads(read_text(path)), PictureFile)
        palette = picture.palette | {" ": (0, 0, 0)}
        rows = picture.pixels.splitlines()
        rows += [""] * (len(rows) % 2)
        width = max(map(len, rows))
        return np.array([[palette[mark] for mark in row.ljust(width)] for row in rows], np.uint8)
    except ValueError as error:
        raise InputError(f"{path}: {error}") from error
    except KeyError as error:
        raise InputError(f"{path}: the palette has no colour for {error}") from error


def draw_picture(console: Console, x: int, y: int, pixels: Pixels) -> None:
    cells = console.rgb[y : y + len(pixels) // 2, x : x + pixels.shape[1]]
    height, width = cells.shape
    behind = cells["bg"].copy()
    for plane, half in (("fg", pixels[0::2]), ("bg", pixels[1::2])):
        half = half[:height, :width]
        cells[plane] = np.where(half.any(axis=2, keepdims=True), half, behind)
    cells["ch"] = ord("▀")


def draw_glow(console: Console, x: int, y: int, radius: int, colour: Colour) -> None:
    """Fill the console with darkness, lit from one point."""
    rows, columns = np.ogrid[: console.height, : console.width]
    closeness = np.clip(1 - np.hypot((columns - x) / 2, rows - y) / radius, 0, 1)
    console.bg[:] = (7, 7, 11) + closeness[..., None] ** 2 * colour
