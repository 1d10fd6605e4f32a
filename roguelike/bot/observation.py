"""All that the bot looks at in one turn."""

from functools import cached_property

from roguelike.api import Step
from roguelike.api.model import HUNTING, Actor, Cell, Item, World, step_between
from roguelike.api.queries import (
    Aim,
    Footprint,
    Surroundings,
    is_lit,
    is_seen,
    marked_cells,
    visible_foes,
)
from roguelike.bot.evaluation import Facts, estimate

FUSES_WITHIN = 5


class Observation:
    """What the hero knows at one prompt."""

    def __init__(self, world: World) -> None:
        self.world, self.hero, self.level = world, world.hero, world.level
        self.here, self.grid = world.hero.cell, world.level.grid
        self.around = Surroundings(world, known=True)
        self.foes = visible_foes(world)

    @cached_property
    def pack(self) -> list[Item]:
        """The hero's items, as they seem."""
        return [self.world.apparent(item) for item in self.hero.pack]

    @cached_property
    def marked(self) -> list[Cell]:
        """The cells that wind-ups have marked."""
        return marked_cells(self.world)

    @cached_property
    def actors(self) -> list[Actor]:
        """The hero, and everyone else who can be made out."""
        return self.around.actors()

    @cached_property
    def winding(self) -> list[Actor]:
        """The foes in view that are winding something up."""
        return [foe for foe in self.foes if foe.windup]

    @cached_property
    def fuses(self) -> dict[Cell, float]:
        """The damage on each cell from what is about to go off in view, such as a lit keg."""
        level, box = self.level, self.grid.around(self.here, FUSES_WITHIN)
        lit, damage = level.memory.where("on_fade", box), dict[Cell, float]()
        for cell in self.grid.cells_where(lit & level.view.visible[box], box) if lit.any() else ():
            effects, found = level.memory.at(cell).on_fade, Footprint()
            found.add(effects, Aim(self.around, None, cell))
            damage |= dict.fromkeys(found.harmed, estimate(effects, self.hero.kind).damage)
        return damage

    def facts(self, actor: Actor, source: Actor | None = None) -> Facts:
        """What is true of someone in view, as effects from this source would find it."""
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

    def is_inner(self, cell: Cell) -> bool:
        """Whether a cell has neighbours on every side."""
        return bool(self.level.terrain.inner.item(cell))

    def gap(self, other: Actor) -> int:
        """How many steps away an actor is."""
        return self.grid.distance(self.here, other.cell)

    def step_to(self, cell: Cell) -> Step:
        """The step onto a neighbouring cell."""
        return step_between(self.grid, self.here, cell)

    def has_shot_at(self, foe: Actor, reach: int) -> bool:
        """Whether a missile of this range would seem to get to a foe."""
        return foe.cell in self.around.flight(self.here, foe.cell, min(self.gap(foe), reach))
