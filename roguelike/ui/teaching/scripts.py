"""The tips, as read from `data/tips.toml`."""

from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

from roguelike.base.errors import InputError, unknown
from roguelike.base.files import data_folder, read_text
from roguelike.ui.advice import ACTION
from roguelike.ui.keys import ACTIONS
from roguelike.ui.teaching.conditions import check_condition


class Tip(Struct, frozen=True, forbid_unknown_fields=True):
    """Advice for a real run, and when to give it."""

    title: str
    say: str
    when: tuple[str, ...]  # All of these must hold.
    urgent: bool = False  # It displaces a later tip, and lasts only while it is true.

    def __post_init__(self) -> None:
        for condition in self.when:
            check_condition(condition)
        for action in ACTION.findall(self.say):
            if action not in ACTIONS:
                raise ValueError(unknown("action", action, ACTIONS))


@cache
def tips() -> dict[str, Tip]:
    """Return the tips by name, the most pressing first."""
    return read_tips(data_folder() / "tips.toml")


def read_tips(path: Path) -> dict[str, Tip]:
    """Read a file of tips, or raise `InputError`."""
    try:
        return msgspec.toml.decode(read_text(path), type=dict[str, Tip])
    except msgspec.DecodeError as error:
        raise InputError(f"{path}: {error}") from error
