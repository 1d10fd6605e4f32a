"""Directions and distances in words, both ways."""

import re
from collections.abc import Iterable

from roguelike.base.geometry import DELTAS, DIRECTION_OF, Cell, Direction, sign
from roguelike.base.grammar import listed
from roguelike.model.world import World
from roguelike.text.naming import CannotError, Words

COMPASS: dict[Direction, str] = {
    "n": "north", "ne": "northeast", "e": "east", "se": "southeast",
    "s": "south", "sw": "southwest", "w": "west", "nw": "northwest",
}  # fmt: skip
DIRECTION_NAMED = {word: way for way, name in COMPASS.items() for word in (way, name)}
_WAY = "|".join(DIRECTION_NAMED)


def offset_text(dx: int, dy: int) -> str:
    """'3 north and 1 east', or '2 southwest'."""
    if dx and abs(dx) == abs(dy):
        return f"{abs(dx)} {COMPASS[DIRECTION_OF[sign(dx), sign(dy)]]}"
    legs = [(dy, "south" if dy > 0 else "north"), (dx, "east" if dx > 0 else "west")]
    return " and ".join(f"{abs(length)} {name}" for length, name in legs if length)


def where(world: World, cell: Cell) -> str:
    delta = world.level.grid.delta(world.hero.cell, cell)
    if delta in DIRECTION_OF:
        return f"beside you to the {COMPASS[DIRECTION_OF[delta]]}"
    return offset_text(*delta) or "here"


def ways_text(ways: Iterable[Direction], last: str = "and") -> str:
    return listed((COMPASS[way] for way in ways), last)


def beside(world: World) -> dict[Direction, Cell]:
    return {way: world.hero.cell + step for way, step in world.level.grid.offsets.items()}


def legs_of(words: Words) -> list[tuple[Direction, int | None]]:
    """Of 'north', '3 n 1 e' or 'north 3 and east 1'. Empty if the words are something else."""
    text = " ".join(word for word in words if word not in ("and", "the", "step", "steps")) + " "
    text = re.sub(r"\b([ns])(?:orth|outh)? ([ew])(?:ast|est)? ", r"\1\2 ", text)
    for leg in (rf"(?P<count>[0-9]+) (?P<way>{_WAY}) ", rf"(?P<way>{_WAY}) (?P<count>[0-9]+) "):
        if re.fullmatch(f"(?:{leg})+", text):
            return [(DIRECTION_NAMED[m["way"]], int(m["count"])) for m in re.finditer(leg, text)]
    way = DIRECTION_NAMED.get(text.strip())
    return [(way, None)] if way else []


def direction_of(words: Words) -> Direction | None:
    """If the words are a direction with no distance."""
    legs = legs_of(words)
    return legs[0][0] if legs and legs[0][1] is None else None


def cell_at(world: World, words: Words) -> Cell | None:
    """If the words are an offset from the hero. One beyond the map is brought in to its edge."""
    legs, grid = legs_of(words), world.level.grid
    if not legs:
        return world.hero.cell if " ".join(words) in ("here", "me", "self", "myself") else None
    x, y = grid.xy(world.hero.cell)
    for way, count in legs:
        if count is None:
            raise CannotError(f"How far {COMPASS[way]}?")
        x, y = x + DELTAS[way][0] * count, y + DELTAS[way][1] * count
    return grid.cell(min(max(x, 0), grid.width - 1), min(max(y, 0), grid.height - 1))
