"""Stepping through a scenario in the window."""

from collections.abc import Iterator

from msgspec import structs
from tcod.console import Console

from roguelike.engine import widgets
from roguelike.engine.input import Input, Key
from roguelike.engine.state import Pop, State, Transition
from roguelike.engine.tiles.scene import blit_with_scenes
from roguelike.engine.widgets import Rect
from roguelike.model.events import Event
from roguelike.scenario.driver import Case
from roguelike.scenario.runner import ScenarioFailure, new_driver, run_step
from roguelike.scenario.script import Scenario
from roguelike.ui import theme
from roguelike.ui.animation.animator import Animator
from roguelike.ui.app import App
from roguelike.ui.layout import Camera

PAUSE = 0.12
PLAYERS_OWN = ("glyph_zoom", "tile_zoom", "animation", "motion", "flashes", "flicker")
HINTS = [("Space", "next step"), ("Enter", "run or pause"), ("Esc", "close")]


class ScenarioViewer(State[App]):
    """Shows the driver's own stack of screens, with the script's progress beneath."""

    def __init__(self, scenario: Scenario, case: Case) -> None:
        self.steps = [step for step in scenario.steps if not step.share]
        self.driver = new_driver(scenario, case)
        self.driver.app.settings.animation = "normal"
        self.camera, self.animator = Camera(), Animator()
        self.driver.app.listeners.append(self._hear)
        self.done = 0
        self.doing: Iterator[None] | None = None
        self.running = False
        self.failure: ScenarioFailure | None = None
        self.waited = 0.0

    def _hear(self, events: list[Event]) -> None:
        self.animator.hear(events, self.driver.app.world)

    @property
    def finished(self) -> bool:
        """Whether the script has ended or failed."""
        return bool(self.failure) or self.done == len(self.steps)

    def input(self, app: App, event: Input) -> Transition | None:
        match event:
            case Key("escape" | "q"):
                return Pop()
            case Key("enter"):
                self.running = not self.running
            case Key(" " | "right"):
                if self.doing:  # Skip ahead, so that the key is not lost.
                    self._finish_step()
                self._carry_on()
        return None

    def _finish_step(self) -> None:
        step = self.done
        while self.done == step and not self.finished:
            self.driver.settle()
            self._carry_on()

    def due_in(self, app: App) -> float | None:
        if (due := self.driver.app.stack.due_in()) is not None:
            return due
        busy = self.doing or (self.running and not self.finished)
        return max(PAUSE - self.waited, 0) if busy else None

    def update(self, app: App, seconds: float) -> Transition | None:
        if self.driver.app.stack.due_in() is not None:
            self.driver.app.stack.update(seconds)
        else:
            self.waited += seconds
            if self.due_in(app) == 0:
                self._carry_on()
        return None

    def _carry_on(self) -> None:
        self.waited = 0
        if self.finished:
            return
        self.doing = self.doing or run_step(self.driver, self.steps[self.done], settle=False)
        try:
            next(self.doing)
        except StopIteration:
            self.doing, self.done = None, self.done + 1
        except ScenarioFailure as failure:
            self.doing, self.failure = None, failure

    def _draw_game(self, app: App, console: Console) -> None:
        """Draw as the window would, and then undo that, so that watching changes no step."""
        inner = self.driver.app
        looks = {name: getattr(app.settings, name) for name in PLAYERS_OWN}
        tiles = app.settings.tiles or inner.settings.tiles
        lent = {
            "size": (console.width, console.height - 2), "font_size": app.font_size,
            "clock": app.clock, "redraws": app.redraws, "camera": self.camera,
            "animator": self.animator,
            "settings": structs.replace(inner.settings, tiles=tiles, **looks),
        }  # fmt: skip
        own = {name: getattr(inner, name) for name in lent}
        vars(inner).update(lent, flickering=False, animating=False, unfinished=False)
        blit_with_scenes(self.driver.draw(), console)
        vars(inner).update(own)
        app.flickering, app.animating = inner.flickering, inner.animating
        app.unfinished = inner.unfinished

    def draw(self, app: App, console: Console) -> None:
        self._draw_game(app, console)
        label, colour = "All steps passed", theme.FUEL
        if self.done < len(self.steps):
            line = self.steps[self.done].line
            label = f"{'Running' if self.doing else 'Next'}: line {line.number}: {line.text}"
            if self.failure:
                actual = str(self.failure).splitlines()[2].strip()
                label, colour = f"FAILED line {line.number}: {line.text} · {actual}", theme.HEALTH
        share = 1 if self.failure else self.done / max(len(self.steps), 1)
        widgets.bar(console, Rect(0, console.height - 2, console.width, 1), share, colour, label)
        widgets.hints(console, 1, console.height - 1, console.width, HINTS)
