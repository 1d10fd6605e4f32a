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

    A hard one must not come between a key and its frame. So that frame shows what could be found
    in a hurry, which is true but says less, and another follows at once.
    """

    def __init__(self, host: Host) -> None:
        self._host = host
        self._moment: tuple[World, int, int] | None = None
        self._by_plan: dict[PlannedAction, Forecast] = {}
        self._hurried = False
        self._last = PlannedAction("wait", 100), NOTHING

    def of(self, game: Game, plan: PlannedAction) -> tuple[PlannedAction, Forecast]:
        """The plan to show and its forecast, which is `NOTHING` if there is nothing to fear."""
        world = game.world
        if not is_wanted(world):
            self._last = plan, NOTHING
        elif not game.busy:
            if (moment := (world, world.commands, checksum(world))) != self._moment:
                self._moment, self._by_plan, self._hurried = moment, {}, False
            self._last = plan, self._by_plan.get(plan) or self._work_out(world, plan)
        return self._last

    def _work_out(self, world: World, plan: PlannedAction) -> Forecast:
        hurry = self._host.redraws and not self._hurried
        coming = forecast(world, plan, hurry)
        if hurry and not coming.bounded:
            self._hurried = self._host.unfinished = True
        else:
            self._by_plan[plan] = coming
        return coming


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
