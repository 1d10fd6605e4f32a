"""Faults in effects that their field types cannot catch."""

from roguelike.content import effects
from roguelike.content.effects import BaseEffect
from roguelike.content.kinds import Phase

MOST_LANDINGS = 20_000  # Effects within effects multiply, and one use must not take minutes.
LONGEST_HELPLESS = 100  # The game takes no input meanwhile.


def check_effects(value: object) -> None:
    """Raise `ValueError` for a fault in the effects that a key's value holds, if it holds any."""
    if _landings(value) > MOST_LANDINGS:
        raise ValueError(f"these effects multiply to over the limit of {MOST_LANDINGS:,} at a time")


def _landings(part: object) -> int:
    """At most how many effects this carries out. Each is checked on the way."""
    if isinstance(part, tuple):
        return sum(map(_landings, part))
    if isinstance(part, Phase):
        return 1 + _landings(part.effects)
    if not isinstance(part, BaseEffect):
        return 0
    _check(part)
    return 1 + part.landings * _landings(part.children)


def _check(effect: object) -> None:
    match effect:
        case effects.Release(gas) if getattr(gas, "layer", "") != "gas":
            raise ValueError(f"{gas.id} is not a gas")
        case effects.Inflict(status, turns) if getattr(status, "helpless", False):
            if turns > LONGEST_HELPLESS:
                raise ValueError(f"nobody may be helpless for over {LONGEST_HELPLESS} turns")
