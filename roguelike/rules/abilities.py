"""Using an ability, at once or after a wind-up over marked cells."""

from roguelike.base.geometry import Cell
from roguelike.content.abilities import Ability
from roguelike.model import events
from roguelike.model.actor import Actor, WindUp
from roguelike.model.commands import Invoke, Unleash
from roguelike.model.events import Refused
from roguelike.model.world import TICKS_PER_TURN, World
from roguelike.rules import effects
from roguelike.rules.actions import DONE, Action, Done, handles
from roguelike.rules.areas import area_of
from roguelike.rules.perception import can_see, ref
from roguelike.rules.trajectory import trace


def turns_until_ready(world: World, actor: Actor, ability: Ability) -> int:
    return max(-((world.tick - actor.ready_at.get(ability, 0)) // TICKS_PER_TURN), 0)


def hindrance(world: World, actor: Actor, ability: Ability) -> Refused | None:
    """Why it cannot be used now, if it cannot."""
    if world.tick < actor.ready_at.get(ability, 0):
        return Refused("not_ready", ability)
    if actor.traits.silenced:
        return Refused("silenced")
    if ability.fuel and not actor.flame:
        return Refused("needs_flame", ability)
    return None


@handles(Invoke)
def invoke(world: World, actor: Actor, command: Invoke) -> Action:
    level = world.level
    ability = next((each for each in actor.abilities if each.id == command.ability), None)
    if ability is None:
        return Refused("no_ability")
    if refusal := hindrance(world, actor, ability):
        return refusal
    target = actor.cell
    if ability.aim != "self":
        aim = actor.cell if command.target is None else command.target
        reach = min(level.grid.distance(actor.cell, aim), ability.range)
        path = trace(level.grid, level.is_open, actor.cell, aim, reach)
        if not path:
            return Refused("bad_aim", ability)
        target = path[-1]
    actor.ready_at[ability] = world.tick + ability.cooldown * TICKS_PER_TURN
    if ability.fuel and (flame := actor.flame):
        flame.fuel = max(flame.fuel - ability.fuel, 1)
    cells = area_of(ability, level.terrain, actor.cell, target)
    if not ability.windup or actor is world.hero:
        return (yield from _land(world, actor, ability, target, cells))
    actor.windup = WindUp(
        ability, target, cells, world.hero.actions + max(ability.windup // 100, 1)
    )
    noticed = can_see(world, actor) or world.hero.cell in cells
    world.emit(events.WindupBegan(target, noticed, ref(world, actor), ability))
    return Done(ability.windup)


@handles(Unleash)
def unleash(world: World, actor: Actor, command: Unleash) -> Action:
    """It is held back until the hero has had the turns of warning, and while they are helpless."""
    windup, hero = actor.windup, world.hero
    if windup is None or hero.actions < windup.not_before or hero.robbed_of_turn:
        return DONE
    actor.windup = None
    return (yield from _land(world, actor, windup.ability, windup.target, windup.cells))


def _land(
    world: World, actor: Actor, ability: Ability, target: Cell, cells: tuple[Cell, ...]
) -> Action:
    world.emit(events.AbilityUsed(ref(world, actor), ability))
    if ability.shape == "cell":
        yield from effects.apply(world, ability.effects, actor, target)
    elif cells:
        yield events.Spread((cells,), ability.colour)
        yield from effects.sweep(world, ability.effects, actor, cells)
    end = cells[-1] if ability.shape == "line" and cells else target
    yield from effects.apply(world, ability.after, actor, end)
    return Done(ability.time)
