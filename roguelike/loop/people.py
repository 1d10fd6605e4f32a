"""Putting the people of `people/` on a level that has just been made.

It is done here, and not by the generator, because who is there depends on what the hero has done.
"""

import numpy as np
from numpy.typing import NDArray

from roguelike.base.geometry import Cell, grown
from roguelike.base.rng import Stream
from roguelike.maps.building import put_contents, wire
from roguelike.maps.people import Person, person
from roguelike.model.level import Level
from roguelike.model.wiring import Frame, Wiring
from roguelike.model.world import World
from roguelike.rules.map_conditions import Scene, all_hold

FROM_ENTRANCE = 2  # Steps, so that there is room to arrive.
FARTHEST = 6  # From what they stand by.


def place_people(world: World, level: Level) -> None:
    """Add everyone whose headers suit the level. Those who stand by something choose first."""
    content = world.content
    if content.adventure or world.barren:
        return
    everyone = {name: person(content, name) for name in sorted(content.people_files)}
    nowhere = Scene(world, level, Wiring("", Frame(0, 1, level.grid.width, 1, 1)))
    for name, each in sorted(everyone.items(), key=lambda pair: pair[1].by is None):
        if each.suits(level.place) and all_hold(nowhere, each.conditions):
            rng = Stream(world.seed, f"person {name} {level.id}")
            if (cell := _spot(level, each, rng)) is not None:
                placed = each.map_file.roll(rng)[1]
                put_contents(level, cell, placed[0][2])
                wire(level, each.map_file, Frame(cell, 1, level.grid.width, 1, 1), placed)


def _spot(level: Level, who: Person, rng: Stream) -> Cell | None:
    """The nearest place to their post that is in nobody's way, and for choice to one side."""
    grid, terrain = level.grid, level.terrain
    posts = [level.entrance]
    if who.by:
        posts = grid.cells_where(terrain.indexes == terrain.content.terrain_index[who.by])
    if not posts:
        return None
    post = rng.choice(posts)
    around = (cell for cell in grid.neighbours(post) if cell < level.known.size)  # Of a border.
    fronts = list(filter(level.is_open, around)) or [post]
    front = min(fronts, key=lambda cell: grid.distance(cell, level.entrance))
    nearest = 1 if who.by else FROM_ENTRANCE
    for cell in _by_nearness(level, post, level.free_cells_near(front)[:120], rng):
        if nearest <= grid.distance(cell, post) <= FARTHEST and _is_out_of_the_way(level, cell):
            return cell
    return None


def _by_nearness(level: Level, post: Cell, cells: list[Cell], rng: Stream) -> list[Cell]:
    grid, start = level.grid, level.entrance
    ys, xs = np.divmod(cells, grid.width)

    def distances(origin: Cell) -> NDArray[np.intp]:
        x, y = grid.xy(origin)
        return np.asarray(np.maximum(abs(xs - x), abs(ys - y)))

    x, y = grid.xy(post)
    steps = distances(post) + (distances(start) > grid.distance(post, start) + 1)  # If behind it.
    crowded = grown(grid.mask_of(list(level.occupants))).take(cells)
    luck = [rng.below(100) for _ in cells]
    ranks = np.array([steps + (crowded & (steps > 1)), (xs == x) | (ys == y), crowded, luck])
    return [cells[index] for index in np.lexsort(ranks[::-1])]  # Its last key counts most.


def _is_out_of_the_way(level: Level, cell: Cell) -> bool:
    """Whether it can be walked round, and keeps nobody from a door, a stair or a counter."""
    grid, terrain = level.grid, level.terrain
    here, around = terrain.at(cell), grid.neighbours(cell)
    if cell == level.entrance or cell in level.items or here.stairs or here.is_door:
        return False
    if here.blows or here.is_machine or not here.transparent:
        return False

    def is_clear(each: Cell) -> bool:
        return bool(terrain.routes.item(each)) and each not in level.occupants and each != cell

    for each in around:
        kind = terrain.at(each)
        if kind.is_door or kind.stairs or kind.casts:
            return False
        is_wanted = kind.sells or kind.readable or kind.lights_to or kind.on_push
        if (is_wanted or each in level.occupants) and not any(map(is_clear, grid.neighbours(each))):
            return False
    left = list(filter(is_clear, around))
    joined = left[:1]
    for each in joined:
        joined += [o for o in left if o not in joined and grid.distance(each, o) == 1]
    return bool(left) and len(joined) == len(left)
