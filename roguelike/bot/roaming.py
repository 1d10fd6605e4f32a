"""Where to go on one depth when there is nothing to fight."""

from collections.abc import Callable

import numpy as np

from roguelike.base.geometry import Cell, Mask, grown
from roguelike.bot.housekeeping import pick_up
from roguelike.bot.shopping import trade_with
from roguelike.bot.sight import Sight
from roguelike.bot.walking import Walker
from roguelike.model.actor import Mind
from roguelike.model.commands import Climb, Command
from roguelike.rules.perception import visible_monsters

LINGER = 700  # Commands on a depth, after which it only looks for the way on.
FRUSTRATION = 120  # Commands with nothing new seen, after which it takes risks.
SMALL_POCKET = 6


class Roamer:
    def __init__(self, walker: Walker) -> None:
        self._walker = walker
        self._done: set[Cell] = set()  # Piles and shops.
        self._commands = self._known = self._stale = 0
        self._sealed = False
        self._lair: Cell | None = None  # Where the boss was last seen.
        self._paced: Mask | None = None

    def note(self, sight: Sight) -> None:
        """Call every turn, whatever is done with it."""
        for foe in sight.foes:
            self._done.discard(foe.cell)  # It may drop something, or be shot at.
            if foe.kind.boss:
                self._lair, self._sealed = foe.cell, True

    def act(self, sight: Sight) -> Command | None:
        self._commands += 1
        known = int(np.count_nonzero(sight.level.known))
        self._known, self._stale = known, 0 if known > self._known else self._stale + 1
        if self._sealed and any(kind.boss and self._has_slain(sight) for kind in sight.world.slain):
            self._sealed = False
        if command := self._deal_with_what_is_here(sight):
            return command
        exploring = self._commands < LINGER and self._stale < FRUSTRATION
        if exploring and (step := self._explore(sight)):
            return step
        return self._move_on(sight, self._stale > 2 * FRUSTRATION) or self._move_on(sight, True)

    def meet_seal(self) -> None:
        self._sealed = True

    def _has_slain(self, sight: Sight) -> bool:
        world = sight.world
        return any(kind.boss and world.met.get(kind) == sight.level.depth for kind in world.slain)

    def _deal_with_what_is_here(self, sight: Sight) -> Command | None:
        level, here = sight.level, sight.here
        if here in level.items and here not in self._done:
            prize = self._sealed and level.items[here][-1].kind.wins
            if not prize and (command := pick_up(sight)):
                return command
            if not level.items[here][-1].kind.wins:
                self._done.add(here)
        for cell in sight.grid.neighbours(here) if level.shops else ():
            if level.memory.at(cell).sells and cell not in self._done:
                if command := trade_with(sight, cell):
                    return command
                self._done.add(cell)
        for other in visible_monsters(sight.world):
            if other.mind is Mind.CAPTIVE and self._stale < FRUSTRATION:
                if sight.gap(other) == 1:
                    return sight.step_to(other.cell)
                return self._go(sight, "free", lambda: grown(sight.grid.mask_of([other.cell])))  # noqa: B023
        return None

    def forget_pile(self, cell: Cell) -> None:
        self._done.add(cell)

    def _explore(self, sight: Sight) -> Command | None:
        level, route = sight.level, self._walker.route
        piles = [
            cell
            for cell, kind in level.remembered_items.items()
            if cell not in self._done and not (kind.wins and self._sealed)
        ]
        if route and route[0] not in piles and level.known[sight.grid.around(route[0], 1)].all():
            beside_shop = any(level.memory.at(c).sells for c in sight.grid.neighbours(route[0]))
            if not beside_shop and len(route) % SMALL_POCKET == 0:
                route.clear()

        def goals() -> Mask:
            shops = level.known & level.memory.where("sells")
            shops.put(list(self._done), False)
            return grown(~level.known | shops) | sight.grid.mask_of(piles)

        return self._go(sight, ("explore", len(piles)), goals) if self._is_worth_trying() else None

    def _is_worth_trying(self) -> bool:
        """Once there is nowhere left, looking again every step would double the bot's cost."""
        return self._stale < 3 or bool(self._walker.route) and not self._leaving

    _leaving = False

    def _move_on(self, sight: Sight, reckless: bool) -> Command | None:
        level, grid, walker = sight.level, sight.grid, self._walker
        self._leaving = True
        if step := walker.carry_on(sight, "on"):
            return step
        prizes = [cell for cell, kind in level.remembered_items.items() if kind.wins]
        way = prizes[0] if prizes else walker.stairs(sight, 1)
        if self._sealed:
            way = self._lair = None if self._lair == sight.here else self._lair
        elif way == sight.here:
            return Climb(1)
        searches: list[Callable[[], Mask]] = [
            lambda: grid.mask_of([way] if way else []),
            lambda: grown(~level.known),
            lambda: grown(level.known & ~level.examined & ~level.memory.where("airy")),
            lambda: self._unpaced(sight),
        ]
        for goals in searches[: 2 if not reckless else None]:
            if step := walker.head_for(sight, "on", goals, reckless):
                return step
        self._paced = None
        return None

    def _unpaced(self, sight: Sight) -> Mask:
        """Anywhere that has not been looked at lately: terrain changes, and a boss moves."""
        if self._paced is None:
            self._paced = sight.grid.mask_of([])
        self._paced |= sight.level.view.visible
        return ~self._paced

    def _go(self, sight: Sight, purpose: object, goals: Callable[[], Mask]) -> Command | None:
        step = self._walker.head_for(sight, purpose, goals)
        self._leaving &= step is None
        return step
