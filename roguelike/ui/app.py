"""What every screen shares."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import ClassVar

from msgspec import Struct
from tcod.console import Console

from roguelike.content.catalogue import Content
from roguelike.control.shots import Shot
from roguelike.engine.input import Input, Key
from roguelike.engine.recolouring import recolour
from roguelike.engine.stack import Stack
from roguelike.engine.state import State
from roguelike.loop.game import Game
from roguelike.model.world import World
from roguelike.storage import runs
from roguelike.storage.home import Home
from roguelike.storage.mods import content_with, installed_mods
from roguelike.storage.settings import Settings
from roguelike.ui.advice import Advice
from roguelike.ui.keys import ACTIONS, Keymap
from roguelike.ui.layout import Camera
from roguelike.ui.pictures import load_picture

CHORDS = ("ctrl+", *(f"f{digit}" for digit in range(1, 10)))  # How their names begin.


@dataclass
class Run(runs.Run):
    camera: Camera = field(default_factory=Camera)
    last_shot: Shot | None = None
    advice: Advice | None = None


class Screens(Stack["App"]):
    """Adds what holds on every screen: the window's own keys, and the player's colours."""

    def input(self, event: Input) -> None:
        if isinstance(event, Key) and event.native and self.app.keys.action(event.native):
            event = Key(event.native, event.repeat)  # The player has bound that very letter.
        # A key that types something may be wanted as text.
        if isinstance(event, Key) and event.name.startswith(CHORDS) and self.states:
            action = ACTIONS.get(self.app.keys.action(event.name))
            wanted = getattr(self.states[-1], "takes_every_key", False)
            if action and action.anywhere and not wanted:
                return self.apply(None if event.repeat else action.do(self.app, None))
        return super().input(event)

    def draw(self, console: Console) -> None:
        self.app.secure()  # Whatever the player has seen, no crash can take back.
        super().draw(console)
        recolour(console, self.app.settings.colours)


class App:
    def __init__(self, home: Home | None = None, settings: Settings | None = None) -> None:
        """With no `home`, nothing is written to the player's folders, and only mods are read."""
        self.home = home
        self.settings = settings or Settings()
        self.stack: Stack[App] = Screens(self)
        self.size = (130, 36)
        self.font_size = 0  # In pixels, once there is a window.
        self.clock = 0.0
        self.focused = True
        self.flickering = False  # Whether the last frame showed anything that flickers.
        self.warning = ""  # Trouble with the player's files, shown until it is over.
        self.settings_fault = ""  # Why the settings file is not being used.
        self.seed: int | None = None  # For new games, in place of a random one.
        self.current: Run | None = None
        self.offered: Content | None = None  # For new games, once it has been loaded.
        self.mod_fault = ""  # Why the mods could not be, if that has been tried.
        # Writes the player's files: all of them if told True, or else those that are due.
        self.keep: Callable[[bool], None] = lambda closing: None
        self.save: Callable[[], str] = str  # Saves the run and keeps it open. Returns any trouble.
        self.secure: Callable[[], None] = lambda: None  # Writes only what cannot wait for a frame.
        self.sound: Callable[[], None] = lambda: None  # Plays what is due, if the app is audible.

    def load(self, asset: str) -> object:
        """Loading is cached, so a screen that was restored from a save can ask again."""
        return self.content if asset == "content" else load_picture(asset)

    def after_frame(self) -> None:
        self.sound()
        self.keep(False)  # Only now, so that no autosave comes between a key and its frame.

    @property
    def keys(self) -> Keymap:
        return Keymap(self.settings)

    @property
    def text_size(self) -> int:
        return self.settings.text_size

    @property
    def fullscreen(self) -> bool:
        return self.settings.fullscreen

    @property
    def content(self) -> Content:
        """The run's own, or else that for new games."""
        if self.current:
            return self.world.content
        self.offered = self.offered or self.modded()
        return self.offered

    def modded(self, mods: Sequence[str] | None = None) -> Content:
        """The content with these mods, or else with all that are installed."""
        home = self.home or Home.of_user()
        return content_with(home, installed_mods(home) if mods is None else mods)

    @property
    def run(self) -> Run:
        assert self.current, "this screen needs a game"
        return self.current

    @property
    def game(self) -> Game:
        return self.run.game

    @property
    def world(self) -> World:
        return self.run.game.world


class Screen(State[App], Struct, tag=str.lower, kw_only=True):
    """A state of the game. Subclass it, give it fields, and it saves with the rest."""

    takes_every_key: ClassVar[bool] = False  # Even those that zoom.


class MapScreen(Screen):
    """A screen that shows a map with no game running. Scenarios can look at it and click on it."""

    def shown_world(self) -> World:
        raise NotImplementedError

    def place_of(self, app: App, x: int, y: int) -> tuple[int, int]:
        """Where a map cell is on the console, once it has been scrolled into view."""
        raise NotImplementedError
