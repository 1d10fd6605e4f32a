"""The bot on wax: it keeps a flame where that will melt the foe's footing and not its own."""

from roguelike.api.definitions import Inflict, When
from roguelike.api.model import Actor, Cell, Command
from roguelike.api.queries import is_firm, is_lit_by_terrain, would_melt_footing
from roguelike.bot.light import tend_flame
from roguelike.bot.movement import reachable_first
from roguelike.bot.observation import Observation

FOOTING_WITHIN = 2  # Steps.
CLOSING_WITHIN = 3  # Cells.


def mind_wax(obs: Observation, foes: list[Actor], may_light: bool) -> Command | None:
    """Light a flame for a foe that heat softens, or get off wax that the flame would melt."""
    hero, beside = obs.hero, obs.adjacent(foes)
    if may_light and not obs.flame and any(map(_softens, beside)):
        return tend_flame(obs, wanted=True)
    if hero.traits.holds or not would_melt_footing(obs.world):
        return None
    if beside:
        return _shift_footing(obs, beside)
    if obs.gap(foes[0]) <= CLOSING_WITHIN and not foes[0].kind.keeps_away:
        for cell, first in reachable_first(obs, foes[:1], FOOTING_WITHIN):
            if is_firm(obs.level.memory, cell) and obs.grid.distance(cell, foes[0].cell) <= 2:
                return obs.step_to(first)
    return None


def _shift_footing(obs: Observation, foes: list[Actor]) -> Command | None:
    """Once the wax is soft, any step saves the footing. Stone, or no flame, saves it for good."""
    memory, foe = obs.level.memory, foes[0]
    if not memory.at(obs.here).cools_to:
        return None

    def cost(cell: Cell) -> tuple[bool, int]:
        return not is_firm(memory, cell), obs.grid.distance(cell, foe.cell)

    near = obs.grid.neighbours(obs.here)
    ways = [cell for cell in near if memory.at(cell).walkable and obs.is_safe(cell)]
    stone = any(cost(cell) == (False, 1) for cell in ways)
    spare = is_lit_by_terrain(obs.level, obs.here) and not any(map(_softens, foes))
    if spare and not stone and (doused := tend_flame(obs, wanted=False)):
        return doused
    return obs.step_to(min(ways, key=cost)) if ways else None


def _softens(foe: Actor) -> bool:
    """Whether its card says that warmth does it harm."""
    tests = (each for each in foe.kind.on_turn if isinstance(each, When) and each.target == "warm")
    given = (each for test in tests for each in test.effects if isinstance(each, Inflict))
    return any(each.status.harmful for each in given)
