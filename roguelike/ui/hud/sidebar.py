"""The hero's condition, who acts next, and what is in view."""

from tcod.console import Console

from roguelike.base.grammar import capitalised, counted
from roguelike.control import forecast_words
from roguelike.control.flames import torch_to_tend
from roguelike.control.forecast import Forecast
from roguelike.control.plans import PlannedAction
from roguelike.describe import hero as words
from roguelike.describe.beat import beat_label, beat_matters
from roguelike.describe.cells import About
from roguelike.describe.challenges import reprieve_label
from roguelike.describe.light import gloom_label, spare_fuel
from roguelike.describe.omens import omen_label
from roguelike.describe.side_levels import count_label
from roguelike.describe.statuses import time_left
from roguelike.engine import widgets
from roguelike.engine.tiles.scene import Picture
from roguelike.engine.widgets import Rect
from roguelike.model.actor import Actor
from roguelike.model.heroes import FULL_BELLY
from roguelike.model.world import World
from roguelike.rules import beat, ember, gloom, odds
from roguelike.rules.choices import pending
from roguelike.rules.health import is_badly_hurt
from roguelike.rules.perception import marked_cells, seen_at, visible_foes
from roguelike.rules.recovery import HUNGRY
from roguelike.rules.side_doors import WARNINGS, turns_left
from roguelike.ui import theme
from roguelike.ui.app import App
from roguelike.ui.blocks import BESIDE_ICON, ICON_ROWS, WIDTH, Block, Line, Need, fitting
from roguelike.ui.forecast import TurnOrder, loss_colour
from roguelike.ui.hud.in_view import in_view
from roguelike.ui.icons import icon_of
from roguelike.ui.keys import Keymap
from roguelike.ui.layout import SIDEBAR_WIDTH

LEAST_FOOTER = 6  # Lines, which are enough for the odds against a monster.
ROOMY = 32  # From this height up, there are rows to spare for gaps and for every ability.
CHOICES = {
    "talent": "choose a talent",
    "path": "choose a path",
    "relic": "choose a relic",
    "enchant": "enchant an item",
    "identify": "identify an item",
}


def sidebar_blocks(app: App, plan: PlannedAction, coming: Forecast) -> list[Block]:
    """Return all that the sidebar has to say, whether or not there is room."""
    world, tiles, roomy = app.world, app.settings.tiles, app.size[1] >= ROOMY
    blocks = [*_hero(world, app.keys, tiles, roomy), _abilities(world, app.keys, roomy)]
    if app.run.mode == "explorer":
        blocks[-1].keyed(app.keys, "rewind", "rewinds (Explorer)", theme.DIM)
    if coming.rehearsed:
        blocks += _forecast(world, plan, coming, tiles, roomy)
    return blocks + in_view(world, plan, coming, tiles)


def footer_blocks(about: About, icon: Picture | None) -> list[Block]:
    """Return a description for the sidebar's foot. Its later lines can each be left out."""
    head = Block(Need.POINTED_AT, icon, gap=True, at_foot=True)
    head.write(about.heading.upper(), theme.GOLD, BESIDE_ICON if icon else 0)
    if icon and len(head.lines) < ICON_ROWS:
        head.lines.insert(0, Line())
    lines = Block(Need.DESCRIPTION).write(about.text).lines
    head.lines += lines[:LEAST_FOOTER]
    rest = lines[LEAST_FOOTER:]
    return [head, *(Block(Need.DESCRIPTION, at_foot=True, lines=[line]) for line in rest)]


def draw_sidebar(console: Console, blocks: list[Block], keys: Keymap, more: str = "") -> None:
    """Draw the blocks that fit, and a way to see the rest. `more` is one for the description."""
    left = console.width - SIDEBAR_WIDTH
    widgets.fill(console, Rect(left, 0, SIDEBAR_WIDTH, console.height), theme.SIDEBAR)
    roomy = console.height >= ROOMY
    top, bottom = int(roomy), console.height
    gaps = roomy or sum(block.height + block.gap for block in blocks) <= bottom - top
    shown = fitting(blocks, bottom - top, gaps)
    if len(shown) < len(blocks):
        shown = fitting(blocks, bottom - top - 1, gaps)
        bottom -= 1
        _way_to_the_rest(blocks, shown, keys, more).draw(console, left + 2, bottom)
    y = top
    for index, block in enumerate(shown):
        if block.at_foot:
            y = bottom - sum(each.height for each in shown[index:])
        elif gaps and block.gap:
            y += 1
        block.draw(console, left + 2, y)
        y += block.height


def _way_to_the_rest(blocks: list[Block], shown: list[Block], keys: Keymap, more: str) -> Block:
    """One line. A pointer's description is gone once the mouse moves, so it has its own way."""
    hidden = [block for block in blocks if not any(block is each for each in shown)]
    monsters = sum(each.need in (Need.FIRST_MONSTER, Need.THREAT, Need.MONSTER) for each in hidden)
    if more and all(block.at_foot for block in hidden):
        return Block(Need.VITAL).write(more, theme.DIM)
    text = f"and {monsters} more in view" if monsters else "shows the rest"
    key = keys.shown("sidebar")
    line = Line(text, theme.BAD if monsters else theme.DIM, action="sidebar")
    if len(key) + len(text) < WIDTH:
        line.indent, line.marks = len(key) + 1, [(0, key, theme.GOLD)]
    return Block(Need.VITAL, lines=[line])


