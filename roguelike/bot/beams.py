"""Fighting among beams: keeping out of them, and having the foe stand in one."""

from roguelike.api.definitions import StatusKind
from roguelike.api.model import Actor, AiState, Cell, Command
from roguelike.api.queries import seen_rays, struck_by_step, swung
from roguelike.bot.evaluation import Estimate, estimate
from roguelike.bot.observation import Observation
from roguelike.bot.threat import Threat

MIRRORS_WITHIN = 2  # Steps that are worth taking to turn one.
STAYS = 3  # Turns for which a foe is expected to stay where it can strike from.
LOOKS_AHEAD = 6  # Turns.
DRAWS_FROM = (2, 3, 4)  # How far off a foe is, when it is worth choosing where to meet it.


def in_view(obs: Observation) -> bool:
    """Whether any beam can be seen."""
    return bool(seen_rays(obs.level))


def in_beam(obs: Observation, threat: Threat, foe: Actor, device: Cell) -> Estimate:
    """What it would cost a foe to stay in the beam that pushing a device swings onto it."""
    given = (s for (cell, _), s in swung(obs.around, device).items() if cell == foe.cell)
    status = next(given, None)
    if status is None or status in foe.statuses or foe not in threat.dealt or obs.gap(foe) > 1:
        return Estimate()
    return Estimate(damage=STAYS * _beam_damage(obs, threat, foe, status))


def _beam_damage(obs: Observation, threat: Threat, foe: Actor, status: StatusKind) -> float:
    """The damage that a beam adds to each turn of fighting a foe who is not yet in one."""
    share = status.frailty / max(100 + foe.traits.frailty, 10)
    burns = estimate(foe.traits.on_turn, foe.kind, obs.facts(foe, foe) | {status}).damage
    return threat.dealt[foe] * share + burns


def footwork(obs: Observation, threat: Threat) -> Command | None:
    """Step out of a beam if the fight will be long enough to repay it, or else to behind one."""
    if obs.hero.traits.holds or not (rays := seen_rays(obs.level)):
        return None
    lit, grid = {cell: status for (cell, _), status in rays.items()}, obs.grid
    # A beam that the hero stops would go on, once they had stepped along it.
    behind = [cell + step for cell, step in rays if cell == obs.here]
    shade = [
        cell
        for cell in grid.neighbours(obs.here)
        if cell not in lit and cell not in behind and _is_free(obs, cell)
    ]
    foes = [foe for foe in threat.order if foe.mind is AiState.HUNTING]
    beside = obs.adjacent(foes)
    if beside and obs.here in lit:
        turns = min(sum(foe.hp / threat.dealt[foe] for foe in beside), LOOKS_AHEAD)
        share = lit[obs.here].frailty / 100
        near = (cell for cell in shade if grid.distance(cell, beside[0].cell) == 1)
        cell = next(near, None)
        return obs.step_to(cell) if cell and turns * share > 1 else None
    nearest = min(foes, key=obs.gap, default=None)
    if beside or not nearest or obs.gap(nearest) not in DRAWS_FROM or not _comes_on(nearest):
        return None

    def merit(cell: Cell) -> int:
        arrival = min(
            grid.neighbours(cell), key=lambda near: obs.grid.squared_distance(near, nearest.cell)
        )
        caught = arrival in lit and obs.around.is_open(arrival) and not nearest.kind.casts
        return caught - (cell in lit)

    roomy = (cell for cell in shade if grid.distance(cell, nearest.cell) > 1)
    best = max([obs.here, *roomy], key=merit)
    return obs.step_to(best) if best != obs.here else None


def _is_free(obs: Observation, cell: Cell) -> bool:
    if not obs.is_good_ground(cell):
        return False
    return not (obs.around.actor_at(cell) or struck_by_step(obs.world, obs.hero, cell))


def _comes_on(foe: Actor) -> bool:
    return not (foe.kind.keeps_away or foe.traits.holds or foe.fleeing or foe.windup)
