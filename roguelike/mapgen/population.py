"""Placing a level's monsters: in groups, with their escorts, and now and then round a captive."""

from roguelike.base.geometry import Cell, Mask
from roguelike.content.kinds import ActorKind
from roguelike.mapgen.plan import SAFE_DISTANCE, Plan
from roguelike.mapgen.shapes import neighbour_counts, shrunk
from roguelike.mapgen.spawn_table import spawn_table
from roguelike.model.actor import AiState
from roguelike.model.level import Level

ASLEEP_CHANCE = 55
CAPTIVE_CHANCE = 33
GUARDED_PERCENT = 60  # Of the usual number of groups, on a boss's depth.
FIRST_DEPTHS_PERCENT = {1: 70, 2: 85}  # Likewise, while a newcomer finds their feet.
LEAST_HOME = 4  # Of the nine cells about a confined monster. It is never put in a mere puddle.


class Settlers:
    def __init__(self, level: Level, plan: Plan, dry: Mask) -> None:
        self.level, self.plan = level, plan
        self.allowed = ~plan.reserved & level.terrain.where("walkable")
        self.allowed[level.grid.around(level.entrance, SAFE_DISTANCE)] = False
        self.dry = dry & self.allowed
        self.kinds = spawn_table(plan.content.monsters.values(), level.depth)

    def settle(self) -> None:
        plan, rng = self.plan, self.plan.rng
        groups = plan.region.monsters.roll(rng)
        percent = GUARDED_PERCENT if plan.guarded else FIRST_DEPTHS_PERCENT.get(plan.depth, 100)
        groups = groups * percent // 100
        may_hold = plan.region.captives and 1 < plan.depth < plan.content.deepest - 1
        if may_hold and rng.chance(CAPTIVE_CHANCE) and self._chain_captive():
            groups -= 1
        while groups > 0 and self.kinds:
            kind = rng.weighted(self.kinds)
            if self._place_group(kind):
                groups -= 1
            else:
                self.kinds.remove((kind, kind.weight))

    def _place_group(self, kind: ActorKind) -> bool:
        """False if the level has no place for its kind."""
        rng, homes = self.plan.rng, self._homes(kind)
        lairs = homes & (neighbour_counts(homes) >= LEAST_HOME) if kind.confined else homes
        if not (kind.confined or lairs.any()):
            lairs = homes = self.dry
        vacant = lairs & ~self.level.grid.mask_of(list(self.level.occupants))
        if not vacant.any():
            return False
        mind = AiState.ASLEEP if rng.chance(ASLEEP_CHANCE) else AiState.WANDERING
        band = [self.plan.pick(vacant)]
        self.level.spawn(kind, band[0]).mind = mind
        for _ in range(kind.group.roll(rng) - 1):
            self._join(band, kind, homes, mind)
        for other in kind.escort:
            ground = self._homes(other) if other.confined else self._homes(other) | self.dry
            self._join(band, other, ground, mind)
        return True

    def _chain_captive(self) -> bool:
        """With ground all round it, it can block no way."""
        plan, rng = self.plan, self.plan.rng
        posts = shrunk(self.dry) & ~plan.kept_clear
        posts.put(list(self.level.items), False)
        warders = [(kind, weight) for kind, weight in self.kinds if not kind.confined]
        if not (warders and posts.any()):
            return False
        band = [plan.pick(posts)]
        self.level.spawn(rng.choice(plan.region.captives), band[0]).mind = AiState.CAPTIVE
        warder = rng.weighted(warders)
        for _ in range(rng.between(1, 2)):
            self._join(band, warder, self.dry, AiState.ASLEEP)
        return True

    def _join(self, band: list[Cell], kind: ActorKind, ground: Mask, mind: AiState) -> None:
        """Add one beside the band's earliest member that has room."""
        level = self.level
        for cell in band:
            if free := [
                c for c in level.grid.neighbours(cell) if ground.item(c) and level.is_free(c)
            ]:
                band.append(self.plan.rng.choice(free))
                level.spawn(kind, band[-1]).mind = mind
                return

    def _homes(self, kind: ActorKind) -> Mask:
        homes = self.plan.blank()
        for home in kind.at_home:
            homes |= self.plan.holds(self.plan.content.terrain[home.id])
        return homes & self.allowed
