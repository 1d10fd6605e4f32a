"""Fitting a stored world to content that has changed since, by a release or by a mod."""

from collections.abc import Collection, Iterator
from itertools import count

from roguelike.base.rng import Stream
from roguelike.content.catalogue import Content
from roguelike.content.kinds import Family, ItemLook
from roguelike.model.actor import Actor
from roguelike.model.item import Item
from roguelike.model.world import TICKS_PER_TURN, World
from roguelike.rules.recharging import CELLS_PER_TURN


def disguisable(content: Content) -> list[str]:
    """The items that have looks. A save lists them, to tell a new kind from one the hero knows."""
    return sorted(kind.id for kind in content.items.values() if kind.family)


def fit_to_content(world: World, disguisable_then: Collection[str]) -> None:
    """Bring charges, fuel and phases within today's limits, and give new kinds of item a look."""
    for level in (world.level, *world.left_levels.values()):
        for cell in level.grid.cells_where(level.terrain.where("sells")):
            level.shops.setdefault(cell, [])
    for item in _items(world):
        kind = item.kind
        item.charges = min(item.charges, item.capacity)
        item.fuel = min(item.fuel or kind.fuel, kind.fuel)
        item.lit, item.worn = item.lit and bool(kind.fuel), item.worn and bool(kind.slot)
    for actor in _actors(world):
        actor.phase = min(actor.phase, len(actor.kind.phases))
        actor.refresh()
    hero = world.hero
    for ability, due in hero.ready_at.items():
        if ability.by_ground:
            if not hero.covered:  # Format 1 counted no ground, and this in ticks.
                due = max(due - world.tick, 0) // TICKS_PER_TURN * CELLS_PER_TURN
            hero.ready_at[ability] = min(due, hero.covered + ability.cooldown * CELLS_PER_TURN)
    if world.unknown or world.discovered:  # Otherwise nothing in this game is disguised.
        _deal_new_looks(world, disguisable_then)


def _deal_new_looks(world: World, old: Collection[str]) -> None:
    known = world.hero_class.knows if world.hero_class else ()
    for name in disguisable(world.content):
        kind = world.content.items[name]
        if name not in old and kind.family and kind.family not in known:
            rng = Stream(world.seed, f"look of {name}")
            world.unknown.setdefault(kind, rng.choice(_spare_looks(world, kind.family)))


def _spare_looks(world: World, family: Family) -> list[ItemLook]:
    dealt = world.unknown | world.discovered
    taken = {look.name for kind, look in dealt.items() if kind.family is family}
    marks = (f" (mark {number})" if number > 1 else "" for number in count(1))
    rounds = (
        [
            ItemLook(look.name + mark, look.colour)
            for look in family.looks
            if look.name + mark not in taken
        ]
        for mark in marks
    )
    return next(filter(None, rounds))


def _actors(world: World) -> Iterator[Actor]:
    yield world.hero
    for level in (world.level, *world.left_levels.values()):
        yield from level.monsters
    yield from (pursuer.monster for pursuer in world.pursuers)
    for fallen in world.fallen.values():
        yield from fallen.monsters


def _items(world: World) -> Iterator[Item]:
    piles = [actor.pack for actor in _actors(world)]
    piles += [fallen.items for fallen in world.fallen.values()]
    for level in (world.level, *world.left_levels.values()):
        piles += [*level.items.values(), *level.shops.values()]
    return (item for pile in piles for item in pile)
