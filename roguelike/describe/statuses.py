"""Statuses in words: what each does, and how long it has left."""

from roguelike.base.grammar import (
    lines,
    listed,
    so_many,
)
from roguelike.content.traits import StatusKind
from roguelike.content.wording import BEARER, Target
from roguelike.describe.traits import traits_text, upon

ENDS = {
    "hurt": "taking damage",
    "blow": "striking a blow",
    "step": "a step",
    "shade": "leaving the beam",
}
FOR_GOOD = 5000  # Turns.


def status_rules(status: StatusKind, bearer: Target = BEARER) -> str:
    """What a status does while it lasts, and how it ends."""
    cancels = listed(each.as_noun for each in status.cancels)
    return lines(
        f"Loses {status.damage} health a turn." if status.damage else "",
        traits_text(status, bearer),
        "Spreads fire, until water puts it out." if status.aflame else "",
        f"Ends {cancels}." if cancels else "",
        f"Ended by {ENDS[status.until]}." if status.until else "",
        upon("When it runs out", status.on_end, bearer._replace(strength=None)),
    )


def time_left(status: StatusKind, turns: int) -> str:
    """How long a status has to run, or nothing if no wait would end it."""
    renewed = status.id == "famished" or status.until == "shade"  # Each turn, while it applies.
    return "" if renewed or turns >= FOR_GOOD else so_many(turns, "turn")


def status_label(status: StatusKind, turns: int) -> str:
    """'slowed for 4 turns', or only the name of one that lasts for good."""
    return f"{status.name} for {left}" if (left := time_left(status, turns)) else status.name


def status_about(status: StatusKind) -> str:
    """A status's rules and flavour."""
    return lines(status_rules(status), status.about)
