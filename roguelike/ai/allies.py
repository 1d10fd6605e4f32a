"""What an ally does: fight what comes near the hero, keep up, and keep out of the way."""

from collections.abc import Container

from roguelike.ai.pursuit import approach, can_enter, chokes, retreat
from roguelike.ai.safety import can_shoot, has_no_way, leave_hazard, take_cover
from roguelike.ai.tactics import fight, nearest_foe
from roguelike.base.geometry import Cell
from roguelike.model.actor import HUNTING, Actor
from roguelike.model.commands import WAIT, Command, Step, step_between
from roguelike.model.world import World
from roguelike.rules.effects.footprint import footprint
from roguelike.rules.perception import visible_foes
from roguelike.rules.trajectory import Surroundings, trace

HEEL = 2
LEASH = 8
SPENT_PERCENT = 25


def decide(world: World, ally: Actor) -> Command:
    """Choose an ally's next command."""
    level, hero = world.level, world.hero
    marked = [cell for each in level.monsters if each.windup for cell in each.windup.cells]
    lines = lines_of_shot(world)
    avoid = {*marked, *lines}
    ground = level.terrain.at(ally.cell)
    imperilled = ally.cell in marked or not ground.is_route_for(ally.kind)
    if imperilled or chokes(level, ally, ally.cell):
        step = _aside(world, ally, avoid) or _aside(world, ally, marked)
        if step := step or leave_hazard(level, ally):
            return step
    apart = level.grid.distance(ally.cell, hero.cell)
    turned = level.view.in_line_at[ally.cell] and ally.opposes(hero)  # One of them is rabid.
    foe = nearest_foe(world, ally, hero if turned else None)
    snipers = _snipers(world, ally) if apart <= LEASH else []

    def is_exposed(cell: Cell) -> bool:
        return any(can_shoot(level, sniper, cell) for sniper in snipers)

    if snipers and (step := take_cover(level, ally, is_exposed)):
        return step
    if foe and (foe in snipers or _would_burst_on_hero(world, foe)):
        foe = None
    if foe and _is_spent(ally) and (step := retreat(world, ally, foe.cell)):
        return step
    engaged = foe is not None and level.grid.distance(ally.cell, foe.cell) == 1
    command: Command | None = None
    if foe and (engaged or apart <= LEASH):
        command = fight(world, ally, foe, avoid)
    elif apart > HEEL and not ally.traits.holds:
        command = approach(world, ally, hero.cell, avoid)
    if isinstance(command, Step):  # Backing off, flitting and circling take no heed of `avoid`.
        ahead = ally.cell + level.grid.offsets[command.direction]
        unwise = ahead in avoid or (is_exposed(ahead) and not is_exposed(ally.cell))
        command = None if unwise and ahead not in level.occupants else command
    if command in (None, WAIT) and ally.cell in lines:
        command = _aside(world, ally, avoid)
    return command or WAIT


def _snipers(world: World, ally: Actor) -> list[Actor]:
    """The hunters nearby that shoot, and that the ally can neither walk to nor shoot back at."""
    level = world.level
    return [
        other
        for other in level.monsters
        if other.mind is HUNTING
        and level.grid.distance(other.cell, ally.cell) <= 2 * LEASH
        and any(ability.aim == "foe" and ability.range > 1 for ability in other.abilities)
        and ally.opposes(other)
        and not can_shoot(level, ally, other.cell)
        and has_no_way(world, ally, other.cell)
    ]


def _would_burst_on_hero(world: World, foe: Actor) -> bool:
    effects = foe.traits.on_death
    harmed = footprint(Surroundings(world), foe, effects, foe.cell).harmed if effects else ()
    return world.hero.cell in harmed


def _is_spent(ally: Actor) -> bool:
    return ally.is_down_to(SPENT_PERCENT) and not (ally.summoned or ally.traits.holds)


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
    """A step off the cells to avoid, and away from whoever is winding up."""
    level = world.level
    winding = [monster.cell for monster in level.monsters if monster.windup]
    ways = [
        cell
        for cell in (() if ally.traits.holds else level.grid.neighbours(ally.cell))
        if cell not in avoid and can_enter(level, ally, cell) and not chokes(level, ally, cell)
    ]
    ways.sort(key=lambda cell: -sum(level.grid.distance(cell, other) for other in winding))
    return step_between(level.grid, ally.cell, ways[0]) if ways else None
