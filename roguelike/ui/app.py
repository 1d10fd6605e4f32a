"""What every screen shares."""

import logging
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import ClassVar

from msgspec import Raw, Struct, structs
from tcod.console import Console

from roguelike.base.errors import InputError
from roguelike.base.geometry import Direction
from roguelike.base.text import readable
from roguelike.content.catalogue import Content
from roguelike.control.controller import Controller, Listener
from roguelike.engine.host import Host
from roguelike.engine.input import Drop, Input, Key
from roguelike.engine.kept import KeptArea
from roguelike.engine.pad_layout import PadLayout
from roguelike.engine.recolouring import recolour
from roguelike.engine.saving import encode_states
from roguelike.engine.stack import Stack
from roguelike.engine.state import SavedState, Transition
from roguelike.engine.tiles.scene import Picture
from roguelike.loop.game import Game
from roguelike.model.codec import encode, to_plain
from roguelike.model.events import Event
from roguelike.model.world import World
from roguelike.storage.autosave import cannot
from roguelike.storage.home import Home
from roguelike.storage.mods import content_with, new_run_content
from roguelike.storage.runs import Run
from roguelike.storage.settings import Settings, write_settings
from roguelike.ui.advice import Advice
from roguelike.ui.animation.animator import Animator
from roguelike.ui.blocks import Block
from roguelike.ui.forecast import ShownForecast
from roguelike.ui.icons import icon_named
from roguelike.ui.keys import ACTIONS, BUTTON, Keymap, checked_settings
from roguelike.ui.layout import Camera
from roguelike.ui.mod_media import with_sound_sprites
from roguelike.ui.pad_layouts import USUAL
from roguelike.ui.pictures import load_picture
from roguelike.ui.sound.speaker import Speaker

GLOBAL_KEY_PREFIXES = (BUTTON, "ctrl+", *(f"f{digit}" for digit in range(1, 10)))


class SavedScreens(Struct):
    """What the window adds to a save."""

    states: Raw
    camera: Camera
    tip: str = ""


class KeptPanels:
    """The sidebar is the same in every frame of an animation, and the hints for many turns."""

    def __init__(self) -> None:
        self.sidebar, self.hints = KeptArea(), KeptArea()
        self.blocks: list[Block] = []  # What that sidebar was drawn from.


class AppStack(Stack["App"]):
    """The stack, with what holds on every screen: the window's keys and the colour scheme."""

    def input(self, event: Input) -> None:
        if isinstance(event, Drop) and self.app.on_drop:
            return self.apply(self.app.on_drop(self.app, event.path))
        if isinstance(event, Key) and event.native and self.app.keys.action(event.native):
            event = Key(event.native, event.repeat)  # The player has bound that very letter.
        # A key that types something may be wanted as text.
        if isinstance(event, Key) and event.name.startswith(GLOBAL_KEY_PREFIXES) and self.states:
            action = ACTIONS.get(self.app.keys.action(event.name))
            wanted = getattr(self.states[-1], "takes_every_key", False)
            if action and action.anywhere and not wanted:
                return self.apply(None if event.repeat else action.do(self.app, None))
        return super().input(event)

    def draw(self, console: Console) -> None:
        self.app.save_last_command()  # Whatever the player has seen, no crash can take back.
        self.app.sidebar.clear()
        super().draw(console)
        recolour(console, self.app.settings.colours)


