"""Where a level's squads stand, and the barrels, brinks and spills that are put round them."""

import numpy as np

from roguelike.base.distance import UNREACHED
from roguelike.base.geometry import Cell, Mask, grown
from roguelike.content.regions import Prop
from roguelike.content.squads import Squad
from roguelike.mapgen.obstacles import free_for_props, place_where_avoidable
from roguelike.mapgen.plan import SAFE_DISTANCE, LevelPlan
from roguelike.mapgen.population import usual_share
from roguelike.mapgen.roster import can_form, squads_in
from roguelike.mapgen.shapes import neighbour_counts, shrunk
from roguelike.mapgen.stand_ins import with_stand_ins
from roguelike.mapgen.vaults import leads_down, may_drop
from roguelike.maps.reach import stays_passable

POSTS_APART = 9  # So that one fight seldom becomes two.
MEMBERS_WITHIN = 2
CHANCES_PER_SQUAD = 3
LEAST_DRY = 6  # Of the nine cells about a post.
ROLL_LENGTHS = (4, 3, 2)  # From a barrel to the squad. The longest leaves a keg's blast behind.
WAY_IN = 6  # How many steps of the way to a squad are furnished.
NEAREST_SLACK = 6  # Steps by which a squad that is a fixture may miss the nearest place.


def place_posts(plan: LevelPlan) -> None:
    """Choose the level's squads and their places, which go in `plan.posts`, and furnish them."""
    squads = squads_in(plan.content, plan.region, plan.depth)
    wanted = usual_share(plan, plan.region.squads.roll(plan.rng))
    sites = _Sites(plan)
    for squad in squads:
        if squad.always or squad is plan.landmark:
            sites.settle(squad)
    drawable = [
        (squad, squad.weight)
        for squad in squads
        if squad.weight and not squad.is_fixture and can_form(squad, plan.absent)
    ]
    undrawn = list(drawable)
    while len(plan.posts) < wanted and drawable:
        undrawn = undrawn or list(drawable)  # None comes twice until all have had their turn.
        squad = plan.rng.weighted(undrawn)
        undrawn.remove((squad, squad.weight))
        if not sites.settle(squad):
            drawable.remove((squad, squad.weight))


