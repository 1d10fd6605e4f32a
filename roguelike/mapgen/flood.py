"""Flooding a level's ground, to find its separate areas."""

import numpy as np

from roguelike.base.dijkstra import UNREACHED, steps_from_one
from roguelike.base.geometry import Mask


def areas(mask: Mask) -> list[Mask]:
    """The mask's connected parts, largest first."""
    left, found = mask.copy(), list[Mask]()
    while left.item(first := int(left.argmax())):
        found.append(steps_from_one(divmod(first, mask.shape[1]), left) != UNREACHED)
        left &= ~found[-1]
    return sorted(found, key=lambda area: -np.count_nonzero(area))
