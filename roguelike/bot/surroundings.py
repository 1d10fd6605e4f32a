"""Lines and bursts, kept from turn to turn. A fight asks for the same few again and again."""

from roguelike.api.model import Cell, World
from roguelike.api.queries import Surroundings


class CachedSurroundings(Surroundings):
    """As the hero knows them. They keep what was traced `before`, if the ground is the same."""

    def __init__(self, world: World, before: "CachedSurroundings | None" = None) -> None:
        super().__init__(world, known=True)
        level = world.level
        self._ground: object = level.id, level.memory.indexes.tobytes(), level.known.tobytes()
        self._lines: dict[tuple[Cell, Cell, int], list[Cell]] = {}
        self._bursts: dict[tuple[Cell, int], list[tuple[Cell, ...]]] = {}
        if before and before._ground == self._ground:
            self._lines, self._bursts = before._lines, before._bursts

    def line(self, start: Cell, target: Cell, reach: int) -> list[Cell]:
        if (key := (start, target, reach)) not in self._lines:
            self._lines[key] = super().line(*key)
        return self._lines[key].copy()

    def burst(self, centre: Cell, radius: int) -> list[tuple[Cell, ...]]:
        if (key := (centre, radius)) not in self._bursts:
            self._bursts[key] = super().burst(*key)
        return self._bursts[key].copy()
