"""The hero's condition, who acts next, and what is in view."""

from tcod.console import Console

from roguelike.base.grammar import capitalised
from roguelike.control.forecast import ForecastEntry, PlannedAction, forecast, plan_text
from roguelike.describe import hero as words
from roguelike.describe.cells import About
from roguelike.model.heroes import FULL_BELLY
from roguelike.model.world import World
from roguelike.rules import odds
from roguelike.rules.choices import pending
from roguelike.rules.health import is_badly_hurt
from roguelike.rules.perception import marked_cells
from roguelike.rules.upkeep import HUNGRY
from roguelike.ui import theme, widgets
from roguelike.ui.hud.column import WIDTH, Column
from roguelike.ui.hud.forecast_row import draw_forecast
from roguelike.ui.hud.in_view import draw_in_view
from roguelike.ui.keys import Keymap
from roguelike.ui.layout import SIDEBAR_WIDTH, Rect

LEAST_FOOTER = 6  # Lines, which are enough for the odds against a monster.
LEAST_IN_VIEW = 8
ROOMY = 32  # From this height up, there are rows to spare for gaps and for every ability.
CHOICES = {
    "talent": "choose a talent",
    "enchant": "enchant an item",
    "identify": "identify an item",
}


def draw_sidebar(
    console: Console,
    world: World,
    keys: Keymap,
    plan: PlannedAction,
    about: About | None,
    more: str = "",
    explorer: bool = False,
) -> None:
    """`about` goes at its foot. If that is cut short, `more` says how to read the rest."""
    left = console.width - SIDEBAR_WIDTH
    widgets.fill(console, Rect(left, 0, SIDEBAR_WIDTH, console.height), theme.SIDEBAR)
    roomy = console.height >= ROOMY
    column = Column(console, int(roomy), console.height - roomy)
    acts = forecast(world, plan)
    _draw_hero(column, world, keys, roomy)
    _draw_powers(column, world, keys, roomy)
    if explorer:
        column.keyed(keys, "rewind", "rewinds (Explorer)", theme.DIM)
    column.line()
    if not world.ending:
        _draw_forecast(column, world, plan, acts)
    if about:
        _draw_footer(column, about, more)
    draw_in_view(column, world, acts)


def _draw_hero(column: Column, world: World, keys: Keymap, roomy: bool) -> None:
    hero = world.hero
    column.line(words.hero_title(world), theme.GOLD)
    column.line(words.place(world), theme.DIM)
    column.y += roomy
    colour, warning = (theme.DANGER, " · LOW!") if is_badly_hurt(hero) else (theme.HEALTH, "")
    column.bar(hero.hp / hero.max_hp, colour, f"Health {hero.hp}/{hero.max_hp}{warning}")
    if flame := max((i for i in hero.pack if i.lit), key=lambda i: i.fuel, default=None):
        label = f"{flame.kind.name.capitalize():6} {flame.fuel} turns"
        column.bar(flame.fuel / flame.kind.fuel, theme.FUEL, label)
    else:
        spare = any(item.kind.fuel for item in hero.pack)
        column.bar(
            0, theme.FUEL, f"No flame: {keys.shown('flame')} lights one" if spare else "No flame"
        )
    column.button("flame")
    if hero.food is not None:
        colour = theme.FOOD if hero.food > HUNGRY else theme.HEALTH
        column.bar(hero.food / FULL_BELLY, colour, words.hunger(hero.food))
    column.line(words.exposure(world), theme.DIM)
    column.line(f"Damage {odds.blow(hero)} · Armour {odds.armour(hero)}", theme.DIM)
    column.line(f"Gold {hero.gold} · Speed {hero.speed}", theme.DIM)
    for status, turns in hero.statuses.items():
        column.line(f"{status.name.capitalize()} for {turns}", status.colour)


def _draw_powers(column: Column, world: World, keys: Keymap, roomy: bool) -> None:
    states = {ability: words.readiness(world, ability) for ability in world.hero.abilities}
    if len(states) > (4 if roomy else 2):
        ready = sum(state == "ready" for state in states.values())
        column.keyed(keys, "abilities", f"{ready} of {len(states)} abilities ready", theme.TEXT)
    else:
        for ability, state in states.items():
            room = max(WIDTH - 2 - len(keys.shown("abilities")) - len(state), 2)
            text = f"{widgets.clipped(capitalised(ability.name), room):{room}} {state}"
            column.keyed(keys, "abilities", text, theme.TEXT if state == "ready" else theme.DIM)
    if choice := pending(world):
        column.keyed(keys, "choose", f"to {CHOICES[choice.what]}", theme.GOOD)


def _draw_forecast(
    column: Column, world: World, plan: PlannedAction, acts: list[ForecastEntry]
) -> None:
    column.line("BEFORE YOUR NEXT TURN", theme.GOLD)
    if column.room > 0:
        draw_forecast(column.console, column.x, column.y, WIDTH, acts)
    column.line()
    column.line(plan_text(plan), theme.DIM)
    if world.hero.cell in marked_cells(world):
        column.line("You stand on a marked cell!", theme.BAD)
    column.line()


def _draw_footer(column: Column, about: About, more: str) -> None:
    """It takes its rows from the end of `column`."""
    lines = widgets.wrapped(about.text, WIDTH + 1)
    room = min(max(column.room - LEAST_IN_VIEW - 2, LEAST_FOOTER), max(column.room - 1, 1))
    cut = len(lines) > room
    footer = Column(column.console, column.bottom - min(len(lines), room) - 1, column.bottom)
    column.bottom = footer.y - 1
    footer.line(about.heading.upper(), theme.GOLD)
    for line in lines[: room - cut]:
        footer.line(line)
    if cut:
        footer.line(f"… {more}", theme.DIM)
