"""When a monster uses an ability, and on whom."""

from roguelike.base.geometry import Cell
from roguelike.content.abilities import Ability
from roguelike.content.effects import Bolt, Inflict, unfolded
from roguelike.model.actor import Actor, AiState
from roguelike.model.commands import Invoke
from roguelike.model.world import World
from roguelike.rules.abilities import why_unusable
from roguelike.rules.effects.footprint import ability_footprint, shape_cells
from roguelike.rules.trajectory import Surroundings, is_in_line


def choose_ability(world: World, monster: Actor, foe: Actor) -> Invoke | None:
    """The first ability that is ready and has a use. An ally uses none that would harm the hero."""
    distance = world.level.grid.distance(monster.cell, foe.cell)
    for ability in monster.abilities:
        if ability.aim != "friend" and not ability.beyond < distance <= ability.range:
            continue
        if why_unusable(world, monster, ability):
            continue
        if ability.aim == "friend":
            target = _friend_in_need(world, monster, ability)
        elif monster.hp * 100 > monster.max_hp * ability.below:
            continue
        elif ability.aim == "self":
            target = monster
        else:
            target = foe if _would_reach(world, monster, ability, foe.cell) else None
        if target and not (monster.ally and _endangers_hero(world, monster, ability, target.cell)):
            return Invoke(ability.id, target.cell)
    return None


def _would_reach(world: World, monster: Actor, ability: Ability, goal: Cell) -> bool:
    if any(isinstance(effect, Bolt) for effect in ability.effects):
        return goal in Surroundings(world).flight(monster.cell, goal, ability.range)
    if ability.shape == "cone":  # It is round, so falls short on the diagonals.
        return goal in shape_cells(Surroundings(world), ability, monster.cell, goal)
    return is_in_line(world.level, monster.cell, goal, ability.range)


def _friend_in_need(world: World, monster: Actor, ability: Ability) -> Actor | None:
    """The worst hurt of those whom it would do any good."""
    gifts = [each.status for each in unfolded(ability.effects) if isinstance(each, Inflict)]
    friends = [
        other
        for other in (world.hero, *world.level.monsters)
        if other is not monster
        and other.side == monster.side
        and other.mind not in (AiState.ASLEEP, AiState.CAPTIVE)
        and other.hp * 100 <= other.max_hp * ability.below
        and not any(status in gifts for status in other.statuses)
        and is_in_line(world.level, monster.cell, other.cell, ability.range)
    ]
    return min(friends, key=lambda other: other.hp * 100 // other.max_hp, default=None)


def _endangers_hero(world: World, monster: Actor, ability: Ability, target: Cell) -> bool:
    found = ability_footprint(Surroundings(world), monster, ability, target)
    return world.hero.cell in found.harmed
