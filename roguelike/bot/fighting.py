"""The bot's turn when there are foes about."""

from collections import Counter
from functools import partial

from msgspec.structs import replace

from roguelike.api.model import WAIT, Actor, AiState, Command, grown
from roguelike.api.queries import usual_speed
from roguelike.bot import beams, combat_options, movement, shoving, tools
from roguelike.bot.combat_options import Option
from roguelike.bot.draughts import wind_options
from roguelike.bot.evaluation import Facts, estimate
from roguelike.bot.footwork import Footwork
from roguelike.bot.ground import standing_harm
from roguelike.bot.habits import Habit
from roguelike.bot.light import tend_flame
from roguelike.bot.marks import Marks
from roguelike.bot.movement import Walker
from roguelike.bot.observation import Observation
from roguelike.bot.shooting import keep_shooting, missile, shoot
from roguelike.bot.survival import Survival
from roguelike.bot.threat import Threat, closes_in
from roguelike.bot.wax import mind_wax

PATIENCE = 14  # Turns spent on a foe, with no harm to either side, before it is ignored.
WAITS = 3
IDLERS_WITHIN = 6
DEVICES_WITHIN = 5
RELIGHTS_EVERY = 5
BEARABLE = 0.5  # In turns lost, for each turn spent.
PRICE = 0.6  # In turns: how much more than a blow a supply must be worth.
SPEND_AT = 0.6  # The share of health that a fight must threaten, for supplies to be used.


