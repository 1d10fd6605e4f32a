"""The hero's condition, and what is in view."""

from functools import cache

import numpy as np
from tcod.console import Console

from roguelike.base.appearance import Colour
from roguelike.base.geometry import Cell, Mask
from roguelike.content.catalogue import Content
from roguelike.content.effects import Signal
from roguelike.model.level import Level
from roguelike.model.world import World
from roguelike.rules import odds
from roguelike.rules.awareness import noticed_from
from roguelike.rules.health import is_badly_hurt
from roguelike.rules.perception import visible_monsters
from roguelike.ui import descriptions, theme, widgets
from roguelike.ui.keys import key_for
from roguelike.ui.layout import SIDEBAR_WIDTH, Rect

WIDTH = SIDEBAR_WIDTH - 4


class Column:
    """Writes line after line, and drops what does not fit."""

    def __init__(self, console: Console, top: int, bottom: int) -> None:
        self.console, self.x = console, console.width - SIDEBAR_WIDTH + 2
        self.y, self.bottom = top, bottom

    def line(self, text: str = "", colour: Colour = theme.TEXT) -> None:
        if self.y < self.bottom:
            self.console.print(self.x, self.y, widgets.clipped(text, WIDTH + 1), fg=colour)
        self.y += 1

    def bar(self, share: float, colour: Colour, label: str) -> None:
        if self.y < self.bottom:
            widgets.bar(self.console, Rect(self.x, self.y, WIDTH, 1), share, colour, label)
        self.y += 1

    def mark(self, glyph: str, colour: Colour) -> None:
        """Put a glyph at the start of the line just written."""
        if self.y <= self.bottom:
            self.console.print(self.x + 1, self.y - 1, glyph, fg=colour)


def draw_sidebar(console: Console, world: World, about: tuple[str, str] | None) -> None:
    """`about` is a heading and a text for its foot."""
    left = console.width - SIDEBAR_WIDTH
    widgets.fill(console, Rect(left, 0, SIDEBAR_WIDTH, console.height), theme.SIDEBAR)
    bottom = console.height - 1
    if about:
        heading, text = about
        lines = widgets.wrapped(text, WIDTH + 1)
        footer = Column(console, bottom - len(lines) - 1, bottom)
        bottom = footer.y - 1
        footer.line(heading.upper(), theme.GOLD)
        for line in lines:
            footer.line(line)
    column = Column(console, 1, bottom)
    _draw_hero(column, world)
    _draw_in_view(column, world)


def _draw_hero(column: Column, world: World) -> None:
    hero = world.hero
    column.line(descriptions.hero_title(world), theme.GOLD)
    column.line(descriptions.place(world), theme.DIM)
    column.line()
    colour, warning = (theme.DANGER, " · LOW!") if is_badly_hurt(hero) else (theme.HEALTH, "")
    column.bar(hero.hp / hero.max_hp, colour, f"Health {hero.hp}/{hero.max_hp}{warning}")
    if flame := max((i for i in hero.pack if i.lit), key=lambda i: i.fuel, default=None):
        label = f"{flame.kind.name.capitalize():6} {flame.fuel} turns"
        column.bar(flame.fuel / flame.kind.fuel, theme.FUEL, label)
    else:
        spare = any(item.kind.fuel for item in hero.pack)
        column.bar(
            0, theme.FUEL, f"No flame: {key_for('flame')} lights one" if spare else "No flame"
        )
    column.line()
    lit = "Lit" if world.level.view.hero_is_lit else "Dark"
    column.line(f"{lit}: seen from {noticed_from(world)} cells", theme.DIM)
    column.line(f"Damage {odds.blow(hero)} · Armour {odds.armour(hero)}", theme.DIM)
    column.line(f"Gold {hero.gold} · Speed {hero.speed}", theme.DIM)
    for status, turns in hero.statuses.items():
        column.line(f"{status.name.capitalize()} for {turns}", status.colour)
    column.line()


def _draw_in_view(column: Column, world: World) -> None:
    level, hero = world.level, world.hero
    monsters = visible_monsters(world)
    piles = [cell for cell in level.items if level.view.visible_at[cell]]
    piles.sort(key=lambda cell: level.grid.distance(cell, hero.cell))
    landmarks = sorted(_landmarks(level), key=lambda cell: level.grid.distance(cell, hero.cell))
    if monsters or piles or landmarks:
        column.line("IN VIEW", theme.GOLD)
    room = max((column.bottom - column.y - 1) // 2, 0)
    for monster in monsters[:room]:
        column.bar(monster.hp / monster.max_hp, theme.ENEMY, f"  {monster.kind.name}")
        column.mark(monster.kind.glyph, monster.kind.colour)
        column.line(f"   {descriptions.monster_note(monster, hero)}", theme.DIM)
    if len(monsters) > room:
        column.line(f"   and {len(monsters) - room} more", theme.BAD)
    elif monsters:
        column.line()
    for cell in piles[: max(column.bottom - column.y, 0)]:
        item = level.items[cell][-1]
        fuel = f" ({item.fuel} turns)" if item.lit else ""
        column.line(f"   {descriptions.item_label(item)}{fuel}")
        column.mark(item.kind.glyph, item.kind.colour)
    for cell in landmarks[: max(column.bottom - column.y, 0)]:
        kind = level.memory.at(cell)
        column.line(f"   {kind.name}", theme.DIM)
        column.mark(kind.glyph, kind.colour)


def _landmarks(level: Level) -> list[Cell]:
    box = level.view.box
    notable = _is_landmark(level.terrain.content).take(level.memory.indexes[box])
    return level.grid.cells_where(notable & level.view.visible[box], box)


@cache
def _is_landmark(content: Content) -> Mask:
    """For each kind of terrain: whether it is a shop, stairs or a lever."""
    levers = [any(isinstance(e, Signal) for e in kind.on_push) for kind in content.terrain_kinds]
    return np.asarray(content.terrain_flags("sells") | content.terrain_flags("stairs") | levers)
