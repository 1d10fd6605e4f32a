"""Drawing afresh what chance has in store, while all that the hero knows stays as it is."""

from collections.abc import Iterator
from typing import TypeVar

from msgspec import structs

from roguelike.base.rng import Stream
from roguelike.content.kinds import ItemKind
from roguelike.content.regions import LevelId
from roguelike.mapgen.omens import deal_omens
from roguelike.mapgen.side_levels import deal_side_levels
from roguelike.model.codec import decode, encode
from roguelike.model.copying import own_level
from roguelike.model.item import Item
from roguelike.model.level import Level
from roguelike.model.world import World

T = TypeVar("T")


def reshuffle(world: World, seed: int) -> None:
    """Give a world another seed's dice and future, and its unidentified items other kinds."""
    world.seed, world.rng = seed, Stream(seed, "play")
    settled = [*world.left_levels, world.level.id]
    if world.omens:
        foretold = [each for level in _levels(world) if (each := level.place.down)]
        world.omens = _redealt(world.omens, deal_omens(world.content, seed), settled + foretold)
    if world.side_levels:
        fresh = deal_side_levels(world.content, seed)
        world.side_levels = _redealt(world.side_levels, fresh, settled)
    becomes = _shuffled_kinds(world, Stream(seed, "natures"))
    _swap_kinds(world, becomes, Stream(seed, "runes"))
    if world.attempt:  # Or beginning the level again would bring the old dice back.
        arrival = decode(world.attempt.arrival, World, world.content)
        arrival.seed, arrival.rng = seed, Stream(seed, "play")
        _swap_kinds(arrival, becomes, Stream(seed, "runes"))
        world.attempt = structs.replace(world.attempt, arrival=encode(arrival))


def _levels(world: World) -> list[Level]:
    return [world.level, *world.left_levels.values()]


def _redealt(old: dict[LevelId, T], new: dict[LevelId, T], settled: list[LevelId]) -> dict[str, T]:
    kept = {level: each for level, each in old.items() if level in settled}
    return kept | {
        level: each
        for level, each in new.items()
        if level not in settled and each not in kept.values()
    }


def _shuffled_kinds(world: World, rng: Stream) -> dict[ItemKind, ItemKind]:
    """For each unknown kind, which its look is now to stand for. It goes by the looks alone."""
    becomes = {}
    for family in world.content.families.values():
        kinds = [kind for kind in world.unknown if kind.family is family]
        spare = sorted(kinds, key=lambda kind: kind.id)
        for kind in sorted(kinds, key=lambda kind: world.unknown[kind].name):
            becomes[kind] = rng.take(spare)
    return becomes


def _swap_kinds(world: World, becomes: dict[ItemKind, ItemKind], rng: Stream) -> None:
    world.unknown = {becomes.get(kind, kind): look for kind, look in world.unknown.items()}
    carriers = [world.hero, *(pursuer.monster for pursuer in world.pursuers)]
    carriers += [monster for fallen in world.fallen.values() for monster in fallen.monsters]
    items = [item for actor in carriers for item in actor.pack]
    items += [item for fallen in world.fallen.values() for item in fallen.items]
    for level in _levels(world):
        mysteries = (item.veiled or item.kind in becomes for item in _items_on(level))
        if any(mysteries) or not becomes.keys().isdisjoint(level.remembered_items.values()):
            level = own_level(world, level)
            items += _items_on(level)
            remembered = level.remembered_items.items()
            level.remembered_items = {cell: becomes.get(kind, kind) for cell, kind in remembered}
    for item in items:
        if item.kind in becomes:
            item.kind = becomes[item.kind]
            item.charges = item.kind.charges
        if item.veiled and item.rune:
            runes = world.content.runes.values()
            item.rune = rng.choice([rune for rune in runes if rune.slot == item.rune.slot])


def _items_on(level: Level) -> Iterator[Item]:
    """A shop's wares are labelled, so they are not among them."""
    for pile in (*level.items.values(), *(monster.pack for monster in level.monsters)):
        yield from pile
