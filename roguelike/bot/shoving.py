"""Shoving foes and barrels, tipping things over, and standing where that will pay."""

from collections.abc import Iterator

from roguelike.base.geometry import DIRECTION_OF, Cell
from roguelike.bot.combat_options import Option, option_of
from roguelike.bot.evaluation import Estimate, Threat
from roguelike.bot.movement import reachable_first
from roguelike.bot.observation import Observation
from roguelike.bot.outcome import Outcome, ground_harm
from roguelike.control.pathfinding import is_safe
from roguelike.model.actor import Actor
from roguelike.model.commands import WAIT, Command, Shove
from roguelike.rules.effects.on_places import is_movable

CHANCES_WITHIN = 4
STILL_ON = 0.8  # The odds that a chance is still there after a step.
WORTH_A_LURE = 2.5


def shoves(obs: Observation, threat: Threat, origin: Cell) -> Iterator[Option]:
    """Each shove that the hero could give from a cell."""
    for cell in () if obs.hero.traits.afraid else obs.grid.neighbours(origin):
        foe = obs.around.actor_at(cell)
        if obs.level.memory.at(cell).rolls:
            outcome = Outcome(obs, threat, origin)
            outcome.roll(cell)
        elif foe and foe in threat.dealt and is_movable(foe):
            outcome = Outcome(obs, threat, origin)
            outcome.push(foe, 1)
            if obs.around.is_open(2 * cell - origin) and not foe.kind.keeps_away:
                outcome.harm[foe].add(Estimate(lost_turns=threat.melee[foe] / threat.pace / 2))
        else:
            continue
        yield option_of(outcome, Shove(DIRECTION_OF[obs.grid.delta(origin, cell)]), True)


def tippings(obs: Observation, threat: Threat) -> Iterator[Option]:
    """Tipping over each brazier or the like that is alongside, and then stepping clear."""
    for cell in () if obs.hero.traits.holds else obs.grid.neighbours(obs.here):
        after = obs.level.memory.at(cell).pushes_to
        if after and after.on_fade:
            for clear in obs.grid.neighbours(obs.here):
                if obs.grid.distance(clear, cell) > 1 and is_safe(obs.world, clear):
                    outcome = Outcome(obs, threat, clear)
                    outcome.become(cell, after)
                    yield Option(outcome.worth() - 1, obs.step_to(cell), True)
                    break


def has_chances(obs: Observation) -> bool:
    """Whether there is anything nearby to shove, or to shove a foe into."""
    memory, box = obs.level.memory, obs.grid.around(obs.here, CHANCES_WITHIN)
    return bool((memory.where("hazard", box) | memory.where("rolls", box)).any())


def openings(obs: Observation, threat: Threat) -> Iterator[Option]:
    """Each step to where a shove would be worth more than the step costs."""
    for cell in () if obs.hero.traits.holds else obs.grid.neighbours(obs.here):
        ground = obs.level.memory.at(cell)
        if ground.walkable and ground.time <= 100 and is_safe(obs.world, cell):
            best = max((shove.worth for shove in shoves(obs, threat, cell)), default=0)
            yield Option(best * STILL_ON - 1, obs.step_to(cell), True, {}, cell)


def lure(obs: Observation, threat: Threat, foe: Actor) -> Command | None:
    """Go and wait where a foe that comes straight on could be shoved into something."""
    if not is_movable(foe) or foe.hp < threat.dealt[foe] * WORTH_A_LURE:
        return None
    grid = obs.grid
    for stand, first in reachable_first(obs, [foe], CHANCES_WITHIN - 1):
        ways = [cell for cell in grid.neighbours(stand) if obs.level.memory.at(cell).passable]
        arrival = min(ways, key=lambda c: _squared_gap(obs, c, foe.cell), default=stand)
        for behind in grid.neighbours(arrival):
            shover = 2 * arrival - behind
            if grid.distance(shover, stand) > 1 or not obs.level.memory.at(behind).hazard:
                continue
            worth = threat.worth_of(ground_harm(obs, foe, behind), foe, 1)
            if worth >= WORTH_A_LURE and is_safe(obs.world, shover):
                return WAIT if stand == obs.here else obs.step_to(first)
    return None


def _squared_gap(obs: Observation, start: Cell, end: Cell) -> int:
    dx, dy = obs.grid.delta(start, end)
    return dx * dx + dy * dy
