"""What the shops of a level have in stock."""

from roguelike.base.rng import Stream
from roguelike.content.kinds import ItemKind
from roguelike.mapgen.loot import make_item
from roguelike.mapgen.plan import LevelPlan
from roguelike.mapgen.spawn_tables import spawn_table
from roguelike.model.item import Item
from roguelike.model.level import Level, pile_up

FEWEST_WARES, MOST_WARES = 3, 5
WARES_AHEAD = 2  # Shops deal in what is found so many depths further down.
SHOWPIECES_AHEAD = 7  # They are of a kind that is found so many depths further down.
DEPTHS_PER_BONUS = 4


def stock_shops(level: Level, plan: LevelPlan) -> None:
    """Give each shop a few more kinds of the sorts that it always sells."""
    for cell, stock in level.shops.items():
        staples = level.terrain.at(cell).sells
        categories = {_category(kind) for kind in staples}
        options = [
            (kind, weight)
            for kind, weight in spawn_table(plan.content, ItemKind, level.depth + WARES_AHEAD)
            if _category(kind) in categories and not kind.money
            if kind.slot or kind not in staples
        ]
        for _ in range(min(plan.rng.between(FEWEST_WARES, MOST_WARES), len(options))):
            kind = plan.rng.weighted(options)
            options.remove((kind, kind.weight))
            pile_up(stock, make_item(plan, kind, for_sale=True))
        for sort in () if plan.content.adventure else level.terrain.at(cell).showpieces:
            if item := _showpiece(plan, sort):
                stock.append(item)


def _category(kind: ItemKind) -> object:
    return kind.slot or kind.family or kind.glyph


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


def _showpiece(plan: LevelPlan, sort: str) -> Item | None:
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
    kinds = [kind for kind, _ in spawn_table(plan.content, ItemKind, depth) if kind.slot == slot]
    dearest = max((kind.price for kind in kinds), default=0)
    return [kind for kind in kinds if 2 * kind.price >= dearest]
