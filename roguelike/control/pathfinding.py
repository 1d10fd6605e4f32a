"""The hero's routes, over ground that the hero knows to be safe."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from roguelike.base.distance import UNREACHED, steps_from
from roguelike.base.geometry import DELTAS, DIRECTION_OF, Cell, Mask, grown
from roguelike.content.caching import content_cache
from roguelike.content.catalogue import Content
from roguelike.content.terrain import TerrainKind
from roguelike.content.traits import Traits
from roguelike.control.draughts import blown_harm
from roguelike.model.actor import Actor
from roguelike.model.commands import STEPS, Step
from roguelike.model.level import Level
from roguelike.model.terrain import GAS_FELT
from roguelike.model.world import World
from roguelike.rules.beat import pressed_cells
from roguelike.rules.footing import hurts_to_stand_on, is_home
from roguelike.rules.perception import (
    is_seen,
    seen_at,
    visible_monsters,
    windup_cells,
)

SEARCH_RADII = (10, 40)  # Most goals are found without flooding the whole map.
TIME_UNIT = 10  # Routes count time in tenths of a turn.
HARMFUL_GROUND_TIME = 1500  # What a detour may cost, to keep off a cell such as a bog.
MACHINERY_TIME = 120  # Likewise for a press or a track, where there may be a wait.
DRAUGHTY_TIME = 20  # A draught wastes fuel, so still air beside it is better.
# Of equally quick routes, a straight one looks more purposeful.
STRAIGHT_FIRST = sorted(DELTAS.values(), key=all)


def route_to(world: World, goals: Mask, ground: NDArray[np.int8] | None = None) -> list[Cell]:
    """A quickest way to the nearest goal, last cell first. It is empty if there is none.

    `ground` multiplies each cell's time, and forbids it with 0. By default it is what is safe.
    """
    grid, here, (cost, quickest) = world.level.grid, world.hero.cell, _costs(world, ground)
    for radius in (*SEARCH_RADII, max(grid.shape)):
        box = grid.around(here, radius)
        times = steps_from(goals[box] & (cost[box] > 0), cost[box])
        y, x = grid.within(box, here)
        nearest = times[y - 1 : y + 2, x - 1 : x + 2].min()
        if nearest < (radius - 1) * quickest or times.shape == grid.shape:
            break
    width, remaining, route = times.shape[1], UNREACHED, []
    flat, at = times.reshape(-1).data, y * width + x
    offsets = [dy * width + dx for dx, dy in STRAIGHT_FIRST]
    while nearest != UNREACHED and remaining:
        at = min([at + offset for offset in offsets], key=flat.__getitem__)
        remaining = flat[at]
        route.append(grid.cell(box[1].start + at % width, box[0].start + at // width))
    return route[::-1]


def goals_by_time(world: World, goals: Mask) -> Iterator[Cell]:
    """The goals that the hero can safely reach: the quickest first, and then the straightest.

    The search widens only as more of them are asked for.
    """
    grid, here, (cost, quickest) = world.level.grid, world.hero.cell, _costs(world)
    start, least = grid.mask_of([here]), 1
    for radius in (*SEARCH_RADII, max(grid.shape)):
        box = grid.around(here, radius)
        times = steps_from(start[box], cost[box])
        limit = UNREACHED if times.shape == grid.shape else radius * quickest
        reached = goals[box] & (least <= times) & (times < limit)
        cells, least = grid.cells_where(reached, box), limit
        offsets = (sum(map(abs, grid.delta(here, cell))) for cell in cells)
        for *_, cell in sorted(zip(times[reached].tolist(), offsets, cells, strict=True)):
            yield cell


def _costs(world: World, ground: NDArray[np.int8] | None = None) -> tuple[NDArray[np.int32], int]:
    """Each cell's time, or 0 if it is forbidden; and the least that any step could take."""
    by_kind = _times(world.content, world.hero.traits)
    cost = by_kind.take(world.level.memory.indexes)
    cost *= safe_ground(world) if ground is None else ground
    cost.put(world.hero.cell, 0)
    return cost, int(by_kind.min())


