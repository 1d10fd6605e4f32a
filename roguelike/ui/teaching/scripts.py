"""The lessons and the tips, as read from `data/tutorial/`."""

from functools import cache
from pathlib import Path
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Struct

from roguelike.base.errors import InputError, unknown
from roguelike.base.files import data_folder, read_text
from roguelike.base.rng import Natural
from roguelike.ui.advice import ACTION
from roguelike.ui.keys import ACTIONS
from roguelike.ui.teaching.conditions import StepContext, check_condition, holds

T = TypeVar("T")


class Prompt(Struct, frozen=True, forbid_unknown_fields=True):
    """One step of a lesson."""

    say: str
    until: tuple[str, ...] = ()  # Any one of these ends it.
    back: tuple[str, ...] = ()  # Or else any one of these returns to the prompt before.

    aside: dict[str, str] = {}  # Said instead, while the screen of that name is open.
    instead: dict[str, str] = {}  # Said instead, while that condition holds. The first wins.

    def __post_init__(self) -> None:
        texts = [self.say, *self.aside.values(), *self.instead.values()]
        _check(" ".join(texts), (*self.until, *self.back, *self.instead))

    def words(self, context: StepContext) -> str:
        """Return what to say, as things stand."""
        return next(
            (text for condition, text in self.instead.items() if holds(condition, context)),
            self.say,
        )


class Lesson(Struct, frozen=True, forbid_unknown_fields=True):
    """The steps taught on one small map."""

    steps: Annotated[tuple[Prompt, ...], Meta(min_length=1)]
    wounds: Natural = 0  # Health that the hero starts without.
    mapped: bool = True  # Whether the hero knows the level from the start.

    def __post_init__(self) -> None:
        if self.steps[-1].until or self.steps[0].back:
            raise ValueError("the last step can have no `until`, and the first no `back`")


class Tip(Struct, frozen=True, forbid_unknown_fields=True):
    """Advice for a real run, and when to give it."""

    title: str
    say: str
    when: tuple[str, ...]  # All of these must hold.
    urgent: bool = False  # It displaces a later tip, and lasts only while it is true.

    def __post_init__(self) -> None:
        _check(self.say, self.when)


def tutorial_folder() -> Path:
    """Return the folder of the lessons, their maps and the tips."""
    return data_folder() / "tutorial"


@cache
def lessons() -> dict[str, Lesson]:
    """Return the lessons in order, by the name of the map that each is played on."""
    return read_script(tutorial_folder() / "lessons.toml", dict[str, Lesson])


@cache
def tips() -> dict[str, Tip]:
    """Return the tips by name, the most pressing first."""
    return read_script(tutorial_folder() / "tips.toml", dict[str, Tip])


def read_script(path: Path, as_type: type[T]) -> T:
    """Read a TOML file as a type, or raise `InputError`."""
    try:
        return msgspec.toml.decode(read_text(path), type=as_type)
    except msgspec.DecodeError as error:
        raise InputError(f"{path}: {error}") from error


def _check(text: str, conditions: tuple[str, ...]) -> None:
    for condition in conditions:
        check_condition(condition)
    for action in ACTION.findall(text):
        if action not in ACTIONS:
            raise ValueError(unknown("action", action, ACTIONS))
