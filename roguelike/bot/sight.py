"""All that the bot looks at in one turn."""

from functools import cached_property

from roguelike.base.geometry import Cell
from roguelike.model.actor import Actor
from roguelike.model.commands import Step, step_between
from roguelike.model.item import Item
from roguelike.model.world import World
from roguelike.rules.perception import marked_cells, seen_at, visible_foes
from roguelike.rules.trajectory import trace


class Sight:
    def __init__(self, world: World) -> None:
        self.world, self.hero, self.level = world, world.hero, world.level
        self.here, self.grid = world.hero.cell, world.level.grid
        self.foes = visible_foes(world)

    @cached_property
    def pack(self) -> list[Item]:
        return [self.world.apparent(item) for item in self.hero.pack]

    @cached_property
    def marked(self) -> list[Cell]:
        return marked_cells(self.world)

    def gap(self, other: Actor) -> int:
        return self.grid.distance(self.here, other.cell)

    def step_to(self, cell: Cell) -> Step:
        return step_between(self.grid, self.here, cell)

    def has_shot_at(self, foe: Actor, reach: int) -> bool:
        gap = self.gap(foe)
        path = trace(self.grid, self.level.seems_open, self.here, foe.cell, min(gap, reach))
        return foe.cell in path and not any(seen_at(self.world, cell) for cell in path[:-1])
