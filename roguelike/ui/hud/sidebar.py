"""The hero's condition, who acts next, and what is in view."""

from functools import cache

import numpy as np
from tcod.console import Console

from roguelike.base.appearance import Colour
from roguelike.base.geometry import Cell, Mask
from roguelike.base.grammar import capitalised
from roguelike.content.catalogue import Content
from roguelike.content.effects import Blast, Signal
from roguelike.control import forecast_words
from roguelike.control.forecast import Forecast, PlannedAction
from roguelike.describe import hero as words
from roguelike.describe.cells import About
from roguelike.describe.items import item_label
from roguelike.describe.monsters import habit_warnings
from roguelike.engine import widgets
from roguelike.engine.widgets import Rect, offer_button
from roguelike.model.actor import Actor
from roguelike.model.heroes import FULL_BELLY
from roguelike.model.level import Level
from roguelike.model.world import World
from roguelike.rules import odds
from roguelike.rules.choices import pending
from roguelike.rules.health import is_badly_hurt
from roguelike.rules.perception import marked_cells, seen_at, visible_foes, visible_monsters
from roguelike.rules.upkeep import HUNGRY
from roguelike.ui import theme
from roguelike.ui.forecast import draw_order, loss_colour
from roguelike.ui.keys import Keymap, button_for
from roguelike.ui.layout import SIDEBAR_WIDTH

WIDTH = SIDEBAR_WIDTH - 4
LEAST_FOOTER = 6  # Lines, which are enough for the odds against a monster.
LEAST_IN_VIEW = 8
ROOMY = 32  # From this height up, there are rows to spare for gaps and for every ability.
CHOICES = {
    "talent": "choose a talent",
    "enchant": "enchant an item",
    "identify": "identify an item",
}


class SidebarWriter:
    """Writes line after line, and drops what does not fit."""

    def __init__(self, console: Console, top: int, bottom: int) -> None:
        self.console, self.x = console, console.width - SIDEBAR_WIDTH + 2
        self.y, self.bottom = top, bottom

    @property
    def room(self) -> int:
        """How many lines are left."""
        return max(self.bottom - self.y, 0)

    def line(self, text: str = "", colour: Colour = theme.TEXT) -> None:
        """Write a line of text, or leave a blank one."""
        if text and self.room:
            self.console.print(self.x, self.y, widgets.clipped(text, WIDTH + 1), fg=colour)
        self.y += 1

    def keyed(self, keys: Keymap, action: str, text: str, colour: Colour) -> None:
        """Write a line that starts with an action's key, and is a button for it."""
        key = keys.shown(action)
        self.line(f"{key} {text}", colour)
        self.mark(key, theme.GOLD, indent=0)
        self.button(action)

    def button(self, action: str) -> None:
        """Make a click on the line just written do an action."""
        if self.y <= self.bottom:
            offer_button(self.console, self.x, self.y - 1, WIDTH, button_for(action))

    def bar(self, share: float, colour: Colour, label: str) -> None:
        """Write a line that is a labelled bar."""
        if self.room:
            widgets.bar(self.console, Rect(self.x, self.y, WIDTH, 1), share, colour, label)
        self.y += 1

    def mark(self, glyph: str, colour: Colour, indent: int = 1) -> None:
        """Put a glyph at the start of the line just written."""
        if self.y <= self.bottom:
            self.console.print(self.x + indent, self.y - 1, glyph, fg=colour)


def draw_sidebar(
    console: Console,
    world: World,
    keys: Keymap,
    plan: PlannedAction,
    coming: Forecast,
    about: About | None,
    more: str = "",
    explorer: bool = False,
) -> None:
    """Draw the sidebar, with `about` at its foot. `more` says how to read what is cut off."""
    left = console.width - SIDEBAR_WIDTH
    widgets.fill(console, Rect(left, 0, SIDEBAR_WIDTH, console.height), theme.SIDEBAR)
    roomy = console.height >= ROOMY
    margin = 1 if roomy else 0
    writer = SidebarWriter(console, margin, console.height - margin)
    _draw_hero(writer, world, keys, roomy)
    _draw_abilities(writer, world, keys, roomy)
    if explorer:
        writer.keyed(keys, "rewind", "rewinds (Explorer)", theme.DIM)
    writer.line()
    if coming.rehearsed:
        _draw_forecast(writer, world, plan, coming)
    if about:
        _draw_footer(writer, about, more)
    _draw_in_view(writer, world, plan, coming)


