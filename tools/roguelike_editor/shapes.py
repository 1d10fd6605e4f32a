"""The cells that each tool covers."""

from typing import TypeAlias

import numpy as np
import tcod.los
import tcod.path

from roguelike.base.distance import UNREACHED
from roguelike.base.geometry import Box, Grid, Mask, grown
from roguelike_editor.sheet import Sheet

Point: TypeAlias = tuple[int, int]


def box_between(a: Point, b: Point) -> Box:
    return (
        slice(min(a[1], b[1]), max(a[1], b[1]) + 1),
        slice(min(a[0], b[0]), max(a[0], b[0]) + 1),
    )


def line(sheet: Sheet, a: Point, b: Point) -> Mask:
    mask = np.zeros(sheet.glyphs.shape, np.bool_)
    xs, ys = tcod.los.bresenham(a, b).T
    mask[ys, xs] = True
    return mask


def figure(sheet: Sheet, a: Point, b: Point, round_: bool, solid: bool) -> Mask:
    """A rectangle or an oval. An outline has no diagonal gaps, which a hero could step through."""
    mask, box = np.zeros(sheet.glyphs.shape, np.bool_), box_between(a, b)
    height, width = mask[box].shape
    ys, xs = np.ogrid[:height, :width]
    body = ((2 * xs - width + 1) * height) ** 2 + ((2 * ys - height + 1) * width) ** 2 <= (
        (width * height) ** 2 * (1 if round_ else 2)
    )
    mask[box] = body if solid else body & grown(~np.pad(body, 1))[1:-1, 1:-1]
    return mask


def region(sheet: Sheet, start: Point, reach: int) -> Mask:
    """The like cells that join this one side by side, within `reach` of it."""
    codes, grid = sheet.glyphs.view("<u4"), Grid(sheet.width, sheet.height)
    box, steps = grid.around(grid.cell(*start), reach), np.full(codes.shape, UNREACHED, np.int32)
    steps[start[::-1]] = 0
    tcod.path.dijkstra2d(steps[box], codes[box] == codes[start[::-1]], 1, 0, out=steps[box])
    return np.asarray(steps != UNREACHED)
