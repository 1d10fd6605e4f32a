"""Where to stand in a fight."""

from roguelike.base.geometry import Cell
from roguelike.bot.sight import Sight
from roguelike.control.pathfinding import is_choking, is_safe
from roguelike.model.actor import Actor
from roguelike.model.commands import Step
from roguelike.rules.perception import seen_at

DOORWAY_WITHIN = 5
ESCAPE_WITHIN = 6


def is_imperilled(sight: Sight) -> bool:
    ground = sight.level.memory.at(sight.here)
    harmful = ground.hazard and not ground.disguise and ground.affects(sight.hero.traits)
    sinking = ground.hazard and sight.hero.traits.flies and bool(ground.swallows)
    return harmful or sinking or sight.here in sight.marked or is_choking(sight.world, sight.here)


def exposure(sight: Sight, cell: Cell) -> int:
    """From how many sides a hero on the cell could be struck."""
    return sum(map(sight.level.seems_open, sight.grid.neighbours(cell)))


def _rings(sight: Sight, reach: int, through_peril: bool) -> list[dict[Cell, Cell]]:
    """For each number of steps, the cells so far away and the first step to each."""
    world, memory = sight.world, sight.level.memory
    seen, rings = {sight.here}, [{sight.here: sight.here}]
    for _ in range(reach):
        ring: dict[Cell, Cell] = {}
        for cell, first in rings[-1].items():
            for near in sight.grid.neighbours(cell):
                if near not in seen and sight.level.known.item(near):
                    seen.add(near)
                    ground = memory.at(near)
                    crossable = ground.walkable and not ground.swallows and not seen_at(world, near)
                    if crossable and (through_peril or is_safe(world, near)):
                        ring[near] = near if first == sight.here else first
        rings.append(ring)
        if through_peril and any(is_safe(world, cell) for cell in ring):
            break
    return rings[1:]


def get_clear(sight: Sight, foes: list[Actor]) -> Step | None:
    """Towards the nearest safe cell: for choice, one beside a single foe."""
    if sight.hero.traits.holds:
        return None
    ring = _rings(sight, ESCAPE_WITHIN, through_peril=True)[-1]

    def cost(cell: Cell) -> tuple[bool, int, int, int]:
        beside = sum(sight.grid.distance(cell, foe.cell) == 1 for foe in foes)
        ground = sight.level.memory.at(ring[cell])
        gap = min((sight.grid.distance(cell, foe.cell) for foe in foes), default=0)
        return bool(ground.on_stand), ground.time, abs(beside - 1), gap

    safe = [cell for cell in ring if is_safe(sight.world, cell)]
    return sight.step_to(ring[min(safe, key=cost)]) if safe else None


def to_doorway(sight: Sight, foes: list[Actor]) -> Step | None:
    """Towards a narrow place that can be reached before they can."""
    hero, grid = sight.hero, sight.grid
    if hero.traits.holds or exposure(sight, sight.here) <= 3:
        return None
    for steps, ring in enumerate(_rings(sight, DOORWAY_WITHIN, through_peril=False), start=1):
        for cell, first in ring.items():
            ahead = all(
                grid.distance(cell, foe.cell) * hero.speed > steps * foe.speed for foe in foes
            )
            if ahead and exposure(sight, cell) <= 3:
                return sight.step_to(first)
    return None


def back_off(sight: Sight, foes: list[Actor]) -> Step | None:
    """To a cell that no foe is beside."""
    if sight.hero.traits.holds:
        return None
    grid, memory = sight.grid, sight.level.memory
    clear = [
        cell
        for cell in grid.neighbours(sight.here)
        if memory.at(cell).walkable and memory.at(cell).time <= 100 and is_safe(sight.world, cell)
        if all(grid.distance(cell, foe.cell) > 1 for foe in foes)
    ]
    return sight.step_to(max(clear, key=lambda cell: exposure(sight, cell))) if clear else None
