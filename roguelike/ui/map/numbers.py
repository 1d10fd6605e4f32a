"""Finding room for the numbers that rise. One that touched another, or was cut, would be a lie."""

from collections.abc import Iterable

from roguelike.engine.widgets import Rect


class NumberLayout:
    """Places numbers in an area of so many console cells, or pixels."""

    def __init__(self, width: int, height: int, gap: int) -> None:
        """`gap` is the least that is left between two numbers on a line."""
        self._width, self._height, self._gap = width, height, gap
        self._taken: list[Rect] = []

    def place(self, choices: Iterable[Rect], avoided: Iterable[Rect] = ()) -> Rect | None:
        """Take the first choice that is free once moved wholly into the area, if there is one.

        It covers something that is `avoided` only if every free choice would.
        """
        avoided, fallback = list(avoided), None
        for rect in map(self._moved_inside, choices):
            if not any(_touches(rect, other, self._gap) for other in self._taken):
                fallback = fallback or rect
                if not any(_touches(rect, other, 0) for other in avoided):
                    fallback = rect
                    break
        if fallback:
            self._taken.append(fallback)
        return fallback

    def _moved_inside(self, rect: Rect) -> Rect:
        x, y, width, height = rect
        x, y = min(x, self._width - width), min(y, self._height - height)
        return Rect(max(x, 0), max(y, 0), width, height)


def _touches(a: Rect, b: Rect, gap: int) -> bool:
    across = a.x < b.x + b.width + gap and b.x < a.x + a.width + gap
    return across and a.y < b.y + b.height and b.y < a.y + a.height
