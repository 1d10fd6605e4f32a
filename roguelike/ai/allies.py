"""What an ally does: fight what comes near the hero, keep up, and keep out of the way."""

from collections.abc import Container

from roguelike.ai.pursuit import approach, can_enter, chokes
from roguelike.ai.tactics import fight, nearest_foe
from roguelike.base.geometry import Cell
from roguelike.model.actor import Actor
from roguelike.model.commands import WAIT, Command, Step, step_between
from roguelike.model.world import World
from roguelike.rules.perception import visible_foes
from roguelike.rules.trajectory import trace

HEEL = 2
LEASH = 8


def decide(world: World, ally: Actor) -> Command:
    """Choose an ally's next command."""
    level, hero = world.level, world.hero
    marked = [cell for each in level.monsters if each.windup for cell in each.windup.cells]
    lines = lines_of_shot(world)
    avoid = {*marked, *lines}
    ground = level.terrain.at(ally.cell)
    imperilled = ally.cell in marked or not ground.is_route_for(ally.kind)
    imperilled = imperilled or chokes(level, ally, ally.cell)
    if imperilled and (step := _aside(world, ally, avoid) or _aside(world, ally, marked)):
        return step
    apart = level.grid.distance(ally.cell, hero.cell)
    turned = level.view.in_line_at[ally.cell] and ally.opposes(hero)  # One of them is rabid.
    foe = nearest_foe(world, ally, hero if turned else None)
    engaged = foe is not None and level.grid.distance(ally.cell, foe.cell) == 1
    command: Command | None = None
    if foe and (engaged or apart <= LEASH):
        command = fight(world, ally, foe, avoid)
    elif apart > HEEL and not ally.traits.holds:
        command = approach(world, ally, hero.cell, avoid)
    if isinstance(command, Step):  # Backing off, flitting and circling take no heed of `avoid`.
        ahead = ally.cell + level.grid.offsets[command.direction]
        command = None if ahead in avoid and ahead not in level.occupants else command
    if command in (None, WAIT) and ally.cell in lines:
        command = _aside(world, ally, avoid)
    return command or WAIT


def lines_of_shot(world: World) -> list[Cell]:
    """The cells between the hero and each foe in view."""
    level, here = world.level, world.hero.cell
    return [
        cell
        for foe in visible_foes(world)
        for cell in trace(
            level.grid, level.is_open, here, foe.cell, level.grid.distance(here, foe.cell)
        )
    ]


def _aside(world: World, ally: Actor, avoid: Container[Cell]) -> Step | None:
    level = world.level
    for cell in () if ally.traits.holds else level.grid.neighbours(ally.cell):
        if cell not in avoid and can_enter(level, ally, cell) and not chokes(level, ally, cell):
            return step_between(level.grid, ally.cell, cell)
    return None
