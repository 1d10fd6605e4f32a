"""The gear that a level is sure of: a region's finds, and what sets one shop's shelf apart."""

from roguelike.base.rng import Stream
from roguelike.content.kinds import ItemKind
from roguelike.mapgen.plan import LevelPlan
from roguelike.model.item import Item
from roguelike.model.level import Level, pile_up

SHOWPIECES_AHEAD = 7  # They are of a kind that is found so many depths further down.
DEPTHS_PER_BONUS = 4


def finds_for(plan: LevelPlan) -> list[Item]:
    """One item for each of the region's `finds` at this depth."""
    made = []
    for find in (find for find in plan.region.finds if find.depth == plan.depth):
        kind = plan.rng.choice(find.items)
        made.append(Item.new(kind, kind.found.roll(plan.rng)))
        if kind.enchantable:
            made[-1].bonus = find.bonus
            made[-1].charges = made[-1].capacity
    return made


def vary_shelves(level: Level, seed: int) -> None:
    """Trade the ware that heads each of a shop's `swaps` for any on the list, shown first."""
    if level.terrain.content.adventure:
        return
    for cell, stock in level.shops.items():
        rng, dealt = Stream(seed, f"shelf {level.id} {cell}"), list[Item]()
        for kinds in level.terrain.at(cell).swaps:
            if usual := next((item for item in stock if item.kind is kinds[0]), None):
                usual.count -= 1
                dealt.append(Item.new(rng.choice(kinds)))
        dealt += [item for item in stock if item.count]
        stock.clear()
        for item in dealt:
            pile_up(stock, item)


def showpiece(plan: LevelPlan, sort: str) -> Item | None:
    """A relic, or enchanted gear of this slot with a good rune: something to save for."""
    content, rng = plan.content, plan.rng
    depth = min(plan.depth + SHOWPIECES_AHEAD, content.deepest)
    kinds = list(content.relics.values()) if sort == "relic" else _dearer_half(plan, sort, depth)
    if not kinds:
        return None
    item = Item.new(rng.choice(kinds))
    if item.kind.enchantable:
        item.bonus = 1 + plan.depth // DEPTHS_PER_BONUS
    runes = [
        rune
        for _, rune in sorted(content.runes.items())
        if rune.slot == sort and rune.weight and not rune.cursed
    ]
    item.rune = rng.choice(runes) if runes else None
    return item


def _dearer_half(plan: LevelPlan, slot: str, depth: int) -> list[ItemKind]:
    """Of the kinds found at a depth, those that cost at least half as much as the dearest."""
    kinds = [
        kind
        for _, kind in sorted(plan.content.items.items())
        if kind.slot == slot and kind.weight and kind.depths.low <= depth <= kind.depths.high
    ]
    dearest = max((kind.price for kind in kinds), default=0)
    return [kind for kind in kinds if 2 * kind.price >= dearest]
