"""Loops: bridges, tunnels and secret doors, wherever they would save the longest walks."""

import numpy as np
from numpy.typing import NDArray

from roguelike.base.distance import UNREACHED, steps_from
from roguelike.base.geometry import Mask
from roguelike.mapgen.plan import Plan

ROUNDS, SECRET_ROUNDS = 5, 3
LEAST_SAVING, LEAST_SECRET_SAVING = 14, 8
LONGEST_TUNNEL, LONGEST_BRIDGE, LONGEST_SECRET = 6, 8, 3


def add_shortcuts(plan: Plan) -> None:
    region, ground = plan.region, plan.ground()
    free = plan.inner & ~plan.reserved
    wall = plan.holds(region.wall).reshape(-1)
    gap = (plan.holds(region.gulf) | plan.holds(region.deeps)) & free
    spans = []
    for step, side in ((1, plan.grid.width), (plan.grid.width, 1)):
        thick = wall & free.reshape(-1)
        thick[side:-side] &= wall[: -2 * side] & wall[2 * side :]
        spans += _spans(ground.reshape(-1), thick, step, LONGEST_TUNNEL)
        spans += _spans(ground.reshape(-1), gap.reshape(-1), step, LONGEST_BRIDGE)
    starts, strides, lengths = np.concatenate(spans, axis=1)
    ends = starts + strides * (lengths + 1)
    usable, walked = np.ones(len(starts), np.bool_), plan.where("passable")
    concealable = wall.take(starts + strides) & (lengths <= LONGEST_SECRET)
    width = plan.grid.width
    rounds = [False] * ROUNDS + [True] * SECRET_ROUNDS
    for secret in rounds if len(starts) else ():
        steps = steps_from(plan.grid.mask_of([plan.pick(ground)]), walked)
        steps[steps == UNREACHED] = 0
        savings = np.abs(steps.take(starts) - steps.take(ends)) - 2 * lengths
        savings *= usable & concealable if secret else usable
        best = int(savings.argmax())
        if savings[best] >= (LEAST_SECRET_SAVING if secret else LEAST_SAVING):
            start, stride = int(starts[best]), int(strides[best])
            cells = list(range(start + stride, int(ends[best]), stride))
            _build(plan, cells, secret, over_gap=bool(gap.item(cells[0])))
            walked.put(cells, True)
            usable &= abs(starts % width - start % width) + abs(starts - start) // width > 4


def _spans(ends: Mask, between: Mask, step: int, longest: int) -> list[NDArray[np.intp]]:
    """Straight runs of `between` with `ends` at both ends, as rows of start, step and length."""
    found = []
    starts = np.flatnonzero(ends[:-step] & between[step:])
    for length in range(1, longest + 1):
        beyond = starts + step * (length + 1)
        landed = starts[ends.take(beyond)]
        span = np.empty((3, len(landed)), np.intp)
        span[0], span[1], span[2] = landed, step, length
        found.append(span)
        starts = starts[between.take(beyond)]
    return found


def _build(plan: Plan, cells: list[int], secret: bool, over_gap: bool) -> None:
    region, passage = plan.region, plan.grid.mask_of(cells)
    plan.paint(passage, region.bridge if over_gap else region.floor)
    if secret:
        plan.paint(plan.grid.mask_of([cells[0], cells[-1]]), region.secret_door)
        plan.reserved |= passage
    elif not over_gap:
        plan.tunnels |= passage
