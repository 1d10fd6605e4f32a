"""The cells that each shape of ability covers."""

from roguelike.base.geometry import Cell, sign
from roguelike.content.abilities import Ability
from roguelike.model.terrain import KindMap
from roguelike.rules.trajectory import blast_rings, trace


def area_of(ability: Ability, terrain: KindMap, origin: Cell, target: Cell) -> tuple[Cell, ...]:
    """Nearest first. Given the hero's memory for `terrain`, this is the aiming preview."""
    grid, shape = terrain.grid, ability.shape
    if shape == "cell":
        return (target,)
    if shape == "line":
        return tuple(trace(grid, lambda c: terrain.at(c).walkable, origin, target, ability.range))
    centre = origin if shape in ("arc", "cone", "ring") else target
    radius = {"arc": 1, "cone": ability.range}.get(shape, ability.radius)
    aim = grid.delta(origin, target)
    if shape == "arc":
        aim = sign(aim[0]), sign(aim[1])
    rings = blast_rings(grid, terrain.where("passes_blasts"), centre, radius)
    cells = (cell for ring in rings for cell in ring if cell != origin)
    return tuple(cell for cell in cells if _covers(shape, grid.delta(centre, cell), aim))


def _covers(shape: str, offset: tuple[int, int], aim: tuple[int, int]) -> bool:
    (x, y), (aim_x, aim_y) = offset, aim
    along, across = x * aim_x + y * aim_y, abs(x * aim_y - y * aim_x)
    match shape:
        case "arc":
            return along >= across
        case "cone":
            return along > 0 and 5 * across <= 3 * along
        case "cross":
            return not (x and y)
        case "chequer":
            return (x + y) % 2 == 0
    return True
