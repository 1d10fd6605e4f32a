"""One run of a scenario: the real screens and rules, with no window."""

from importlib.metadata import entry_points
from pathlib import Path
from typing import NamedTuple

from roguelike.api import Game
from roguelike.base.geometry import Cell, Direction
from roguelike.bot.player import Bot
from roguelike.control.controller import Controller
from roguelike.control.intents import Intent
from roguelike.engine.font import console_text
from roguelike.engine.state import Pop
from roguelike.engine.tiles.scene import SceneConsole
from roguelike.maps.building import MAP_DEPTH
from roguelike.maps.orientation import UPRIGHT, MapTransform, Orientation
from roguelike.maps.reading import MapFile
from roguelike.model.actor import Actor
from roguelike.model.level import Level
from roguelike.model.world import World
from roguelike.scenario.cast import Cast
from roguelike.scenario.transcript import Transcript
from roguelike.storage import saves
from roguelike.storage.mod_folders import with_mod_around
from roguelike.storage.scenario_files import opening_world, start_of
from roguelike.storage.settings import Settings
from roguelike.ui import launch
from roguelike.ui.app import App, MapScreen
from roguelike.ui.states.choosing import Choosing
from roguelike.ui.states.conversation import Conversation
from roguelike.ui.states.play import Play
from roguelike.ui.states.saves import restore_screens

MAX_COMMANDS = 10_000_000


class OverLimitError(ValueError):
    """A scenario would take too many commands."""

    def __init__(self) -> None:
        limit = "the limit of ten million commands"
        super().__init__(f"the scenario is over {limit}, counting all its runs")


class StepError(Exception):
    """A step did not go as the script says. The text is what happened instead."""


class Case(NamedTuple):
    """The seed and orientation of one run."""

    seed: int = 1
    orientation: Orientation = UPRIGHT

    def __str__(self) -> str:
        return f"seed {self.seed}, orientation {self.orientation.name}"


