"""tcod's search for distances, called so that it gives its memory back.

`tcod.path.dijkstra2d` never frees its queue, which comes to some 30 MB in a game.
`tcod.path.Pathfinder` does, but takes longer to set up than most of our searches take to run. So
this calls the C functions that it is built on, which the exact pin on tcod keeps as they are.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from tcod.cffi import ffi, lib

_TYPES = {
    np.dtype(name): getattr(lib, f"np_{name}")
    for name in ("int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64")
} | {np.dtype(np.bool_): lib.np_uint8}
_STEPS = ((-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1))
_EDGES = ffi.new("int[]", [number for step in _STEPS for number in (*step, 1)])
# The search insists on noting the way to each cell. With no strides, all its notes go to one place.
_NOTE = ffi.new("int[2]")
_WAYS = ffi.new("struct NArray*", (lib.np_int32, 3, ffi.cast("void*", _NOTE)))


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
