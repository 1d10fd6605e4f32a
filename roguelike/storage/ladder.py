"""Which rungs of the ladder a player may choose."""

from roguelike.base.errors import InputError
from roguelike.content.catalogue import Content


def rung_asked(content: Content, option: str | None) -> int:
    """The rung that `--challenge` names, open or not. Raises `InputError`."""
    try:
        return 0 if option is None else content.rung_called(option)
    except ValueError as error:
        raise InputError(f"--challenge: {error}") from None
