"""Placing a level's monsters: its squads, its other groups and any captive."""

from roguelike.base.geometry import Cell, Mask
from roguelike.content.kinds import ActorKind
from roguelike.content.squads import Squad
from roguelike.mapgen.loot import make_item
from roguelike.mapgen.plan import SAFE_DISTANCE, LevelPlan
from roguelike.mapgen.shapes import neighbour_counts, shrunk
from roguelike.mapgen.spawn_tables import spawn_table
from roguelike.mapgen.stand_ins import stand_in
from roguelike.model.actor import AiState
from roguelike.model.level import Level

ASLEEP_CHANCE = 55
CAPTIVE_CHANCE = 33
GUARDED_PERCENT = 60  # Of the usual number of squads and groups, on a boss's depth.
FIRST_DEPTHS_PERCENT = {1: 70, 2: 85}  # Likewise, while a newcomer finds their feet.
SQUAD_ROOM = 4  # Cells round a squad's leader that are the squad's own.
LEAST_HOME = 4  # Of the nine cells about a confined monster. It is never put in a mere puddle.


def place_monsters(level: Level, plan: LevelPlan, dry: Mask) -> None:
    """Add the level's random monsters. Those with no terrain of their own stand on `dry` ground."""
    _MonsterSpawner(level, plan, dry).spawn_all()


def usual_share(plan: LevelPlan, count: int) -> int:
    """A region's count of squads or groups, lessened on the first depths and a boss's."""
    percent = GUARDED_PERCENT if plan.guarded else FIRST_DEPTHS_PERCENT.get(plan.depth, 100)
    return (count * percent + 50) // 100


class _MonsterSpawner:
    def __init__(self, level: Level, plan: LevelPlan, dry: Mask) -> None:
        self.level, self.plan = level, plan
        self.allowed = ~plan.reserved & level.terrain.where("walkable")
        self.allowed[level.grid.around(level.entrance, SAFE_DISTANCE)] = False
        self.dry = dry & self.allowed
        self.unclaimed = self.allowed.copy()
        found = spawn_table(plan.content, ActorKind, level.depth)
        self.kinds = [(kind, weight) for kind, weight in found if kind not in plan.absent]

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
