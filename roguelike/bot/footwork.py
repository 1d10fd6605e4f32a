"""Where to stand and when to wait, for a hero whose own traits make the ground or a wait count."""

from roguelike.api.definitions import effects as fx
from roguelike.api.model import WAIT, Actor, Cell, Command
from roguelike.api.queries import is_walled, odds
from roguelike.bot import movement
from roguelike.bot.evaluation import estimate, statuses_in
from roguelike.bot.observation import Observation
from roguelike.bot.threat import Threat

TRAIL_EVERY = 5  # Actions. Any oftener, and a pursuer would lose patience.
WORTH_A_TRAIL = 3  # The turns that a foe must be going to last.
LEAST_GAIN = 0.1  # In turns, for each turn.
LONGEST_STAND = 5  # Turns.


class Footwork:
    """Gives ground to lay a trail, takes ground that suits the hero, and winds up blows."""

    def __init__(self) -> None:
        self._gave_ground_at = -TRAIL_EVERY

    def act(self, obs: Observation, coming: list[Actor], threat: Threat) -> Command | None:
        """A better move than a plain blow, against these foes that will follow the hero."""
        traits = obs.hero.traits
        if not coming or traits.holds or obs.marked:
            return None
        return (
            (self._take_ground(obs, coming, threat) if traits.on_turn or traits.on_hit else None)
            or (self._lay_trail(obs, coming, threat) if traits.on_step else None)
            or (_wind_up(obs, coming[0], threat) if traits.on_wait else None)
        )

    def _take_ground(self, obs: Observation, coming: list[Actor], threat: Threat) -> Command | None:
        """A step is free until the foes arrive. After that, the rest of the fight must repay it."""
        asked = (*obs.hero.traits.on_turn, *obs.hero.traits.on_hit)
        if not any(_asks_of_ground(effect) for effect in fx.unfolded(asked)):
            return None
        turns = min(sum(foe.hp / threat.dealt[foe] for foe in coming), LONGEST_STAND)
        least = 1 / turns if obs.gap(coming[0]) == 1 else LEAST_GAIN
        near = [cell for _, cell, _ in movement.within_steps(obs, 1)]
        values = {cell: standing_worth(obs, cell) for cell in near}
        best = max(near, key=values.__getitem__)
        return obs.step_to(best) if values[best] - values[obs.here] > least else None

    def _lay_trail(self, obs: Observation, coming: list[Actor], threat: Threat) -> Command | None:
        hero, foe = obs.hero, coming[0]
        trail = [e.terrain for e in hero.traits.on_step if isinstance(e, fx.Spill)]
        due = hero.actions >= self._gave_ground_at + TRAIL_EVERY and obs.gap(foe) == 1
        lasts = foe.hp / threat.dealt[foe] >= WORTH_A_TRAIL and not foe.traits.flies
        if not (trail and due and lasts and obs.level.memory.at(obs.here).bare):
            return None
        if obs.level.memory.at(foe.cell) in trail:
            return None
        self._gave_ground_at = hero.actions
        return movement.back_off(obs, coming)


def _asks_of_ground(effect: fx.Effect) -> bool:
    return isinstance(effect, fx.When) and (
        bool(effect.terrain) or effect.target in ("wet", "open", "walled")
    )


def standing_worth(obs: Observation, cell: Cell) -> float:
    """The turns that the hero's own traits win or lose, for each turn of a fight on this cell."""
    hero, ground = obs.hero, obs.level.memory.at(cell)
    walls = "walled" if is_walled(obs.grid, obs.level.memory, cell) else "open"
    facts = frozenset([ground, walls, "foe", *(["wet"] if ground.wet else [])])
    own = estimate(hero.traits.on_turn, hero.kind, facts)
    inward = (each for each in hero.traits.on_hit if isinstance(each, fx.Inward))
    blow = estimate(tuple(effect for each in inward for effect in each.effects), None, facts)
    return own.gained_turns / 2 - 10 * own.damage / hero.hp + blow.blows - blow.lost_turns


def _wind_up(obs: Observation, foe: Actor, threat: Threat) -> Command | None:
    """Wait beside a foe, if the blow that follows would repay the wait and any harm from it."""
    hero = obs.hero
    given = [status for status in statuses_in(hero.traits.on_wait) if status not in hero.statuses]
    extra = sum(estimate(status.on_hit).blows for status in given)
    if not extra or obs.gap(foe) > 1:
        return None
    blow_turns = odds.blow_time(hero) / 100
    strength = (1 + extra) * (1 + sum(status.might for status in given) / 100)
    cost = (1 + blow_turns) * (1 + sum(status.frailty for status in given) / 100)
    needed = foe.hp / threat.dealt[foe] / blow_turns
    return WAIT if min(strength, needed) / cost > 1 / blow_turns else None
