"""Colours, and the characters that a map cell can show."""

from typing import Annotated, TypeAlias

from msgspec import Meta

Channel: TypeAlias = Annotated[int, Meta(ge=0, le=255)]
Colour: TypeAlias = tuple[Channel, Channel, Channel]
Glyph: TypeAlias = Annotated[str, Meta(min_length=1, max_length=1)]

MAP_GLYPHS = (
    "".join(map(chr, range(32, 127))) + "·∙•°○≈♣♠♦♥▲▼◆■▬☼Ω∩π¶§†‡¡¥φΦΘδ∞≡±÷░▒▓╬╫═¤Ψ∆√«»×←↑→↓"
)


def check_glyph(glyph: str) -> None:
    """Raise `ValueError` for a `glyph` key that the map cannot show."""
    if glyph not in MAP_GLYPHS:
        raise ValueError(f"glyph: the map cannot draw {glyph!r}; it can draw {MAP_GLYPHS}")
