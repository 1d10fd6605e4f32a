"""Where to go on one depth when there is nothing to fight."""

import numpy as np

from roguelike.base.geometry import Cell, Mask, grown
from roguelike.bot.housekeeping import pick_up
from roguelike.bot.shopping import trade_with
from roguelike.bot.sight import Sight
from roguelike.bot.walking import Walker
from roguelike.control.pathfinding import beside_suspect_walls, known_stairs
from roguelike.model.actor import AiState
from roguelike.model.commands import Climb, Command, Get
from roguelike.rules.perception import visible_monsters

LINGER = 900  # Commands on a depth, after which it only looks for the way on.
FRUSTRATION = 120  # Commands with nothing new seen, after which it gives up exploring.
RETHINK_EVERY = 6


class Roamer:
    def __init__(self, walker: Walker) -> None:
        self._walker = walker
        self._done: set[Cell] = set()  # Piles and shops.
        self._commands = self._known = self._stale = 0
        self._exhausted: tuple[int, int] | None = None  # What was known when nothing was left.
        self._sealed = False
        self._lair: Cell | None = None  # Where the boss was last seen.
        self._paced: Mask | None = None

    def note(self, sight: Sight) -> None:
        """Call every turn, whatever is done with it."""
        if self._lair is not None and sight.grid.distance(self._lair, sight.here) <= 2:
            self._lair, self._sealed = None, False  # It is dead, or the seal will soon say not.
        self._commands += 1
        for foe in sight.foes:
            self._done.discard(foe.cell)  # It may drop something there.
            if foe.kind.boss:
                self._lair, self._sealed = foe.cell, True

    @property
    def hurried(self) -> bool:
        """Whether caution has had its chance on this depth, and has got nowhere."""
        return self._commands > 2 * LINGER

    def meet_seal(self) -> None:
        self._sealed = True

    def forget_pile(self, cell: Cell) -> None:
        self._done.add(cell)

    def act(self, sight: Sight) -> Command | None:
        known = int(np.count_nonzero(sight.level.known))
        self._known, self._stale = known, 0 if known > self._known else self._stale + 1
        keen = self._commands < LINGER and self._stale < FRUSTRATION
        desperate = self._stale > 2 * FRUSTRATION or self.hurried
        return (
            self._attend(sight)
            or ((self._free_captive(sight) or self._explore(sight)) if keen else None)
            or self._move_on(sight, desperate)
            or (self._move_on(sight, True) if self._stale > FRUSTRATION // 4 else None)
        )

    def _attend(self, sight: Sight) -> Command | None:
        """To the pile underfoot, and to any shop alongside."""
        level, here = sight.level, sight.here
        if here in level.items and here not in self._done:
            if not any(item.kind.wins for item in level.items[here]) and (get := pick_up(sight)):
                return get
            self._done.add(here)
        for cell in sight.grid.neighbours(here) if level.shops else ():
            if level.memory.at(cell).sells and cell not in self._done:
                if command := trade_with(sight, cell):
                    return command
                self._done.add(cell)
        return None

    def _free_captive(self, sight: Sight) -> Command | None:
        if step := self._walker.carry_on(sight, "free"):
            return step
        captives = (m for m in visible_monsters(sight.world) if m.mind is AiState.CAPTIVE)
        if (captive := next(captives, None)) is None:
            return None
        if sight.gap(captive) == 1:
            return sight.step_to(captive.cell)
        beside = grown(sight.grid.mask_of([captive.cell]))
        return self._walker.head_for(sight, "free", lambda: beside)

    def _explore(self, sight: Sight) -> Command | None:
        level, route = sight.level, self._walker.route
        piles = [cell for cell in level.remembered_items if cell not in self._done]
        if self._exhausted == (self._known, len(piles)):
            return None
        if route and len(route) % RETHINK_EVERY == 0 and route[0] not in piles:
            near_goal = sight.grid.around(route[0], 1)
            if level.known[near_goal].all() and not level.memory.where("sells", near_goal).any():
                route.clear()

        def goals() -> Mask:
            shops = level.known & level.memory.where("sells")
            shops.put(list(self._done), False)
            return grown(~level.known | shops) | sight.grid.mask_of(piles)

        step = self._walker.head_for(sight, ("explore", len(piles)), goals)
        self._exhausted = None if step else (self._known, len(piles))
        return step

    def _move_on(self, sight: Sight, reckless: bool) -> Command | None:
        level, grid, walker = sight.level, sight.grid, self._walker
        if self._paced is not None:
            self._paced |= level.view.visible
        if step := walker.carry_on(sight, "on"):
            return step
        prizes = [cell for cell, kind in level.remembered_items.items() if kind.wins]
        way = self._lair if self._sealed else next(iter(prizes or known_stairs(level, 1)), None)
        if way == sight.here:
            return Get() if prizes else Climb(1)
        return (
            walker.head_for(sight, "on", lambda: grid.mask_of([way] if way else []), reckless)
            or walker.head_for(sight, "on", lambda: grown(~level.known), reckless)
            or walker.head_for(sight, "on", lambda: beside_suspect_walls(level), reckless)
            or (self._pace(sight) if reckless else None)
        )

    def _pace(self, sight: Sight) -> Command | None:
        """Look at everything again, since terrain changes and a boss moves."""
        if self._paced is None:
            self._paced = sight.level.view.visible.copy()
        paced = self._paced | sight.level.memory.where("hazard")
        step = self._walker.head_for(sight, "on", lambda: ~paced, reckless=True)
        if step is None:
            self._paced, self._lair, self._sealed = None, None, False
        return step
