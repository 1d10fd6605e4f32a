"""The clock, and the yardstick that makes one machine's figures comparable with another's."""

import statistics
import time
from collections.abc import Callable

import numpy as np
import tcod.path

REFERENCE_YARDSTICK = 0.40


def timed(work: Callable[[], object]) -> float:
    """In milliseconds."""
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


def yardstick(seed: int) -> float:
    cost = (np.random.default_rng(seed).random((50, 80)) >= 0.15).astype(np.int32)

    def once() -> float:
        distance = tcod.path.maxarray(cost.shape, np.int32)
        distance[25, 40] = 0
        return timed(lambda: tcod.path.dijkstra2d(distance, cost, 1, 1, out=distance))

    return statistics.median(once() for _ in range(300))