def _hero(world: World, keys: Keymap, tiles: bool, roomy: bool) -> list[Block]:
    hero, title, place = world.hero, words.hero_title(world), words.place(world)
    portrait = tiles and max(len(title), len(place)) <= WIDTH - BESIDE_ICON
    name = Block(Need.HERO, icon_of(world, hero.kind) if portrait else None)
    name.write(title, theme.GOLD, BESIDE_ICON * portrait)
    name.write(place, theme.DIM, BESIDE_ICON * portrait)
    bars = Block(Need.VITAL, gap=roomy)
    colour, warning = (theme.DANGER, " · LOW!") if is_badly_hurt(hero) else (theme.HEALTH, "")
    bars.bar(hero.hp / hero.max_hp, colour, f"Health {hero.hp}/{hero.max_hp}{warning}")
    _flame_bar(bars, hero, keys)
    if world.gloom_acts:
        points = gloom.gloom(world)
        colour = theme.GLOOM_SEEN if points >= gloom.SEEN else theme.GLOOM
        bars.bar(points / gloom.FULL, colour, gloom_label(world), "sheet")
    if hero.food is not None:
        colour = theme.FOOD if hero.food > HUNGRY else theme.HEALTH
        bars.bar(hero.food / FULL_BELLY, colour, words.hunger(hero.food))
    if beat_matters(world):
        gone = beat.BAR + 1 - beat.turns_to_beat(world)
        colour = theme.MARKED if beat.falls_within(world, hero) else theme.BEAT
        pips = " ".join("■" * gone + "·" * (beat.BAR - gone))
        bars.bar(gone / beat.BAR, colour, beat_label(world), right=f"{pips} ")
    if hero.ember and (food := torch_to_tend(world)):
        gain = f"+{ember.worth_as_food(food)} "
        bars.keyed(keys, "flame", f"feeds it {counted(1, food.kind.name)}", theme.TEXT, gain)
    numbers = Block(Need.HERO).write(words.visibility_text(world), theme.DIM)
    if steps := words.step_noise_text(world.hero):
        numbers.write(steps, theme.DIM)
    numbers.write(f"Damage {odds.blow(hero)} · Armour {odds.armour(hero)}", theme.DIM)
    numbers.write(f"Gold {hero.gold} · Speed {hero.speed}", theme.DIM)
    statuses = Block(Need.VITAL)
    if (count := turns_left(world)) is not None:
        colour = theme.BAD if count <= max(WARNINGS) else theme.GOOD
        statuses.lines.append(Line(count_label(world), colour, action="travel"))
    if reprieve := reprieve_label(hero):
        colour = theme.DIM if hero.reprieve_in else theme.GOOD
        statuses.lines.append(Line(reprieve, colour, action="sheet"))
    if omen := world.level.omen:
        statuses.lines.append(Line(omen_label(omen)[:WIDTH], omen.colour, action="sheet"))
    for status, turns in hero.statuses.items():
        left = f" for {turns}" if time_left(status, turns) else ""
        statuses.write(f"{status.name.capitalize()}{left}", status.colour)
    return [name, bars, numbers, statuses]


def _flame_bar(bars: Block, hero: Actor, keys: Keymap) -> None:
    """What is burning, with the fuel in reserve at the far end."""
    flame, spare, colour = hero.flame, spare_fuel(hero), theme.FUEL
    if prize := hero.ember:
        label = f"Ember  {prize.fuel} turns" if prize.fuel > 1 else "Ember  EATING YOU!"
        flame, colour = prize, theme.EMBER if prize.fuel > ember.LOW else theme.DANGER
    elif flame:
        label = f"{flame.kind.name.capitalize():6} {flame.fuel} turns"
    else:
        label = f"No flame: {keys.shown('flame')} to light" if spare else "No flame, and no fuel"
    share = flame.fuel / flame.kind.fuel if flame else 0
    bars.bar(share, colour, label, "flame", f"+{spare} " if spare else "")


def _abilities(world: World, keys: Keymap, roomy: bool) -> Block:
    block = Block(Need.HERO)
    states = {ability: words.readiness(world, ability) for ability in world.hero.abilities}
    if len(states) > (4 if roomy else 2):
        ready = sum(state == "ready" for state in states.values())
        block.keyed(keys, "abilities", f"{ready} of {len(states)} abilities ready", theme.TEXT)
    else:
        for ability, state in states.items():
            colour = theme.TEXT if state == "ready" else theme.DIM
            block.keyed(keys, "abilities", capitalised(ability.name), colour, f"{state} ")
    if choice := pending(world):
        block.keyed(keys, "choose", f"to {CHOICES[choice.what]}", theme.GOOD)
    return block


def _forecast(
    world: World, plan: PlannedAction, coming: Forecast, tiles: bool, roomy: bool
) -> list[Block]:
    order = TurnOrder(world, coming.acts, WIDTH, rows=2 if tiles else 0)
    if tiles and roomy and (large := TurnOrder(world, coming.acts, WIDTH, rows=3)).height == 3:
        order = large
    who = Block(Need.FORECAST, gap=True, heading="BEFORE YOUR NEXT TURN", paint=order.draw)
    who.lines += [Line() for _ in range(order.height)]
    risk = Block(Need.VITAL).write(_plan_text(world, plan, tiles), theme.DIM)
    risk.write(forecast_words.loss_text(plan, coming), loss_colour(coming))
    if world.hero.cell in marked_cells(world):
        risk.write("You stand on a marked cell!", theme.BAD)
    return [who, risk]


def _plan_text(world: World, plan: PlannedAction, tiles: bool) -> str:
    """Among several foes it says which. In tiles the list's `►` does, if the name is too long."""
    target = seen_at(world, plan.at) if plan.at and len(visible_foes(world)) > 1 else None
    whom = (target.label if tiles else target.kind.glyph) if target else ""
    text = forecast_words.plan_text(plan, whom)
    return forecast_words.plan_text(plan) if tiles and len(text) > WIDTH else text
