"""The particles of an effect. They keep no state: where each is follows from the time."""

import math

from roguelike.content.visuals import Visual
from roguelike.engine.tiles.scene import Fill

GOLDEN_ANGLE = 2.4  # Any number of sparks is then spread evenly.
REACH = 13  # Pixels.


def sparks(look: Visual, x: int, y: int, progress: float, seed: int) -> list[Fill]:
    """Return the sparks about a point, at some progress from 0 to 1."""
    made = []
    for number in range(look.sparks):
        angle, reach = (seed + number) * GOLDEN_ANGLE, REACH * (0.6 + number % 3 / 5)
        if look.drift in ("up", "down"):
            fall = reach * progress * (1 if look.drift == "down" else -1)
            dx, dy = 6 * math.cos(angle), 4 * math.sin(angle) + fall
        else:
            far = reach * (1 - progress if look.drift == "in" else math.sqrt(progress))
            dx, dy = far * math.cos(angle), far * math.sin(angle)
        side = 2 if number % 3 == 0 and progress < 0.6 else 1
        made.append(Fill(x + round(dx), y + round(dy), side, side, look.colour))
    return made
