"""Picking things up, putting them down, and using them."""

from roguelike.base.geometry import Cell
from roguelike.content.effects import only_moves_source
from roguelike.model import events
from roguelike.model.actor import Actor
from roguelike.model.commands import Drop, Get, Give, Use
from roguelike.model.events import Refused
from roguelike.model.item import Item
from roguelike.model.world import Ending, Trigger, World
from roguelike.rules import effects, ember, equipment, fire, growth, terrain_effects
from roguelike.rules.actions import DONE, FREE, Done, Outcome, PausingOutcome, handles
from roguelike.rules.equipment import identify
from roguelike.rules.perception import item_ref, ref
from roguelike.rules.story import read_scrap

POTENCY_PER_BONUS = 20


@handles(Get)
def get(world: World, actor: Actor, command: Get) -> Outcome:
    """Pick up the topmost item that there is room for. A prize wins, or begins the way home."""
    pile = world.level.items.get(actor.cell, [])
    if not pile:
        return Refused("nothing_here")
    if actor.cell in world.level.signalled and world.level.terrain.at(actor.cell).on_take:
        return Refused("gift_forfeit")
    if isinstance(item := _topmost_takeable(world, actor, pile), Refused):
        return item
    world.level.remove(item, actor.cell)
    world.emit(events.PickedUp(ref(world, actor), item_ref(world, item)))
    if wins_at_once(world, item) and actor is world.hero:
        world.ending = Ending(won=True, cause=item.name)
    else:
        _stow(world, actor, item)
    ground = world.level.terrain.at(actor.cell)
    if ground.on_take:
        world.level.terrain.set(actor.cell, world.level.terrain.floor)
        world.triggers.append(Trigger(ground.on_take, ground, actor.cell))
    return DONE


def wins_at_once(world: World, item: Item) -> bool:
    """Whether picking it up ends the run."""
    return item.kind.wins and not ember.is_homeward(world, item)


def _stow(world: World, actor: Actor, item: Item) -> None:
    """Put an item in the pack. No flame stays lit beside the prize, to be spent in its place."""
    if ember.is_homeward(world, item) and actor is world.hero:
        ember.take(world, item)
    elif item.kind.tells_story and actor is world.hero:
        read_scrap(world)
    else:
        item.lit = item.lit and not actor.ember
        actor.receive(item)


def _topmost_takeable(world: World, actor: Actor, pile: list[Item]) -> Item | Refused:
    """A prize that wins at once needs no room, but is sealed while a boss lives."""
    for item in reversed(pile):
        if not world.level.guarded if wins_at_once(world, item) else actor.has_room_for(item):
            return item
    sealed = wins_at_once(world, pile[-1])
    return Refused("prize_sealed", pile[-1].kind) if sealed else Refused("pack_full")


@handles(Drop)
def drop(world: World, actor: Actor, command: Drop) -> Outcome:
    """Drop a whole stack."""
    item = actor.item(command.letter)
    if item is None:
        return Refused("not_carried")
    if refusal := equipment.refusal_to_part(item):
        return refusal
    world.emit(events.Dropped(ref(world, actor), item_ref(world, item)))
    cell = terrain_effects.lay_down(world, actor.part_with(item, item.count), actor.cell)
    if cell not in world.level.inspected:  # Or exploring would pick it up again.
        world.level.inspected.append(cell)
    return Done(equipment.change_time(item)) if item.worn else DONE


@handles(Give)
def give(world: World, actor: Actor, command: Give) -> Outcome:
    """Add an item to the pack, to set up a scenario."""
    if not actor.has_room_for(command.item):
        return Refused("pack_full")
    _stow(world, actor, command.item.copy(command.item.count))
    return FREE


@handles(Use)
def use(world: World, actor: Actor, command: Use) -> Outcome | PausingOutcome:
    """Wear, light, drink, read or zap an item, whichever suits it."""
    item = actor.item(command.letter)
    if item is None:
        return Refused("not_carried")
    if refusal := why_not_use(world, actor, item):
        return refusal
    kind = item.kind
    if kind.relic and actor is world.hero:
        growth.take_relic(world, actor.part_with(item, 1).kind)
        return DONE
    if kind.slot:
        return equipment.equip_or_remove(world, actor, item)
    if kind.fuel and (prize := actor.ember):
        return ember.feed(world, prize, item)
    if kind.fuel:
        return fire.light_or_douse(world, actor, item)
    if not kind.aimed:
        return activate(world, actor, item, actor.cell)
    if command.target is None or command.target == actor.cell:
        return Refused("self_aimed", world.apparent(item).kind)
    return activate(world, actor, item, command.target)


def why_not_use(world: World, actor: Actor, item: Item) -> Refused | None:
    """Why it cannot be used now, wherever it is aimed. Give it as it appears to ask as the hero."""
    kind, seems = item.kind, world.apparent_kind(item.kind)
    if kind.relic and actor is world.hero:
        return Refused("only_carried", kind) if kind in actor.relics else None
    if kind.slot:
        previous = item if item.worn else equipment.displaced_by(actor, item)
        return equipment.refusal_to_part(previous) if previous else None
    if kind.fuel:
        prize = actor.ember
        return ember.why_not_feed(prize, item) if prize else fire.why_not_tend(world, actor, item)
    if not seems.usable:
        return Refused("only_thrown" if kind.shatters or kind.thrown.low else "only_carried", kind)
    if seems.verb == "read" and (actor.traits.blind or actor.traits.silenced):
        return Refused("cannot_read")
    if kind.charges and not item.charges:
        return Refused("recharging" if kind.recharges else "spent", seems)
    if actor.traits.holds and only_moves_source(seems.effects, not seems.aimed):
        return Refused("held")
    return None


def activate(world: World, actor: Actor, item: Item, target: Cell) -> PausingOutcome:
    """Spend an item or a charge, and apply its effects. A flask does what it would if thrown."""
    kind = item.kind
    world.emit(events.Used(ref(world, actor), item_ref(world, item), kind.aimed))
    if kind.charges:
        item.charges -= 1
    else:
        actor.part_with(item, 1)
    if actor is world.hero:
        identify(world, item)
    potency = POTENCY_PER_BONUS * item.bonus
    yield from effects.apply(world, kind.effects or kind.shatters, actor, target, potency)
    if actor.traits.on_use:
        world.triggers.append(Trigger(actor.traits.on_use, actor, actor.cell))
    return DONE
