"""How abilities, effects and remains are shown. No rule depends on any of it."""

from typing import Annotated, Literal

from msgspec import Meta

from roguelike.base.appearance import Colour, Glyph, check_glyph
from roguelike.content.kind import Kind

PLAIN_COLOUR = (255, 120, 90)


class Visual(Kind):
    """A look: a glyph for the console, a sprite of the same id for tiles, and particles."""

    table = "looks"
    glyph: Glyph
    colour: Colour
    sparks: Annotated[int, Meta(ge=0, le=16)] = 0
    drift: Literal["out", "up", "down", "in"] = "out"
    sprite: str = ""  # The id of another look, whose sprite it uses.

    def check(self) -> None:
        check_glyph(self.glyph)


def shown_colour(own: Colour | None, look: Visual | None) -> Colour:
    """The colour of an ability or an effect: its own if it gives one, or else its look's."""
    return own or (look.colour if look else PLAIN_COLOUR)
