"""The bot's priorities."""

from collections import Counter

from roguelike.api import Action, Climb, Drop, Game, Respond, Try
from roguelike.api.definitions import LevelId, Stream
from roguelike.api.model import HERO_ID, HUNTING, WAIT, Actor, Command, Event, Hit, Refused
from roguelike.api.queries import hurts_to_stand_on, step_to_firm_ground, would_melt_footing
from roguelike.bot import downtime, light, machinery, movement, remedies, tools
from roguelike.bot.exploring import Navigator
from roguelike.bot.fighting import Fighter
from roguelike.bot.habits import Habit, Plan
from roguelike.bot.marks import should_keep_still
from roguelike.bot.movement import Walker
from roguelike.bot.observation import Observation
from roguelike.bot.side_levels import Visit, is_racing, is_sneaking
from roguelike.bot.stairs import plan_route

ALERT_TURNS = 12
WARY_TURNS = 8
CARELESS_PERCENT = 10
IN_THE_WAY = 2


def _is_blow_from_the_dark(event: Event) -> bool:
    """Health does not always tell of it: a status may explain the loss, or there may be none."""
    return isinstance(event, Hit) and event.target.id == HERO_ID and not event.actor.seen


class Bot:
    """A player for one game. A `habit` makes it worse in one way, and a `plan` steers it."""

    def __init__(self, habit: Habit | None = None, plan: Plan | None = None) -> None:
        self._habit, self._plan = habit, plan or Plan()
        self._walker = Walker()
        self._fighter = Fighter(self._walker, habit)
        self._navigators: dict[LevelId, Navigator] = {}
        self._visits: dict[LevelId, Visit] = {}
        self._guarded: set[LevelId] = set()
        self._seen: Observation | None = None
        self._last: Command = WAIT
        self._hp = self._alert = self._wary = 0
        self._pack_checked: object = None
        self._asked = Counter[object]()

    def __call__(self, game: Game) -> Action:
        """The next action. It finds some things out by being refused them."""
        return Try(self.decide(game))

    def decide(self, game: Game) -> Command:
        """The next command. Play each before asking again."""
        seen = game.observe()
        obs = self._seen = Observation(seen.world, self._seen)
        events = seen.events
        if not self._navigators:
            self._route = plan_route(seen.world, self._plan.route)
            self._rng = Stream(game.seed, "careless bot")
        if obs.level.id not in self._navigators:
            self._navigators[obs.level.id] = Navigator(self._walker, self._guarded, self._route)
        navigator = self._navigators[obs.level.id]
        navigator.note(obs)
        if seen.answers:
            self._last = Respond(self._answer_number((seen.level, seen.question), seen.answers))
        elif refusal := next((event for event in events if isinstance(event, Refused)), None):
            if refusal.reason in ("stairs_sealed", "prize_sealed"):
                navigator.note_seal()
            elif refusal.reason == "gift_forfeit":
                navigator.forget_pile(obs.here)
            self._last = WAIT
        else:
            if any(map(_is_blow_from_the_dark, events)):
                self._alert = ALERT_TURNS
            command = self._choose(obs, navigator) or WAIT
            self._last = machinery.in_time(obs, self._walker.route, command)
        if isinstance(self._last, Drop):
            navigator.forget_pile(obs.here)
        elif isinstance(self._last, Climb):
            self._walker.route.clear()
            self._hp = self._alert = 0
        return self._last

    def _answer_number(self, question: object, offered: tuple[str, ...]) -> int:
        """It cannot read, so it tries each answer in turn, which leads it out of any circle."""
        self._asked[question] += 1
        return (self._asked[question] - 1) % len(offered) + 1

    def _choose(self, obs: Observation, navigator: Navigator) -> Command | None:
        hero, fighter = obs.hero, self._fighter
        # Resting under fire from something unseen would be the end of it.
        unexplained = hero.hp < self._hp and not any(status.damage for status in hero.statuses)
        self._alert = ALERT_TURNS if unexplained else max(self._alert - 1, 0)
        self._wary = WARY_TURNS if obs.near_explosive else max(self._wary - 1, 0)
        self._hp, foes = hero.hp, fighter.engaged(obs, navigator.hurried)
        if obs.ember:  # There is no time for any fight that can be walked away from.
            foes = [foe for foe in foes if obs.gap(foe) <= IN_THE_WAY or foe.windup]
        if obs.side:
            visit = self._visits.setdefault(obs.level.id, Visit(self._walker))
            if retreat := visit.retreat(obs):
                return retreat
            foes = [foe for foe in foes if foe.mind is HUNTING or not is_sneaking(obs)]
        if self._habit == "no-flame" and (doused := light.tend_flame(obs, wanted=False)):
            return doused
        if self._habit not in ("charge", "sidestep") and should_keep_still(obs):
            return WAIT
        if not foes and (onward := machinery.carry_on(obs, self._walker.route)):
            return onward
        busy = any(obs.gap(foe) == 1 or self._habit == "charge" for foe in foes)
        washed = tools.wash(obs) if hero.statuses and not busy else None
        if (
            command := downtime.choose(obs, self._plan.path)
            or washed
            or (self._fight(obs, foes) if foes else None)
        ):
            return command
        endangered = movement.in_danger(obs)
        if (
            (endangered or self._alert)
            and hero.hp * 4 < hero.max_hp
            and (remedy := remedies.heal(obs))
        ):
            return remedy
        crossing_hazards = self._walker.crossing_hazards or (
            navigator.hurried and hero.hp * 2 > hero.max_hp
        )
        if endangered and obs.level.memory.at(obs.here).deep and (rise := tools.take_flight(obs)):
            return rise
        if endangered and not crossing_hazards and (step := movement.step_to_safety(obs, [])):
            return step
        if not (foes or obs.ember) and (withdrawal := fighter.withdraw(obs)):
            return withdrawal
        ground = obs.level.memory.at(obs.here)
        harmful = ground.on_stand or hurts_to_stand_on(hero.traits, ground)
        on_good_ground = not (endangered or harmful)
        calm = on_good_ground and not foes and not self._alert
        calm = calm and not is_racing(obs)
        rest = downtime.recover(obs) if calm or hero.statuses else None
        if rest is WAIT and calm and would_melt_footing(obs.world):
            rest = step_to_firm_ground(obs.world)
        if rest is WAIT and calm and (to_light := light.go_to_light(obs, self._walker)):
            return to_light
        return (
            self._tend_light(obs, calm, resting=rest is WAIT and calm)
            or (rest if calm or rest is not WAIT else None)
            or (self._improve(obs) if calm else None)
            or navigator.act(obs)
        )

    def _tend_light(self, obs: Observation, calm: bool, resting: bool) -> Command | None:
        hero = obs.hero
        if obs.ember:
            return light.feed_ember(obs)
        wanted = light.wants_flame(obs, resting) and not is_sneaking(obs)
        if calm and wanted and not obs.flame and (glow := tools.glow(obs)):
            return glow
        may_burn = self._habit != "no-flame" and not self._wary
        minds_lamps = may_burn and calm and self._habit != "no-lamps"
        if minds_lamps and (to_lamp := light.light_lamp(obs, self._walker)):
            return to_lamp
        return light.tend_flame(obs, wanted and may_burn and not tools.glows(hero))

    def _fight(self, obs: Observation, foes: list[Actor]) -> Command | None:
        if self._habit == "charge":
            return self._fighter.charge(obs, foes)
        if self._habit == "careless" and self._rng.chance(CARELESS_PERCENT):
            choices: list[Command] = [WAIT, *movement.unquestioned_steps(obs)]
            return self._rng.choice(choices)
        return self._fighter.act(obs, foes)

    def _improve(self, obs: Observation) -> Command | None:
        """See to the pack, but only when it has changed, or now and then."""
        hero = obs.hero
        state = sum([item.count for item in hero.pack]), len(hero.pack), hero.actions // 25
        command = downtime.improve(obs) if state != self._pack_checked else None
        self._pack_checked = None if command else state
        return command
