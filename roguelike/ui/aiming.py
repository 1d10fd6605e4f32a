"""What a throw or a wand would reach, as far as the hero knows."""

from roguelike.base.distance import steps_from
from roguelike.base.geometry import Cell
from roguelike.content.effects import Blast, Bolt, Effects, Shock, unfolded
from roguelike.model.level import Level
from roguelike.model.world import World
from roguelike.rules.odds import THROW_RANGE
from roguelike.rules.trajectory import blast_rings, trace


def likely_path(world: World, target: Cell, bolt: Effects) -> list[Cell]:
    """With no `bolt`, of a throw. The real path would give away what the dark hides."""
    level, start = world.level, world.hero.cell
    ranges = [effect.range for effect in bolt if isinstance(effect, Bolt)]
    reach = max(ranges, default=min(level.grid.distance(start, target), THROW_RANGE))
    path = trace(level.grid, level.seems_open, start, target, reach)
    for index, cell in enumerate(path):
        if cell in level.occupants and level.view.visible_at[cell]:
            return path[: index + 1]
    return path


def likely_blast(level: Level, centre: Cell, effects: Effects) -> list[Cell]:
    """The cells of a burst, or the water that lightning would run through."""
    grid = level.grid
    for effect in unfolded(effects):
        if isinstance(effect, Blast):
            clear = ~level.known | level.memory.where("passes_blasts")
            return [c for ring in blast_rings(grid, clear, centre, effect.radius) for c in ring]
        if isinstance(effect, Shock) and level.memory.at(centre).conducts:
            box = grid.around(centre, effect.radius)
            steps = steps_from(grid.mask_of([centre])[box], level.memory.where("conducts", box))
            return grid.cells_where(steps <= effect.radius, box)
    return []
