"""Effects on what an actor carries, and on what the hero knows."""

from roguelike.content import effects
from roguelike.model import events
from roguelike.model.actor import Actor
from roguelike.model.item import Item
from roguelike.model.world import Choice, World
from roguelike.rules import choices, ember, equipment, fire, gloom, sight, terrain_effects
from roguelike.rules.effects.dispatch import EffectContext, handler
from roguelike.rules.equipment import identify
from roguelike.rules.perception import item_ref


@handler
def _snuff(effect: effects.Snuff, ctx: EffectContext) -> None:
    if actor := ctx.actor:
        fire.snuff(ctx.world, actor)


@handler
def _steal(effect: effects.Steal, ctx: EffectContext) -> None:
    victim, thief = ctx.actor, ctx.sender
    if not (victim and thief):
        return
    amount, item = _take(ctx.world, effect, victim, thief)
    if amount:
        loot = item and item_ref(ctx.world, item)
        ctx.emit(events.Stole(ctx.ref(thief), ctx.ref(victim), effect.what, amount, loot))


def _take(
    world: World, effect: effects.Steal, victim: Actor, thief: Actor
) -> tuple[int, Item | None]:
    """Returns how much was taken, and of which item. Gear in use and keys are safe."""
    amount = effect.amount
    if effect.what == "gold":
        amount = min(amount, victim.gold)
        victim.gold, thief.gold = victim.gold - amount, thief.gold + amount
        return amount, None
    if effect.what == "fuel" and (flame := victim.flame):
        ember.sap(world, victim, flame, amount)
        return amount, flame
    if effect.what == "food" and victim.food:
        victim.food = max(victim.food - amount, 0)
        return amount, None
    if effect.what == "charge" and (charged := [item for item in victim.pack if item.charges]):
        item = world.rng.choice(charged)
        item.charges = max(item.charges - amount, 0)
        return amount, item
    loose = [item for item in victim.pack if item.kind.price and not (item.worn or item.lit)]
    loose = [item for item in loose if thief.has_room_for(item)]
    if effect.what == "item" and loose:
        item = victim.part_with(world.rng.choice(loose), 1)
        thief.receive(item)
        return 1, item
    return 0, None


@handler
def _conjure(effect: effects.Conjure, ctx: EffectContext) -> None:
    world, actor = ctx.world, ctx.actor
    if ctx.by and ctx.by.summoned:  # Or whatever calls it up would be a mine of loot.
        return
    kind = world.content.items[world.rng.choice(effect.items).id]
    item = Item.new(kind, effect.count if kind.stacks else 1)
    if actor:
        ctx.emit(events.Conjured(ctx.ref(actor), item_ref(world, item)))
    if actor and actor.has_room_for(item):
        actor.receive(item)
    elif world.level.is_open(ctx.cell):
        terrain_effects.lay_down(world, item, ctx.cell)


@handler
def _enchant(effect: effects.Enchant, ctx: EffectContext) -> None:
    world = ctx.world
    if ctx.actor is not world.hero:
        return
    if effect.slot is None:
        _offer(world, Choice("enchant"))
    elif item := world.hero.wearing(effect.slot):
        equipment.enchant(world, item)
    else:
        world.emit(events.SpellFailed(effect.slot))


@handler
def _identify(effect: effects.Identify, ctx: EffectContext) -> None:
    if ctx.actor is ctx.world.hero:
        _offer(ctx.world, Choice("identify"))


def _offer(world: World, choice: Choice) -> None:
    world.choices.append(choice)
    if not choices.options(world, choice):
        world.emit(events.SpellDeferred(choice.what))


@handler
def _inscribe(effect: effects.Inscribe, ctx: EffectContext) -> None:
    """It takes the place of any rune that was there, and so of any curse."""
    world = ctx.world
    if ctx.actor is not world.hero:
        return
    item = world.hero.wearing(effect.slot)
    runes = [
        (rune, rune.weight)
        for _, rune in sorted(world.content.runes.items())
        if item and rune.slot == effect.slot and rune.weight
        if not rune.cursed and rune is not item.rune
    ]
    if item is None or not runes:
        world.emit(events.SpellFailed(effect.slot))
        return
    item.rune, item.veiled, item.bound = world.rng.weighted(runes), True, False
    identify(world, item)
    world.hero.refresh()


@handler
def _unbind(effect: effects.Unbind, ctx: EffectContext) -> None:
    for item in ctx.actor.pack if ctx.actor else ():
        if item.bound:
            equipment.unbind(ctx.world, item)


@handler
def _recharge(effect: effects.Recharge, ctx: EffectContext) -> None:
    if actor := ctx.actor:
        for item in actor.pack:
            item.charges = item.capacity
        ctx.emit(events.Recharged(ctx.ref(actor)))


@handler
def _refuel(effect: effects.Refuel, ctx: EffectContext) -> None:
    if (actor := ctx.actor) and (flame := actor.flame):
        flame.fuel = max(min(flame.fuel + effect.turns, flame.kind.fuel), flame.fuel)
        ctx.emit(events.FlameFed(ctx.ref(actor), item_ref(ctx.world, flame)))


@handler
def _sap(effect: effects.Sap, ctx: EffectContext) -> None:
    if (actor := ctx.actor) and (flame := actor.flame):
        ember.sap(ctx.world, actor, flame, effect.turns)


@handler
def _gloom(effect: effects.Gloom, ctx: EffectContext) -> None:
    if ctx.actor is ctx.world.hero and ctx.world.gloom_acts:
        if effect.points > 0:
            gloom.darken(ctx.world, effect.points * gloom.POINT)
        else:
            gloom.ease(ctx.world, -effect.points)


@handler
def _survey(effect: effects.Survey, ctx: EffectContext) -> None:
    if ctx.actor is ctx.world.hero:
        sight.survey(ctx.world.level)
        ctx.emit(events.Surveyed())


@handler
def _detect(effect: effects.Detect, ctx: EffectContext) -> None:
    level = ctx.world.level
    if ctx.actor is ctx.world.hero:
        level.remembered_items = {cell: pile[-1].kind for cell, pile in level.items.items()}
        ctx.emit(events.ItemsDetected())