class Driver:
    """Plays a scenario's map through the real screens, and knows its actors by their glyphs."""

    def __init__(self, map_file: MapFile, case: Case, out: Path | None = None) -> None:
        self.map_file, self.case, self.out = map_file, case, out
        self.app = App(settings=Settings(animation="off", glyph_zoom=1))
        self.app.seed, self.transcript = case.seed, Transcript()
        self.app.listeners.append(self.transcript.hear)
        self.allowance = MAX_COMMANDS  # For activities and repeats, whose length is not known.
        start = start_of(map_file)
        world = opening_world(map_file, case.seed, case.orientation)
        if world and not world.adventure:
            world.counts_feats |= map_file.document.choice("feats", "off", "on") == "on"
        if start == "title" and (file := Path(map_file.document.source)).suffix:
            self.app.mod_home = with_mod_around(self.app.mod_home, file)
        self._bot: tuple[World, Game, Bot] | None = None
        self._in_editor = start == "editor"
        self._turned = case.orientation if start == "map" else UPRIGHT
        self.cast = Cast(map_file)
        if world and start in ("map", "snapshot"):
            # Before they move, as they do if the hero starts helpless.
            self.cast.name_actors(world, self._transform_of(world.level))
        if start == "editor":
            map_file.require_map()
            # The editor announces itself, since the game never imports it.
            start_editor = entry_points(group="tallowdeep.starts")["editor"].load()
            start_editor(self.app, map_file.document.text)
        else:
            launch.start(self.app, world)
        if self.app.current:
            self.transcript.hear(self.app.game.events)  # What came before the hero's first turn.
        self.settle()

    def settle(self) -> None:
        """Let time pass until the top screen only waits for input."""
        app = self.app
        while (seconds := app.stack.due_in()) is not None:
            done = app.game.history.length if app.current else 0
            app.stack.update(seconds)
            self.spend(app.game.history.length - done if app.current else 0)
        self._follow_actors()

    def _follow_actors(self) -> None:
        if self.app.current:
            self.cast.follow(self.app.current.world)

    def spend(self, commands: int) -> None:
        """Count commands against the limit. Raises OverLimitError."""
        self.allowance -= commands
        if self.allowance < 0:
            raise OverLimitError

    @property
    def map_screen(self) -> MapScreen | None:
        """The editor, unless a game is being played above it."""
        screens = (state for state in self.app.stack.states if isinstance(state, MapScreen))
        return None if self.app.current else next(screens, None)

    @property
    def world(self) -> World:
        """The world that is shown: the game's, or the editor's."""
        return screen.shown_world() if (screen := self.map_screen) else self.control.world

    @property
    def control(self) -> Controller:
        """The running game's controller."""
        if self.app.current is None:
            raise StepError(f"no game is running: the stack is {self.stack_names or 'empty'}")
        return self.app.current

    @property
    def stack_names(self) -> str:
        """The names of the open screens, bottom first."""
        return " ".join(state.name for state in self.app.stack.states)

    @property
    def transform(self) -> MapTransform:
        """How places in the file match cells on this level."""
        return self._transform_of(self.world.level)

    def _transform_of(self, level: Level) -> MapTransform:
        return MapTransform(level.grid, self._turned if level.id == str(MAP_DEPTH) else UPRIGHT)

    def cell(self, point: tuple[int, int]) -> Cell:
        """The cell at a place in the script."""
        return self.transform.cell(*point)

    def direction(self, way: Direction) -> Direction:
        """A direction in the script, turned as the map is."""
        return self.transform.orientation.direction(way)

    def target(self, point: tuple[int, int]) -> Cell:
        """As `cell`, but a player can also aim at the border of rock around the map."""
        transform, (x, y) = self.transform, point
        width, height = transform.size
        if not (x <= width and y <= height):
            return transform.cell(x, y)
        x, y = transform.orientation.point(x, y, width, height)
        return transform.grid.cell(x + 1, y + 1)

    def has_placed(self, glyph: str) -> bool:
        """Whether the glyph placed an actor in this run."""
        return glyph in self.cast.placed

    def lacks(self, glyph: str) -> bool:
        """Whether the glyph turned out to place no actor, or has been painted over.

        Not if it is of another level's map, or `expect not alive` would pass by mistake.
        """
        try:
            self.actor(glyph)
        except StepError:
            return bool(self.app.current or self.map_screen) and not self.cast.in_adventure
        return False

    def actor(self, glyph: str) -> Actor:
        """The actor that a glyph placed. A dead one is remembered as it fell."""
        if glyph == "@":
            return self.world.hero
        if self._in_editor:  # Where things can be repainted, a glyph goes by its kind.
            kinds = [c.actor.kind for c, _ in self.map_file.legend[glyph] if c.actor]
            for monster in self.world.level.monsters:
                if monster.kind in kinds:
                    return monster
            raise StepError(f"the map has nothing that {glyph!r} stands for")
        self._follow_actors()
        if glyph not in self.cast.placed:
            raise StepError(self.cast.absence(glyph))
        return self.cast.placed[glyph]

    def is_here(self, actor: Actor) -> bool:
        """Whether an actor is alive and on the hero's level."""
        there = self.world.level.occupants.get(actor.cell)
        return there is not None and there.id == actor.id

    def _play_state(self) -> Play | None:
        """The play state, or None once the run has ended."""
        if self.control.world.ending:
            return None
        if isinstance(self.app.stack.states[-1], Choosing):  # It opened unasked, and can wait.
            self.app.stack.apply(Pop())
        top = self.app.stack.states[-1]
        if isinstance(top, Conversation):
            raise StepError("a question is waiting; answer it, as in: answer 1")
        if not isinstance(top, Play):
            raise StepError(f"the {top.name} screen is open; close it with: keys escape")
        return top

    def issue(self, intent: Intent) -> None:
        """Do as a key in play would."""
        if play := self._play_state():
            self.app.stack.apply(play.issue(self.app, intent))
            del self.app.game.history.checkpoints[:-1]  # Or a long script would fill the memory.

    def let_bot_act(self) -> None:
        """Play the one command that the bot would. It answers any question itself."""
        if isinstance(self.app.stack.states[-1], Conversation):
            self.app.stack.apply(Pop())
        if self._play_state():
            if self._bot is None or self._bot[0] is not self.world:  # As after a `saveload`.
                self._bot = self.world, Game.around(self.control), Bot()
            _, game, bot = self._bot
            self.control.act(bot.decide(game))
            del self.app.game.history.checkpoints[:-1]

    def draw(self) -> SceneConsole:
        """Draw the screens on a new console."""
        console = SceneConsole(*self.app.size)
        self.app.stack.draw(console)
        return console

    def screen_text(self) -> str:
        """What the window would show, as text."""
        return console_text(self.draw())

    def saveload(self) -> None:
        """Save everything to bytes, drop the app, and load it all into a new one."""
        old, self.app = self.app, App(settings=self.app.settings)
        self.app.seed, self.app.size, self.app.listeners = old.seed, old.size, old.listeners
        if old.current:
            save = saves.from_bytes(saves.to_bytes(old.current.to_save()))
            self.app.begin(saves.run_from_save(save, "scenario", old.content, [])[0])
        screens = self.app.run.screens if old.current else old.saved_screens()
        self.app.stack.apply(restore_screens(self.app, bytes(screens)))
        self._follow_actors()
