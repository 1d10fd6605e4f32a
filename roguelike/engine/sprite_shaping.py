"""Making a sprite fit its cell, its neighbours and its badge, with no pixel blurred or uneven."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from roguelike.engine.sprite_files import CLEAR, INKS, SIDE, InkGrid

Rgba: TypeAlias = NDArray[np.uint8]

# A tile is multiplied by its cell's colour and laid over the background, so black shades that.
RGBA = np.array(
    [(0, 0, 0, 185), (0, 0, 0, 90), (0, 0, 0, 0)]
    + [(255, 255, 255, alpha) for alpha in (38, 97, 148, 204, 255)],
    np.uint8,
)
NORTH, EAST, SOUTH, WEST = 1, 2, 4, 8


def grid_for(size: int) -> int:
    """Return how many sprite pixels span a cell, so that each is a whole number of real ones."""
    return next(grid for grid in (12, 14, 16, 10) if size % grid == 0)


def fitted(frames: InkGrid, grid: int, stretch: bool) -> InkGrid:
    """Resize frames by dropping or repeating their dullest lines. Figures get a margin instead."""
    if grid >= SIDE and not stretch:
        margin = (grid - SIDE) // 2
        return np.pad(frames, [(0, 0), (margin, margin), (margin, margin)], constant_values=CLEAR)
    for _ in ("rows", "columns"):
        # Each half from its own edge inwards, so that what is symmetric stays so.
        near, far = (_fit_half(side, grid // 2) for side in (frames, frames[:, ::-1]))
        frames = np.concatenate([near, far[:, ::-1]], axis=1).swapaxes(1, 2)
    return frames


def _fit_half(frames: InkGrid, wanted: int) -> InkGrid:
    half = SIDE // 2
    rows = np.pad(frames[:, : half + 1], [(0, 0), (1, 0), (0, 0)], constant_values=CLEAR)
    changes = np.abs(np.diff(rows.astype(int), axis=1)).sum(axis=2)
    changes += 2 * np.diff(rows == CLEAR, axis=1).sum(axis=2)  # Outline matters more than shading.
    dullest = np.minimum(changes[:, :-1], changes[:, 1:]).argmin(axis=1)[:, None]
    index = np.arange(wanted)
    if wanted < half:
        source = index + (index >= dullest)
    else:
        source = index - np.clip(index - dullest, 0, wanted - half)
    return np.take_along_axis(frames, source[..., None], axis=1)


def edged(frame: InkGrid, style: str, open_sides: int) -> InkGrid:
    """Add a wall's lit rim and shaded face, or a pool's bank, on the sides where it ends."""
    frame = frame.copy()
    rim = INKS.index("2" if style == "wall" else "1")
    if open_sides & WEST:
        frame[:, 0] = rim
    if open_sides & EAST:
        frame[:, -1] = rim
    if open_sides & NORTH:
        frame[0] = rim + 1
    if open_sides & SOUTH and style == "wall":
        frame[-3:] = frame[-3:] >= CLEAR  # The two shades: its pattern, out of the light.
        frame[-4], frame[-1] = rim, 0
    elif open_sides & SOUTH:
        frame[-1] = rim
    for row, across in ((0, NORTH), (-1, SOUTH)):
        for column, along in ((0, WEST), (-1, EAST)):
            if open_sides & across and open_sides & along:
                frame[row, column] = 0
    return frame


def badged(figure: InkGrid, badge: InkGrid, shade: int) -> Rgba:
    """Cut a badge into a figure. It is a hole to the background, as a cell has two colours."""
    pixels = RGBA[figure]
    pixels[..., :3] = np.where(figure > CLEAR, pixels[..., 3], 0)[..., None]
    pixels[..., 3] = np.where(figure == CLEAR, shade, 255)
    span = min(len(figure), SIDE)
    corner, badge = pixels[:span, -span:], badge[:span, -span:]
    corner[badge < CLEAR] = (0, 0, 0, 255)
    corner[badge > CLEAR] = 0
    return pixels
