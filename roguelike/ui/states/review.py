"""Stepping through the last turns of a run, and trying again from one of them."""

from copy import copy
from functools import cached_property
from typing import Any

from tcod.console import Console

from roguelike.control.controller import Controller
from roguelike.engine import widgets
from roguelike.engine.input import Click, Input, Key, Scroll
from roguelike.engine.state import Pop, Replace, State, Transition
from roguelike.engine.widgets import Rect, offer_button
from roguelike.storage.runs import Run
from roguelike.ui import theme
from roguelike.ui.animation.animator import Animator
from roguelike.ui.app import App, Screen
from roguelike.ui.hud.play_screen import draw_play_screen
from roguelike.ui.layout import SIDEBAR_WIDTH

JUMP = 10
STEPS = {"w": -1, "e": 1, "n": -JUMP, "s": JUMP}
BUTTONS = {"up": "◄◄", "left": "◄ Back", "right": "On ►", "down": "►►", "enter": "Retry here"}
BUTTONS |= {"escape": "Close"}
HINTS = [("←→", "step"), ("↑↓", "ten steps"), ("Enter", "retry"), ("Esc", "close")]


class Review(Screen, dict=True):
    play: State[Any]  # What a retry goes on in.
    back: int = 1  # How many commands before the end.

    def input(self, app: App, event: Input) -> Transition | None:
        match event:
            case Key("escape") | Click(right=True):
                return Pop()
            case Key("enter"):
                return self._retry(app)
            case Key(name):
                self._step(app, STEPS.get(app.direction(name) or "", 0))
            case Scroll(lines):
                self._step(app, lines)
        return None

    def _step(self, app: App, step: int) -> None:
        self.back = min(max(self.back - step, 0), _reach(app))

    @cached_property
    def _cache(self) -> dict[int, Controller | None]:
        """The moment shown, by `back`. It is kept between frames, but not saved."""
        return {}

    def _shown(self, app: App) -> Controller | None:
        """None if that moment cannot be played again."""
        if self.back not in self._cache:
            game = app.run.game_at(app.game.history.length - self.back) if self.back else app.game
            self._cache.clear()
            self._cache[self.back] = Controller(Run(game)) if game else None
        return self._cache[self.back]

    def _retry(self, app: App) -> Transition | None:
        run, position = app.run, app.game.history.length - max(self.back, 1)
        if run.mode == "explorer":
            app.control.rewind(position)
            if app.world.ending:
                return None
        else:
            app.autosave()  # One more try, if the disk has so far refused the death.
            if not run.kept or not (retried := run.retry(position)):
                return None
            app.begin(retried)
        app.stack.apply(Pop())
        return Replace(self.play)

    def draw(self, app: App, console: Console) -> None:
        then, shown = copy(app), self._shown(app)
        then.current, then.advice, then.animator = shown or app.current, None, Animator()
        draw_play_screen(then, console, [h for h in HINTS if app.run.kept or h[0] != "Enter"])
        width, reach = console.width - SIDEBAR_WIDTH, _reach(app)
        label = f"Turn {then.world.hero.actions} · {self.back} back"
        if shown is None:
            label = "This moment cannot be played again."
        elif not self.back:
            label = f"Turn {then.world.hero.actions} · the end"
        elif app.run.kept:
            label += " · a retry is not scored"
        share = 1 - self.back / max(min(reach, max(self.back, 50)), 1)
        widgets.bar(console, Rect(0, 0, width, 1), share, theme.FUEL, label)
        widgets.fill(console, Rect(0, 1, width, 1), theme.LOG)
        x = 1
        for key, label in BUTTONS.items():
            if app.run.kept or key != "enter":
                console.print(x, 1, f" {label} ", fg=theme.GOLD, bg=theme.SELECTED)
                offer_button(console, x, 1, len(label) + 2, key)
            x += len(label) + 3


def _reach(app: App) -> int:
    """How many commands back the run's past is at hand."""
    return app.game.history.length - app.run.timeline[0].start
