"""Shoving foes and barrels, tipping things over, and standing where that will pay."""

from collections.abc import Iterator

from roguelike.api import Shove
from roguelike.api.model import WAIT, Actor, Cell, Command
from roguelike.api.queries import is_movable
from roguelike.bot.combat_options import Option, option_of
from roguelike.bot.evaluation import Estimate
from roguelike.bot.ground import ground_harm
from roguelike.bot.movement import reachable_first, within_steps
from roguelike.bot.observation import Observation
from roguelike.bot.outcome import Outcome
from roguelike.bot.threat import Threat

CHANCES_WITHIN = 4
STILL_ON = 0.8  # The odds that a chance is still there after a step.
STEP_COSTS = 0.4  # In turns. Less than one, since a foe spends its own in following.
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
            outcome.apply_to(obs.hero.traits.on_shove, foe)
            if obs.around.is_open(2 * cell - origin):
                # It spends a turn in coming back, unless it is the hero who will have to follow.
                comes_back = not (foe.windup or foe.kind.keeps_away)
                turns = threat.melee[foe] / threat.pace / 2 if comes_back else -STEP_COSTS
                outcome.harm[foe].add(Estimate(lost_turns=turns))
        else:
            continue
        yield option_of(outcome, Shove(obs.grid.direction(origin, cell)), True)


def devices(obs: Observation, threat: Threat, reach: int) -> Iterator[Option]:
    """Working each lever, brazier or barrel within so many steps, or the first step towards it."""
    memory, near = obs.level.memory, obs.cells_near("pushes_to", obs.here, reach + 1)
    for steps, stand, first in within_steps(obs, reach) if near else ():
        for cell in [cell for cell in near if obs.grid.distance(cell, stand) == 1]:
            near.remove(cell)
            after, clear = memory.at(cell).pushes_to, _clear_of(obs, cell, stand)
            tips = after is not None and bool(after.on_fade)  # Then there is a step to get clear.
            outcome = Outcome(obs, threat, clear if tips else stand)
            outcome.work(cell)
            option = option_of(outcome, obs.step_to(first if steps else cell), True)
            worth = option.worth * STILL_ON**steps - steps * STEP_COSTS - tips
            yield Option(worth, option.command, True, {} if steps else option.spoils, first)
        if not near:
            return


def _clear_of(obs: Observation, cell: Cell, stand: Cell) -> Cell:
    """A safe cell beside `stand` that is not beside the other, if there is one."""
    ways = () if obs.hero.traits.holds else obs.grid.neighbours(stand)
    clear = (way for way in ways if obs.grid.distance(way, cell) > 1 and obs.is_safe(way))
    return next(clear, stand)


def has_chances(obs: Observation) -> bool:
    """Whether there is anything nearby to shove, or to shove a foe into."""
    return any(kind.hazard or kind.rolls or kind.crushes for kind in obs.kinds_near(CHANCES_WITHIN))


def openings(obs: Observation, threat: Threat) -> Iterator[Option]:
    """Each step to where a shove would be worth more than the step costs."""
    for cell in () if obs.hero.traits.holds else obs.grid.neighbours(obs.here):
        if obs.is_good_ground(cell):
            best = max((shove.worth for shove in shoves(obs, threat, cell)), default=0)
            yield Option(best * STILL_ON - 1, obs.step_to(cell), True, {}, cell)


def lure(obs: Observation, threat: Threat, foe: Actor) -> Command | None:
    """Go and wait where a foe that comes straight on could be shoved into something."""
    if not is_movable(foe) or foe.hp < threat.dealt[foe] * WORTH_A_LURE:
        return None
    grid = obs.grid
    for stand, first in reachable_first(obs, [foe], CHANCES_WITHIN - 1):
        ways = [cell for cell in grid.neighbours(stand) if obs.level.memory.at(cell).passable]
        arrival = min(ways, key=lambda c: obs.grid.squared_distance(c, foe.cell), default=stand)
        for behind in grid.neighbours(arrival):
            shover = 2 * arrival - behind
            if grid.distance(shover, stand) > 1 or not obs.level.memory.at(behind).hazard:
                continue
            worth = threat.worth_of(ground_harm(obs, foe, behind), foe, 1)
            if worth >= WORTH_A_LURE and obs.is_safe(shover):
                return WAIT if stand == obs.here else obs.step_to(first)
    return None
