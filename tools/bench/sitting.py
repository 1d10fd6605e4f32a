"""A player at the game's own screens, with their own files, and no window."""

import tempfile
from collections.abc import Iterable
from pathlib import Path

from bench.timing import timed
from roguelike.control.warnings import peril_of_step
from roguelike.engine.input import MOVE_KEYS, Click, Hover, Input, Key, Release
from roguelike.engine.tiles.scene import SceneConsole
from roguelike.model.commands import STEPS, WAIT, Command
from roguelike.model.world import World
from roguelike.storage.home import Home
from roguelike.storage.runs import Mode
from roguelike.ui import launch
from roguelike.ui.app import App
from roguelike.ui.lists import ListScreen
from roguelike.ui.states.play import Play
from roguelike_editor.launch import editor_app

BETWEEN_FRAMES = 0.2  # Seconds, on the clock that animation goes by.
SCRATCH = tempfile.TemporaryDirectory()


def new_folder() -> Path:
    return Path(tempfile.mkdtemp(dir=SCRATCH.name))


def new_home() -> Home:
    return Home(folder := new_folder(), folder)


class Sitting:
    def __init__(self, app: App) -> None:
        self.app = app
        self.console = SceneConsole(*app.size)
        app.redraws = True  # As in a window, where the forecast waits for a second frame.

    @classmethod
    def at(cls, world: World | None, mode: Mode = "classic", home: Home | None = None) -> "Sitting":
        """In play, or with no world at the title."""
        app = App(home or new_home())
        app.settings.animation = "off"
        app.settings.pickup = False  # The bot picks things up for itself.
        launch.start(app, world, mode)
        app.stack.settle()
        (sitting := cls(app)).respond()
        return sitting

    @classmethod
    def editing(cls, path: Path) -> "Sitting":
        """In the editor, with this map open."""
        app = editor_app(new_home(), path)
        app.stack.update(0)
        app.stack.update(0)
        (sitting := cls(app)).respond()
        return sitting

    def show_tiles(self) -> None:
        """Their first frame is not for timing, as it may have to load the art."""
        self.app.settings.tiles = True
        self.respond()

    @property
    def top(self) -> str:
        return self.app.stack.states[-1].name

    def respond(self, *events: Input | str) -> None:
        """What the window's loop does with input, but for presenting the frame."""
        self.app.clock += BETWEEN_FRAMES
        for event in events:
            self.app.stack.input(Key(event) if isinstance(event, str) else event)
        self.app.stack.draw(self.console)
        self.app.after_frame()

    def frame(self, *events: Input | str) -> float:
        return timed(self.respond, *events)

    def drag(self, start: tuple[int, int], end: tuple[int, int]) -> float:
        """Its slowest frame."""
        return max(self.frame(Click(*start)), self.frame(Hover(*end)), self.frame(Release()))

    def point_at(self, label: str) -> None:
        menu = self.app.stack.states[-1]
        assert isinstance(menu, ListScreen)
        menu.cursor = [entry.label for entry in menu.entries(self.app)].index(label)

    def play(self, commands: Iterable[Command]) -> list[float]:
        """The time to each frame. Shops and choices open as usual, and are closed with Esc."""
        app, times = self.app, []
        for command in commands:
            key = self._key_for(command)
            times.append(self.frame(key) if key else timed(self._issue, command))
            while app.stack.due_in() is not None and (app.game.busy or not app.world.ending):
                times.append(timed(app.stack.update, 1) + self.frame())
            while self.top != "play" and not app.world.ending:
                times.append(self.frame("escape"))
        return times

    def _key_for(self, command: Command) -> str | None:
        """None if a player would reach it through a menu, a target or a question."""
        for direction, step in STEPS.items():
            if command == step and not peril_of_step(self.app.world, direction):
                return MOVE_KEYS[direction][0]
        return "." if command == WAIT else None

    def _issue(self, command: Command) -> None:
        play = self.app.stack.states[-1]
        assert isinstance(play, Play)
        self.app.stack.apply(play.issue(self.app, command))
        self.respond()
