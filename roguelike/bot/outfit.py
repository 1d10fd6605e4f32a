"""What to wear, what to enchant, and what to ask of a smith. Items are taken as they seem."""

from itertools import combinations
from typing import NamedTuple

from msgspec import structs

from roguelike.api.model import Item
from roguelike.api.queries import SLOT_ROOM, points_moved, reforge_fee, reforged
from roguelike.bot.gear_values import GearValues

SCROLLS_AHEAD = 3  # How far off a threshold may be, and still draw the next scroll.
IDLE_BOW = 0.02  # One with nothing to shoot is worth wearing, and no more.
LEAST_REFORGING = 0.08
NEXT_STAFF = 0.4  # Only one is pointed at a time, so each is worth so much of the last.


class Reforging(NamedTuple):
    """Work for a smith, and what it would add to the hero's strength."""

    gain: float
    source: Item
    target: Item

    @property
    def fee(self) -> int:
        """What it costs."""
        return reforge_fee(self.source, self.target)


def _together(values: GearValues, pack: list[Item], items: list[Item]) -> float:
    """The strength of items that are worn at once in one slot, or of staffs."""
    each = sorted(map(values.strength, items))
    if items and not items[0].kind.slot:
        return sum(worth * NEXT_STAFF**rank for rank, worth in enumerate(reversed(each)))
    if len(items) > 1 and items[0].kind is items[1].kind:
        each[0] /= 2
    if items and (ammo := items[0].kind.shoots) and all(held.kind.ammo != ammo for held in pack):
        return IDLE_BOW
    return sum(each)


def best_swap(values: GearValues, pack: list[Item], item: Item) -> tuple[float, Item | None]:
    """The strength gained by wearing an item, and what is best taken off for it."""
    slot = item.kind.slot or ""
    worn = [held for held in pack if held.worn and held.kind.slot == slot]
    now = _together(values, pack, worn)
    if len(worn) < SLOT_ROOM.get(slot, 1):
        return _together(values, pack, [*worn, item]) - now, None
    swaps = [
        (_together(values, pack, [item, *(held for held in worn if held is not old)]) - now, old)
        for old in worn
        if not old.bound
    ]
    return max(swaps, key=lambda swap: swap[0], default=(-1, None))


def gain(values: GearValues, pack: list[Item], item: Item) -> float:
    """The strength gained by wearing an item in place of what would have to come off."""
    return best_swap(values, pack, item)[0]


def with_reforging(values: GearValues, pack: list[Item], item: Item) -> Reforging | None:
    """What wearing an item would gain, once a smith had given it what is on the one it replaces."""
    old = best_swap(values, pack, item)[1]
    if old is None or not points_moved(old, item):
        return None
    return Reforging(gain(values, pack, reforged(old, item)[1]), old, item)


def gain_from_enchanting(values: GearValues, pack: list[Item], item: Item) -> float:
    """What a scroll on this item would add, counting its share of a threshold that is near."""
    if item.kind.slot and not item.worn:
        return 0
    slot = item.kind.slot
    others = [held for held in _of_slot(pack, slot) if held is not item and (held.worn or not slot)]

    def at(points: int) -> float:
        return _together(values, pack, [structs.replace(item, bonus=item.bonus + points), *others])

    return max((at(points) - at(0)) / points for points in range(1, SCROLLS_AHEAD + 1))


def best_reforging(values: GearValues, pack: list[Item], gold: int) -> Reforging | None:
    """The work within the hero's means that would do the most, if any is worth doing."""
    gear = [item for item in pack if item.kind.enchantable]
    now = {slot: _best(values, pack, slot) for slot in {item.kind.slot for item in gear}}
    found = []
    for source, target in ((s, t) for s in gear for t in gear if s.bonus > t.bonus):
        if reforge_fee(source, target) <= gold:
            slots = list(dict.fromkeys((source.kind.slot, target.kind.slot)))
            rest = [item for item in pack if item is not source and item is not target]
            after = [*rest, *reforged(source, target)]
            gained = sum(_best(values, after, slot) - now[slot] for slot in slots)
            found.append(Reforging(gained, source, target))
    best = max(found, key=lambda work: work.gain, default=None)
    return best if best and best.gain > LEAST_REFORGING else None


def _of_slot(pack: list[Item], slot: str | None) -> list[Item]:
    return [item for item in pack if item.kind.slot == slot and item.kind.enchantable]


def _best(values: GearValues, pack: list[Item], slot: str | None) -> float:
    """The most that the pack could give in a slot or, with none, by its staffs."""
    items = _of_slot(pack, slot)
    if slot is None:
        return _together(values, pack, items)
    items = [item for item in items if item.bound] or items
    worn = combinations(items, min(SLOT_ROOM.get(slot, 1), len(items)))
    return max(_together(values, pack, list(each)) for each in worn)
