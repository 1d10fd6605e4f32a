"""Colours, and the characters that a map cell can show."""

from typing import Annotated, TypeAlias

from msgspec import Meta

Channel: TypeAlias = Annotated[int, Meta(ge=0, le=255)]
Colour: TypeAlias = tuple[Channel, Channel, Channel]

MAP_GLYPHS = "".join(map(chr, range(32, 127))) + "·∙•°○≈♣♠♦♥▲▼◆■▬☼Ω∩π¶§†‡¡¥φΦΘδ∞≡±÷░▒▓╬╫═¤Ψ∆√«»×"
