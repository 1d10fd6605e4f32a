"""The log of messages, under the map."""

from collections.abc import Iterable
from typing import TypeAlias

from tcod.console import Console

from roguelike.base.appearance import Colour
from roguelike.describe.events import message_text
from roguelike.engine import widgets
from roguelike.engine.widgets import Rect
from roguelike.model.world import Message, World
from roguelike.ui import theme
from roguelike.ui.layout import LOG_HEIGHT

LOG_LINES = LOG_HEIGHT - 2
LogLine: TypeAlias = list[tuple[str, Colour]]


def draw_log(console: Console, world: World, area: Rect, remark: str) -> None:
    """The interface's `remark` comes last, as if it were the newest message."""
    width = area.width - 3
    recent = world.log[-8 * LOG_LINES :]
    turns = sorted({message.command for message in recent})[-LOG_LINES:]  # Each starts a line.
    lines = log_lines([m for m in recent if m.command in turns], width, dim_before=world.commands)
    lines += [[(piece, theme.GOLD)] for piece in widgets.wrapped(remark, width)]
    lines = lines[-LOG_LINES:]
    draw_lines(console, area.x + 2, area.y + LOG_LINES - len(lines), lines)


def log_lines(messages: Iterable[Message], width: int, dim_before: int = 0) -> list[LogLine]:
    """Lay messages out in lines. One turn's share a line, so that a busy turn can all be read."""
    lines: list[LogLine] = []
    turn, used = -1, width
    for message in messages:
        text = message_text(message)
        brightness = 62 if message.command < dim_before else 100
        colour = widgets.scaled(theme.TONES[message.tone], brightness)
        for piece in [text] if len(text) <= width else widgets.wrapped(text, width):
            if message.command != turn or used + len(piece) > width:
                lines.append([])
                used = 0
            lines[-1].append((piece, colour))
            turn, used = message.command, used + len(piece) + 1
    return lines


def draw_lines(console: Console, left: int, top: int, lines: list[LogLine]) -> None:
    """Draw lines of the log, with a `!` beside bad news."""
    for y, line in enumerate(lines, top):
        x = left
        if any(colour == theme.BAD for _, colour in line):  # So that it is not colour alone.
            console.print(left - 1, y, "!", fg=theme.BAD)
        for piece, colour in line:
            console.print(x, y, piece, fg=colour)
            x += len(piece) + 1
