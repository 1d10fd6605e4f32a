"""Side levels and their doors in words."""

from roguelike.base.grammar import lines, paragraphs, so_many
from roguelike.content.side_levels import SideLevel
from roguelike.model.world import World
from roguelike.rules.side_doors import turns_left

ONE_VISIT = "When you leave, the door shuts for good."


def side_terms(side: SideLevel) -> str:
    """What it asks, its danger, how long one may stay, and its reward."""
    toll = f", less {side.toll}% of all your gold" if side.toll else ""
    stay = f"After {so_many(side.stay, 'turn')} inside you are put out{toll}." if side.stay else ""
    return lines(
        f"A test of {side.asks}.", f"Danger: {side.danger}", stay, f"Reward: {side.reward}"
    )


def side_about(side: SideLevel) -> str:
    """All that is known at its door."""
    advice = f"Go in with at least {side.health}% of your health." if side.health else ""
    return paragraphs(side_terms(side), lines(advice, ONE_VISIT), side.about)


def count_label(world: World) -> str:
    """'Door shuts in 40 turns', 'Put out in 12 turns', or nothing if no count is running."""
    if (left := turns_left(world)) is None:
        return ""
    what = "Put out" if world.level.place.side else "Door shuts"
    return f"{what} in {so_many(left, 'turn')}"
