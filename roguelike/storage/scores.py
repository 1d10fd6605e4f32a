"""The score table: a file for each scored run, so that no window can overwrite another's."""

import time
from pathlib import Path
from typing import NamedTuple

import msgspec

from roguelike.base.errors import InputError
from roguelike.base.files import visible, write_atomically
from roguelike.base.text import printable
from roguelike.describe.ending import came_home, story_ending
from roguelike.model.past import AT_REST
from roguelike.model.world import ABANDONED, World
from roguelike.rules.odds import boosted
from roguelike.storage.formats import Format
from roguelike.storage.home import Home, first_name

FORMAT = Format("score", 1)
DEPTH_POINTS, KILL_POINTS, VICTORY_POINTS = 250, 10, 10_000
PAR_TURNS, TURNS_PER_POINT = 50_000, 10


class Legacy(msgspec.Struct, omit_defaults=True):
    """What a run adds to the record. Definitions are named by id, and may since have gone."""

    region: str = ""  # Where it ended.
    route: tuple[str, ...] = ()
    challenge: int = 0
    ending: str = ""
    met: dict[str, int] = {}  # The depth at which each kind of monster was first seen.
    slain: dict[str, int] = {}
    pieces: tuple[str, ...] = ()
    feats: tuple[str, ...] = ()
    rested: tuple[str, ...] = ()  # The flags of the ghosts that it laid to rest.

    @classmethod
    def of(cls, world: World) -> "Legacy":
        """That of a world that has ended."""
        assert world.ending
        return cls(
            world.level.place.region.id,
            () if world.adventure else tuple(region.id for region in world.regions_seen),
            world.challenge,
            world.ending.id,
            {kind.id: depth for kind, depth in world.met.items()},
            {kind.id: count for kind, count in world.slain.items()},
            tuple(world.pieces),
            tuple(world.feats),
            tuple(flag for flag in world.flags if flag.startswith(f"{AT_REST} ")),
        )


class Score(msgspec.Struct):
    run: str
    points: int
    hero: str
    hero_class: str
    won: bool
    cause: str
    depth: int
    turns: int
    kills: int
    seed: int
    modded: bool
    mods: tuple[str, ...]
    ended: str  # In UTC, as ISO 8601.
    morgue: str = ""  # Its text, so that the one write which ends a run holds all of it.

    origin: str = ""  # The run's first name, so that a copy of its save is not scored again.
    adventure: str = ""  # Its id. Each has a table of its own.
    place: str = ""  # The name of the adventure that was won, or of its level that was not.
    homeward: bool = False  # Whether the prize was being carried home, to a win or a death.
    deed: str = ""  # The `fate` of its ending, if that has one.
    legacy: Legacy = msgspec.field(default_factory=Legacy)  # Here, for the same reason as `morgue`.

    def __post_init__(self) -> None:
        if Path(self.run).name != self.run or "\0" in self.run:  # Its files are found by that.
            raise ValueError("the run's name is no file's name")
        self.origin = self.origin or first_name(self.run)
        self.hero, self.place = printable(self.hero), printable(self.place)
        self.hero_class, self.cause = printable(self.hero_class), printable(self.cause)

    @classmethod
    def of(cls, world: World, run: str) -> "Score":
        """The score of a world that has ended."""
        assert world.ending
        place, ending = "", story_ending(world)
        if world.adventure:
            place = world.adventure.name if world.ending.won else world.level.title
        elif world.level.place.side:
            place = f"{world.level.title}, off depth {world.level.depth}"
        elif world.hero.ember:
            place = world.level.place.region.name
        return cls(
            run, points(world), world.hero_name, world.hero_class.name if world.hero_class else "",
            world.ending.won, world.ending.cause, world.level.depth, world.hero.actions,
            world.kills, world.seed, is_modded(world), world.content.mods,
            time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()),
            adventure=world.adventure.id if world.adventure else "",
            place=place, homeward=came_home(world) or world.hero.ember is not None,
            deed=ending.fate if ending else "",
            legacy=Legacy.of(world),
        )  # fmt: skip

    @property
    def title(self) -> str:
        """'Wren the Warden'."""
        return f"{self.hero} the {self.hero_class}" if self.hero_class else self.hero

    @property
    def abandoned(self) -> bool:
        """Whether the hero was alive, and the player gave up."""
        return self.legacy.ending == ABANDONED

    @property
    def day(self) -> str:
        """'2027-01-04'."""
        return self.ended.partition("T")[0]

    @property
    def outcome(self) -> str:
        """A word or two for a list: 'won', 'depth 3'."""
        if self.won or self.abandoned:
            return "won" if self.won else "gave up"
        return "homeward" if self.homeward else "died" if self.adventure else f"depth {self.depth}"

    @property
    def fate(self) -> str:
        """'killed by a rat at depth 2'."""
        if self.won and self.deed:
            return printable(self.deed)
        if self.won and self.adventure:
            return f"won {self.place}"
        if self.won and self.homeward:
            return f"carried {self.cause} home"
        if self.won:
            return f"took back {self.cause}" if self.cause else "won"
        where = f"in {self.place}" if self.place else f"at depth {self.depth}"
        what = "gave up" if self.abandoned else f"killed by {self.cause}"
        return f"{what} {where}" + (", on the way home" if self.homeward else "")


class ScoreTable(NamedTuple):
    scores: list[Score]  # The best first, and of equals the earliest.
    faults: list[InputError]

    def of(self, adventure: str) -> "ScoreTable":
        """The table of one adventure, or with "" that of ordinary runs."""
        return ScoreTable(
            [each for each in self.scores if each.adventure == adventure], self.faults
        )

    def beside(self, run: str) -> "ScoreTable":
        """The table that a run is in."""
        return self.of(next((score.adventure for score in self.scores if score.run == run), ""))

    def rank(self, run: str) -> int | None:
        """A run's place in the table, from 1."""
        return next((n for n, score in enumerate(self.scores, 1) if score.run == run), None)


def points(world: World) -> int:
    """What a run is worth: for depth, kills and a quick win, by its challenge."""
    earned = DEPTH_POINTS * world.deepest + KILL_POINTS * world.kills
    if world.ending and world.ending.won:
        earned += VICTORY_POINTS + max(PAR_TURNS - world.hero.actions, 0) // TURNS_PER_POINT
    return boosted(earned, sum(each.score for each in world.level.challenges))


def is_modded(world: World) -> bool:
    """Whether the game has any mod, or any vault of the player's own. An adventure is itself."""
    if world.adventure:
        return bool(set(world.content.mods) - set(world.adventure.mods))
    return bool(world.vaults or world.content.mods)


def write_score(home: Home, score: Score) -> None:
    """Add a score to the table."""
    write_atomically(home.score_of(score.run), FORMAT.json_of(score))


def read_score(path: Path) -> Score:
    """Read one score's file. Raises `InputError`."""
    return FORMAT.read_json(path, Score, "this score")


def is_scored(home: Home, origin: str) -> bool:
    """Whether this run, or any copy of it, is in the table."""
    return any(score.origin == origin for score in read_table(home).scores)


def read_table(home: Home) -> ScoreTable:
    """Read every score, and note those that are damaged."""
    table = ScoreTable([], [])
    for path in visible(home.scores.glob("*.score")):
        try:
            table.scores.append(read_score(path))
        except InputError as error:
            table.faults.append(error)
    table.scores.sort(key=lambda score: (-score.points, score.ended))
    return table
