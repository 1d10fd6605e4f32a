"""The items that lie about a level."""

from roguelike.base.geometry import Mask
from roguelike.content.kinds import ItemKind
from roguelike.content.traits import Rune
from roguelike.mapgen.plan import GenerationError, LevelPlan
from roguelike.mapgen.spawn_tables import spawn_table
from roguelike.maps.reach import missing_keys
from roguelike.model.item import Item
from roguelike.model.level import Level

GEAR = ("weapon", "armour", "bow")
RUNE_CHANCE = 33
BONUS_CHANCE, BONUS_CHANCE_PER_DEPTH = 8, 2
DEPTHS_PER_BONUS = 7  # The best bonus to be found rises by one in so many depths.
GOLD_PERCENT_PER_DEPTH = 15


def scatter_items(level: Level, plan: LevelPlan, ground: Mask) -> None:
    """Put the region's supplies, random loot and the keys to the level's locks on this ground."""
    region, rng = plan.region, plan.rng
    finds = spawn_table(plan.content, ItemKind, level.depth)
    loot = [rng.weighted(finds) for _ in range(region.items.roll(rng)) if finds]
    if region.rewards:
        loot += region.rewards[(level.depth - region.depths.low) % len(region.rewards)]
    items = [make_item(plan, kind) for kind in (*region.supplies, *loot)]
    items += [] if plan.content.adventure else _finds(plan)
    items += [Item.new(key) for key in missing_keys(level).elements()]
    spots = level.grid.cells_where(ground & ~plan.tunnels)
    if len(spots) < len(items):
        raise GenerationError("there is no room for the items")
    for item in items:
        level.put(item, rng.take(spots))


def _finds(plan: LevelPlan) -> list[Item]:
    """One item for each of the region's `finds` at this depth."""
    made = []
    for find in (find for find in plan.region.finds if find.depth == plan.depth):
        kind = plan.rng.choice(find.items)
        made.append(Item.new(kind, kind.found.roll(plan.rng)))
        if kind.enchantable:
            made[-1].bonus = find.bonus
            made[-1].charges = made[-1].capacity
    return made


def make_item(plan: LevelPlan, kind: ItemKind, for_sale: bool = False) -> Item:
    """An item with a random count, bonus and rune. One for sale has no hidden or cursed rune."""
    rng, depth = plan.rng, plan.depth
    item = Item.new(kind, kind.found.roll(rng))
    if kind.money:
        scale_gold(item, depth)
    if kind.slot not in GEAR:
        return item
    if rng.chance(BONUS_CHANCE + depth * BONUS_CHANCE_PER_DEPTH):
        item.bonus = rng.between(1, 1 + depth // DEPTHS_PER_BONUS)
    runes = [
        (rune, weight)
        for rune, weight in spawn_table(plan.content, Rune, max(depth, 1))
        if rune.slot == kind.slot and not (for_sale and rune.cursed)
    ]
    if runes and rng.chance(RUNE_CHANCE):
        item.rune, item.veiled = rng.weighted(runes), not for_sale
    return item


def scale_gold(gold: Item, depth: int) -> None:
    """Make a pile of gold as much larger as it should be at this depth."""
    gold.count += gold.count * depth * GOLD_PERCENT_PER_DEPTH // 100
