"""What the loop yields. The interface may pause to show an event, or ignore it."""

from typing import TypeAlias

from msgspec import Struct

from roguelike.base.appearance import Colour
from roguelike.base.geometry import Cell


class NeedsInput(Struct, frozen=True):
    """It is the hero's turn: send a command."""


class Flew(Struct, frozen=True):
    """A thrown item or a bolt has reached the last cell of `path`."""

    path: tuple[Cell, ...]
    glyph: str
    colour: Colour
    glows: bool


class Spread(Struct, frozen=True):
    """A blast has reached the last of `rings`."""

    rings: tuple[tuple[Cell, ...], ...]
    colour: Colour


class Struck(Struct, frozen=True):
    cell: Cell


class EnteredShop(Struct, frozen=True):
    cell: Cell


Event: TypeAlias = NeedsInput | Flew | Spread | Struck | EnteredShop
