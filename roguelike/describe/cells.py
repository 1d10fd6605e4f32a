"""Whatever is on a cell, as far as the hero knows."""

from typing import NamedTuple

from roguelike.base.geometry import Cell
from roguelike.base.grammar import counted, duration, lines, so_many
from roguelike.describe.beams import beam_on, if_pushed
from roguelike.describe.items import item_for_hero, item_label
from roguelike.describe.light import lamp_state, place_name
from roguelike.describe.monsters import monster_about, statuses_on
from roguelike.describe.omens import omen_below
from roguelike.describe.side_levels import ONE_VISIT, count_label, side_about
from roguelike.describe.terrain import terrain_about, terrain_rules
from roguelike.model.world import World
from roguelike.rules import lamps, odds
from roguelike.rules.beat import is_pressed
from roguelike.rules.perception import can_see, is_seen, marked_cells, seen_at
from roguelike.rules.side_doors import side_beyond
from roguelike.rules.signposts import omen_beyond

ONE_WAY = "Once you have taken one way down, the other falls in."


class About(NamedTuple):
    """A description. Its most useful lines come first, as a narrow place shows only those."""

    heading: str
    text: str


def cell_about(world: World, cell: Cell) -> About:
    """Describe the topmost thing on a cell, and any blow that is about to fall there."""
    heading, text = next(iter(things_at(world, cell)))
    return About(heading, lines(_threat(world, cell), text))


def cell_in_full(world: World, cell: Cell) -> About:
    """Describe everything on a cell, each under its own heading."""
    rest = [f"{heading.upper()}\n{text}" for heading, text in things_at(world, cell)[1:] if text]
    heading, text = cell_about(world, cell)
    return About(heading, "\n\n".join([text, *rest]))


def things_at(world: World, cell: Cell) -> list[About]:
    """A description of each thing that the hero knows to be on a cell, topmost first."""
    level, hero, things = world.level, world.hero, []
    if (actor := seen_at(world, cell)) and actor is not hero:
        things.append(About(actor.label, monster_about(world, actor)))
    if is_seen(world, cell):
        pile = map(world.apparent, reversed(level.items.get(cell, [])))
        things += [About(item_label(item), item_for_hero(world, item)) for item in pile]
        gases = reversed(level.terrain.gases_at(cell))
        things += [About(gas.name, terrain_about(gas)) for gas in gases]
    elif kind := level.remembered_items.get(cell):
        kind = world.apparent_kind(kind)
        things.append(About(kind.name, lines("It lay here when you last knew.", kind.about)))
    things.append(_ground(world, cell))
    if actor is hero and hero.statuses:
        things.append(About("you", lines(*statuses_on(hero))))
    return things


def _ground(world: World, cell: Cell) -> About:
    if not world.level.known.flat[cell]:
        return About("unexplored", "")
    ground = world.level.memory.at(cell)
    if not is_seen(world, cell) and ground.aflame and ground.fades_to:
        return About(ground.name, "It was burning when you last saw it, and may be out by now.")
    if cell == world.level.door and (side := side_beyond(world.level)):
        return About(place_name(world.level, cell), lines(count_label(world), side_about(side)))
    if ground.stairs and world.level.place.side:
        return About(ground.name, ONE_VISIT)
    below = omen_below(omen) if (omen := omen_beyond(world, cell)) else ""
    if region := world.level.forks.get(cell):
        return About(place_name(world.level, cell), lines(region.signpost, below, ONE_WAY))
    if not is_seen(world, cell) and ground.sets:
        return About(ground.name, "It was molten when you last saw it, and may have set by now.")
    if state := lamp_state(world.level, cell):
        return About(place_name(world.level, cell), state)
    time = odds.step_time(world.hero, ground) if ground.walkable else 100
    step = f"A step takes {duration(time)}." if time != 100 else ""
    if ground.signals and world.level.wiring_at(cell):  # Its kind's rules would be untrue of it.
        return About(ground.name, lines(step, "It works something on this level.", ground.about))
    cost = lamps.cost(world.hero, ground)
    yours = f"For you it takes {so_many(cost, 'turn')}." if cost != ground.fuel else ""
    beams = lines(if_pushed(world, cell), beam_on(world, cell))
    return About(ground.name, lines(below, beams, step, terrain_rules(ground), yours, ground.about))


def _threat(world: World, cell: Cell) -> str:
    if cell not in marked_cells(world):
        return ""
    for monster in world.level.monsters:
        if monster.windup and cell in monster.windup.cells and can_see(world, monster):
            return f"Marked for {counted(1, monster.windup.ability.name)}!"
    return "Marked for the beat!" if is_pressed(world, cell) else "Something will strike here!"