@content_cache(maxsize=64)
def _times(content: Content, traits: Traits) -> NDArray[np.int32]:
    """What each kind of terrain takes to cross. A door must first be opened."""
    times = [
        (kind.time if kind.affects(traits) else 100) if kind.walkable else kind.time + 100
        for kind in content.terrain_kinds
    ]
    hurts = [hurts_to_stand_on(traits, kind) for kind in content.terrain_kinds]
    extra = (content.terrain_flags("on_stand") | hurts) * np.int32(HARMFUL_GROUND_TIME)
    extra += content.terrain_flags("moves_actors") * np.int32(MACHINERY_TIME)
    extra += content.terrain_flags("blows") * np.int32(DRAUGHTY_TIME)
    return np.maximum((np.array(times, np.int32) + extra) // TIME_UNIT, 1)


@content_cache(maxsize=64)
def _homes(content: Content, traits: Traits) -> Mask:
    return np.array([is_home(traits, kind) for kind in content.terrain_kinds])


def safe_ground(world: World) -> Mask:
    """The cells that the hero knows to be free and harmless."""
    level, memory = world.level, world.level.memory
    safe = memory.where("passable")
    for passing in filter(memory.has, ("boiling", "sets")):  # Out of sight, it will be over by now.
        safe |= memory.where(passing) & memory.where("walkable") & ~level.view.visible
    safe &= level.known
    if world.hero.traits.at_home:
        safe |= level.known & _homes(world.content, world.hero.traits).take(memory.indexes)
    if world.hero.has_flame:
        safe &= ~level.fumes
    for gas, density in level.terrain.gases.items():
        if _endangers(gas, world.hero):
            safe &= ~(level.view.visible & (density >= GAS_FELT))
    taken = [each.cell for each in visible_monsters(world) if is_in_the_way(each)]
    # Machinery is left in, as it is crossed by timing: see `pacing.py`.
    safe.put([*taken, *windup_cells(world), *blown_harm(world)], False)
    return safe


class Safety:
    """As `safe_ground`, cell by cell within sight. It holds until the world next changes."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.blown, self._wound_up = blown_harm(world), windup_cells(world)

    @cached_property
    def _pressed(self) -> list[Cell]:
        return pressed_cells(self._world)

    def is_safe(self, cell: Cell, timed: bool = False) -> bool:
        """Whether it is free and harmless. The beat counts, unless the step is `timed`."""
        world = self._world
        other, ground = seen_at(world, cell), world.level.memory.at(cell)
        return (
            (ground.passable or is_home(world.hero.traits, ground))
            and not (other and is_in_the_way(other))
            and not is_choking(world, cell)
            and not (cell in self._wound_up or cell in self.blown)
            and (timed or ((ground.walkable or not ground.beats_to) and cell not in self._pressed))
        )


def is_safe(world: World, cell: Cell, timed: bool = False) -> bool:
    """What `Safety` says of one cell."""
    return Safety(world).is_safe(cell, timed)


def is_choking(world: World, cell: Cell) -> bool:
    """Whether the hero can see a dangerous gas on the cell."""
    terrain = world.level.terrain
    if not (terrain.gases and is_seen(world, cell)):
        return False
    return any(_endangers(gas, world.hero) for gas in terrain.gases_at(cell))


def is_near_explosive(world: World, margin: int) -> bool:
    """Whether the hero knows of a gas that explodes, within so many cells."""
    level, box = world.level, world.level.grid.around(world.hero.cell, margin)
    return bool(np.count_nonzero(level.fumes[box])) or any(
        gas.explodes and (level.view.visible[box] & (density[box] >= GAS_FELT)).any()
        for gas, density in level.terrain.gases.items()
    )


def known_stairs(level: Level, way: int) -> list[Cell]:
    """The stairs that the hero has seen, leading up (-1) or down (1). A side door is none."""
    cells = filter(level.known.item, level.memory.cells_with("stairs"))
    return [cell for cell in cells if level.memory.at(cell).stairs == way and cell != level.door]


def beside_suspect_walls(level: Level) -> Mask:
    """The cells from which walls that might hide a door can be examined."""
    return grown(level.known & ~level.examined & ~level.memory.where("airy"))


def _endangers(gas: TerrainKind, hero: Actor) -> bool:
    """A gas that only explodes is safe for a hero with no flame."""
    return gas.hazard and (hero.has_flame if gas.explodes else gas.affects(hero.traits))


def is_in_the_way(monster: Actor) -> bool:
    """Whether the hero cannot simply change places with it."""
    return not monster.ally or monster.traits.holds or monster.traits.rabid


def step_along(world: World, route: list[Cell]) -> Step | None:
    """The next step, unless the route has ended or is no longer safe."""
    step = next_along(world, route)
    return step if step and is_safe(world, route[-1], timed=True) else None


def next_along(world: World, route: list[Cell]) -> Step | None:
    """The next step of a route, safe or not. The cell underfoot is taken off it."""
    here = world.hero.cell
    if route and route[-1] == here:
        route.pop()
    direction = DIRECTION_OF.get(world.level.grid.delta(here, route[-1])) if route else None
    return STEPS[direction] if direction else None
