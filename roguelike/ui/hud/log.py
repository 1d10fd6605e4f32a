"""Messages, laid out in lines."""

from collections.abc import Iterable
from typing import TypeAlias

from tcod.console import Console

from roguelike.base.appearance import Colour
from roguelike.describe.events import message_text
from roguelike.model.world import Message
from roguelike.ui import theme, widgets

Line: TypeAlias = list[tuple[str, Colour]]


def log_lines(messages: Iterable[Message], width: int, dim_before: int = 0) -> list[Line]:
    """One turn's messages share a line while they fit, so that a busy turn can all be read."""
    lines: list[Line] = []
    turn, used = -1, width
    for message in messages:
        text = message_text(message)
        colour = theme.scaled(
            theme.TONES[message.tone], 62 if message.command < dim_before else 100
        )
        for piece in [text] if len(text) <= width else widgets.wrapped(text, width):
            if message.command != turn or used + len(piece) > width:
                lines.append([])
                used = 0
            lines[-1].append((piece, colour))
            turn, used = message.command, used + len(piece) + 1
    return lines


def draw_lines(console: Console, left: int, top: int, lines: list[Line]) -> None:
    for y, line in enumerate(lines, top):
        x = left
        if any(colour == theme.BAD for _, colour in line):  # So that it is not colour alone.
            console.print(left - 1, y, "!", fg=theme.BAD)
        for piece, colour in line:
            console.print(x, y, piece, fg=colour)
            x += len(piece) + 1
