"""What an item's enchantment comes to. docs/builds.md has the tables.

It multiplies what the item is, so a better find is worth changing to. Points that an item had in
0.1.0, its `old_bonus`, count as they did then wherever that gives more.
"""

from collections.abc import Iterator

from roguelike.base.rng import Dice
from roguelike.content.traits import Perk, Traits
from roguelike.model.item import Item

DAMAGE_PER_BONUS = 12  # Percent.
ARMOUR_PER_BONUS = 5  # Percent, besides one point.
RING_LIMIT = 200  # The percentage that enchantment adds to a ring never reaches this,
RING_HALFWAY = 3  # and is half of it at this bonus.
OLD_RING_PER_BONUS = 50


def damage_of(weapon: Item) -> Dice:
    """A weapon's or a bow's damage."""
    kind, old = weapon.kind, weapon.old_bonus
    scaled = _scaled(kind.damage, weapon.bonus)
    if not old:
        return scaled
    kept = _scaled(kind.damage, weapon.bonus - old).plus((old * kind.time + 50) // 100)
    return Dice(max(scaled.low, kept.low), max(scaled.high, kept.high))


def _scaled(dice: Dice, bonus: int) -> Dice:
    """The sum is rounded, not each end, so that nearly every point shows on a small weapon."""
    if not bonus or not dice.high:
        return dice
    plain = dice.low + dice.high
    total = (plain * (100 + DAMAGE_PER_BONUS * bonus) + 50) // 100
    low = (2 * total * dice.low + plain) // (2 * plain)
    return Dice(low, total - low)


def added_armour(armour: Item) -> int:
    """What its enchantment adds to a suit's armour."""
    return armour.bonus + max(armour.kind.armour, 0) * armour.bonus * ARMOUR_PER_BONUS // 100


def ring_percent(ring: Item) -> int:
    """The percentage that its enchantment adds to a ring's numbers."""
    old = ring.old_bonus or 0
    return _diminished(ring.bonus) - _diminished(old) + OLD_RING_PER_BONUS * old


def _diminished(bonus: int) -> int:
    return RING_LIMIT * bonus // (bonus + RING_HALFWAY)


def perks_of(item: Item) -> list[Perk]:
    """The perks whose thresholds it has reached."""
    return [each.perk for each in item.kind.perks if each.bonus <= item.bonus]


def gear_traits(pack: list[Item]) -> Iterator[tuple[Traits, int]]:
    """Each source of traits in a pack, with the percentage added to its numbers.

    What cannot be worn gives its perks while it is carried. A perk counts once, however many
    items have it.
    """
    perks: dict[Perk, None] = {}
    for item in pack:
        kind = item.kind
        if item.worn or (item.lit and kind.homeward):
            yield kind, _worn_ring_percent(item, pack) if kind.slot == "ring" else 0
            if item.rune:
                yield item.rune, 0
        if item.bonus and (item.worn or not kind.slot):
            perks |= dict.fromkeys(perks_of(item))
    for perk in perks:
        yield perk, 0


def _worn_ring_percent(ring: Item, pack: list[Item]) -> int:
    """Of two rings of one kind, the weaker gives half."""
    twins = (item for item in pack if item.worn and item.kind is ring.kind)
    if ring.old_bonus is not None or ring is max(twins, key=ring_percent):
        return ring_percent(ring)
    return (ring_percent(ring) - 100) // 2
