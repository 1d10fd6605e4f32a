"""A screen, and the ways in which it can hand over to another."""

from typing import Any, ClassVar, Generic, TypeAlias, TypeVar

from msgspec import Struct
from tcod.console import Console

from roguelike.engine.input import Input
from roguelike.engine.pad_layout import MENU, PadLayout

AppT = TypeVar("AppT")


class State(Generic[AppT]):
    """One screen's behaviour. `app` is whatever the program's states share."""

    __slots__ = ()
    overlay: ClassVar[bool] = False  # Whether the state beneath is drawn first.

    @property
    def name(self) -> str:
        """The class's name in lower case, as scenarios write it."""
        tag = self.__struct_config__.tag if isinstance(self, Struct) else None
        return str(tag or type(self).__name__.lower())

    def enter(self, app: AppT) -> None:
        """Start up, on joining the stack. It is called once."""

    def leave(self, app: AppT) -> None:
        """Clean up, on leaving the stack. It is called once."""

    def cover(self, app: AppT) -> None:
        """React to another state's being pushed on top."""

    def uncover(self, app: AppT) -> None:
        """React to being the top state again, or to being loaded from a save as the top one."""

    def closing(self, app: AppT) -> "Transition | None":
        """React to the window closing. A transition, such as a question, keeps it open."""
        return None

    def wants_text(self) -> bool:
        """Return whether keys are text now, in any alphabet, and not commands."""
        return False

    def pad_layout(self, app: AppT) -> PadLayout:
        """Return the keys that a gamepad's buttons send here."""
        return MENU

    def input(self, app: AppT, event: Input) -> "Transition | None":
        """Handle a key or the mouse, and return any change of state."""
        return None

    def update(self, app: AppT, seconds: float) -> "Transition | None":
        """Let time pass, and return any change of state."""
        return None

    def due_in(self, app: AppT) -> float | None:
        """Return the seconds until `update` has work, or None if the state only waits for input."""
        return None

    def music(self, app: AppT) -> str | None:
        """Return the tune to play: "" for silence, or None to leave it to the state beneath."""
        return None

    def draw(self, app: AppT, console: Console) -> None:
        """Draw the state, and offer its buttons."""


class SavedState(State[AppT], Struct, tag=str.lower, kw_only=True):
    """A state whose fields are all that it remembers, so that the whole stack can be saved.

    It is saved under its class's name, which no other state may share.
    """


class Push(Struct):
    """Put a state on top of the current one."""

    state: State[Any]


class Replace(Struct):
    """Put a state in the current one's place."""

    state: State[Any]


class Pop(Struct):
    """Close the top state, or several."""

    count: int = 1


class Restore(Struct):
    """Swap the whole stack for one that was saved. With no states, quit."""

    states: list[State[Any]]


Transition: TypeAlias = Push | Replace | Pop | Restore


def state_types(base: type[Any] = State) -> dict[str, type]:
    """Return every concrete state that has been defined, by the tag it is saved under."""
    found: dict[str, type] = {}
    for subclass in base.__subclasses__():
        found |= state_types(subclass)
        if issubclass(subclass, Struct):
            found[str(subclass.__struct_config__.tag)] = subclass
    return found
