"""Writing a level out in the text format."""

import itertools
import string
from collections.abc import Container, Iterator

from roguelike.base.geometry import Cell
from roguelike.maps.legend import DEFAULT_LEGEND, OUTSIDE, STANCES
from roguelike.model.actor import HERO_ID, Actor
from roguelike.model.item import Item
from roguelike.model.level import Level

# No '-', with which a row could be mistaken for a section's marker.
SPARE_GLYPHS = string.ascii_letters + string.digits + "!$%&()*,/:;=?[\\]^_`{|}"


def level_text(level: Level, title: str) -> str:
    """A whole map file. Its `X,Y` are the level's own, so the level's outer wall is in it."""
    writer = LevelWriter(level.terrain.wall.id, level.terrain.floor.id)
    rows = writer.grid(level, trim=0)
    header = [f"title: {title}", "light: dark", ""]
    return "\n".join([*header, "-- map --", *rows, "-- legend --", *writer.legend(), ""])


class LevelWriter:
    """Writes any number of grids against one legend."""

    def __init__(self, wall: str = "wall", floor: str = "floor") -> None:
        legend = DEFAULT_LEGEND | {"#": wall, ".": floor}
        if floor != "floor":
            legend |= {glyph: f"{floor}, {legend[glyph]}" for glyph in '"~'}
        self._glyphs = {meaning: glyph for glyph, meaning in legend.items()}

    def grid(self, level: Level, trim: int = 1) -> list[str]:
        """A level's rows, by default without its border, as reading a map adds one."""
        grid, rows = level.grid, []
        for y in range(trim, grid.height - trim):
            cells = range(grid.cell(trim, y), grid.cell(grid.width - trim, y))
            row = "".join(self._glyph(level, cell) for cell in cells)
            # A blank line is skipped on reading, and trailing spaces would narrow the map.
            rows.append(row if row[-1] != OUTSIDE else row[:-1] + self._claim("rock ", ":"))
        return rows

    def legend(self) -> list[str]:
        """The legend's lines for the grids written so far."""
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
            things.append((_actor_text(level, actor), actor.kind.glyph))
        return self._claim(", ".join(text for text, _ in things), things[-1][1])

    def _claim(self, meaning: str, wanted: str) -> str:
        if meaning not in self._glyphs:
            if wanted == "@" and self._glyphs.get("hero") == "@":
                del self._glyphs["hero"]
            self._glyphs[meaning] = free_glyph(wanted, set(self._glyphs.values()))
        return self._glyphs[meaning]


def spare_glyphs() -> Iterator[str]:
    """Every glyph that a new meaning may be given, the plainest first."""
    return itertools.chain(SPARE_GLYPHS, filter(str.isalpha, map(chr, itertools.count(0xC0))))


def free_glyph(wanted: str, taken: Container[str]) -> str:
    """The first of `wanted` that is free, or else any other."""
    return next(g for g in itertools.chain(wanted, spare_glyphs()) if g not in taken and g != "-")


def item_text(item: Item) -> str:
    """An item as a legend has it: its id and options."""
    kind = item.kind
    options = {
        "lit": item.lit,
        f"fuel={item.fuel}": item.fuel != kind.fuel,
        f"count={item.count}": item.count > 1,
        f"charges={item.charges}": item.charges != kind.charges,
        f"bonus={item.bonus}": item.bonus > 0,
        f"rune={item.rune and item.rune.id}": item.rune is not None,
        "veiled": item.veiled,
    }
    return " ".join([kind.id, *(option for option, applies in options.items() if applies)])


def _actor_text(level: Level, actor: Actor) -> str:
    kind = actor.kind
    squads = sorted({0, actor.squad, *(monster.squad for monster in level.monsters)})
    options = {
        f"hp={max(actor.hp, 1)}": actor.hp != kind.hp,
        f"speed={actor.base_speed}": actor.base_speed != kind.speed,
        f"squad={squads.index(actor.squad)}": actor.squad,
        "invulnerable": actor.invulnerable,
        actor.mind.value: actor.mind.value in STANCES and not actor.ally,
        "ally": actor.ally and actor.id != HERO_ID,
        **{f"status={status.id}:{turns}": True for status, turns in actor.statuses.items()},
    }
    return " ".join([kind.id, *(option for option, applies in options.items() if applies)])
