"""The sidebar's list of the monsters, items and landmarks in view."""

import numpy as np

from roguelike.base.appearance import Colour
from roguelike.base.geometry import Cell, Mask
from roguelike.content.caching import content_cache
from roguelike.content.catalogue import Content
from roguelike.content.effects import Blast, Signal
from roguelike.content.kinds import Drawn
from roguelike.control import forecast_words
from roguelike.control.forecast import Forecast
from roguelike.control.plans import PlannedAction
from roguelike.describe.items import item_label
from roguelike.describe.light import place_name
from roguelike.describe.monsters import habit_warnings
from roguelike.engine import widgets
from roguelike.model.actor import Actor
from roguelike.model.level import Level
from roguelike.model.world import World
from roguelike.rules.perception import visible_monsters
from roguelike.ui import theme
from roguelike.ui.blocks import BESIDE_ICON, WIDTH, Block, Line, Need
from roguelike.ui.icons import icon_of

BESIDE_GLYPH = 3


def in_view(world: World, plan: PlannedAction, coming: Forecast, tiles: bool) -> list[Block]:
    """Return a block for each thing in view, the most pressing first, under a heading."""
    level, hero = world.level, world.hero
    # What is winding up or about to do harm must never be crowded out, and friends come last.
    monsters = visible_monsters(world)
    monsters.sort(
        key=lambda m: (not m.windup, m not in coming.harm, m.cell != plan.at, not hero.opposes(m))
    )
    blocks = [_monster(world, monster, plan, coming, tiles) for monster in monsters]
    piles = [cell for cell in level.items if level.view.visible_at[cell]]
    for cell in sorted(piles, key=lambda cell: level.grid.distance(cell, hero.cell)):
        item = world.apparent(level.items[cell][-1])
        fuel = f" ({item.fuel} turns)" if item.lit else ""
        blocks.append(_thing(world, item.kind, f"{item_label(item)}{fuel}", theme.TEXT, tiles))
    for cell in sorted(_landmarks(level), key=lambda cell: level.grid.distance(cell, hero.cell)):
        kind = level.memory.at(cell)
        colour = theme.GOLD if cell in level.lamps_waiting else theme.DIM
        blocks.append(_thing(world, kind, place_name(level, cell), colour, tiles))
    if not blocks:
        return []
    if monsters:
        blocks[0].need = Need.FIRST_MONSTER
    if monsters and blocks[len(monsters) :]:
        blocks[len(monsters)].gap = True
    blocks[0].heading = f"IN VIEW ({len(monsters)})" if len(monsters) > 1 else "IN VIEW"
    blocks[0].gap = True
    return blocks


def _thing(world: World, kind: Drawn, label: str, colour: Colour, tiles: bool) -> Block:
    block = Block(Need.THING, icon_of(world, kind) if tiles else None)
    block.write(label, colour, BESIDE_ICON if tiles else BESIDE_GLYPH)
    if not tiles:
        block.lines[0].marks.append((1, kind.glyph, kind.colour))
    return block


def _monster(
    world: World, monster: Actor, plan: PlannedAction, coming: Forecast, tiles: bool
) -> Block:
    """Its name on a bar of its health, with the most that it could do to the hero; then notes."""
    kind, indent = monster.kind, BESIDE_ICON if tiles else BESIDE_GLYPH
    need = Need.THREAT if monster.windup or monster in coming.harm else Need.MONSTER
    block, harm = Block(need, icon_of(world, kind) if tiles else None), ""
    if monster in coming.harm:
        harm = f"up to {coming.harm[monster]} " if coming.bounded else f"{coming.harm[monster]}+ "
    colour = theme.ENEMY if world.hero.opposes(monster) else theme.FRIEND
    block.spread(monster.label, harm, theme.TEXT, indent)[0].bar = (
        monster.hp / monster.max_hp,
        colour,
    )
    if not tiles:
        block.lines[0].marks.append((1, kind.glyph, kind.colour))
    if coming.rehearsed and monster.cell == plan.at:
        block.lines[0].marks.append((-1, "►", theme.GOLD))
    width = WIDTH - (indent if tiles else 2)
    for text, colour in _notes(world, monster, coming, WIDTH - indent):
        for part in widgets.wrapped(text, width):
            block.lines.append(Line(part, colour, min(indent, WIDTH - len(part))))
    return block


def _notes(world: World, monster: Actor, coming: Forecast, width: int) -> list[tuple[str, Colour]]:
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
        if intent and len(together) > width:
            state = [each for each in state if each != "hunting"]  # Its intent says as much.
            parts = [(intent, colour), (" · ".join(state), theme.DIM)]
    return parts


def _landmarks(level: Level) -> list[Cell]:
    box = level.view.box
    notable = _is_landmark(level.terrain.content).take(level.memory.indexes[box])
    return level.grid.cells_where(notable & level.view.visible[box], box)


@content_cache()
def _is_landmark(content: Content) -> Mask:
    """For each terrain: whether it is a shop, stairs, a sign, a lamp or a lever."""
    kinds = content.terrain_kinds
    levers = [any(isinstance(e, Signal | Blast) for e in kind.on_push) for kind in kinds]
    flags = content.terrain_flags
    lamps = flags("lights_to") | flags("snuffs_to")
    return np.asarray(flags("sells") | flags("stairs") | flags("readable") | lamps | levers)
