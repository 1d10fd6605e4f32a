"""The log of messages, under the map."""

from collections.abc import Iterable
from itertools import takewhile
from typing import TypeAlias

from tcod.console import Console

from roguelike.base.appearance import Colour
from roguelike.describe.log import message_text
from roguelike.engine import widgets
from roguelike.engine.widgets import Rect
from roguelike.model.world import Message, World
from roguelike.ui import theme
from roguelike.ui.keys import Keymap
from roguelike.ui.layout import LOG_HEIGHT

LOG_LINES = LOG_HEIGHT - 2
LogLine: TypeAlias = list[tuple[str, Colour]]


def latest_lines(world: World, width: int, remark: str) -> list[LogLine]:
    """Return the whole of the latest turn and any `remark`, after as much as there is room for."""
    latest = list(takewhile(lambda m: m.command >= world.commands, reversed(world.log)))[::-1]
    lines = log_lines(latest, width)
    if any(message.text == remark for message in latest):  # It is what stopped a chore.
        remark = ""
    lines += [[(piece, theme.GOLD)] for piece in widgets.wrapped(remark, width)]
    if (room := LOG_LINES - len(lines)) <= 0:
        return lines
    earlier = world.log[: len(world.log) - len(latest)][-8 * LOG_LINES :]
    turns = sorted({message.command for message in earlier})[-room:]  # Each starts a line.
    earlier = [message for message in earlier if message.command in turns]
    return log_lines(earlier, width, dim_before=world.commands)[-room:] + lines


def draw_log(console: Console, area: Rect, lines: list[LogLine], keys: Keymap) -> None:
    """Draw the lines above the row of hints. Of more than a screenful, it says where to read."""
    widgets.fill(console, area, theme.LOG)
    room, top = area.height - 1, area.y + max(LOG_LINES - len(lines), 0)
    if len(lines) > room:
        hint = f"for the {len(lines) - room + 1} lines before these"
        widgets.hints(console, area.x + 2, top, area.width - 2, [(keys.shown("messages"), hint)])
        lines, top = lines[1 - room :], top + 1
    draw_lines(console, area.x + 2, top, lines)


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
