"""One run: its game, its mode, and the ways back into its past."""

from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, TypeAlias

from msgspec import Raw, msgpack

from roguelike.base.errors import InputError
from roguelike.base.text import printable
from roguelike.content.catalogue import Content
from roguelike.content.kinds import HeroClass
from roguelike.content.regions import LevelId
from roguelike.describe.challenges import rung_mark
from roguelike.loop.adventures import adventure_world
from roguelike.loop.game import Game
from roguelike.loop.history import Checkpoint, History, Played
from roguelike.loop.new_game import DEFAULT_NAME, new_world
from roguelike.model.world import ABANDONED, Ending, World
from roguelike.storage.home import Home, Stamp, unique_name
from roguelike.storage.own_vaults import own_vaults
from roguelike.storage.playback import before, caught_up, game_at, leading_to
from roguelike.storage.recordings import recorded_checkpoints
from roguelike.storage.scores import is_modded

# Only Classic is scored, and only Explorer rewinds. A custom game starts on a map from a file.
Mode: TypeAlias = Literal["classic", "explorer", "custom"]
NOTHING = Raw(msgpack.encode(None))
NAME_LENGTH = 24
CLASSIC = "Death is final, and the run is scored."
ASK_ABANDON = "End this run for good, and delete its save?"
EXPLORER = "Take back any move, even a fatal one, as far as you like. The run is not scored."


@dataclass
class Run:
    """One attempt at the dungeon, from its start to its ending, over any number of sittings."""

    game: Game
    name: str = field(default_factory=unique_name)
    mode: Mode = "classic"
    kept: bool = True  # False for a trial, which is neither saved nor recorded.
    origin: str = ""  # Its first name, once it has been loaded. A copy of its save has the same.
    control: Raw = field(default_factory=lambda: NOTHING)  # As they were saved, for the controller
    screens: Raw = field(default_factory=lambda: NOTHING)  # and the front end to take up.
    lock: ExitStack | None = None  # On its files, while it is being played.
    unlocked_stamp: Stamp | None = None  # Its files, as they were when it last had no lock on them.
    set_aside: dict[Path, bytes] = field(default_factory=dict)  # To write before its next save.
    news: list[str] = field(default_factory=list)  # What went amiss in loading it.
    given_up: bool = False  # It was abandoned, or an explorer has accepted a death.
    lead_in: Played | None = None  # If it was loaded: the last commands before its game's history.
    past_in: Path | None = None  # The folder with its recording, until `past` has been read there.
    past: list[Checkpoint] = field(default_factory=list)  # What came before the game's own history.
    undone: list[History] = field(default_factory=list)  # Rewound, and perhaps not yet recorded.

    def __post_init__(self) -> None:
        if (adventure := self.game.world.adventure) and not adventure.rules.saved:
            self.kept = False

    @property
    def over(self) -> bool:
        """Whether it has ended for good. An explorer's death can be taken back."""
        ending = self.game.world.ending
        if self.game.paused_at is not None or ending is None:
            return False
        return ending.won or self.given_up or self.mode != "explorer"

    @property
    def summary(self) -> str:
        """'Classic · Seed 7 · modded'."""
        world, mode = self.game.world, self.mode.capitalize() if self.kept else "Trial"
        if world.adventure and not world.adventure.rules.saved:
            return f"{world.adventure.name} · Not saved"
        mark = world.adventure.name if world.adventure else "modded" if is_modded(world) else ""
        parts = mode, rung_mark(world.challenge), f"Seed {world.seed}", mark
        return " · ".join(filter(None, parts))

    @property
    def timeline(self) -> list[Checkpoint]:
        """All of its past that is at hand."""
        self.load_past()
        return self.past + self.game.history.checkpoints

    def load_past(self) -> None:
        """Take what came before the save from the recording, as far back as that is whole."""
        if self.past_in and self.lead_in:
            recorded = recorded_checkpoints(self.past_in, self.name, self.game.world.content)
            self.past = leading_to(caught_up(recorded, self.lead_in), self.lead_in.end)
        self.past_in = None

    @property
    def recent(self) -> Played:
        """The commands at the end of its recording."""
        last = self.game.history.checkpoints[-1]
        if self.lead_in and self.lead_in.end == last.end == last.start:
            return self.lead_in
        return last.played

    def game_at(self, position: int) -> Game | None:
        """The game after so many commands, or as near before that as today's rules can reach."""
        return game_at(self.timeline, position, self.game)

    def rewind(self, position: int | None = None) -> str:
        """Go back one command, or to a position. Returns why not, or why it went further."""
        if self.mode != "explorer":
            return "Only Explorer mode can rewind."
        self.game.finish()
        wanted = self.game.history.length - 1 if position is None else position
        if (game := self.game_at(wanted)) is None:
            return "You cannot go back any further."
        self.past = before(self.timeline, game.history.checkpoints[0].start)
        self.undone.append(self.game.history)
        self.game, self.lead_in = game, None
        if game.history.length < wanted:
            return (
                f"The rules have changed since, so you go back to turn {game.world.hero.actions}."
            )
        return ""

    def retry(self, position: int) -> "Run | None":
        """A new Explorer run from that position. This one is left as it is."""
        if (game := self.game_at(position)) is None:
            return None
        past = before(self.timeline, game.history.checkpoints[0].start)
        return Run(game, mode="explorer", past=past)

    def abandon(self) -> None:
        """End it for good, with the hero alive or dead. It is no command, and is not recorded."""
        self.game.finish()
        world, self.given_up, self.game.paused_at = self.game.world, True, None
        world.ending = world.ending or Ending(won=False, cause="", id=ABANDONED)

    def release(self) -> None:
        """Let another window or terminal have the run."""
        if self.lock:
            self.lock.close()
        self.lock = None


def usual_name(content: Content) -> str:
    """What the hero is called, unless the player says."""
    return (content.adventure and content.adventure.rules.hero) or DEFAULT_NAME


def mode_for(world: World, explorer: bool) -> Mode:
    """The mode of a new run. Part of an adventure is not scored as the whole would be."""
    rules = world.adventure.rules if world.adventure else None
    scored = not rules or (rules.scored and not rules.skip and world.level.id == rules.start)
    return "explorer" if explorer else "classic" if scored else "custom"


def players_world(
    home: Home | None,
    content: Content,
    seed: int,
    name: str = "",
    hero_class: HeroClass | None = None,
    level: LevelId | None = None,
    challenge: int = 0,
) -> World:
    """The start of a run, with the player's vaults; or of an adventure, at any `level`."""
    name = printable(name or usual_name(content))
    try:
        if content.adventure:
            return adventure_world(content, seed, name, hero_class, level)
        vaults = own_vaults(home, content)
        return new_world(content, seed, name, hero_class, vaults=vaults, challenge=challenge)
    except Exception as error:
        if not content.mods or isinstance(error, InputError):
            raise
        # Each entry may be sound, and the whole still leave no way to build a level.
        mods = ", ".join(content.mods)
        raise InputError(f"no game can be made with these mods ({mods}): {error}") from error
