"""The row of those who act before the hero's next turn: `j K! g j ► @`."""

from itertools import groupby

from tcod.console import Console

from roguelike.base.appearance import Colour
from roguelike.control.forecast import ForecastEntry
from roguelike.ui import theme

ENDING = "► @"


def draw_forecast(console: Console, x: int, y: int, width: int, acts: list[ForecastEntry]) -> None:
    """A wind-up that lands has a `!`, and an ally a `♥`. A long run by one is counted."""
    end = x + width - len(ENDING)
    pieces: list[tuple[str, Colour]] = []
    for (actor, lands), run in groupby(acts):
        glyph, count = actor.kind.glyph + "♥" * actor.ally + "!" * lands, len(list(run))
        texts = [f"{glyph}×{count}"] if count > 2 else [glyph] * count
        pieces += [(text, actor.kind.colour) for text in texts]
    for text, colour in pieces or [("nobody", theme.DIM)]:
        if x + len(text) + 3 > end:
            console.print(x, y, "…", fg=theme.BAD)
            x += 2
            break
        console.print(x, y, text, fg=colour)
        x += len(text) + 1
    console.print(x, y, ENDING, fg=theme.TEXT)
