"""Picking things up, putting them down, and using them."""

from roguelike.base.geometry import Cell
from roguelike.model.actor import Actor
from roguelike.model.commands import Drop, Get, Give, Use
from roguelike.model.item import Item
from roguelike.model.world import Ending, Trigger, World
from roguelike.rules import effects, equipment, fire, terrain_effects
from roguelike.rules.equipment import identify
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

POTENCY_PER_BONUS = 20


def get(world: World, actor: Actor, command: Get) -> Outcome:
    pile = world.level.items.get(actor.cell, [])
    item = next((i for i in reversed(pile) if i.kind.wins or actor.has_room_for(i)), None)
    if item is None:
        return PACK_FULL if pile else Refused("There is nothing here to pick up.")
    if item.kind.wins and world.level.guarded:
        return Refused(f"The {item.kind.name} is sealed while its guardian lives.", "sealed")
    world.level.remove(item, actor.cell)
    wins = item.kind.wins and actor is world.hero
    name = world.apparent(item).name
    narrate(world, actor, f"pick up {name}", "good", cue="won" if wins else "pickup")
    if wins:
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
    if refusal := equipment.refusal_to_part(item):
        return refusal
    narrate(world, actor, f"drop {world.apparent(item).name}", cue="drop")
    terrain_effects.lay_down(world, actor.part_with(item, item.count), actor.cell)
    if actor.cell in world.level.items:  # Or exploring would pick it up again.
        world.level.inspected.append(actor.cell)
    return Done(equipment.change_time(item)) if item.worn else DONE


def give(world: World, actor: Actor, command: Give) -> Outcome:
    if not actor.has_room_for(command.item):
        return PACK_FULL
    actor.receive(command.item.copy(command.item.count))
    return FREE


def use(world: World, actor: Actor, command: Use) -> Outcome | Action:
    item = actor.item(command.letter)
    if item is None:
        return NOT_CARRIED
    kind, seems = item.kind, world.apparent(item).kind
    if kind.slot:
        return equipment.equip_or_remove(world, actor, item)
    if kind.fuel:
        return fire.light_or_douse(world, actor, item)
    if not seems.usable:
        purpose = "throwing" if kind.shatters or kind.thrown.low else "carrying"
        return Refused(f"The {kind.name} is only good for {purpose}.")
    if seems.verb == "read" and (actor.traits.blind or actor.traits.silenced):
        return Refused("You cannot read it aloud as you are.")
    if kind.charges and not item.charges:
        return Refused(f"The {seems.name} is {'not ready' if kind.recharges else 'spent'}.")
    if not kind.aimed:
        return activate(world, actor, item, actor.cell)
    if command.target is None or command.target == actor.cell:
        return Refused(f"The {seems.name} must be aimed at something else.")
    return activate(world, actor, item, command.target)


def activate(world: World, actor: Actor, item: Item, target: Cell) -> Action:
    """An unknown flask that is opened in the hope of a drink does what it would if thrown."""
    kind, seems = item.kind, world.apparent(item).kind
    if kind.charges:
        item.charges -= 1
    else:
        actor.part_with(item, 1)
    narrate(world, actor, f"{seems.verb} the {seems.name}", cue="zap" if kind.aimed else "use")
    if actor is world.hero:
        identify(world, item)
    potency = POTENCY_PER_BONUS * item.bonus
    yield from effects.apply(world, kind.effects or kind.shatters, actor, target, potency)
    return DONE
