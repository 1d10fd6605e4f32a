"""The bot's priorities."""

from roguelike.bot import footwork, housekeeping, rescue
from roguelike.bot.fighting import Fighter
from roguelike.bot.roaming import Roamer
from roguelike.bot.sight import Sight
from roguelike.bot.walking import Walker
from roguelike.content.regions import LevelId
from roguelike.control.pathfinding import is_near_explosive
from roguelike.model.commands import WAIT, Climb, Command, Drop
from roguelike.model.events import Event, Refused
from roguelike.model.world import World

DOUSE_BELOW = 60  # The percentage of health below which a rest is worth saving fuel for.
SEES_WITHOUT_FLAME = 4
UNEASY_TURNS = 12
WARY_TURNS = 8


class Bot:
    """With `charges`, it keeps house as well as ever, but in a fight only walks up and hits."""

    def __init__(self, world: World, charges: bool = False) -> None:
        self._world, self._charges = world, charges
        self._walker = Walker()
        self._fighter = Fighter(self._walker)
        self._roamers: dict[LevelId, Roamer] = {}
        self._last: Command = WAIT
        self._hp, self._uneasy, self._wary = world.hero.hp, 0, 0
        self._tidy: object = None

    def decide(self, events: list[Event]) -> Command:
        """The next command, given the events of the last. Play each before asking again."""
        sight = Sight(self._world)
        if sight.level.id not in self._roamers:
            self._roamers[sight.level.id] = Roamer(self._walker)
        roamer = self._roamers[sight.level.id]
        roamer.note(sight)
        if refusal := next((event for event in events if isinstance(event, Refused)), None):
            if refusal.reason in ("stairs_sealed", "prize_sealed"):
                roamer.meet_seal()
            self._last = WAIT
        else:
            self._last = self._choose(sight, roamer) or WAIT
        if isinstance(self._last, Drop):
            roamer.forget_pile(sight.here)
        elif isinstance(self._last, Climb):
            self._walker.route.clear()
            self._hp = self._uneasy = 0
        return self._last

    def _choose(self, sight: Sight, roamer: Roamer) -> Command | None:
        hero, fighter = sight.hero, self._fighter
        # Resting under fire from something unseen would be the end of it.
        unexplained = hero.hp < self._hp and not any(status.damage for status in hero.statuses)
        self._uneasy = UNEASY_TURNS if unexplained else max(self._uneasy - 1, 0)
        self._wary = WARY_TURNS if is_near_explosive(sight.world, 2) else max(self._wary - 1, 0)
        self._hp, foes = hero.hp, fighter.engaged(sight, roamer.hurried)
        fight = fighter.charge if self._charges else fighter.act
        if command := housekeeping.choose(sight) or (fight(sight, foes) if foes else None):
            return command
        imperilled = footwork.is_imperilled(sight)
        if (
            (imperilled or self._uneasy)
            and hero.hp * 4 < hero.max_hp
            and (remedy := rescue.heal(sight))
        ):
            return remedy
        braving = self._walker.braving or (roamer.hurried and hero.hp * 2 > hero.max_hp)
        if imperilled and not braving and (step := footwork.get_clear(sight, [])):
            return step
        on_good_ground = not imperilled and not sight.level.memory.at(sight.here).on_stand
        calm = on_good_ground and not foes and not self._uneasy
        rest = housekeeping.recover(sight) if calm or hero.statuses else None
        sparing = rest is WAIT and (not hero.flame or hero.hp * 100 < hero.max_hp * DOUSE_BELOW)
        dark = (sparing and calm) or self._wary or hero.traits.night_sight >= SEES_WITHOUT_FLAME
        return (
            housekeeping.tend_flame(sight, wanted=not dark)
            or (rest if calm or rest is not WAIT else None)
            or (self._improve(sight) if calm else None)
            or roamer.act(sight)
        )

    def _improve(self, sight: Sight) -> Command | None:
        """Only when something has changed, or now and then."""
        hero = sight.hero
        state = sum([item.count for item in hero.pack]), len(hero.pack), hero.actions // 25
        command = housekeeping.improve(sight) if state != self._tidy else None
        self._tidy = None if command else state
        return command
