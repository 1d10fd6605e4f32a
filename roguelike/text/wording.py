"""Sentences that can be read aloud, and directions and distances in words."""

import re
from collections.abc import Iterable

from roguelike.base.geometry import COMPASS, DIRECTION_OF, Cell, Direction, sign
from roguelike.base.grammar import capitalised, listed
from roguelike.model.world import World

SPELLED_OUT = (
    (r" \(×2\)", ", twice"),
    (r" \(×(\d+)\)", r", \1 times"),
    (r"(\d)×", r"\1 times"),
    (r" ?· ?", ", "),
    (r"(blows do) (\d+%) ?→ ?(\d+%)", r"\1 \3 damage instead of \2"),
    (r"(lose \d+)\+", r"\1 or more"),
    (r" ?→ ?", " becomes "),
    (r"(\d)/(\d)", r"\1 of \2"),
    (r"(\d)(?:-|–|\.\.)(\d)", r"\1 to \2"),
    (r"(kills?) in 1\+", r"\1 in 1 blow at the least"),
    (r"(kills?) in (\d+)\+", r"\1 in \2 blows at the least"),
    (r"  +", " "),
)


def spoken(text: str) -> str:
    """Spell out the symbols of the window's compact descriptions."""
    for symbol, words in SPELLED_OUT:
        text = re.sub(symbol, words, text)
    return text


def as_sentence(text: str) -> str:
    """The text spelled out, with a capital and a full stop."""
    text = capitalised(spoken(text).strip())
    return text if not text or text[-1] in ".!?:" else f"{text}."


def paragraph(*parts: str) -> str:
    """Each line of each part as a sentence, all on one line."""
    return " ".join(
        as_sentence(line) for part in parts for line in part.split("\n") if line.strip()
    )


def clauses(*parts: str) -> str:
    """One sentence of the parts that are not empty, with commas between."""
    return as_sentence(", ".join(filter(None, parts)))


def offset_text(dx: int, dy: int) -> str:
    """An offset in words: '3 north and 1 east', or '2 southwest'."""
    if dx and abs(dx) == abs(dy):
        return f"{abs(dx)} {COMPASS[DIRECTION_OF[sign(dx), sign(dy)]]}"
    legs = [(dy, "south" if dy > 0 else "north"), (dx, "east" if dx > 0 else "west")]
    return " and ".join(f"{abs(length)} {name}" for length, name in legs if length)


def where(world: World, cell: Cell) -> str:
    """Where a cell is from the hero, in words."""
    delta = world.level.grid.delta(world.hero.cell, cell)
    if delta in DIRECTION_OF:
        return f"beside you to the {COMPASS[DIRECTION_OF[delta]]}"
    return offset_text(*delta) or "here"


def ways_text(ways: Iterable[Direction]) -> str:
    """Directions as a list: 'north, east and west'."""
    return listed(COMPASS[way] for way in ways)


def beside(world: World) -> dict[Direction, Cell]:
    """The cells around the hero, by direction."""
    return {way: world.hero.cell + step for way, step in world.level.grid.offsets.items()}
