"""The clock, and the yardstick that makes one machine's figures comparable with another's."""

import os
import statistics
import time
from collections.abc import Callable

import numpy as np
import tcod.path

REFERENCE_YARDSTICK = 0.40

clock: Callable[[], float] = time.perf_counter


class Skipped(Exception):  # noqa: N818 - nothing has gone wrong.
    """Says why a row cannot be measured here."""


def cpu_time() -> float:
    """Of this process and its finished children, so that other programs disturb it less."""
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def timed(work: Callable[..., object], *arguments: object) -> float:
    """In milliseconds."""
    start = clock()
    work(*arguments)
    return (clock() - start) * 1000


def typical(work: Callable[[], object], repeats: int = 9) -> float:
    return statistics.median(timed(work) for _ in range(repeats))


def yardstick(seed: int) -> float:
    cost = (np.random.default_rng(seed).random((50, 80)) >= 0.15).astype(np.int32)

    def once() -> float:
        distance = tcod.path.maxarray(cost.shape, np.int32)
        distance[25, 40] = 0
        return timed(lambda: tcod.path.dijkstra2d(distance, cost, 1, 1, out=distance))

    return statistics.median(once() for _ in range(300))
