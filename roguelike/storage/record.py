"""The record between games: a file for each finished run, so no window can overwrite another's.

Feats, the bestiary and the rest are added up from those as they are read. A score that has no such
file stands in for one, which is how the record starts from the scores that a player already has.
"""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct, structs

from roguelike.base.errors import InputError
from roguelike.base.files import visible, write_atomically
from roguelike.content.catalogue import Content
from roguelike.model.past import AT_REST, Forebear, Past
from roguelike.model.world import World
from roguelike.storage.formats import Format
from roguelike.storage.home import Home
from roguelike.storage.runs import Mode
from roguelike.storage.scores import Score, read_table

FORMAT = Format("record", 1)
FOREBEARS = 12  # The most that a run is told of.


class RecordEntry(Struct):
    """One finished run."""

    score: Score  # Without its morgue text. Only a Classic run's is in the score table.
    mode: Mode = "classic"
    deleted: bool = False  # From the history. What it earned still counts.

    @property
    def explored(self) -> bool:
        """Whether it adds to the bestiary and the story: it went into the real dungeon."""
        return self.mode != "custom" and not self.score.adventure

    @property
    def counts(self) -> bool:
        """Whether it earns feats, opens challenges and leaves a ghost: its death was final too."""
        return self.explored and self.mode == "classic"


class Record(Struct):
    entries: list[RecordEntry]  # The newest first.
    faults: list[InputError]

    @property
    def feats(self) -> dict[str, Score]:
        """The run that first earned each feat, by its id."""
        scores = (entry.score for entry in self.entries if entry.counts)
        return {feat: score for score in scores for feat in score.legacy.feats}

    @property
    def met(self) -> dict[str, int]:
        """The shallowest depth at which each kind of monster has been seen."""
        met: dict[str, int] = {}
        for score in self._explored():
            for kind, depth in score.legacy.met.items():
                met[kind] = min(met.get(kind, depth), depth)
        return met

    @property
    def slain(self) -> Counter[str]:
        """How many of each kind have been slain, in all."""
        return sum((Counter(score.legacy.slain) for score in self._explored()), Counter())

    @property
    def pieces(self) -> tuple[str, ...]:
        """The ids of the story's pieces that have been read."""
        return tuple(sorted({name for score in self._explored() for name in score.legacy.pieces}))

    @property
    def highest_won(self) -> int:
        """The highest challenge that has been won. It is -1 with no win, or only gentle ones."""
        wins = (entry.score for entry in self.entries if entry.counts and entry.score.won)
        return max((score.legacy.challenge for score in wins), default=-1)

    def past(self, content: Content) -> Past:
        """What a new run is told."""
        counted = [entry for entry in self.entries if entry.counts]
        rested = {flag for entry in counted for flag in entry.score.legacy.rested}
        gone = [entry.score for entry in counted if not (entry.deleted or entry.score.abandoned)]
        forebears = tuple(_forebear(score, content, rested) for score in gone[:FOREBEARS])
        return Past(forebears, self.pieces, tuple(sorted(self.feats)))

    def _explored(self) -> Iterator[Score]:
        return (entry.score for entry in self.entries if entry.explored)


def _forebear(score: Score, content: Content, rested: set[str]) -> Forebear:
    """A score from before there were forks names no region, and so it is the usual one."""
    depth = min(max(score.depth, 0), content.deepest)
    region = score.legacy.region or content.region_at(depth).id
    at_rest = f"{AT_REST} {score.run}" in rested
    return Forebear(
        score.hero, score.hero_class, depth, region, score.cause, score.won, at_rest, score.run
    )


def read_entry(path: Path) -> RecordEntry:
    """Read one run's file. Raises `InputError`."""
    return FORMAT.read_json(path, RecordEntry, "this part of the record")


def write_entry(home: Home, entry: RecordEntry) -> None:
    """Add a run, or replace it. A file that cannot be read is never replaced: `InputError`."""
    path = home.entry_of(entry.score.run)
    if replaces := path.exists():
        read_entry(path)
    entry = structs.replace(entry, score=structs.replace(entry.score, morgue=""))
    write_atomically(path, FORMAT.json_of(entry), force=replaces)


def read_record(home: Home | None) -> Record:
    """Read every finished run, and note the files that are damaged. Nothing is written."""
    if home is None:
        return Record([], [])
    table = read_table(home)
    by_run, faults = {score.run: RecordEntry(score) for score in table.scores}, table.faults
    for path in visible(home.record.glob("*.run")):
        try:
            entry = read_entry(path)
            by_run[entry.score.run] = entry
        except InputError as error:
            faults.append(error)
    entries = sorted(by_run.values(), key=lambda each: (each.score.ended, each.score.run))
    return Record(entries[::-1], faults)


def highest_won(home: Home | None) -> int:
    """The highest challenge that the player has won. It is -1 with no win, or only gentle ones."""
    return read_record(home).highest_won


def draw_on_record(home: Home | None, world: World, mode: Mode, shared_seed: bool) -> None:
    """Ready a player's new world for the record, before its game begins.

    A `shared_seed`, typed or daily, must give everyone the same game, and so is told nothing.
    """
    if home and mode != "custom" and not world.adventure:
        world.counts_feats = mode == "classic"
        if not shared_seed:
            world.past = read_record(home).past(world.content)
