"""The sidebar's list of monsters, items and landmarks."""

from functools import cache

import numpy as np

from roguelike.base.geometry import Cell, Mask
from roguelike.content.catalogue import Content
from roguelike.content.effects import Signal
from roguelike.control.forecast import ForecastEntry, monster_note, windup_notes
from roguelike.describe.items import item_label
from roguelike.model.actor import Actor
from roguelike.model.level import Level
from roguelike.model.world import World
from roguelike.rules.perception import visible_monsters
from roguelike.ui import theme
from roguelike.ui.hud.column import WIDTH, Column


def draw_in_view(column: Column, world: World, acts: list[ForecastEntry]) -> None:
    level, hero = world.level, world.hero
    # What is winding up must never be crowded out, and friends come last.
    monsters = sorted(visible_monsters(world), key=lambda m: (not m.windup, not hero.opposes(m)))
    piles = [cell for cell in level.items if level.view.visible_at[cell]]
    piles.sort(key=lambda cell: level.grid.distance(cell, hero.cell))
    landmarks = sorted(_landmarks(level), key=lambda cell: level.grid.distance(cell, hero.cell))
    if (monsters or piles or landmarks) and column.room > 1:
        column.line(f"IN VIEW ({len(monsters)})" if monsters[1:] else "IN VIEW", theme.GOLD)
    for index, monster in enumerate(monsters):
        warnings, left = windup_notes(monster, acts), len(monsters) - index
        if index and column.room < 1 + (len(warnings) or 1) + (left > 1):
            column.line(f"   and {left} more", theme.BAD)
            return
        _draw_monster(column, world, monster, acts, warnings)
    column.y += bool(monsters)
    for cell in piles[: column.room]:
        item = world.apparent(level.items[cell][-1])
        fuel = f" ({item.fuel} turns)" if item.lit else ""
        column.line(f"   {item_label(item)}{fuel}")
        column.mark(item.kind.glyph, item.kind.colour)
    for cell in landmarks[: column.room]:
        kind = level.memory.at(cell)
        column.line(f"   {kind.name}", theme.DIM)
        column.mark(kind.glyph, kind.colour)


def _draw_monster(
    column: Column, world: World, monster: Actor, acts: list[ForecastEntry], warnings: list[str]
) -> None:
    colour = theme.ENEMY if world.hero.opposes(monster) else theme.FRIEND
    column.bar(monster.hp / monster.max_hp, colour, f"  {monster.kind.name}")
    column.mark(monster.kind.glyph, monster.kind.colour)
    for note in warnings or [monster_note(world, monster, acts)]:
        indent = max(min(WIDTH + 1 - len(note), 3), 0)
        column.line(" " * indent + note, theme.BAD if warnings else theme.DIM)


def _landmarks(level: Level) -> list[Cell]:
    box = level.view.box
    notable = _is_landmark(level.terrain.content).take(level.memory.indexes[box])
    return level.grid.cells_where(notable & level.view.visible[box], box)


@cache
def _is_landmark(content: Content) -> Mask:
    """For each kind of terrain: whether it is a shop, stairs or a lever."""
    levers = [any(isinstance(e, Signal) for e in kind.on_push) for kind in content.terrain_kinds]
    return np.asarray(content.terrain_flags("sells") | content.terrain_flags("stairs") | levers)
