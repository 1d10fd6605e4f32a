"""The forecast as the window shows it."""

from itertools import groupby

from tcod.console import Console

from roguelike.base.appearance import Colour
from roguelike.control.forecast import (
    NOTHING,
    Forecast,
    ForecastEntry,
    PlannedAction,
    forecast,
    is_wanted,
)
from roguelike.engine.host import Host
from roguelike.loop.game import Game
from roguelike.loop.history import checksum
from roguelike.model.world import World
from roguelike.ui import theme

ENDING = "► @"


class ShownForecast:
    """Keeps the forecast from frame to frame, and while an action plays out.

    Working one out must not come between a key and its frame. So in a window that frame is the
    last to show the old one, and another follows at once.
    """

    def __init__(self, host: Host) -> None:
        self._host = host
        self._moment: tuple[World, int, int] | None = None
        self._by_plan: dict[PlannedAction, Forecast | None] = {}  # None: due in the next frame.
        self._last = PlannedAction("wait", 100), NOTHING

    def of(self, game: Game, plan: PlannedAction) -> tuple[PlannedAction, Forecast]:
        """The plan to show and its forecast, which is `NOTHING` if there is nothing to fear."""
        world = game.world
        if not is_wanted(world):
            self._last = plan, NOTHING
        elif not game.busy:
            if (moment := (world, world.commands, checksum(world))) != self._moment:
                self._moment, self._by_plan = moment, {}
            if self._host.redraws and plan not in self._by_plan:
                self._by_plan[plan], self._host.unfinished = None, True
            else:
                coming = self._by_plan[plan] = self._by_plan.get(plan) or forecast(world, plan)
                self._last = plan, coming
        return self._last


def loss_colour(coming: Forecast) -> Colour:
    """The colour for what the hero could lose."""
    if coming.fatal:
        return theme.BAD
    return theme.TEXT if coming.loss or not coming.bounded else theme.DIM


def draw_order(console: Console, x: int, y: int, width: int, acts: list[ForecastEntry]) -> None:
    """Draw who acts before the hero's next turn: `j K! g♥ ► @`. `!` is a wind-up landing."""
    end = x + width - len(ENDING)
    pieces: list[tuple[str, Colour]] = []
    for (actor, lands), run in groupby((act.actor, act.lands) for act in acts):
        glyph = actor.kind.glyph + ("♥" if actor.ally else "") + ("!" if lands else "")
        count = len(list(run))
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
