"""What a monster does with its turn."""

from roguelike.ai.pursuit import approach, retreat
from roguelike.base.geometry import DIRECTION_OF, DIRECTIONS
from roguelike.content.effects import Bolt
from roguelike.content.kinds import Ability
from roguelike.model.actor import Actor, Mind
from roguelike.model.commands import STEPS, WAIT, Command, Invoke
from roguelike.model.world import World
from roguelike.rules.awareness import watch
from roguelike.rules.trajectory import flight

# Looking a member up on an Enum is slow enough to show in a crowd.
ASLEEP, HUNTING = Mind.ASLEEP, Mind.HUNTING


def decide(world: World, monster: Actor) -> Command:
    # Sight is symmetric, so the hero's field of view also says who has a line to the hero.
    in_line = world.level.view.in_line_at[monster.cell]
    if monster.mind is ASLEEP:
        if in_line:
            watch(world, monster)
        return WAIT  # Waking takes the turn.
    if in_line:
        watch(world, monster)
    if monster.hunts_until is not None and world.tick > monster.hunts_until:
        monster.mind, monster.hunts_until = Mind.WANDERING, None
    if monster.mind is HUNTING:
        return _hunt(world, monster, bool(in_line))
    return _wander(world, monster)


def _hunt(world: World, monster: Actor, in_line: bool) -> Command:
    kind, goal = monster.kind, world.hero.cell
    if kind.erratic and world.rng.chance(kind.erratic):
        monster.heading = None
        return _wander(world, monster)
    dx, dy = world.level.terrain.grid.delta(monster.cell, goal)
    if in_line:
        distance = max(abs(dx), abs(dy))
        if kind.ability and _can_invoke(world, monster, kind.ability, distance):
            return Invoke(goal)
        if distance < kind.keeps_away and (step := retreat(world, monster)):
            return step
        if distance == 1:
            return STEPS[DIRECTION_OF[dx, dy]]
        if distance <= kind.keeps_away:
            return WAIT
    return approach(world, monster, dx, dy) or WAIT


def _can_invoke(world: World, monster: Actor, ability: Ability, distance: int) -> bool:
    if world.tick < monster.ability_ready_at or distance > ability.range:
        return False
    if not any(isinstance(effect, Bolt) for effect in ability.effects):
        return True
    goal = world.hero.cell
    return goal in flight(world.level, monster.cell, goal, ability.range)


def _wander(world: World, monster: Actor) -> Command:
    """Keep going until something is in the way, then turn."""
    level = world.level
    heading = monster.heading or world.rng.choice(DIRECTIONS)
    ahead = monster.cell + level.grid.offsets[heading]
    if level.is_free(ahead) and level.terrain.at(ahead).is_route_for(monster.kind):
        monster.heading = heading
        return STEPS[heading]
    monster.heading = None
    return WAIT
