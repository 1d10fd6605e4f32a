"""What lies on a level's floor, and what its shops have got in."""

from roguelike.base.geometry import Mask
from roguelike.content.kinds import ItemKind
from roguelike.mapgen.plan import DeadEndError, Plan
from roguelike.mapgen.spawn_table import spawn_table
from roguelike.maps.reach import missing_keys
from roguelike.model.item import Item
from roguelike.model.level import Level, pile_up

GEAR = ("weapon", "armour", "bow")
RUNE_CHANCE = 33
BONUS_CHANCE, BONUS_CHANCE_PER_DEPTH = 8, 2
DEPTHS_PER_BONUS = 7  # The best bonus to be found rises by one in so many depths.
GOLD_PERCENT_PER_DEPTH = 15
FEWEST_WARES, MOST_WARES = 3, 5
WARES_AHEAD = 2  # Shops deal in what is found so many depths further down.


def scatter_items(level: Level, plan: Plan, ground: Mask) -> None:
    region, rng = plan.region, plan.rng
    finds = spawn_table(plan.content.items.values(), level.depth)
    loot = [rng.weighted(finds) for _ in range(region.items.roll(rng)) if finds]
    if region.rewards:
        loot += region.rewards[(level.depth - region.depths.low) % len(region.rewards)]
    items = [make_item(plan, kind) for kind in (*region.supplies, *loot)]
    items += [Item.new(key) for key in missing_keys(level).elements()]
    spots = level.grid.cells_where(ground & ~plan.tunnels)
    if len(spots) < len(items):
        raise DeadEndError("there is no room for the items")
    for item in items:
        level.put(item, rng.take(spots))


def stock_shops(level: Level, plan: Plan) -> None:
    """Each gets a few more kinds of the sorts that it always sells."""
    for cell, stock in level.shops.items():
        staples = level.terrain.at(cell).sells
        trades = {_trade(kind) for kind in staples}
        options = [
            (kind, weight)
            for kind, weight in spawn_table(plan.content.items.values(), level.depth + WARES_AHEAD)
            if _trade(kind) in trades and not kind.money and (kind.slot or kind not in staples)
        ]
        for _ in range(min(plan.rng.between(FEWEST_WARES, MOST_WARES), len(options))):
            kind = plan.rng.weighted(options)
            options.remove((kind, kind.weight))
            pile_up(stock, make_item(plan, kind, for_sale=True))


def make_item(plan: Plan, kind: ItemKind, for_sale: bool = False) -> Item:
    """A shop names its runes, and sells no cursed one."""
    rng, depth = plan.rng, plan.depth
    item = Item.new(kind, kind.found.roll(rng))
    if kind.money:
        item.count += item.count * depth * GOLD_PERCENT_PER_DEPTH // 100
    if kind.slot not in GEAR:
        return item
    if rng.chance(BONUS_CHANCE + depth * BONUS_CHANCE_PER_DEPTH):
        item.bonus = rng.between(1, 1 + depth // DEPTHS_PER_BONUS)
    runes = [
        (rune, weight)
        for rune, weight in spawn_table(plan.content.runes.values(), max(depth, 1))
        if rune.slot == kind.slot and not (for_sale and rune.cursed)
    ]
    if runes and rng.chance(RUNE_CHANCE):
        item.rune, item.veiled = rng.weighted(runes), not for_sale
    return item


def _trade(kind: ItemKind) -> object:
    return kind.slot or kind.family or kind.glyph
