"""Picking things up, putting them down, and using them."""

from roguelike.base.geometry import Cell
from roguelike.model.actor import Actor
from roguelike.model.commands import Drop, Get, Give, Invoke, Use
from roguelike.model.item import Item
from roguelike.model.world import TICKS_PER_TURN, Ending, Trigger, World
from roguelike.rules import effects, footing, torches
from roguelike.rules.narration import narrate
from roguelike.rules.outcomes import (
    DONE,
    FREE,
    NOT_CARRIED,
    PACK_FULL,
    Action,
    Done,
    Outcome,
    Refused,
)

ARMOUR_TIME = 300


def get(world: World, actor: Actor, command: Get) -> Outcome:
    pile = world.level.items.get(actor.cell, [])
    item = next((i for i in reversed(pile) if i.kind.wins or actor.has_room_for(i)), None)
    if item is None:
        return PACK_FULL if pile else Refused("There is nothing here to pick up.")
    world.level.remove(item, actor.cell)
    narrate(world, actor, f"pick up {item.name}", "good")
    if item.kind.wins and actor is world.hero:
        world.ending = Ending(won=True, cause=item.name)
    else:
        actor.receive(item)
    ground = world.level.terrain.at(actor.cell)
    if ground.on_take:
        world.level.terrain.set(actor.cell, world.level.terrain.floor)
        world.triggers.append(Trigger(ground.on_take, ground, actor.cell))
    return DONE


def drop(world: World, actor: Actor, command: Drop) -> Outcome:
    item = actor.item(command.letter)
    if item is None:
        return NOT_CARRIED
    narrate(world, actor, f"drop {item.name}")
    footing.lay_down(world, actor.part_with(item, item.count), actor.cell)
    if actor.cell in world.level.items:  # Or exploring would pick it up again.
        world.level.inspected.append(actor.cell)
    return Done(ARMOUR_TIME) if item.worn and item.kind.slot == "armour" else DONE


def give(world: World, actor: Actor, command: Give) -> Outcome:
    if not actor.has_room_for(command.item):
        return PACK_FULL
    actor.receive(command.item.copy(command.item.count))
    return FREE


def use(world: World, actor: Actor, command: Use) -> Outcome | Action:
    item = actor.item(command.letter)
    if item is None:
        return NOT_CARRIED
    kind = item.kind
    if kind.slot:
        return _equip_or_remove(world, actor, item, kind.slot)
    if kind.fuel:
        return torches.light_or_douse(world, actor, item)
    if not kind.effects:
        return Refused(f"The {kind.name} is only good for throwing.")
    if kind.charges and not item.charges:
        return Refused(f"The {kind.name} is spent.")
    if not kind.aimed:
        return _activate(world, actor, item, actor.cell)
    if command.target is None or command.target == actor.cell:
        return Refused(f"The {kind.name} must be aimed at something else.")
    return _activate(world, actor, item, command.target)


def invoke(world: World, actor: Actor, command: Invoke) -> Action:
    ability = actor.kind.ability
    if ability is None or world.tick < actor.ability_ready_at:
        return Refused("You have no such power ready.")
    actor.ability_ready_at = world.tick + ability.cooldown * TICKS_PER_TURN
    narrate(world, actor, ability.verb, "good")
    yield from effects.apply(world, ability.effects, actor, command.target)
    return DONE


def _activate(world: World, actor: Actor, item: Item, target: Cell) -> Action:
    if item.kind.charges:
        item.charges -= 1
    else:
        actor.part_with(item, 1)
    narrate(world, actor, f"{item.kind.verb} the {item.kind.name}")
    yield from effects.apply(world, item.kind.effects, actor, target)
    return DONE


def _equip_or_remove(world: World, actor: Actor, item: Item, slot: str) -> Outcome:
    previous = actor.wearing(slot)
    if previous:
        previous.worn = False
    item.worn = previous is not item
    narrate(world, actor, f"{item.kind.verb if item.worn else 'put away'} the {item.kind.name}")
    return Done(ARMOUR_TIME) if slot == "armour" else DONE
