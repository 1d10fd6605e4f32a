"""Placing a level's items and monsters, and stocking its shops."""

from collections.abc import Iterable
from typing import TypeVar

from roguelike.base.geometry import Cell, Mask
from roguelike.content.kinds import ActorKind, ItemKind
from roguelike.content.mutations import Mutation
from roguelike.content.omens import Omen
from roguelike.content.side_levels import SideLevel
from roguelike.content.squads import Squad
from roguelike.content.traits import Rune
from roguelike.mapgen.plan import SAFE_DISTANCE, GenerationError, LevelPlan
from roguelike.mapgen.shapes import neighbour_counts, shrunk
from roguelike.mapgen.stand_ins import stand_in
from roguelike.mapgen.wares import finds_for, showpiece
from roguelike.maps.reach import missing_keys
from roguelike.model.actor import AiState
from roguelike.model.item import Item
from roguelike.model.level import Level, pile_up

Spawnable = TypeVar("Spawnable", ActorKind, ItemKind, Rune, Squad, Mutation, Omen, SideLevel)
GEAR = ("weapon", "armour", "bow")
RUNE_CHANCE = 33
BONUS_CHANCE, BONUS_CHANCE_PER_DEPTH = 8, 2
DEPTHS_PER_BONUS = 7  # The best bonus to be found rises by one in so many depths.
GOLD_PERCENT_PER_DEPTH = 15
FEWEST_WARES, MOST_WARES = 3, 5
WARES_AHEAD = 2  # Shops deal in what is found so many depths further down.
ASLEEP_CHANCE = 55
CAPTIVE_CHANCE = 33
GUARDED_PERCENT = 60  # Of the usual number of squads and groups, on a boss's depth.
FIRST_DEPTHS_PERCENT = {1: 70, 2: 85}  # Likewise, while a newcomer finds their feet.
SQUAD_ROOM = 4  # Cells round a squad's leader that are the squad's own.
LEAST_HOME = 4  # Of the nine cells about a confined monster. It is never put in a mere puddle.


def populate(level: Level, plan: LevelPlan) -> None:
    """Add the level's random items, shop stock and monsters."""
    dry = plan.ground() & level.terrain.where("bare")
    if not plan.place.climb:
        _scatter_items(level, plan, dry & level.terrain.where("transparent"))
    _stock_shops(level, plan)
    _MonsterSpawner(level, plan, dry).spawn_all()


def spawn_table(kinds: Iterable[Spawnable], depth: int) -> list[tuple[Spawnable, int]]:
    """The kinds found at a depth, with weights. By id, so a data file's order changes no level."""
    found = [k for k in kinds if k.weight and k.depths.low <= depth <= k.depths.high]
    return [(kind, kind.weight) for kind in sorted(found, key=lambda kind: kind.id)]


def usual_share(plan: LevelPlan, count: int) -> int:
    """A region's count of squads or groups, lessened on the first depths and a boss's."""
    percent = GUARDED_PERCENT if plan.guarded else FIRST_DEPTHS_PERCENT.get(plan.depth, 100)
    return (count * percent + 50) // 100


def _scatter_items(level: Level, plan: LevelPlan, ground: Mask) -> None:
    region, rng = plan.region, plan.rng
    finds = spawn_table(plan.content.items.values(), level.depth)
    loot = [rng.weighted(finds) for _ in range(region.items.roll(rng)) if finds]
    if region.rewards:
        loot += region.rewards[(level.depth - region.depths.low) % len(region.rewards)]
    items = [make_item(plan, kind) for kind in (*region.supplies, *loot)]
    items += [] if plan.content.adventure else finds_for(plan)
    items += [Item.new(key) for key in missing_keys(level).elements()]
    spots = level.grid.cells_where(ground & ~plan.tunnels)
    if len(spots) < len(items):
        raise GenerationError("there is no room for the items")
    for item in items:
        level.put(item, rng.take(spots))


