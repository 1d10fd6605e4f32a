"""Watching a recording."""

from tcod.console import Console

from roguelike.engine import widgets
from roguelike.engine.input import Click, Input, Key
from roguelike.engine.keypad import DIGITS, Keypad
from roguelike.engine.pad_layout import TYPE, PadLayout
from roguelike.engine.state import Pop, Push, State, Transition
from roguelike.engine.widgets import Rect
from roguelike.storage.playback import Playback
from roguelike.storage.runs import Run
from roguelike.ui import theme
from roguelike.ui.animation.pauses import duration
from roguelike.ui.app import App
from roguelike.ui.hud.play_screen import draw_play_screen
from roguelike.ui.layout import SIDEBAR_WIDTH
from roguelike.ui.pad_layouts import USUAL
from roguelike.ui.sound.speaker import tune_for

SPEEDS = (1, 2, 4, 8, 15, 30, 60, 240)  # Commands a second.
ANIMATED_UP_TO = 15
JUMP = 100
SNAPSHOT_SECONDS = 1
HINTS = [
    ("←→", "step"), ("↑↓", "speed"), ("PgUp/Dn", "jump"), ("0-9", "go to turn"), ("Esc", "quit"),
]  # fmt: skip


class Replay(State[App]):
    def __init__(self, playback: Playback) -> None:
        self.playback = playback
        self.paused = False
        self.speed = SPEEDS.index(8)
        self.typed = ""
        self.waited = 0.0

    def enter(self, app: App) -> None:
        self._show(app, self.playback.start)

    def pad_layout(self, app: App) -> PadLayout:
        return USUAL.with_buttons(a="enter" if self.typed else " ", y=TYPE)

    def input(self, app: App, event: Input) -> Transition | None:
        playback = self.playback
        if isinstance(event, Click) and event.y == 0:
            share = event.x / (app.size[0] - SIDEBAR_WIDTH - 1)
            self._seek(app, playback.position_of(round(share * playback.last_turn)))
        if not isinstance(event, Key):
            return None
        app.control.finish()
        key, position, turn = event.name, app.game.history.length, app.world.hero.actions
        way = app.direction(key)
        if key in ("escape", "q"):
            return Pop()
        if key == TYPE:
            return Push(Keypad(DIGITS))
        if key == " ":
            self.paused = not self.paused
        elif key.removeprefix("kp").isdecimal() or key == "backspace":
            self.typed = self.typed[:-1] if key == "backspace" else (self.typed + key[-1])[:9]
            self.paused = True
        elif key == "enter" and self.typed:
            self._seek(app, playback.position_of(int(self.typed)))
        elif key in ("home", "end"):
            self._seek(app, playback.start if key == "home" else playback.end)
        elif key in ("pageup", "pagedown"):
            self._seek(app, playback.position_of(turn + (JUMP if key == "pagedown" else -JUMP)))
        elif way == "w":
            self._seek(app, position - 1)
        elif way == "e":
            self.paused = True
            self._forward(app)
        elif way in ("n", "s"):
            self.speed = min(max(self.speed + (1 if way == "n" else -1), 0), len(SPEEDS) - 1)
        return None

    def due_in(self, app: App) -> float | None:
        return None if self.paused and not app.game.busy else max(self._wait(app) - self.waited, 0)

    def update(self, app: App, seconds: float) -> Transition | None:
        self.waited += min(seconds, SNAPSHOT_SECONDS)
        while self.due_in(app) == 0:
            self.waited -= self._wait(app)
            if app.game.busy:
                app.control.advance()
            else:
                self._forward(app)
        self.waited = min(self.waited, self._wait(app))
        return None

    def _wait(self, app: App) -> float:
        game, speed = app.game, SPEEDS[self.speed]
        if game.busy:
            setting = "off" if speed > ANIMATED_UP_TO else app.settings.animation
            return duration(game.paused_at, game.world, setting)
        return SNAPSHOT_SECONDS if self.playback.differs(game.history.length) else 1 / speed

    def _forward(self, app: App) -> None:
        position = app.game.history.length
        following = self.playback.next_snapshot(position)
        if command := self.playback.command_at(position):
            if self.playback.replays_exactly(position + 1):
                app.control.start(command)
            else:
                self._show(app, position + 1)
        elif following is not None:
            self._show(app, following)
        else:
            self.paused = True

    def _seek(self, app: App, position: int) -> None:
        self._show(app, position)
        self.paused, self.typed = True, ""

    def _show(self, app: App, position: int) -> None:
        camera = app.camera
        app.begin(Run(self.playback.seek(position), kept=False))
        app.camera = camera

    def music(self, app: App) -> str:
        return tune_for(app.world)

    def draw(self, app: App, console: Console) -> None:
        draw_play_screen(app, console, [("Space", "play" if self.paused else "pause"), *HINTS])
        playback, turn = self.playback, app.world.hero.actions
        pace = "paused" if self.paused else f"{SPEEDS[self.speed]} a second"
        label = f"Turn {turn} of {playback.last_turn} · {pace}"
        if self.typed:
            confirm = app.keys.pad["a"] if app.keys.pad else "Enter"
            label = f"Go to turn {self.typed}_ ({confirm})"
        area = Rect(0, 0, console.width - SIDEBAR_WIDTH, 1)
        widgets.bar(console, area, turn / max(playback.last_turn, 1), theme.FUEL, label)
        notes = ["Made under other rules."] if playback.other_rules else []
        if playback.differs(app.game.history.length):
            notes.append("This part no longer replays: showing snapshots.")
        if notes:
            widgets.bar(console, area._replace(y=1), 1, theme.HEALTH, " ".join(notes))
