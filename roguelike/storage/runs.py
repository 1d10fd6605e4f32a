"""One run: its game, its mode, and the ways back into its past."""

from contextlib import ExitStack
from copy import copy
from dataclasses import dataclass, field
from typing import Literal, Self, TypeAlias

from roguelike.base.errors import InputError
from roguelike.content.catalogue import Content
from roguelike.content.kinds import HeroClass
from roguelike.loop.game import Game
from roguelike.loop.history import Checkpoint, History, rules_of
from roguelike.loop.new_game import DEFAULT_NAME, new_world
from roguelike.model.world import World
from roguelike.storage.home import Home, unique_name
from roguelike.storage.locks import Stamp
from roguelike.storage.names import printable
from roguelike.storage.playback import before, game_at, leading_to
from roguelike.storage.recordings import recorded_checkpoints
from roguelike.storage.scores import is_modded
from roguelike.storage.vaults import own_vaults

# Only Classic is scored, and only Explorer rewinds. A custom game starts on a map from a file.
Mode: TypeAlias = Literal["classic", "explorer", "custom"]
NAME_LENGTH = 24
CLASSIC = "Death is final, and the run is scored."
EXPLORER = "Take back any move, even a fatal one, as far as you like. The run is not scored."


@dataclass
class Run:
    game: Game
    name: str = field(default_factory=unique_name)
    mode: Mode = "classic"
    kept: bool = True  # False for a trial, which is neither saved nor recorded.
    claim: ExitStack | None = None  # On its files, while it is being played.
    left_as: Stamp | None = None  # Its files, as they were when it last had no claim on them.
    damaged: bytes | None = None  # What its save holds, until that has been set aside.
    news: list[str] = field(default_factory=list)  # What went amiss in loading it.
    given_up: bool = False  # An explorer has accepted a death.
    past: list[Checkpoint] = field(default_factory=list)  # What came before the game's own history.
    undone: list[History] = field(default_factory=list)  # Rewound, and perhaps not yet recorded.

    @property
    def over(self) -> bool:
        """Whether it has ended for good. An explorer's death can be taken back."""
        ending = self.game.world.ending
        if self.game.event is not None or ending is None:
            return False
        return ending.won or self.given_up or self.mode != "explorer"

    @property
    def timeline(self) -> list[Checkpoint]:
        return self.past + self.game.history.checkpoints

    def recall(self, home: Home) -> None:
        """Take what came before the save from the recording, as far back as that is whole.

        A snapshot from other rules is left out, since only a save is refitted to new content.
        """
        content = self.game.world.content
        checkpoints = recorded_checkpoints(home.recordings, self.name, content)
        checkpoints = [
            checkpoint for checkpoint in checkpoints if checkpoint.rules == rules_of(content)
        ]
        self.past = leading_to(checkpoints, self.timeline[0].start) + self.past

    def game_at(self, position: int) -> Game | None:
        return game_at(self.timeline, position, self.game.world.content)

    def rewind(self, position: int | None = None) -> str:
        """Go back one command, or to a position. Returns why not, if it cannot."""
        if self.mode != "explorer":
            return "Only Explorer mode can rewind."
        self.game.finish()
        game = self.game_at(self.game.history.length - 1 if position is None else position)
        if game is None:
            return "You cannot go back any further."
        self.past = before(self.timeline, game.history.checkpoints[0].start)
        self.undone.append(self.game.history)
        self.game = game
        return ""

    def retry(self, position: int) -> Self | None:
        """A new Explorer run from that position. This one is left as it is."""
        other = copy(self)
        other.name, other.mode, other.claim, other.undone = unique_name(), "explorer", None, []
        other.left_as, other.damaged = None, None
        refused = other.rewind(position)
        other.undone.clear()
        return None if refused else other

    def release(self) -> None:
        if self.claim:
            self.claim.close()
        self.claim = None


def players_world(
    home: Home | None,
    content: Content,
    seed: int,
    name: str = DEFAULT_NAME,
    hero_class: HeroClass | None = None,
) -> World:
    """The start of a run, with the player's own vaults."""
    name = printable(name)
    try:
        return new_world(content, seed, name, hero_class, vaults=own_vaults(home, content))
    except Exception as error:
        if not content.mods or isinstance(error, InputError):
            raise
        # Each entry may be sound, and the whole still leave no way to build a level.
        mods = ", ".join(content.mods)
        raise InputError(f"no game can be made with these mods ({mods}): {error}") from error


def origin(run: Run) -> str:
    world = run.game.world
    mode = run.mode.capitalize() if run.kept else "Trial"
    return f"{mode} · Seed {world.seed}" + (" · modded" if is_modded(world) else "")
