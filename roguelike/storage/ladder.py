"""Which rungs of the ladder a player may choose, and which they chose last."""

from contextlib import suppress

from roguelike.base.errors import InputError
from roguelike.content.catalogue import Content
from roguelike.content.challenges import NO_CHALLENGE
from roguelike.describe.challenges import opened_by
from roguelike.storage.home import Home
from roguelike.storage.record import highest_won
from roguelike.storage.settings import Settings, read_settings, write_settings


def open_rungs(home: Home | None, content: Content) -> list[int]:
    """The gentle one, none, each that has been won, and the next."""
    won, rungs = highest_won(home), content.rungs
    return [
        rung
        for below, rung in zip([NO_CHALLENGE, *rungs], rungs, strict=False)
        if rung <= NO_CHALLENGE or below <= won
    ]


def rung_asked(content: Content, option: str | None) -> int:
    """The rung that `--challenge` names, open or not. Raises `InputError`."""
    try:
        return NO_CHALLENGE if option is None else content.rung_called(option)
    except ValueError as error:
        raise InputError(f"--challenge: {error}") from None


def open_rung_asked(home: Home, content: Content, option: str | None) -> int:
    """The same for a player, who is refused one that is shut."""
    rung = rung_asked(content, option)
    if rung > NO_CHALLENGE and rung not in open_rungs(home, content):
        raise InputError(f"--challenge: {rung} is shut. {opened_by(content, rung)}")
    return rung


def remembered_rung(home: Home, content: Content) -> int:
    """The last that was chosen, if it is open. Broken settings are reported elsewhere."""
    with suppress(InputError):
        rung = read_settings(home.settings).challenge
        if rung and rung in open_rungs(home, content):
            return rung
    return NO_CHALLENGE


def remember_rung(home: Home, rung: int) -> None:
    """Note the choice for next time. Settings that cannot be written are no bar to a game."""
    with suppress(InputError, OSError):
        if (last := read_settings(home.settings).challenge) != rung:
            write_settings(home.settings, Settings(challenge=rung), Settings(challenge=last))
