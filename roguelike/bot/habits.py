"""How the bot can be told to play: with a bad habit, or by a plan."""

from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias, get_args

if TYPE_CHECKING:  # Every command reads `HABITS`, and most have no other use for the API.
    from roguelike.api.definitions import Route

Habit: TypeAlias = Literal["charge", "sidestep", "no-flame", "no-lamps", "careless"]
HABITS: tuple[Habit, ...] = get_args(Habit)


class Plan(NamedTuple):
    """The choices that are made for the bot. It makes the rest itself."""

    route: "Route" = ()
    path: str = ""
