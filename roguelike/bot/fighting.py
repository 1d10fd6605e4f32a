"""The bot's turn when there are foes about."""

from collections import Counter

from roguelike.base.geometry import grown
from roguelike.bot import combat_options, movement, shoving, tools
from roguelike.bot.combat_options import Option
from roguelike.bot.evaluation import Threat, estimate, worst_next_turn
from roguelike.bot.marks import Marks
from roguelike.bot.movement import Walker
from roguelike.bot.observation import Observation
from roguelike.content.regions import LevelId
from roguelike.control.pathfinding import is_safe, known_stairs
from roguelike.model.actor import Actor, AiState
from roguelike.model.commands import WAIT, Climb, Command

PATIENCE = 14  # Turns spent on a foe, with no harm to either side, before it is ignored.
WAITS = 3
FLIGHTS = 3
STAIRS_WITHIN = 3
IDLERS_WITHIN = 6
PRICE = 0.6  # In turns: how much more than a blow a supply must be worth.
SPEND_AT = 0.6  # The share of health that a fight must threaten, for supplies to be used.


class Fighter:
    """Decides the bot's moves in fights, and remembers which foes have wasted its time."""

    def __init__(self, walker: Walker, skilled: bool = True) -> None:
        """Unless it is `skilled`, it steps off every mark and otherwise trades blows."""
        self._walker, self._skilled = walker, skilled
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
        """The best move: survive, answer a mark, use supplies, take position, or else charge."""
        awake = [foe for foe in foes if foe.mind is AiState.HUNTING] or foes[:1]
        threat = Threat(obs.hero, awake, self._skilled)
        if obs.here not in obs.marked:
            command = self._survive(obs, awake, threat) or self._dodge(obs, awake)
        elif self._skilled:
            command = self._answer_marks(obs, awake, threat)
        else:
            command = self._dodge(obs, awake) or self._survive(obs, awake, threat)
        command = (
            command
            or self._spend(obs, threat)
            or (self._manoeuvre(obs, awake, threat) if self._skilled else self._shoot(obs, threat))
            or self.charge(obs, foes, threat)
        )
        self._waited = self._waited + 1 if command is WAIT else 0
        return command

    def _answer_marks(self, obs: Observation, foes: list[Actor], threat: Threat) -> Command:
        marks = Marks(obs, threat)
        at_stake = marks.toll(Option(0, WAIT, True))[0].damage / obs.hero.hp
        spending = threat.danger + at_stake > SPEND_AT
        others = [
            option if option.renews else option._replace(worth=option.worth - PRICE)
            for option in combat_options.options(obs, threat, spending)
        ]
        answer = marks.answer([*others, *shoving.shoves(obs, threat, obs.here)])
        if answer.escapes and at_stake > 0.5 > answer.taken / obs.hero.hp:
            return answer.command  # No potion outweighs that wind-up.
        return self._survive(obs, foes, threat, answer.taken) or answer.command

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
        return movement.step_to_safety(obs, foes) if movement.in_danger(obs) else None

    def _survive(
        self, obs: Observation, foes: list[Actor], threat: Threat, marked: float = 0
    ) -> Command | None:
        hero, striking = obs.hero, [foe for foe in foes if not foe.windup]
        worst = worst_next_turn(hero, striking, [obs.gap(foe) for foe in striking]) + marked * 1.25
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
            or tools.screen(obs, foes)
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
        bar, price = 1.15 if engaged else 0.4, 0 if threat.danger > 1 else PRICE
        offered = self._chances(obs, threat) if self._skilled else []
        if threat.danger >= 0.06:
            offered += combat_options.options(obs, threat, threat.danger > SPEND_AT)
        worthwhile = [
            option
            for option in offered
            if option.worth > (bar if option.renews else bar + price)
            if option.to not in obs.marked
        ]
        best = max(worthwhile, key=lambda o: o.worth + 1 if o.renews else o.worth, default=None)
        return best.command if best else None

    def _chances(self, obs: Observation, threat: Threat) -> list[Option]:
        """What could be done with no more than the hero's shoulder and the ground."""
        chances = [*shoving.shoves(obs, threat, obs.here), *shoving.tippings(obs, threat)]
        if self._idle[threat.order[0].id] < PATIENCE // 2 and shoving.has_chances(obs):
            chances += shoving.openings(obs, threat)
        return chances

    def _shoot(self, obs: Observation, threat: Threat) -> Command | None:
        gap = min(map(obs.gap, threat.order))
        for foe in threat.order if gap > 1 else ():
            shot = combat_options.missile(obs, foe)
            if shot and (_closes_in(foe) or gap > 2 or shot[0] > threat.dealt[foe]):
                return shot[1]
        return None

    def _single_out(self, obs: Observation, threat: Threat) -> Command | None:
        """Go for the one that the others depend on, though another is nearer."""
        first, hero = threat.order[0], obs.hero
        beside = max(threat.urgency(foe) for foe in threat.order if obs.gap(foe) == 1)
        if obs.gap(first) == 1:
            return None
        shot = combat_options.missile(obs, first)
        if shot and threat.urgency(first) * shot[0] / threat.dealt[first] > 1.3 * beside:
            return shot[1]
        turns = first.hp / threat.dealt[first]
        pays = threat.urgency(first) * turns / (turns + obs.gap(first) - 1) > 1.3 * beside
        stays = not (first.kind.keeps_away or first.fleeing or _closes_in(first))
        if pays and (stays or first.windup) and not hero.traits.holds:
            near = [c for c in obs.grid.neighbours(obs.here) if is_safe(obs.world, c)]
            nearer = [c for c in near if obs.grid.distance(c, first.cell) < obs.gap(first)]
            return obs.step_to(nearer[0]) if nearer else None
        return None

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
            return (
                movement.back_off(obs, foes)
                if hero.traits.afraid
                else self._single_out(obs, threat)
            )
        crowd = len(coming) > 1 and threat.danger > 0.3 and self._idle[nearest.id] < PATIENCE // 2
        if crowd and (step := movement.to_doorway(obs, coming)):
            return step
        if crowd and gap > 2 and threat.danger > SPEND_AT and (dig := tools.dig_niche(obs)):
            return dig
        if shot := self._shoot(obs, threat):
            return shot
        luring = nearest in coming and self._idle[nearest.id] < PATIENCE // 2 and not obs.marked
        luring = luring and len(coming) == len(foes) and shoving.has_chances(obs)
        if luring and (lure := shoving.lure(obs, threat, nearest)):
            return lure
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
