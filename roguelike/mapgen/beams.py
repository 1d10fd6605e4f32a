"""Where lanterns and mirrors stand: one turn away from each squad and cold lamp, and in chains."""

import numpy as np

from roguelike.base.geometry import Cell, grown
from roguelike.content.terrain import TerrainKind
from roguelike.mapgen.obstacles import free_for_props, place_where_avoidable
from roguelike.mapgen.plan import LevelPlan
from roguelike.mapgen.shapes import neighbour_counts
from roguelike.model.beams import cast_from, follow, onward

FROM_TARGET = (5, 4, 3, 2)  # Cells between a mirror and what it can be turned on, best first.
FURTHEST_LANTERN = 12
LEAST_ROOM = 6  # Of the nine cells about a mirror, so that it can be turned from the side.
CELLS_PER_CHAIN = 380  # Of open ground.
CHAIN_LENGTH, LEAST_LEG = 3, 3
LAMP_CHANCE = 60


def place_beams(plan: LevelPlan) -> None:
    """Stand the region's lanterns and optics. On the way home every lantern is shuttered."""
    if not (lantern := plan.region.lantern):
        return
    placer = _BeamPlacer(plan, lantern)
    for post, _ in plan.posts:
        placer.aim_at(post)
    for lamp in plan.grid.cells_where(plan.where("is_cold_lamp") & ~plan.reserved):
        if plan.rng.chance(LAMP_CHANCE):
            placer.aim_at(lamp)
    for _ in range(int(placer.ground.sum()) // CELLS_PER_CHAIN):
        placer.chain()
    if lantern.pushes_to:
        lanterns = plan.grid.cells_where(plan.holds(lantern) & plan.inner & ~plan.reserved)
        plan.paint_cells([c for c in lanterns if _must_be_shut(plan, c)], lantern.pushes_to)


def _must_be_shut(plan: LevelPlan, lantern: Cell) -> bool:
    """No lamp is lit but by the hero's doing, and nobody arrives in a beam."""
    terrain = plan.top
    status = terrain.at(lantern).casts
    if plan.place.climb or not status:
        return True
    starts = cast_from(plan.grid, lantern, status)
    rays = follow(plan.grid, starts, terrain.at, lambda cell: not plan.inner.item(cell))
    return any(cell == plan.entrance or terrain.at(cell).is_cold_lamp for cell, _ in rays)


class _BeamPlacer:
    def __init__(self, plan: LevelPlan, lantern: TerrainKind) -> None:
        assert plan.entrance is not None
        self.plan, self.lantern, self.ground = plan, lantern, plan.ground()
        self.clear = plan.where("walkable") & plan.where("transparent") & plan.inner
        self.spots = free_for_props(plan, self.ground) & plan.where("bare")
        self.spots &= neighbour_counts(self.ground) >= LEAST_ROOM
        self.niches = plan.holds(plan.region.wall) & plan.inner & ~grown(plan.reserved)
        self.niches &= ~grown(plan.where("opens_to") | plan.where("light"))
        self.steps = plan.steps_from(plan.entrance)
        self.ways = (-plan.grid.width, 1, plan.grid.width, -1)

    def run(self, start: Cell, step: int) -> list[Cell]:
        """The cells that a beam would cross, leaving this one."""
        cells = [start]
        while self.clear.item(cells[-1] + step):
            cells.append(cells[-1] + step)
        return cells[1:]

    def stand(self, cell: Cell, kind: TerrainKind) -> bool:
        """Put a thing in a wall, or on ground that has a way round it."""
        if self.niches.item(cell):
            self.plan.paint_cells([cell], kind)
        elif not place_where_avoidable(self.plan, [cell], kind, self.ground):
            return False
        self.clear.put(cell, False)
        near = self.plan.grid.around(cell, 1)
        self.spots[near] = self.niches[near] = False
        return True

    def aim_at(self, target: Cell) -> None:
        """Stand a mirror that faces away from the target, on the side that the hero comes from."""
        places = [
            (run[gap - 1], way)
            for way in self.ways
            for run in [self.run(target, way)]
            for gap in FROM_TARGET
            if gap < len(run) and self.spots.item(run[gap - 1])
        ]
        for cell, way in sorted(places, key=lambda place: self.steps.item(place[0])):
            for side in (side for side in self.ways if abs(side) != abs(way)):
                source = self._source(cell, side)
                mirror = self._mirror(-side, way)
                if source and mirror and self.stand(cell, mirror):
                    self.stand(source, self.lantern)
                    self.spots.put([*range(cell, source, side), *range(target, cell, way)], False)
                    return

    def _source(self, mirror: Cell, side: int) -> Cell | None:
        """Where a lantern could shine on a mirror from: the wall for choice, or else the floor."""
        run = self.run(mirror, side)
        if run and len(run) < FURTHEST_LANTERN and self.niches.item(run[-1] + side):
            return run[-1] + side
        return next((cell for cell in run[LEAST_LEG:] if self.spots.item(cell)), None)

    def _mirror(self, step: int, out: int) -> TerrainKind | None:
        """The mirror that turns light from one step to another."""
        kinds = (kind for kind in self.plan.region.optics if kind.is_mirror)
        return next((k for k in kinds if onward(self.plan.grid, k, step) == (out,)), None)

    def chain(self) -> None:
        """Set a lantern in a wall, and lead its beam from one of the optics to the next."""
        plan, rng = self.plan, self.plan.rng
        step = rng.choice(self.ways)
        facing = self.niches.copy()
        for gap in range(1, 2 * LEAST_LEG):
            facing &= np.roll(self.clear, -step * gap)
        if not facing.any():
            return
        cell = plan.pick(facing)
        self.stand(cell, self.lantern)
        for _ in range(CHAIN_LENGTH):
            run, kind = self.run(cell, step), rng.choice(plan.region.optics)
            turn = onward(plan.grid, kind, step)[-1:]
            places = [
                near
                for near in run[LEAST_LEG:]
                if turn and self.spots.item(near) and len(self.run(near, turn[0])) >= LEAST_LEG
            ]
            if not places or not self.stand(cell := rng.choice(places), kind):
                self.spots.put(run, False)
                return
            self.spots.put(run[: run.index(cell)], False)
            step = turn[0]
