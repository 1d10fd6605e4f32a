"""Staying alive in a fight that is going badly."""

from collections import Counter

from roguelike.api import Climb
from roguelike.api.definitions import LevelId
from roguelike.api.model import Actor, Command
from roguelike.api.queries import known_stairs
from roguelike.bot import tools
from roguelike.bot.evaluation import estimate
from roguelike.bot.movement import Walker
from roguelike.bot.observation import Observation
from roguelike.bot.remedies import cure, escape, gamble, heal
from roguelike.bot.threat import Threat, closes_in, worst_next_turn

FLIGHTS = 3
STAIRS_WITHIN = 3
FOLLOWERS_WITHIN = 3  # Those who would be up the stairs before the hero had drawn breath.
LAST_BLOWS = 2


class Survival:
    """Heals, escapes and flees, and remembers which fights it has fled."""

    def __init__(self, walker: Walker) -> None:
        self._walker = walker
        self._routed_from: LevelId | None = None  # Where a boss would give it no peace to rest.
        self._flights: Counter[LevelId] = Counter()

    def act(
        self, obs: Observation, foes: list[Actor], threat: Threat, marked: float = 0
    ) -> Command | None:
        """A cure, an escape or a flight, if the hero is close to death. `marked` damage is due."""
        hero, striking = obs.hero, [foe for foe in foes if not foe.windup]
        wounded = hero.hp * 3 < hero.max_hp * 2
        endings = [estimate(status.on_end).damage for status in hero.statuses if status.on_end]
        if not (wounded or endings):
            return None
        worst = worst_next_turn(hero, striking, [obs.gap(foe) for foe in striking]) + marked * 1.25
        doomed = any(damage + worst >= hero.hp for damage in endings)
        if doomed and (remedy := cure(obs) or (heal(obs) if wounded else None)):
            return remedy
        low = wounded and hero.hp <= worst * 1.15
        if not (low or (hero.hp * 5 < hero.max_hp * 2 and threat.danger > 0.7)):
            return None
        bosses = [foe for foe in foes if foe.kind.boss]
        if any(boss.hp < threat.dealt[boss] * LAST_BLOWS for boss in bosses):
            return heal(obs)  # It would be whole again after any flight.
        if bosses and not heal(obs) and (away := escape(obs)):
            self._routed_from = obs.level.id
            return away
        hopeless = threat.loss > 2 * hero.max_hp and not bosses
        return (
            (self._flee(obs, foes, within=0) or escape(obs) if hopeless else None)
            or heal(obs)
            or self._flee(obs, foes, within=0)
            or escape(obs)
            or tools.screen(obs, foes)
            or (gamble(obs) if threat.danger > 1 else None)
            or (self._flee(obs, foes, STAIRS_WITHIN) if threat.danger > 1.3 else None)
        )

    def withdraw(self, obs: Observation) -> Command | None:
        """Go up to rest, after escaping from a boss."""
        stairs = known_stairs(obs.level, -1) if self._routed_from == obs.level.id else []
        if stairs and obs.here not in stairs and obs.hero.hp * 3 < obs.hero.max_hp * 2:
            return self._walker.head_for(obs, "flee", lambda: obs.grid.mask_of(stairs))
        self._routed_from = None
        return Climb(-1) if obs.here in stairs else None

    def _flee(self, obs: Observation, foes: list[Actor], within: int) -> Command | None:
        """Leave by the stairs up, unless this fight has been fled a few times already."""
        stairs = known_stairs(obs.level, -1)
        if not stairs or self._flights[obs.level.id] >= FLIGHTS:
            return None
        followers = [f for f in foes if closes_in(f) and obs.gap(f) <= FOLLOWERS_WITHIN]
        followers = [foe for foe in followers if not foe.kind.boss]
        if followers == foes or (followers and Threat(obs.hero, followers).danger > 2):
            return None  # The fight would only come too.
        if obs.here in stairs:
            self._flights[obs.level.id] += 1
            return Climb(-1)
        slow = all(foe.speed < obs.hero.speed or foe.traits.holds for foe in foes)
        slow = slow and not any(each.range > 1 for foe in foes for each in foe.abilities)
        near = slow or obs.grid.distance(obs.here, stairs[0]) <= within
        if within and near and not obs.hero.traits.holds:
            return self._walker.head_for(obs, "flee", lambda: obs.grid.mask_of(stairs))
        return None
