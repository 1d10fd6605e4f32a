"""All that the bot looks at in one turn."""

from collections.abc import Iterable

from roguelike.api import Step
from roguelike.api.definitions import Effects, TerrainKind
from roguelike.api.model import HUNTING, Actor, Cell, World, step_between
from roguelike.api.queries import (
    Aim,
    Footprint,
    Safety,
    is_lit,
    is_near_explosive,
    is_seen,
    marked_cells,
    visible_foes,
    visible_monsters,
)
from roguelike.bot.evaluation import Facts, estimate
from roguelike.bot.surroundings import CachedSurroundings

FUSES_WITHIN = 5
EXPLOSIVES_WITHIN = 2


class Observation:
    """What the hero knows at one prompt, with each common question answered once."""

    def __init__(self, world: World, last: "Observation | None" = None) -> None:
        hero, level = world.hero, world.level
        self.world, self.hero, self.level = world, hero, level
        self.here, self.grid, self.side = hero.cell, level.grid, level.place.side
        self.pack, self.flame, self.ember = hero.pack, hero.flame, hero.ember
        self.around: CachedSurroundings = CachedSurroundings(world, last.around if last else None)
        self.monsters, self.foes = visible_monsters(world), visible_foes(world)
        self.actors = [hero, *self.monsters]
        self.winding = [foe for foe in self.foes if foe.windup]
        self.marked = marked_cells(world)
        safety = Safety(world)
        self.is_safe, self.blown = safety.is_safe, safety.blown
        self._facts: dict[tuple[Actor, Actor | None], Facts] = {}
        self._harmed: dict[tuple[Effects, Cell], set[Cell]] = {}
        self.fuses = self._fuses()
        self.near_explosive = is_near_explosive(world, EXPLOSIVES_WITHIN)

    def _fuses(self) -> dict[Cell, float]:
        """The damage on each cell from what is about to go off in view, such as a lit keg."""
        damage: dict[Cell, float] = {}
        for cell in self.cells_near("on_fade", self.here, FUSES_WITHIN):
            if is_seen(self.world, cell):
                effects = self.level.memory.at(cell).on_fade
                each = estimate(effects, self.hero.kind).damage
                damage |= dict.fromkeys(self.harmed_by(effects, cell), each)
        return damage

    def cells_with(self, key: str) -> list[Cell]:
        """The known cells whose terrain has a key set."""
        return [cell for cell in self.level.memory.cells_with(key) if self.level.known.item(cell)]

    def cells_near(self, key: str, centre: Cell, radius: int) -> list[Cell]:
        """Those of them within so many cells of one."""
        return [cell for cell in self.cells_with(key) if self.grid.distance(cell, centre) <= radius]

    def kinds_near(self, radius: int) -> list[TerrainKind]:
        """Each kind of terrain that is remembered within so many cells of the hero."""
        near = self.level.memory.indexes[self.grid.around(self.here, radius)]
        return [self.world.content.terrain_kinds[index] for index in sorted(set(near.tobytes()))]

    def harmed_by(self, effects: Effects, cell: Cell) -> set[Cell]:
        """Where the terrain on a cell would do harm, if it set off these effects."""
        if (effects, cell) not in self._harmed:
            found = Footprint()
            found.add(effects, Aim(self.around, None, cell))
            self._harmed[effects, cell] = found.harmed
        return self._harmed[effects, cell]

    def facts(self, actor: Actor, source: Actor | None = None) -> Facts:
        """What is true of someone in view, as effects from this source would find it."""
        if (actor, source) not in self._facts:
            self._facts[actor, source] = self._find_facts(actor, source)
        return self._facts[actor, source]

    def _find_facts(self, actor: Actor, source: Actor | None) -> Facts:
        ground = self.level.memory.at(actor.cell)
        truths = {
            "lit" if is_lit(self.world, actor.cell) else "dark": True,
            "wet": ground.wet and not actor.traits.flies,
            "flame": actor.flame is not None,
            "wounded": actor.hp * 2 <= actor.max_hp,
            "unhurt": actor.hp == actor.max_hp,
            "winding": actor.windup is not None,
            "unaware": not actor.ally and actor.mind is not HUNTING,
            "foe": source is None or source.opposes(actor),
            "friend": source is not None and source.side == actor.side,
            "other": source is not actor,
        }
        return frozenset([ground, *actor.statuses, *(name for name in truths if truths[name])])

    def is_catching(self, cell: Cell, actor: Actor) -> bool:
        """Whether a cell in view is fuel that flames beside it, or on this actor, will light."""
        memory = self.level.memory
        if not memory.at(cell).burns_to or not is_seen(self.world, cell):
            return False
        flames = (
            memory.at(c).aflame and is_seen(self.world, c) for c in self.grid.neighbours(cell)
        )
        return any(status.aflame for status in actor.statuses) or any(flames)

    def is_good_ground(self, cell: Cell) -> bool:
        """Whether a cell is safe to step onto, and no slower than a floor."""
        ground = self.level.memory.at(cell)
        return ground.walkable and ground.time <= 100 and self.is_safe(cell)

    def is_inner(self, cell: Cell) -> bool:
        """Whether a cell has neighbours on every side."""
        return bool(self.level.terrain.inner.item(cell))

    def gap(self, other: Actor) -> int:
        """How many steps away an actor is."""
        return self.grid.distance(self.here, other.cell)

    def adjacent(self, actors: Iterable[Actor]) -> list[Actor]:
        """Those of them who are beside the hero."""
        return [actor for actor in actors if self.gap(actor) == 1]

    def step_to(self, cell: Cell) -> Step:
        """The step onto a neighbouring cell."""
        return step_between(self.grid, self.here, cell)

    def has_shot_at(self, foe: Actor, reach: int) -> bool:
        """Whether a missile of this range would seem to get to a foe."""
        return foe.cell in self.around.flight(self.here, foe.cell, min(self.gap(foe), reach))
