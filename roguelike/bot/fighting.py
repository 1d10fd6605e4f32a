"""The bot's turn when there are foes about."""

from collections import Counter

from roguelike.base.geometry import grown
from roguelike.bot import combat_options, movement
from roguelike.bot.evaluation import Threat, estimate, worst_next_turn
from roguelike.bot.movement import Walker
from roguelike.bot.observation import Observation
from roguelike.content.regions import LevelId
from roguelike.control.pathfinding import known_stairs
from roguelike.model.actor import Actor, AiState
from roguelike.model.commands import WAIT, Climb, Command
from roguelike.rules import odds

PATIENCE = 14  # Turns spent on a foe, with no harm to either side, before it is ignored.
WAITS = 3
FLIGHTS = 3
STAIRS_WITHIN = 3
IDLERS_WITHIN = 6
SPEND_AT = 0.6  # The share of health that a fight must threaten, for supplies to be used.


class Fighter:
    """Decides the bot's moves in fights, and remembers which foes have wasted its time."""

    def __init__(self, walker: Walker) -> None:
        self._walker = walker
        self._idle: Counter[int] = Counter()  # By foe.
        self._flights: Counter[LevelId] = Counter()
        self._last: dict[int, tuple[int, int]] = {}  # Each foe's health, and the hero's.
        self._kited, self._waited = False, 0

    def engaged(self, obs: Observation, hurried: bool) -> list[Actor]:
        """The foes that are worth attention."""
        foes = []
        for foe in obs.foes:
            gap, (its_hp, own_hp) = obs.gap(foe), self._last.get(foe.id, (0, 0))
            if foe.hp < its_hp or (obs.hero.hp < own_hp and not foe.fleeing):
                self._idle[foe.id] //= 2
            self._last[foe.id] = foe.hp, obs.hero.hp
            hunting = foe.mind is AiState.HUNTING
            bored = self._idle[foe.id] > PATIENCE * (3 if gap == 1 else 1) or (hurried and gap > 1)
            if (foe.kind.boss and hunting) or (not bored and (hunting or gap <= IDLERS_WITHIN)):
                self._idle[foe.id] += 1
                foes.append(foe)
        return foes

    def act(self, obs: Observation, foes: list[Actor]) -> Command | None:
        """The best move: survive, dodge, use supplies, take position, or else charge."""
        awake = [foe for foe in foes if foe.mind is AiState.HUNTING] or foes[:1]
        threat = Threat(obs.hero, awake)
        urgent = obs.here not in obs.marked  # No potion outweighs a wind-up.
        command = (
            (self._survive(obs, awake, threat) if urgent else None)
            or self._dodge(obs, awake)
            or (None if urgent else self._survive(obs, awake, threat))
            or self._spend(obs, threat)
            or self._manoeuvre(obs, awake, threat)
            or self.charge(obs, foes, threat)
        )
        self._waited = self._waited + 1 if command is WAIT else 0
        return command

    def charge(
        self, obs: Observation, foes: list[Actor], threat: Threat | None = None
    ) -> Command | None:
        """Strike an adjacent foe, or walk to the nearest."""
        beside = [foe for foe in (*(threat.order if threat else ()), *foes) if obs.gap(foe) == 1]
        if beside:
            return WAIT if obs.hero.traits.afraid else obs.step_to(beside[0].cell)
        cells = [foe.cell for foe in foes]
        step = self._walker.head_for(obs, tuple(cells), lambda: grown(obs.grid.mask_of(cells)))
        if step is None:
            for foe in foes:
                self._idle[foe.id] += WAITS
        return step

    def _dodge(self, obs: Observation, foes: list[Actor]) -> Command | None:
        if not movement.in_danger(obs):
            return None
        hero, winding = obs.hero, [f for f in foes if f.windup and obs.here in f.windup.cells]
        if len(winding) == 1 and obs.gap(foe := winding[0]) == 1:
            sure = odds.wound(odds.blow(hero).low, hero, foe) >= foe.hp
            if sure and odds.hit_chance(hero, foe) >= 90:
                return None
        return movement.step_to_safety(obs, foes)

    def _survive(self, obs: Observation, foes: list[Actor], threat: Threat) -> Command | None:
        hero = obs.hero
        worst = worst_next_turn(hero, foes, [obs.gap(foe) for foe in foes])
        if any(estimate(s.on_end).damage + worst >= hero.hp for s in hero.statuses if s.on_end):
            return combat_options.cure(obs) or combat_options.heal(obs)
        low = hero.hp * 3 < hero.max_hp * 2 and hero.hp <= worst * 1.15
        if not (low or (hero.hp * 3 < hero.max_hp and threat.danger > 0.5)):
            return None
        hopeless = threat.loss > 2 * hero.max_hp and not any(foe.kind.boss for foe in foes)
        return (
            (self._flee(obs, foes, within=0) or combat_options.escape(obs) if hopeless else None)
            or combat_options.heal(obs)
            or self._flee(obs, foes, within=0)
            or combat_options.escape(obs)
            or (combat_options.gamble(obs) if threat.danger > 1 else None)
            or (self._flee(obs, foes, STAIRS_WITHIN) if threat.danger > 1.3 else None)
        )

    def _flee(self, obs: Observation, foes: list[Actor], within: int) -> Command | None:
        """Leave by the stairs up, unless this fight has been fled a few times already."""
        stairs = known_stairs(obs.level, -1)
        if not stairs or self._flights[obs.level.id] >= FLIGHTS:
            return None
        if obs.here in stairs:
            self._flights[obs.level.id] += 1
            return Climb(-1)
        slow = all(foe.speed < obs.hero.speed or foe.traits.holds for foe in foes)
        near = slow or obs.grid.distance(obs.here, stairs[0]) <= within
        if within and near and not obs.hero.traits.holds:
            return self._walker.head_for(obs, "flee", lambda: obs.grid.mask_of(stairs))
        return None

    def _spend(self, obs: Observation, threat: Threat) -> Command | None:
        engaged = min(map(obs.gap, threat.order)) == 1
        bar, spending = 1.15 if engaged else 0.4, threat.danger > SPEND_AT
        if threat.danger < 0.06:
            return None
        worthwhile = [
            option
            for option in combat_options.options(obs, threat)
            if option.worth > (bar if option.renews or threat.danger > 1 else bar + 0.6)
            if option.renews or spending
        ]
        best = max(worthwhile, key=lambda o: o.worth + 1 if o.renews else o.worth, default=None)
        return best.command if best else None

    def _manoeuvre(self, obs: Observation, foes: list[Actor], threat: Threat) -> Command | None:
        hero, nearest = obs.hero, foes[0]
        gap, kited, self._kited = obs.gap(nearest), self._kited, False
        coming = [foe for foe in foes if _closes_in(foe)]
        if gap == 1:
            outpaced = all(foe.speed * 3 <= hero.speed * 2 for foe in foes)
            # Back off when the forecast would show it acting: it spends that turn following.
            if outpaced and not kited and nearest.energy + nearest.speed * 10 >= 0:
                step = movement.back_off(obs, foes) if self._idle[nearest.id] < WAITS else None
                self._kited = step is not None
                return step
            return movement.back_off(obs, foes) if hero.traits.afraid else None
        crowd = len(coming) > 1 and threat.danger > 0.3 and self._idle[nearest.id] < PATIENCE // 2
        if crowd and (step := movement.to_doorway(obs, coming)):
            return step
        for foe in foes:
            shot = combat_options.missile(obs, foe)
            if shot and (_closes_in(foe) or gap > 2 or shot[0] > threat.dealt[foe]):
                return shot[1]
        lunges = "lunge" in hero.traits.styles or "reach" in hero.traits.styles
        sheltered = len(coming) > 1 and movement.exposure(obs, obs.here) <= 3
        patient = self._idle[nearest.id] < PATIENCE and not nearest.kind.boss
        if patient and nearest in coming and (sheltered or (gap == 2 and not lunges)):
            return WAIT if self._waited < (WAITS if sheltered and gap > 2 else 1) else None
        return None


def _closes_in(foe: Actor) -> bool:
    kind = foe.kind
    holds_back = kind.keeps_away or kind.confined or kind.to_flame == "shuns" or foe.traits.holds
    unable = foe.fleeing or foe.traits.helpless or "reach" in foe.traits.styles
    return foe.mind is AiState.HUNTING and not (holds_back or unable)
