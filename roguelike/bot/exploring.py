"""Where to go on one depth when there is nothing to fight."""

from collections import Counter

import numpy as np

from roguelike.api import Climb, Get
from roguelike.api.definitions import LevelId, Route
from roguelike.api.model import AiState, Cell, Command, Mask, grown
from roguelike.api.queries import beside_suspect_walls, is_seen, known_stairs
from roguelike.bot import light
from roguelike.bot.blasting import blast_open
from roguelike.bot.downtime import pick_up
from roguelike.bot.movement import Walker
from roguelike.bot.observation import Observation
from roguelike.bot.shopping import trade_with
from roguelike.bot.side_levels import go_in, go_out
from roguelike.bot.stairs import go_back, ways_on
from roguelike.bot.tools import short_cut

LINGER = 900  # Commands on a depth, after which it only looks for the way on.
FRUSTRATION = 120  # Commands with nothing new seen, after which it gives up exploring.
RETHINK_EVERY = 6
MOST_TRIES = 9  # Enough to give a question each of its answers.


class Navigator:
    """Decides where to go on one level, and remembers what is finished there."""

    def __init__(self, walker: Walker, guarded: set[LevelId], route: Route) -> None:
        self._walker, self._route = walker, route
        self._guarded = guarded  # The levels whose boss is still to be beaten. All share it.
        self._stairs_taken = Counter[Cell]()
        self._done: set[Cell] = set()  # Piles and shops.
        self._commands = self._known = self._stale = 0
        self._exhausted: tuple[int, int] | None = None  # What was known when nothing was left.
        self._ground = b""  # A side level's terrain, as it was last known.
        self._sealed = False
        self._boss_cell: Cell | None = None  # Where the boss was last seen.
        self._searched: Mask | None = None
        self._people: list[Cell] = []  # Where each was last seen.
        self._tries = Counter[Cell]()  # Of levers, plates, signs and people.

    def note(self, obs: Observation) -> None:
        """Take in what is seen. Call it every turn."""
        if self._boss_cell is not None and obs.grid.distance(self._boss_cell, obs.here) <= 2:
            # It is dead, or the seal will soon say not.
            self._boss_cell, self._sealed = None, False
        self._commands += 1
        self._people = [cell for cell in self._people if not is_seen(obs.world, cell)]
        self._people += [m.cell for m in obs.monsters if m.mind is AiState.PEACEFUL]
        for foe in obs.foes:
            self._done.discard(foe.cell)  # It may drop something there.
            if foe.kind.boss:
                self._boss_cell, self._sealed = foe.cell, True
        if self._sealed:
            self._guarded.add(obs.level.id)
        else:
            self._guarded.discard(obs.level.id)

    @property
    def hurried(self) -> bool:
        """Whether caution has had its chance on this depth, and has got nowhere."""
        return self._commands > 2 * LINGER

    def note_seal(self) -> None:
        """Learn that the way on is sealed until the boss is dead."""
        self._sealed = True

    def forget_pile(self, cell: Cell) -> None:
        """Stop wanting what lies on a cell."""
        self._done.add(cell)

    def act(self, obs: Observation) -> Command | None:
        """Loot, shop, free captives and explore, and then go on down."""
        known = obs.level.known.size - int(np.count_nonzero(obs.level.unexplored))
        self._known, self._stale = known, 0 if known > self._known else self._stale + 1
        keen = self._commands < LINGER and self._stale < FRUSTRATION
        if obs.ember:
            return self._go_home(obs)
        if light.is_short(obs) and known_stairs(obs.level, 1) and not self._sealed:
            keen = False
        desperate = self._stale > 2 * FRUSTRATION or self.hurried
        if obs.side:
            return self._do_side_level(obs)
        return (
            self._loot_and_shop(obs)
            or go_in(obs, self._walker)
            or ((self._free_captive(obs) or self._explore(obs)) if keen else None)
            or self._go_down(obs, desperate)
            or self._try_things(obs)
            or (None if self._sealed else go_back(obs, self._walker, self._stairs_taken))
            or (self._go_down(obs, True) if self._stale > FRUSTRATION // 4 else None)
        )

    def _do_side_level(self, obs: Observation) -> Command | None:
        """Take what can be had, try what might lead to more, and leave."""
        if self._ground != (ground := obs.level.memory.indexes.tobytes()):
            self._ground, self._exhausted = ground, None  # A way may have opened.
        return (
            self._loot_and_shop(obs)
            or self._free_captive(obs)
            or self._explore(obs)
            or self._try_things(obs)
            or blast_open(obs, self._walker)
            or go_out(obs, self._walker)
        )

    def _loot_and_shop(self, obs: Observation) -> Command | None:
        """Deal with the pile underfoot, and with any shop alongside."""
        level, here = obs.level, obs.here
        if here in level.items and here not in self._done:
            if not any(item.kind.wins for item in level.items[here]) and (get := pick_up(obs)):
                return get
            self._done.add(here)
        for cell in obs.grid.neighbours(here) if level.shops else ():
            if level.memory.at(cell).sells and cell not in self._done:
                if command := trade_with(obs, cell):
                    return command
                self._done.add(cell)
        return None

    def _free_captive(self, obs: Observation) -> Command | None:
        if step := self._walker.carry_on(obs, "free"):
            return step
        captives = (m for m in obs.monsters if m.mind is AiState.CAPTIVE)
        if (captive := next(captives, None)) is None:
            return None
        if obs.gap(captive) == 1:
            return obs.step_to(captive.cell)
        beside = grown(obs.grid.mask_of([captive.cell]))
        return self._walker.head_for(obs, "free", lambda: beside)

    def _explore(self, obs: Observation) -> Command | None:
        level, route = obs.level, self._walker.route
        piles = [cell for cell in level.remembered_items if cell not in self._done]
        if self._exhausted == (self._known, len(piles)):
            return None
        if route and len(route) % RETHINK_EVERY == 0 and route[0] not in piles:
            near_goal = obs.grid.around(route[0], 1)
            if level.is_explored(near_goal) and not level.memory.where("sells", near_goal).any():
                route.clear()

        def goals() -> Mask:
            shops = [cell for cell in obs.cells_with("sells") if cell not in self._done]
            return grown(level.unexplored | obs.grid.mask_of(shops)) | obs.grid.mask_of(piles)

        step = self._walker.head_for(obs, ("explore", len(piles)), goals)
        self._exhausted = None if step else (self._known, len(piles))
        return step

    def _go_down(self, obs: Observation, reckless: bool) -> Command | None:
        level, grid, walker = obs.level, obs.grid, self._walker
        if self._searched is not None:
            self._searched |= level.view.visible
        if step := walker.carry_on(obs, "on"):
            return short_cut(obs, walker.route) or step
        prizes = [cell for cell, kind in level.remembered_items.items() if kind.wins]
        ways = (
            [self._boss_cell]
            if self._sealed
            else prizes or ways_on(obs, self._guarded, self._route)
        )
        way = next(iter(ways), None)
        if way == obs.here:
            return Get() if prizes else Climb(level.memory.at(way).stairs or 1)
        return (
            walker.head_for(obs, "on", lambda: grid.mask_of([way] if way else []), reckless)
            or walker.head_for(obs, "on", lambda: grown(~level.known), reckless)
            or walker.head_for(obs, "on", lambda: beside_suspect_walls(level), reckless)
            or (self._search_again(obs) if reckless else None)
        )

    def _try_things(self, obs: Observation) -> Command | None:
        """With no way on, work each lever and plate, and walk into each sign and person."""
        level, memory = obs.level, obs.level.memory
        switches = memory.where("signals") & ~memory.where("on_take")
        cells = obs.grid.cells_where(level.known & (switches | memory.where("readable")))
        cells = [c for c in (*cells, *self._people) if c != obs.here]
        for tries in sorted({self._tries[cell] for cell in cells} - {MOST_TRIES}):
            due = [cell for cell in cells if self._tries[cell] == tries]
            if near := [cell for cell in due if obs.grid.distance(obs.here, cell) == 1]:
                self._tries[near[0]] += 1
                self._stale, self._exhausted = 0, None
                return obs.step_to(near[0])
            beside = grown(obs.grid.mask_of(due))
            if step := self._walker.head_for(obs, ("try", tries), beside.copy):
                return step
        return None

    def _go_home(self, obs: Observation) -> Command | None:
        """Up the stairs, and in the town to the hearth."""
        level, grid = obs.level, obs.grid
        hearths = obs.cells_with("hearth")
        stairs = known_stairs(level, -1)
        if hearths and grid.distance(hearths[0], obs.here) == 1:
            return obs.step_to(hearths[0])
        if obs.here in stairs:
            return Climb(-1)

        def goals() -> Mask:
            return grown(grid.mask_of(hearths)) if hearths else grid.mask_of(stairs)

        return (
            self._walker.head_for(obs, "home", goals)
            or self._walker.head_for(obs, "home", goals, reckless=True)
            or self._walker.head_for(obs, "home", lambda: grown(~level.known), reckless=True)
        )

    def _search_again(self, obs: Observation) -> Command | None:
        """Look at everything again, since terrain changes and a boss moves."""
        if self._searched is None:
            self._searched = obs.level.view.visible.copy()
        searched = self._searched | obs.level.memory.where("hazard")
        step = self._walker.head_for(obs, "on", lambda: ~searched, reckless=True)
        if step is None:
            self._searched, self._boss_cell, self._sealed = None, None, False
        return step
