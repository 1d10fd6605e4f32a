"""tcod's searches for distances, called so that they are quick and give their memory back.

`tcod.path.dijkstra2d` never frees its queue, which comes to some 30 MB in a game.
`tcod.path.Pathfinder` does, but takes longer to set up than most of our searches take to run, and
`tcod.path.Dijkstra` hides its distances. So this calls the C functions that those two are built
on, which the exact pin on tcod keeps as they are.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from tcod.cffi import ffi, lib

from roguelike.base.tcod_map import WALKABLE, tcod_map

UNREACHED = int(np.iinfo(np.int32).max)
SMALL = 100 * 100  # Cells.

_TYPES = {
    np.dtype(name): getattr(lib, f"np_{name}")
    for name in ("int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64")
} | {np.dtype(np.bool_): lib.np_uint8}
_STEPS = ((-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1))
_EDGES = ffi.new("int[]", [number for step in _STEPS for number in (*step, 1)])
# The search insists on noting the way to each cell. With no strides, all its notes go to one place.
_NOTE = ffi.new("int[2]")
_WAYS = ffi.new("struct NArray*", (lib.np_int32, 3, ffi.cast("void*", _NOTE)))


def steps_from_one(start: tuple[int, int], passable: NDArray[Any]) -> NDArray[np.int32]:
    """Steps from one index of a mask to each of the others, or `UNREACHED`.

    libtcod's older search keeps its queue in a sorted array. That is three times as quick as a
    heap in a dungeon, but ever slower over wide open ground.
    """
    steps = np.full(passable.shape, UNREACHED, np.int32)
    steps[start] = 0
    if passable.size > SMALL:
        spread(steps, passable)
        return steps
    area, _cells = tcod_map(passable, WALKABLE)
    search = ffi.gc(lib.TCOD_dijkstra_new(area, 1.0), lib.TCOD_dijkstra_delete)
    lib.TCOD_dijkstra_compute(search, start[1], start[0])
    hundredths = np.frombuffer(ffi.buffer(search.distances, steps.nbytes), np.int32)
    np.putmask(steps, hundredths > 0, hundredths // 100)  # It marks the unreached with -1.
    return steps


def spread(
    steps: NDArray[np.int32], cost: NDArray[np.bool_ | np.integer], diagonals: bool = True
) -> None:
    """Fill in `steps` from the cells that have a distance already. A cost of 0 is a wall."""
    if steps.shape != cost.shape or steps.ndim != 2:
        raise ValueError(f"distances of {steps.shape} do not fit costs of {cost.shape}")
    distances = ffi.new("struct NArray*", _described(steps))
    rule = {"cost": _described(cost), "edge_count": 8 if diagonals else 4, "edge_array": _EDGES}
    rules = ffi.new("struct PathfinderRule*", rule)
    queue = lib.TCOD_frontier_new(2)
    try:
        lib.rebuild_frontier_from_distance(queue, distances)
        if lib.path_compute(queue, distances, _WAYS, 1, rules, ffi.NULL):
            raise MemoryError("tcod could not search for distances")
    finally:
        lib.TCOD_frontier_delete(queue)


def _described(array: NDArray[Any]) -> tuple[object, ...]:
    address = ffi.cast("void*", array.ctypes.data)
    return _TYPES[array.dtype], array.ndim, address, array.shape, array.strides