def _stock_shops(level: Level, plan: LevelPlan) -> None:
    """Give each shop a few more kinds of the sorts that it always sells."""
    for cell, stock in level.shops.items():
        staples = level.terrain.at(cell).sells
        categories = {_category(kind) for kind in staples}
        wares = [k for k in plan.content.items.values() if _category(k) in categories]
        wares = [k for k in wares if not k.money and (k.slot or k not in staples)]
        options = spawn_table(wares, level.depth + WARES_AHEAD)
        for _ in range(min(plan.rng.between(FEWEST_WARES, MOST_WARES), len(options))):
            kind = plan.rng.weighted(options)
            options.remove((kind, kind.weight))
            pile_up(stock, make_item(plan, kind, for_sale=True))
        for sort in () if plan.content.adventure else level.terrain.at(cell).showpieces:
            if item := showpiece(plan, sort):
                stock.append(item)


def make_item(plan: LevelPlan, kind: ItemKind, for_sale: bool = False) -> Item:
    """An item with a random count, bonus and rune. One for sale has no hidden or cursed rune."""
    rng, depth = plan.rng, plan.depth
    item = Item.new(kind, kind.found.roll(rng))
    if kind.money:
        item.count += item.count * depth * GOLD_PERCENT_PER_DEPTH // 100
    if kind.slot not in GEAR:
        return item
    if rng.chance(BONUS_CHANCE + depth * BONUS_CHANCE_PER_DEPTH):
        item.bonus = rng.between(1, 1 + depth // DEPTHS_PER_BONUS)
    fitting = (rune for rune in plan.content.runes.values() if rune.slot == kind.slot)
    runes = spawn_table((r for r in fitting if not (for_sale and r.cursed)), max(depth, 1))
    if runes and rng.chance(RUNE_CHANCE):
        item.rune, item.veiled = rng.weighted(runes), not for_sale
    return item


def _category(kind: ItemKind) -> object:
    return kind.slot or kind.family or kind.glyph


class _MonsterSpawner:
    def __init__(self, level: Level, plan: LevelPlan, dry: Mask) -> None:
        self.level, self.plan = level, plan
        self.allowed = ~plan.reserved & level.terrain.where("walkable")
        self.allowed[level.grid.around(level.entrance, SAFE_DISTANCE)] = False
        self.dry = dry & self.allowed
        self.unclaimed = self.allowed.copy()
        present = (kind for kind in plan.content.monsters.values() if kind not in plan.absent)
        self.kinds = spawn_table(present, level.depth)

    def spawn_all(self) -> None:
        """Place the level's squads, then its other groups, one of which may guard a captive."""
        plan, rng = self.plan, self.plan.rng
        for post, squad in plan.posts:
            self._place_squad(post, squad)
        groups = usual_share(plan, plan.region.monsters.roll(rng))
        may_hold = plan.region.captives and 1 < plan.depth < plan.content.deepest - 1
        may_hold = may_hold and not plan.place.climb
        if may_hold and rng.chance(CAPTIVE_CHANCE) and self._place_captive() and groups > 1:
            groups -= 1
        if plan.named and self._place_group(plan.named) and groups > 1:
            groups -= 1
        while groups > 0 and self.kinds:
            kind = rng.weighted(self.kinds)
            if self._place_group(kind):
                groups -= 1
            else:
                self.kinds.remove((kind, kind.weight))

    def _place_squad(self, post: Cell, squad: Squad) -> None:
        """Place a squad round its post, with what it guards. Other monsters keep their distance."""
        level, rng = self.level, self.plan.rng
        mind = AiState.ASLEEP if rng.chance(squad.asleep) else AiState.WANDERING
        group = [post]
        level.spawn(squad.members[0], post).mind = mind
        for kind in squad.members[1:]:
            if kind.confined:
                self._add_at_home(group, kind, mind)
            else:
                self._add_member(group, kind, self._habitat(kind) | self.dry, mind)
        self._band(group)
        if squad.guards:
            level.put(make_item(self.plan, rng.choice(squad.guards)), post)
        self.unclaimed[level.grid.around(post, SQUAD_ROOM)] = False

    def _add_at_home(self, group: list[Cell], kind: ActorKind, mind: AiState) -> None:
        """Add a confined member on the nearest of its terrain, if there is any near the leader."""
        grid = self.level.grid
        homes = [c for c in grid.cells_where(self._habitat(kind)) if self.level.is_free(c)]
        home = min(homes, key=lambda cell: grid.distance(cell, group[0]), default=None)
        if home is not None and grid.distance(home, group[0]) <= SQUAD_ROOM:
            group.append(home)
            self.level.spawn(kind, home).mind = mind

    def _band(self, group: list[Cell]) -> None:
        """Make a squad of those on these cells, numbered after the first of them."""
        if len(group) > 1:
            for cell in group:
                self.level.occupants[cell].squad = self.level.occupants[group[0]].id

    def _place_group(self, kind: ActorKind) -> bool:
        """Place a group and its escort. False if the level has no place for its kind."""
        rng, habitat = self.plan.rng, self._habitat(kind)
        starts = habitat & (neighbour_counts(habitat) >= LEAST_HOME) if kind.confined else habitat
        if not (kind.confined or starts.any()):
            starts = habitat = self.dry
        vacant = starts & ~self.level.grid.mask_of(list(self.level.occupants))
        if not vacant.any():
            return False
        if (vacant & self.unclaimed).any():
            vacant &= self.unclaimed
        sleeps = rng.chance(ASLEEP_CHANCE) and not kind.named
        mind = AiState.ASLEEP if sleeps else AiState.WANDERING
        group = [self.plan.pick(vacant)]
        self.level.spawn(kind, group[0]).mind = mind
        for _ in range(kind.group.roll(rng) - 1):
            self._add_member(group, kind, habitat, mind)
        for other in filter(None, (stand_in(self.plan, each, [kind]) for each in kind.escort)):
            ground = self._habitat(other) if other.confined else self._habitat(other) | self.dry
            self._add_member(group, other, ground, mind)
        if len(group) == 1 and not kind.named and rng.chance(self.plan.region.company):
            walkers = [(other, weight) for other, weight in self.kinds if not other.confined]
            if walkers:
                self._add_member(group, rng.weighted(walkers), self.dry, mind)
        self._band(group)
        return True

    def _place_captive(self) -> bool:
        """Place a captive and its guards. With ground all round it, it can block no way."""
        plan, rng = self.plan, self.plan.rng
        spots = shrunk(self.dry) & ~plan.kept_clear
        spots.put(list(self.level.items), False)
        guards = [(kind, weight) for kind, weight in self.kinds if not kind.confined]
        captives = [kind for kind in plan.region.captives if kind not in plan.absent]
        if not (captives and guards and spots.any()):
            return False
        group = [plan.pick(spots)]
        self.level.spawn(rng.choice(captives), group[0]).mind = AiState.CAPTIVE
        guard = rng.weighted(guards)
        for _ in range(rng.between(1, 2)):
            self._add_member(group, guard, self.dry, AiState.ASLEEP)
        self._band(group[1:])
        return True

    def _add_member(self, group: list[Cell], kind: ActorKind, ground: Mask, mind: AiState) -> None:
        """Add one beside the group's earliest member that has room."""
        level = self.level
        for cell in group:
            free = [c for c in level.grid.neighbours(cell) if ground.item(c) and level.is_free(c)]
            if free:
                group.append(self.plan.rng.choice(free))
                level.spawn(kind, group[-1]).mind = mind
                return

    def _habitat(self, kind: ActorKind) -> Mask:
        habitat = self.plan.blank()
        for home in kind.at_home:
            habitat |= self.plan.holds(self.plan.content.terrain[home.id])
        return habitat & self.allowed