def _draw_hero(writer: SidebarWriter, world: World, keys: Keymap, roomy: bool) -> None:
    hero = world.hero
    writer.line(words.hero_title(world), theme.GOLD)
    writer.line(words.place(world), theme.DIM)
    if roomy:
        writer.line()
    colour, warning = (theme.DANGER, " · LOW!") if is_badly_hurt(hero) else (theme.HEALTH, "")
    writer.bar(hero.hp / hero.max_hp, colour, f"Health {hero.hp}/{hero.max_hp}{warning}")
    if flame := max((i for i in hero.pack if i.lit), key=lambda i: i.fuel, default=None):
        label = f"{flame.kind.name.capitalize():6} {flame.fuel} turns"
        writer.bar(flame.fuel / flame.kind.fuel, theme.FUEL, label)
    else:
        spare = any(item.kind.fuel for item in hero.pack)
        label = f"No flame: {keys.shown('flame')} lights one" if spare else "No flame"
        writer.bar(0, theme.FUEL, label)
    writer.button("flame")
    if hero.food is not None:
        colour = theme.FOOD if hero.food > HUNGRY else theme.HEALTH
        writer.bar(hero.food / FULL_BELLY, colour, words.hunger(hero.food))
    writer.line(words.exposure(world), theme.DIM)
    writer.line(f"Damage {odds.blow(hero)} · Armour {odds.armour(hero)}", theme.DIM)
    writer.line(f"Gold {hero.gold} · Speed {hero.speed}", theme.DIM)
    for status, turns in hero.statuses.items():
        writer.line(f"{status.name.capitalize()} for {turns}", status.colour)


def _draw_abilities(writer: SidebarWriter, world: World, keys: Keymap, roomy: bool) -> None:
    states = {ability: words.readiness(world, ability) for ability in world.hero.abilities}
    if len(states) > (4 if roomy else 2):
        ready = sum(state == "ready" for state in states.values())
        writer.keyed(keys, "abilities", f"{ready} of {len(states)} abilities ready", theme.TEXT)
    else:
        for ability, state in states.items():
            room = max(WIDTH - 2 - len(keys.shown("abilities")) - len(state), 2)
            text = f"{widgets.clipped(capitalised(ability.name), room):{room}} {state}"
            writer.keyed(keys, "abilities", text, theme.TEXT if state == "ready" else theme.DIM)
    if choice := pending(world):
        writer.keyed(keys, "choose", f"to {CHOICES[choice.what]}", theme.GOOD)


def _draw_forecast(
    writer: SidebarWriter, world: World, plan: PlannedAction, coming: Forecast
) -> None:
    writer.line("BEFORE YOUR NEXT TURN", theme.GOLD)
    if writer.room > 0:
        draw_order(writer.console, writer.x, writer.y, WIDTH, coming.acts)
    writer.line()
    target = seen_at(world, plan.at) if plan.at and len(visible_foes(world)) > 1 else None
    writer.line(forecast_words.plan_text(plan, target.kind.glyph if target else ""), theme.DIM)
    writer.line(forecast_words.loss_text(plan, coming), loss_colour(coming))
    if world.hero.cell in marked_cells(world):
        writer.line("You stand on a marked cell!", theme.BAD)
    writer.line()


def _draw_footer(writer: SidebarWriter, about: About, more: str) -> None:
    """It takes its rows from the end of `writer`."""
    lines = widgets.wrapped(about.text, WIDTH + 1)
    room = min(max(writer.room - LEAST_IN_VIEW - 2, LEAST_FOOTER), max(writer.room - 1, 1))
    cut = len(lines) > room
    footer = SidebarWriter(writer.console, writer.bottom - min(len(lines), room) - 1, writer.bottom)
    writer.bottom = footer.y - 1
    footer.line(about.heading.upper(), theme.GOLD)
    for line in lines[: room - 1] if cut else lines:
        footer.line(line)
    if cut:
        footer.line(f"… {more}", theme.DIM)