class _Sites:
    def __init__(self, plan: LevelPlan) -> None:
        assert plan.entrance is not None
        self.plan, self.ground = plan, plan.ground()
        self.bare = plan.where("bare")  # A barrel rolls over nothing else, so not through a door.
        self.free = free_for_props(plan, self.ground) & self.bare
        self.steps = plan.steps_from(plan.entrance)
        self.open = shrunk(self.ground) & self.free & plan.where("transparent")
        self.open &= neighbour_counts(self.ground & self.bare) >= LEAST_DRY
        self.open &= (self.steps != UNREACHED) & ~grown(grown(plan.reserved))
        self.open[plan.grid.around(plan.entrance, SAFE_DISTANCE + MEMBERS_WITHIN)] = False

    def settle(self, squad: Squad) -> bool:
        """Give a squad a post, and furnish it. False if the level has no place that suits it."""
        plan, squad = self.plan, with_stand_ins(self.plan, squad)
        suitable = self.open & self._near_enough(squad)
        if not suitable.any() or all(kind.confined for kind in squad.members):
            return False
        roomy = self._with_a_long_run(suitable)
        if roomy.any():
            suitable = roomy
        if squad.is_fixture:
            suitable &= self.steps <= self.steps[suitable].min() + NEAREST_SLACK
        post = plan.pick(suitable)
        plan.posts.append((post, squad))
        self.open[plan.grid.around(post, POSTS_APART)] = False
        plan.kept_clear[plan.grid.around(post, 1)] = True
        way = self._way_in(post)
        props = list(squad.props)
        if plan.region.chances and not squad.is_fixture:
            props += [plan.rng.choice(plan.region.chances) for _ in range(CHANCES_PER_SQUAD)]
        for prop in props:
            if may_drop(plan.content, plan.depth) or not leads_down(prop.terrain):
                for _ in range(prop.count.roll(plan.rng)):
                    self._furnish(post, way, prop)
        return True

    def _with_a_long_run(self, among: Mask) -> Mask:
        """Those of some cells at which a barrel could be rolled from the full length."""
        grid, length = self.plan.grid, ROLL_LENGTHS[0]
        cells, ways = grid.cell_array(among), np.array([*grid.offsets.values()])[:, None]
        starts, smooth = self.free & ~self.plan.kept_clear, self.ground & self.bare
        # A row for each way. A run that leaves the map crosses its solid border, and so fails.
        runs = starts.take(cells + ways * length, mode="clip")
        for step in range(1, length + 2):
            runs &= smooth.take(cells + ways * step, mode="clip")
        found = self.plan.blank()
        found.put(cells, runs.any(axis=0))
        return found

    def _near_enough(self, squad: Squad) -> Mask:
        if not squad.near:
            return self.plan.inner
        wanted = self.plan.blank()
        for kind in squad.near:
            wanted |= self.plan.holds(kind)
        return grown(grown(wanted & ~self.plan.reserved))

    def _way_in(self, post: Cell) -> list[Cell]:
        """The last steps of a shortest walk from the entrance, nearest the post first."""
        way = [post]
        for _ in range(WAY_IN):
            way.append(min(self.plan.grid.neighbours(way[-1]), key=self.steps.item))
        return way[1:]

    def _furnish(self, post: Cell, way: list[Cell], prop: Prop) -> None:
        """Put a spill on the way in, a barrel where it would roll at the squad, the rest beside."""
        plan, kind = self.plan, prop.terrain
        if stays_passable(kind) and not kind.on_enter:
            allowed = self.free & self.ground
            if not kind.bare:  # Nobody is put in water, so the squad's own cells stay dry.
                allowed &= ~plan.kept_clear
            cells = self._cluster(plan.rng.choice(way[:3]), prop.size, allowed)
            plan.paint_cells(cells, kind)
            return
        spots = self.free & self.ground & ~plan.kept_clear
        if kind.burns_to:
            spots &= ~grown(plan.where("naked_flame"))
        lined_up = self._lined_up(post, way[-1], spots) if kind.rolls else None
        if lined_up is not None:
            cells = [lined_up]
        else:
            path = plan.grid.mask_of(way)
            spots &= ~path
            starts = spots & grown(path) & (neighbour_counts(self.ground) >= 6)
            if not starts.any():
                return
            cells = self._cluster(plan.pick(starts), prop.size, spots)
        for cell in place_where_avoidable(plan, cells, kind, self.ground):
            self.open[plan.grid.around(cell, 1)] = False

    def _lined_up(self, post: Cell, comer: Cell, spots: Mask) -> Cell | None:
        """A cell with a clear run to the post and room to shove from, nearest the way in."""
        grid, smooth = self.plan.grid, self.ground & self.bare
        ways = sorted(grid.offsets.values(), key=lambda way: grid.distance(post + way * 2, comer))
        for length in ROLL_LENGTHS:
            for way in ways:
                run = [post + way * step for step in range(1, length + 2)]
                if all(smooth.item(cell) for cell in run) and spots.item(run[-2]):
                    self.plan.kept_clear.put(run, True)
                    return run[-2]
        return None

    def _cluster(self, start: Cell, size: int, allowed: Mask) -> list[Cell]:
        """Up to `size` allowed cells that are joined to the start, nearest first."""
        cells = [start]
        for cell in cells:
            near = [c for c in self.plan.grid.neighbours(cell) if allowed.item(c)]
            while near and len(cells) < size:
                if (drawn := self.plan.rng.take(near)) not in cells:
                    cells.append(drawn)
        return [cell for cell in cells if allowed.item(cell)]