class App(Host):
    """The settings and the current run. With no `home`, only mods are read and nothing written."""

    def __init__(self, home: Home | None = None, settings: Settings | None = None) -> None:
        super().__init__()
        self.home = home
        self.mod_home = home or Home.of_user()  # Mods are read even if nothing is written.
        self._adventures: dict[str, Content] = {}
        self.settings = settings or Settings()
        self.settings_fault = ""  # Why the settings file is not being used.
        if home and settings is None:
            self._read_settings(home)
        self._settings_written = structs.replace(self.settings)
        self.stack: Stack[App] = AppStack(self)
        self.warning = ""  # Trouble with the player's files, shown until it is over.
        self._trouble = ""  # The part of that which is the run's.
        self.seed: int | None = None  # For new games, in place of a random one.
        self.current: Controller | None = None  # Of the run that is being played or shown.
        self.listeners: list[Listener] = []  # To every run's events.
        self.camera, self.animator = Camera(), Animator()
        self.forecast = ShownForecast(self)
        self.advice: Advice | None = None
        self.sidebar: list[Block] = []  # All that the last frame's had to say.
        self.panels = KeptPanels()
        self.speaker: Speaker | None = None
        self.offered: Content | None = None  # For new games, once it has been loaded.
        self.on_drop: Callable[[App, Path], Transition | None] | None = None  # On any screen.
        # For screens that it leads to. It is given the run to take after, if any.
        self.on_new_game: Callable[[App, Run | None], Transition] | None = None
        self.mod_fault = ""  # Why the mods could not be, if that has been tried.

    def begin(self, run: Run) -> None:
        """Make a run the current one."""
        self.current = Controller(run, self.settings, self.home)
        self.current.listeners, self.current.screens = [self._hear], self.saved_screens
        self.camera, self.animator, self.advice = Camera(), Animator(), None

    def _hear(self, events: list[Event]) -> None:
        for listener in self.listeners:
            listener(events)
        if self.redraws and self.current:  # With no frames to come, nothing could be played.
            self.animator.hear(events, self.world)

    def saved_screens(self) -> Raw:
        """Return the whole stack, the camera and any tip, for a save."""
        states = Raw(encode_states(self.stack.states, to_plain))
        tip = self.advice.tip if self.advice else ""
        return Raw(encode(SavedScreens(states, self.camera, tip)))

    def save_last_command(self) -> None:
        """Write the least that lets the game outlive a crash. The rest waits for `autosave`."""
        autosaver = self.current.autosaver if self.current else None
        if autosaver and (trouble := autosaver.save_last_command()):
            self.warning = self._trouble = trouble

    def autosave(self, closing: bool = False) -> None:
        """Write those of the player's files that are due, or all of them if `closing`."""
        if autosaver := self.current.autosaver if self.current else None:
            self._trouble = autosaver.autosave(closing)
        lesser = self._write_settings()
        # A warning keeps the player from leaving a run, which the settings are no reason for.
        self.warning = self._trouble or ("" if closing and autosaver else lesser)

    def _read_settings(self, home: Home) -> None:
        """A broken file is reported, and left alone."""
        try:
            self.settings = checked_settings(home)
        except InputError as error:
            self.settings_fault = readable(str(error))
            logging.getLogger(__name__).warning("%s; using the default settings", error)

    def _write_settings(self) -> str:
        if self.home and not self.settings_fault and self.settings != self._settings_written:
            try:
                checked_settings(self.home)
                write_settings(self.home.settings, self.settings, self._settings_written)
            except (OSError, InputError) as error:  # The folder would crowd out the cause.
                return cannot("save the settings", error).replace(f"{self.home.config}{os.sep}", "")
            self._settings_written = structs.replace(self.settings)
        return ""

    def load(self, asset: str) -> object:
        """Load an asset. It is cached, so a screen restored from a save can ask again."""
        return self.content if asset == "content" else load_picture(asset)

    def icon(self, name: str) -> Picture | None:
        shown = name and self.current and self.settings.tiles
        return icon_named(self.world, name) if shown else None

    def after_frame(self) -> None:
        """Play the sounds that are due, and autosave."""
        if self.speaker:
            tune = self.stack.music() if self.focused else ""
            self.speaker.use(self.world.content if self.current else self.offered)
            self.speaker.play(tune, self.current.game if self.current else None, self.settings)
        self.autosave()  # Only now, so that no autosave comes between a key and its frame.

    def direction(self, key: str) -> Direction | None:
        return self.keys.direction(key)

    @property
    def keys(self) -> Keymap:
        """The player's key bindings."""
        return Keymap(self.settings, self.stack.pad_names)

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

    def adventure_content(self, name: str, afresh: bool = False) -> Content:
        """Return an adventure's content, which is read once unless `afresh`. Raises InputError."""
        if afresh or name not in self._adventures:
            self._adventures = {name: with_sound_sprites(new_run_content(self.mod_home, name))}
        return self._adventures[name]

    def modded(self, mods: Sequence[str] | None = None) -> Content:
        """Return the content with these mods, or else with those that are on."""
        home = self.mod_home
        return with_sound_sprites(
            new_run_content(home) if mods is None else content_with(home, mods)
        )

    @property
    def control(self) -> Controller:
        """The current run's controller. Only a screen that needs a run may ask."""
        assert self.current, "this screen needs a game"
        return self.current

    @property
    def run(self) -> Run:
        """The current run."""
        return self.control.run

    @property
    def game(self) -> Game:
        """Its game."""
        return self.control.run.game

    @property
    def world(self) -> World:
        """Its world."""
        return self.control.run.game.world


class Screen(SavedState[App]):
    """A state of the game. Subclass it, give it fields, and it saves with the rest."""

    takes_every_key: ClassVar[bool] = False  # Even those that zoom.

    def pad_layout(self, app: App) -> PadLayout:
        return USUAL


class MapScreen(Screen):
    """A screen that shows a map with no game running. Scenarios can look at it and click on it."""

    def shown_world(self) -> World:
        """Return the world whose level is shown."""
        raise NotImplementedError

    def place_of(self, app: App, x: int, y: int) -> tuple[int, int]:
        """Scroll a map cell into view, and return where it is on the console."""
        raise NotImplementedError