def _draw_in_view(
    writer: SidebarWriter, world: World, plan: PlannedAction, coming: Forecast
) -> None:
    level, hero = world.level, world.hero
    # What is winding up or about to do harm must never be crowded out, and friends come last.
    monsters = visible_monsters(world)
    monsters.sort(
        key=lambda m: (not m.windup, m not in coming.harm, m.cell != plan.at, not hero.opposes(m))
    )
    piles = [cell for cell in level.items if level.view.visible_at[cell]]
    piles.sort(key=lambda cell: level.grid.distance(cell, hero.cell))
    landmarks = sorted(_landmarks(level), key=lambda cell: level.grid.distance(cell, hero.cell))
    if (monsters or piles or landmarks) and writer.room > 1:
        writer.line(f"IN VIEW ({len(monsters)})" if len(monsters) > 1 else "IN VIEW", theme.GOLD)
    for index, monster in enumerate(monsters):
        notes, left = _notes(world, monster, coming), len(monsters) - index
        if index and writer.room < len(notes) + (2 if left > 1 else 1):
            writer.line(f"   and {left} more", theme.BAD)
            return
        colour = theme.ENEMY if hero.opposes(monster) else theme.FRIEND
        writer.bar(monster.hp / monster.max_hp, colour, _label(monster, coming))
        writer.mark(monster.kind.glyph, monster.kind.colour)
        if coming.rehearsed and monster.cell == plan.at:
            writer.mark("►", theme.GOLD, indent=-1)
        for note, colour in notes:
            writer.line(" " * max(min(WIDTH + 1 - len(note), 3), 0) + note, colour)
    if monsters:
        writer.line()
    for cell in piles[: writer.room]:
        item = world.apparent(level.items[cell][-1])
        fuel = f" ({item.fuel} turns)" if item.lit else ""
        writer.line(f"   {item_label(item)}{fuel}")
        writer.mark(item.kind.glyph, item.kind.colour)
    for cell in landmarks[: writer.room]:
        kind = level.memory.at(cell)
        writer.line(f"   {kind.name}", theme.DIM)
        writer.mark(kind.glyph, kind.colour)


def _label(monster: Actor, coming: Forecast) -> str:
    """Its name, and at the far end the most that it could do to the hero."""
    if monster not in coming.harm:
        return f"  {monster.label}"
    harm = f"up to {coming.harm[monster]}" if coming.bounded else f"{coming.harm[monster]}+"
    room = WIDTH - 5 - len(harm)
    return f"  {widgets.clipped(monster.label, room):{room}} {harm}"


def _notes(world: World, monster: Actor, coming: Forecast) -> list[tuple[str, Colour]]:
    """The lines under a monster's name: what it means to do, and its statuses."""
    statuses = [*forecast_words.status_names(monster), *habit_warnings(world, monster)]
    if warnings := forecast_words.windup_notes(monster, coming):
        warnings.append(forecast_words.after_windup_text(monster, coming))
        parts = [*((each, theme.BAD) for each in warnings), (" · ".join(statuses), theme.DIM)]
    else:
        state = [*forecast_words.state_of_mind(world, monster), *statuses]
        intent = forecast_words.intent_text(monster, coming)
        colour = theme.TEXT if monster in coming.harm else theme.DIM
        together = " · ".join(filter(None, [*state, intent]))
        parts = [(together, colour)]
        if intent and len(together) > WIDTH - 2:
            state = [each for each in state if each != "hunting"]  # Its intent says as much.
            parts = [(intent, colour), (" · ".join(state), theme.DIM)]
    return [(line, colour) for text, colour in parts for line in widgets.wrapped(text, WIDTH - 1)]


def _landmarks(level: Level) -> list[Cell]:
    box = level.view.box
    notable = _is_landmark(level.terrain.content).take(level.memory.indexes[box])
    return level.grid.cells_where(notable & level.view.visible[box], box)


@cache
def _is_landmark(content: Content) -> Mask:
    """For each terrain: whether it is a shop, stairs, or works at a distance as levers do."""
    kinds = content.terrain_kinds
    levers = [any(isinstance(e, Signal | Blast) for e in kind.on_push) for kind in kinds]
    return np.asarray(content.terrain_flags("sells") | content.terrain_flags("stairs") | levers)
