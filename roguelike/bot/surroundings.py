"""Lines and bursts, kept from turn to turn. A fight asks for the same few again and again."""

from roguelike.api.model import Cell, World
from roguelike.api.queries import Surroundings


class CachedSurroundings(Surroundings):
    """As the hero knows them. They keep what was traced `before`, if the ground is the same."""

    def __init__(self, world: World, before: "CachedSurroundings | None" = None) -> None:
        super().__init__(world, known=True)
        level = world.level
        self.ground: object = level.id, level.memory.indexes.tobytes(), level.known.tobytes()
        self.lines: dict[tuple[Cell, Cell, int], list[Cell]] = {}
        self.bursts: dict[tuple[Cell, int], list[tuple[Cell, ...]]] = {}
        if before and before.ground == self.ground:
            self.lines, self.bursts = before.lines, before.bursts

    def line(self, start: Cell, target: Cell, reach: int) -> list[Cell]:
        if (key := (start, target, reach)) not in self.lines:
            self.lines[key] = super().line(*key)
        return self.lines[key].copy()

    def burst(self, centre: Cell, radius: int) -> list[tuple[Cell, ...]]:
        if (key := (centre, radius)) not in self.bursts:
            self.bursts[key] = super().burst(*key)
        return self.bursts[key].copy()
