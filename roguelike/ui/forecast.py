"""The forecast as the window shows it."""

from itertools import groupby
from typing import NamedTuple

from tcod.console import Console

from roguelike.base.appearance import Colour
from roguelike.content.kinds import ActorKind
from roguelike.control.forecast import NOTHING, Forecast, ForecastEntry, forecast, is_wanted
from roguelike.control.plans import PlannedAction
from roguelike.engine import widgets
from roguelike.engine.host import Host
from roguelike.loop.game import Game
from roguelike.loop.history import checksum
from roguelike.model.world import World
from roguelike.ui import theme
from roguelike.ui.icons import icon_of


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


class Turn(NamedTuple):
    """One actor's place in the order, or with no `kind` only a word."""

    kind: ActorKind | None
    suffix: str = ""
    lands: bool = False


class TurnOrder:
    """Who acts before the hero's next turn: `j K! g♥ ► @`. `!` is a wind-up landing.

    Each is a picture so many `rows` high, or with 0 a glyph. They wrap to the width.
    """

    def __init__(self, world: World, acts: list[ForecastEntry], width: int, rows: int) -> None:
        self._world, self._rows = world, rows
        self._placed: list[tuple[int, int, Turn]] = []
        hero, step, x, y = Turn(world.hero.kind), max(rows, 1), 0, 0
        for group in (*([turn] for turn in _turns(acts)), [Turn(None, "►"), hero]):
            if x and x + sum(map(self._width, group)) - 1 > width:
                x, y = 0, y + step
            for turn in group:
                self._placed.append((x, y, turn))
                x += self._width(turn)
        self.height = y + step

    def draw(self, console: Console, left: int, top: int) -> None:
        """Draw it with its top left here."""
        world, rows = self._world, self._rows
        for across, down, (kind, suffix, lands) in self._placed:
            x, y = left + across, top + down
            if kind is None:
                colour = theme.TEXT if suffix == "►" else theme.DIM
                console.print(x, y + rows // 2, suffix, fg=colour)
            elif rows:
                colour = theme.MARKED if lands else theme.CARD
                widgets.card(console, x, y, icon_of(world, kind), rows, colour)
                console.print(x + 2 * rows, y, suffix, fg=theme.BAD if lands else theme.TEXT)
            else:
                colour = theme.TEXT if kind is world.hero.kind else kind.colour
                console.print(x, y, kind.glyph + suffix, fg=colour)

    def _width(self, turn: Turn) -> int:
        """With the gap after it, in which a picture's one mark can go."""
        if turn.kind and self._rows:
            return 2 * self._rows + max(len(turn.suffix), 1) + (len(turn.suffix) > 1)
        return bool(turn.kind) + len(turn.suffix) + 1


def _turns(acts: list[ForecastEntry]) -> list[Turn]:
    turns: list[Turn] = []
    for (actor, lands), run in groupby((act.actor, act.lands) for act in acts):
        marks, count = ("♥" if actor.ally else "") + ("!" if lands else ""), len(list(run))
        suffixes = [f"{marks}×{count}"] if count > 2 else [marks] * count
        turns += [Turn(actor.kind, suffix, lands) for suffix in suffixes]
    return turns or [Turn(None, "nobody")]
