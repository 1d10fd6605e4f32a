"""When a monster uses an ability, and on whom."""

import numpy as np

from roguelike.base.geometry import Cell
from roguelike.content.abilities import Ability
from roguelike.content.effects import Bolt, Inflict, unfolded
from roguelike.model.actor import IDLE, Actor
from roguelike.model.commands import Invoke
from roguelike.model.world import World
from roguelike.rules.abilities import why_unusable
from roguelike.rules.airflow import stands
from roguelike.rules.effects.footprint import ability_footprint, aim_ability
from roguelike.rules.habits import is_earned, start_tally
from roguelike.rules.trajectory import Surroundings, is_in_line


def choose_ability(world: World, monster: Actor, foe: Actor) -> Invoke | None:
    """The first ability that is ready and has a use. An ally uses none that would harm the hero.

    One that punishes a habit comes before the rest, and is aimed at the hero whoever is nearer.
    """
    if monster.kind.punished and not monster.ally:
        start_tally(world, monster)  # A map or an older save may have set it hunting.
        for ability in monster.abilities:
            earned = is_earned(world, monster, ability)
            if earned and (use := _use_of(world, monster, ability, world.hero)):
                return use
    for ability in monster.abilities:
        if not ability.punishes and (use := _use_of(world, monster, ability, foe)):
            return use
    return None


def _use_of(world: World, monster: Actor, ability: Ability, foe: Actor) -> Invoke | None:
    distance = world.level.grid.distance(monster.cell, foe.cell)
    if ability.aim != "friend" and not ability.beyond < distance <= ability.range:
        return None
    if why_unusable(world, monster, ability) or ability.needs not in (None, *monster.statuses):
        return None
    side = ability.stands
    if side and not stands(world.level.terrain, monster.cell, side, foe.cell, ability.range):
        return None
    target: Cell | None
    if ability.aim == "friend":
        friend = _friend_in_need(world, monster, ability)
        target = friend.cell if friend else None
    elif not monster.is_down_to(ability.below):
        return None
    elif ability.aim == "terrain":
        target = _place_for(world, monster, ability, foe)
    elif not _is_on_its_ground(world, ability, foe):
        return None
    elif ability.aim == "self":
        target = monster.cell
    else:
        target = foe.cell if _would_reach(world, monster, ability, foe.cell) else None
    if target is None or (monster.ally and _endangers_hero(world, monster, ability, target)):
        return None
    return Invoke(ability.id, target)


def _is_on_its_ground(world: World, ability: Ability, foe: Actor) -> bool:
    """Whether an ability's `ground` would let it cover the foe. Its `before` may see to that."""
    if ability.shape == "beam" and not ability.before:
        return foe.cell in world.level.view.beams.cells
    if not ability.ground or ability.before:
        return True
    return world.level.terrain.at(foe.cell) in ability.ground


def _place_for(world: World, monster: Actor, ability: Ability, foe: Actor) -> Cell | None:
    """The free cell on the ability's `ground`, or beside it if it is solid, nearest to the foe."""
    level, grid, terrain = world.level, world.level.grid, world.level.terrain
    if monster.traits.holds or terrain.at(monster.cell) in ability.ground:
        return None
    box = grid.around(monster.cell, ability.range)
    wanted = [
        index for kind, index in world.content.terrain_index.items() if kind in ability.ground
    ]
    places = []
    for cell in grid.cells_where(np.isin(terrain.indexes[box], wanted), box):
        places += [cell] if terrain.at(cell).walkable else grid.neighbours(cell)

    def nearness(cell: Cell) -> tuple[int, int]:
        return grid.squared_distance(cell, foe.cell), grid.squared_distance(cell, monster.cell)

    for cell in sorted(places, key=nearness):
        safe = level.is_free(cell) and terrain.at(cell).is_route_for(monster.kind)
        if safe and is_in_line(level, monster.cell, cell, ability.range):
            return cell
    return None


def _would_reach(world: World, monster: Actor, ability: Ability, goal: Cell) -> bool:
    if any(isinstance(effect, Bolt) for effect in ability.effects):
        return goal in Surroundings(world).flight(monster.cell, goal, ability.range)
    if ability.shape == "cone":  # It is round, so falls short on the diagonals.
        aimed = aim_ability(Surroundings(world), monster, ability, goal)
        return aimed is not None and goal in aimed.cells
    return is_in_line(world.level, monster.cell, goal, ability.range)


def _friend_in_need(world: World, monster: Actor, ability: Ability) -> Actor | None:
    """The worst hurt of those whom it would do any good."""
    gifts = [each.status for each in unfolded(ability.effects) if isinstance(each, Inflict)]
    friends = [
        other
        for other in (world.hero, *world.level.monsters)
        if other is not monster
        and other.side == monster.side
        and other.mind not in IDLE
        and other.is_down_to(ability.below)
        and not any(status in gifts for status in other.statuses)
        and is_in_line(world.level, monster.cell, other.cell, ability.range)
    ]
    return min(friends, key=lambda other: other.hp * 100 // other.max_hp, default=None)


def _endangers_hero(world: World, monster: Actor, ability: Ability, target: Cell) -> bool:
    found = ability_footprint(Surroundings(world), monster, ability, target)
    return world.hero.cell in found.harmed
