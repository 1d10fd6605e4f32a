"""Getting upwind of a foe, by a step or by a damper, and opening a fire on those downwind."""

from collections.abc import Iterator

from roguelike.api.definitions import Effects, Reverse
from roguelike.api.model import Actor, Cell
from roguelike.api.queries import Aim, downwind, lanes_reversed, plume, throws_sparks, upwind
from roguelike.bot.combat_options import Option
from roguelike.bot.evaluation import Estimate, estimate
from roguelike.bot.light import tend_flame
from roguelike.bot.observation import Observation
from roguelike.bot.threat import Threat

HOLDS_FOR = 4  # The turns for which a place upwind can be expected to pay.
FIRE_RUNS = 8  # Cells.


def wind_options(obs: Observation, threat: Threat) -> Iterator[Option]:
    """Each step or push that would have the draught work for the hero."""
    if not obs.level.terrain.draughty or obs.hero.traits.holds:
        return
    memory, now = obs.level.memory, _sparks_worth(obs, threat, obs.here)
    if not (obs.hero.has_flame or obs.near_explosive):
        beside = [foe for foe in threat.order if obs.gap(foe) == 1 and memory.at(foe.cell).blows]
        worth = max((_worth_of_sparks(obs, threat, foe) for foe in beside), default=0)
        if worth and (light := tend_flame(obs, wanted=True)):
            yield Option(worth - 1, light, True, {}, obs.here)  # A step may yet be needed.
    for cell in obs.grid.neighbours(obs.here):
        ground, step = memory.at(cell), obs.step_to(cell)
        if ground.blows and obs.is_safe(cell) and not obs.around.actor_at(cell):
            if (gain := _sparks_worth(obs, threat, cell) - now) > 0:
                yield Option(gain, step, True, {}, cell)
        elif ground.pushes_to and ground.pushes_to.boiling:
            yield Option(_fire_worth(obs, threat, cell), step, True, {}, obs.here)
        for effect in (each for each in ground.on_push if isinstance(each, Reverse)):
            if obs.here in lanes_reversed(effect, Aim(obs.around, None, cell)):
                yield Option(_reversal_worth(obs, threat) - now, step, True, {}, obs.here)


def _burn(obs: Observation, effects: Effects, victim: Actor, turns: int) -> Estimate:
    burning = obs.world.content.statuses["burning"]
    if burning in victim.traits.immune:
        return Estimate()
    each = estimate(effects, victim.kind, obs.facts(victim) | {burning}).damage
    lit = estimate(victim.traits.on_turn, victim.kind, frozenset([burning]))
    return Estimate((each / 2 + burning.damage + lit.damage) * turns, lost_turns=lit.lost_turns)


def _worth_on(obs: Observation, threat: Threat, foe: Actor | None) -> float:
    able = foe in threat.dealt and obs.hero.has_flame
    return _worth_of_sparks(obs, threat, foe) if foe and able else 0


def _worth_of_sparks(obs: Observation, threat: Threat, foe: Actor) -> float:
    turns = min(int(foe.hp / threat.dealt[foe]), HOLDS_FOR)
    return threat.worth_of(_burn(obs, obs.level.memory.at(foe.cell).on_sparks, foe, turns), foe, 1)


def _sparks_worth(obs: Observation, threat: Threat, stand: Cell) -> float:
    """Only a foe at blows counts, since any other would soon have moved."""
    cells = plume(obs.around, stand, obs.hero)
    return _worth_on(obs, threat, obs.around.actor_at(cells[0])) if cells else 0


def _reversal_worth(obs: Observation, threat: Threat) -> float:
    memory = obs.level.memory
    for cell in upwind(memory, obs.here, 1):
        if (foe := obs.around.actor_at(cell)) and foe in threat.dealt:
            spared = _burn(obs, memory.at(obs.here).on_sparks, obs.hero, HOLDS_FOR)
            return _worth_on(obs, threat, foe) + throws_sparks(foe) * threat.cost_of(spared)
    return 0


def _fire_worth(obs: Observation, threat: Threat, device: Cell) -> float:
    memory, caught = obs.level.memory, dict[Actor, Estimate]()
    for start in obs.grid.neighbours(device):
        gas = memory.at(start).fans_to
        for cell in downwind(memory, start, FIRE_RUNS):
            if gas and (actor := obs.around.actor_at(cell)):
                caught[actor] = _burn(obs, gas.on_stand, actor, HOLDS_FOR)
    if any(actor not in threat.dealt for actor in caught):
        return 0
    return sum(threat.worth_of(harm, foe, obs.gap(foe)) for foe, harm in caught.items())
