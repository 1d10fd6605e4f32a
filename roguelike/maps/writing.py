"""Writing a level out in the text format."""

import itertools
import string
from collections.abc import Iterator

from roguelike.base.geometry import Cell
from roguelike.maps.legend import DEFAULT_LEGEND, OUTSIDE
from roguelike.model.actor import Actor, Mind
from roguelike.model.item import Item
from roguelike.model.level import Level

# No '-', with which a row could be mistaken for a section's marker.
SPARE_GLYPHS = string.ascii_letters + string.digits + "!$%&()*,/:;=?[\\]^_`{|}"


class LevelWriter:
    """Writes any number of grids against one legend."""

    def __init__(self) -> None:
        self._glyphs = {meaning: glyph for glyph, meaning in DEFAULT_LEGEND.items()}

    def grid(self, level: Level) -> list[str]:
        """Without the level's border, which reading a map adds again."""
        grid, rows = level.grid, []
        for y in range(1, grid.height - 1):
            cells = range(grid.cell(1, y), grid.cell(grid.width - 1, y))
            row = "".join(self._glyph(level, cell) for cell in cells)
            # A blank line is skipped on reading, and trailing spaces would narrow the map.
            rows.append(row if row[-1] != OUTSIDE else row[:-1] + self._claim("rock ", ":"))
        return rows

    def legend(self) -> list[str]:
        return [
            f"{glyph} = {meaning.strip()}"
            for meaning, glyph in self._glyphs.items()
            if DEFAULT_LEGEND.get(glyph) != meaning
        ]

    def _glyph(self, level: Level, cell: Cell) -> str:
        stack = level.terrain.stack_at(cell)
        bare = len(stack) == 1 and cell not in level.items and cell not in level.occupants
        things = [(kind.id, kind.glyph) for kind in stack if bare or kind.id != "floor"]
        things += [(item_text(item), item.kind.glyph) for item in level.items.get(cell, ())]
        if actor := level.occupants.get(cell):
            things.append((_actor_text(actor), actor.kind.glyph))
        return self._claim(", ".join(text for text, _ in things), things[-1][1])

    def _claim(self, meaning: str, wanted: str) -> str:
        if meaning not in self._glyphs:
            if wanted == "@" and self._glyphs.get("hero") == "@":
                del self._glyphs["hero"]
            taken = set(self._glyphs.values()) | {"-"}
            self._glyphs[meaning] = next(g for g in _candidates(wanted) if g not in taken)
        return self._glyphs[meaning]


def _candidates(wanted: str) -> Iterator[str]:
    letters = filter(str.isalpha, map(chr, itertools.count(0xC0)))
    return itertools.chain([wanted], SPARE_GLYPHS, letters)


def item_text(item: Item) -> str:
    kind = item.kind
    options = {
        "lit": item.lit,
        f"fuel={item.fuel}": item.fuel != kind.fuel,
        f"count={item.count}": item.count > 1,
        f"charges={item.charges}": item.charges != kind.charges,
        f"bonus={item.bonus}": item.bonus > 0,
    }
    return " ".join([kind.id, *(option for option, applies in options.items() if applies)])


def _actor_text(actor: Actor) -> str:
    kind = actor.kind
    options = {
        f"hp={max(actor.hp, 1)}": actor.hp != kind.hp,
        f"speed={actor.speed}": actor.speed != kind.speed,
        "invulnerable": actor.invulnerable,
        actor.mind.value: actor.mind is not Mind.WANDERING,
    }
    return " ".join([kind.id, *(option for option, applies in options.items() if applies)])
