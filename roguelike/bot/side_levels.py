"""Whether to go through a side door, how to behave beyond it, and when to come back."""

from roguelike.api import Climb
from roguelike.api.definitions import SideLevel
from roguelike.api.model import HUNTING, Command
from roguelike.api.queries import GLOOM_FULL, gloom, known_stairs, side_beyond, turns_left
from roguelike.bot import remedies
from roguelike.bot.movement import Walker
from roguelike.bot.observation import Observation

GLOOM_TO_SPARE = 35  # The most with which it takes a test that is done in the dark.
IN_THE_DARK = ("stealth", "nerve")
RACES_FROM = 70  # Percent of its health.
LEAVES_BELOW = 45  # Percent of its health, with a foe after it.
TOO_MANY_AWAKE = 3
SPARE_TURNS = 4
LONGEST_VISIT = 300  # Commands.


def is_fit(obs: Observation, side: SideLevel) -> bool:
    """Whether the hero is in a state for what the door states."""
    hero = obs.hero
    gloomy = side.asks in IN_THE_DARK and gloom(obs.world) > GLOOM_TO_SPARE
    return hero.hp * 100 >= hero.max_hp * side.health and not (gloomy or obs.ember)


def is_racing(obs: Observation) -> bool:
    """Whether a door that is closing should come before rest and lamps."""
    side = side_beyond(obs.level) if obs.level.shuts_at is not None else None
    sound = obs.hero.hp * 100 >= obs.hero.max_hp * RACES_FROM
    return side is not None and sound and is_fit(obs, side)


def go_in(obs: Observation, walker: Walker) -> Command | None:
    """Make for a side door that is known, if fit for it."""
    level, door = obs.level, obs.level.door
    if not (door and level.known.item(door) and (side := side_beyond(level)) and is_fit(obs, side)):
        return None
    if obs.here == door:
        return Climb(1)
    return walker.head_for(obs, "side door", lambda: obs.grid.mask_of([door]))


def go_out(obs: Observation, walker: Walker) -> Command | None:
    """Make for the way out of a side level. With no way there, jump if there is anywhere to."""
    level, stairs = obs.level, known_stairs(obs.level, -1)
    if obs.here in stairs:
        return Climb(-1)
    out = obs.grid.mask_of(stairs)
    drops = (c for c in obs.grid.neighbours(obs.here) if level.memory.at(c).swallows == "down")
    return (
        walker.head_for(obs, "out", out.copy)
        or walker.head_for(obs, "out", out.copy, reckless=True)
        or next(map(obs.step_to, drops), None)
    )


def is_sneaking(obs: Observation) -> bool:
    """Whether to go without a flame, and let sleepers lie."""
    side = obs.side
    return side is not None and side.asks == "stealth" and gloom(obs.world) < GLOOM_FULL


class Visit:
    """One stay in a side level."""

    def __init__(self, walker: Walker) -> None:
        self._walker, self._commands, self._over = walker, 0, False

    def retreat(self, obs: Observation) -> Command | None:
        """The way out, once time, health or luck has run short. Call it for each command."""
        hero = obs.hero
        self._commands += 1
        self._over = self._over or self._commands > LONGEST_VISIT or _has_gone_badly(obs)
        self._over = self._over or _is_late(obs)
        if not self._over or obs.here in obs.marked:
            return None
        remedy = remedies.heal(obs) if hero.hp * 4 < hero.max_hp else None
        return remedy or go_out(obs, self._walker)


def _has_gone_badly(obs: Observation) -> bool:
    hunters = sum(foe.mind is HUNTING for foe in obs.foes)
    if is_sneaking(obs) and hunters >= TOO_MANY_AWAKE:
        return True
    return hunters > 0 and obs.hero.hp * 100 < obs.hero.max_hp * LEAVES_BELOW


def _is_late(obs: Observation) -> bool:
    if (left := turns_left(obs.world)) is None:
        return False
    scout = Walker()
    go_out(obs, scout)
    return left <= len(scout.route) * 5 // 4 + SPARE_TURNS