class Fighter:
    """Decides the bot's moves in fights, and remembers which foes have wasted its time."""

    def __init__(self, walker: Walker, habit: Habit | None = None) -> None:
        self._walker, self._habit = walker, habit
        self._skilled = habit != "sidestep"
        self._relit_at = -RELIGHTS_EVERY
        self._hides_until = 0  # In the hero's actions: when a mark that follows will have landed.
        self._last_seen_harm = 0.0  # Of the wind-ups, in case smoke then hides who makes them.
        self._idle: Counter[int] = Counter()  # By foe.
        self._last: dict[int, tuple[int, int]] = {}  # Each foe's health, and the hero's.
        self._kited, self._waited = False, 0
        self._footwork, self._survival = Footwork(), Survival(walker)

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
        following = [foe.windup for foe in obs.winding if foe.windup and foe.windup.follows]
        if obs.here not in obs.marked and not (following and self._skilled):
            command = self._survival.act(obs, awake, threat) or self._leave_harm(obs, awake, threat)
        elif self._skilled:
            command = self._answer_marks(obs, awake, threat)
            self._hides_until = max((windup.not_before for windup in following), default=0)
        else:
            command = self._dodge(obs, awake) or self._survival.act(obs, awake, threat)
        command = (
            command
            or (self._relight(obs, awake) if self._skilled else None)
            or (mind_wax(obs, awake, self._may_light(obs)) if self._skilled else None)
            or self._spend(obs, threat)
            or self._hold_back(obs, awake, threat)
            or (self._manoeuvre(obs, awake, threat) if self._skilled else shoot(obs, threat))
            or self.charge(obs, foes, threat)
        )
        self._waited = self._waited + 1 if command is WAIT else 0
        return command

    def _answer_marks(self, obs: Observation, foes: list[Actor], threat: Threat) -> Command:
        marks = Marks(obs, threat, self._may_light(obs), self._last_seen_harm)
        self._last_seen_harm = marks.worst
        at_stake = marks.harm_after(Option(0, WAIT, True))[0].damage / obs.hero.hp
        spending = threat.danger + at_stake > SPEND_AT
        others = [
            option if option.renews else replace(option, worth=option.worth - PRICE)
            for option in combat_options.options(obs, threat, spending)
        ]
        answer = marks.answer(
            [*others, *shoving.shoves(obs, threat, obs.here), *shoving.devices(obs, threat, 0)]
        )
        if answer.escapes and at_stake > 0.5 > answer.taken / obs.hero.hp:
            return answer.command  # No potion outweighs that wind-up.
        remedy = self._survival.act(obs, foes, threat, answer.taken)
        cover = self._take_cover(obs, foes, threat) if answer.taken else None
        return remedy or cover or answer.command

    def charge(
        self, obs: Observation, foes: list[Actor], threat: Threat | None = None
    ) -> Command | None:
        """Strike an adjacent foe, or walk to the nearest."""
        beside = obs.adjacent([*(threat.order if threat else ()), *foes])
        if beside:
            return WAIT if obs.hero.traits.afraid else obs.step_to(beside[0].cell)
        cells = [foe.cell for foe in foes]
        goals = partial(grown, obs.grid.mask_of(cells))
        step = self._walker.head_for(obs, tuple(cells), goals)
        if step is None and foes[0].kind.boss and not obs.marked:  # It mends if it is left alone.
            step = self._walker.head_for(obs, tuple(cells), goals, reckless=True)
        if step is None:
            for foe in foes:
                self._idle[foe.id] += WAITS
        return step

    def _may_light(self, obs: Observation) -> bool:
        return self._habit != "no-flame" and not obs.near_explosive

    def _relight(self, obs: Observation, foes: list[Actor]) -> Command | None:
        """Light a flame if a foe nearby thrives in the dark, unless it keeps being put out."""
        hero = obs.hero
        if obs.flame or hero.actions < self._relit_at + RELIGHTS_EVERY:
            return None
        for foe in (foe for foe in foes if foe.traits.on_turn and obs.gap(foe) <= 2):
            facts = obs.facts(foe, foe)
            if _gain_each_turn(foe, facts) > _gain_each_turn(
                foe, facts - {"dark"}
            ) and self._may_light(obs):
                self._relit_at = hero.actions
                return tend_flame(obs, wanted=True)
        return None

    def _hold_back(self, obs: Observation, foes: list[Actor], threat: Threat) -> Command | None:
        """Never walk into a fight that wounds have already lost: shoot, wait, or take cover."""
        if _is_losing(obs, foes, threat) and closes_in(foes[0]):
            waits = self._waited < 2 * WAITS and not foes[0].kind.boss
            return shoot(obs, threat) or (WAIT if waits else None)
        return self._take_cover(obs, foes, threat)

    def _take_cover(self, obs: Observation, foes: list[Actor], threat: Threat) -> Command | None:
        hides = _is_losing(obs, foes, threat) and not (closes_in(foes[0]) or foes[0].kind.boss)
        return movement.out_of_line(obs, foes) if hides else None

    def _leave_harm(self, obs: Observation, foes: list[Actor], threat: Threat) -> Command | None:
        """Get out of fire or gas, unless a wide cloud does less harm than the foe beside it."""
        if not movement.in_danger(obs):
            return None
        ground = obs.level.memory.at(obs.here)
        harm, beside = standing_harm(obs), obs.adjacent(foes)
        bearable = beside and not ground.hazard and 0 < threat.cost_of(harm) < BEARABLE
        if bearable and not movement.has_way_out(obs):
            return None
        return self._dodge(obs, foes)

    def _dodge(self, obs: Observation, foes: list[Actor]) -> Command | None:
        return movement.step_to_safety(obs, foes) if movement.in_danger(obs) else None

    def withdraw(self, obs: Observation) -> Command | None:
        """Stay hidden from a mark that follows, or go up to rest after escaping from a boss."""
        if obs.hero.actions < self._hides_until and not movement.in_danger(obs):
            return WAIT
        return self._survival.withdraw(obs)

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
        fresh = self._idle[threat.order[0].id] < PATIENCE // 2
        reach = DEVICES_WITHIN if fresh and threat.danger > SPEND_AT else 0
        if fresh and beams.in_view(obs):
            reach = max(reach, beams.MIRRORS_WITHIN)
        chances = [*shoving.shoves(obs, threat, obs.here), *shoving.devices(obs, threat, reach)]
        chances += wind_options(obs, threat) if fresh else ()
        if fresh and shoving.has_chances(obs):
            chances += shoving.openings(obs, threat)
        return chances

    def _single_out(self, obs: Observation, threat: Threat) -> Command | None:
        """Go for the one that the others depend on, though another is nearer."""
        first, hero = threat.order[0], obs.hero
        beside = max(threat.urgency(foe) for foe in obs.adjacent(threat.order))
        if obs.gap(first) == 1:
            return None
        shot = missile(obs, first)
        if shot and threat.urgency(first) * shot[0] / threat.dealt[first] > 1.3 * beside:
            return shot[1]
        turns = first.hp / threat.dealt[first]
        pays = threat.urgency(first) * turns / (turns + obs.gap(first) - 1) > 1.3 * beside
        stays = not (first.kind.keeps_away or first.fleeing or closes_in(first))
        if pays and (stays or first.windup) and not hero.traits.holds:
            near = [c for c in obs.grid.neighbours(obs.here) if obs.is_safe(c)]
            nearer = [c for c in near if obs.grid.distance(c, first.cell) < obs.gap(first)]
            return obs.step_to(nearer[0]) if nearer else None
        return None

    def _manoeuvre(self, obs: Observation, foes: list[Actor], threat: Threat) -> Command | None:
        hero, nearest = obs.hero, foes[0]
        gap, kited, self._kited = obs.gap(nearest), self._kited, False
        coming = [foe for foe in foes if closes_in(foe)]
        if self._idle[nearest.id] < PATIENCE // 2 and (step := beams.footwork(obs, threat)):
            return step
        fresh = self._idle[nearest.id] < PATIENCE and nearest in coming
        if fresh and (command := self._footwork.act(obs, coming, threat)):
            return command
        if gap == 1:
            outpaced = all(usual_speed(foe) * 3 <= hero.speed * 2 for foe in foes)
            # Back off when the forecast would show it acting: it spends that turn following.
            if outpaced and not kited and nearest.energy + nearest.speed * 10 >= 0:
                step = movement.back_off(obs, foes) if self._idle[nearest.id] < WAITS else None
                self._kited = step is not None
                return step
            if hero.traits.afraid:
                return movement.back_off(obs, foes)
            return keep_shooting(obs, threat) or self._single_out(obs, threat)
        crowd = len(coming) > 1 and threat.danger > 0.3 and self._idle[nearest.id] < PATIENCE // 2
        if crowd and (step := movement.to_doorway(obs, coming)):
            return step
        if crowd and gap > 2 and threat.danger > SPEND_AT and (dig := tools.dig_niche(obs)):
            return dig
        if shot := shoot(obs, threat):
            return shot
        luring = nearest in coming and self._idle[nearest.id] < PATIENCE // 2 and not obs.marked
        luring = luring and len(coming) == len(foes) and shoving.has_chances(obs)
        if luring and (lure := shoving.lure(obs, threat, nearest)):
            return lure
        lunges = "lunge" in hero.traits.styles or "reach" in hero.traits.styles
        sheltered = len(coming) > 1 and movement.exposure(obs, obs.here) <= 3
        patient = self._idle[nearest.id] < PATIENCE and not nearest.kind.boss
        # Those who come first can be fought away from those who hang back.
        outnumbered = len(foes) > 1 and threat.danger > SPEND_AT
        holds = gap > 2 and (sheltered or outnumbered)
        if patient and nearest in coming and (holds or (gap == 2 and (sheltered or not lunges))):
            return WAIT if self._waited < (2 * WAITS if holds else 1) else None
        return None


def _is_losing(obs: Observation, foes: list[Actor], threat: Threat) -> bool:
    """Whether the hero is too hurt for a fight that has yet to come to blows."""
    hurt = obs.hero.hp * 2 < obs.hero.max_hp and threat.danger > 1
    return hurt and obs.gap(foes[0]) > 1 and foes[0].mind is AiState.HUNTING


def _gain_each_turn(foe: Actor, facts: Facts) -> float:
    """What a foe gains each turn by its own nature, if these things are true of it."""
    gains = estimate(foe.traits.on_turn, foe.kind, facts)
    return gains.gained_turns + gains.heals
