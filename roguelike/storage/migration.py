"""Fitting a saved world to content that has changed since it was saved."""

from collections.abc import Collection, Iterator
from itertools import count

from roguelike.base.rng import Stream
from roguelike.content.catalogue import Content
from roguelike.content.kinds import Family, Look
from roguelike.model.actor import Actor
from roguelike.model.item import Item
from roguelike.model.world import World


def disguisable(content: Content) -> list[str]:
    """A save lists these, so that a kind that is new can be told from one that the hero knows."""
    return sorted(kind.id for kind in content.items.values() if kind.family)


def refit(world: World, disguisable_then: Collection[str]) -> None:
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
    if world.unknown or world.discovered:  # Otherwise nothing in this game is disguised.
        _deal_new_looks(world, disguisable_then)


def _deal_new_looks(world: World, old: Collection[str]) -> None:
    known = world.hero_class.knows if world.hero_class else ()
    for name in disguisable(world.content):
        kind = world.content.items[name]
        if name not in old and kind.family and kind.family not in known:
            rng = Stream(world.seed, f"look of {name}")
            world.unknown.setdefault(kind, rng.choice(_spare_looks(world, kind.family)))


def _spare_looks(world: World, family: Family) -> list[Look]:
    dealt = world.unknown | world.discovered
    taken = {look.name for kind, look in dealt.items() if kind.family is family}
    marks = (f" (mark {number})" if number > 1 else "" for number in count(1))
    rounds = (
        [
            Look(look.name + mark, look.colour)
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
    for fallen in world.fallen.values():
        yield from fallen.monsters


def _items(world: World) -> Iterator[Item]:
    piles = [actor.pack for actor in _actors(world)]
    piles += [fallen.items for fallen in world.fallen.values()]
    for level in (world.level, *world.left_levels.values()):
        piles += [*level.items.values(), *level.shops.values()]
    return (item for pile in piles for item in pile)
