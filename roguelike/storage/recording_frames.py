"""The two frames that a recording has for each checkpoint. Both hold only what has changed."""

from itertools import accumulate, pairwise

import numpy as np
from msgspec import Struct

from roguelike.content.regions import LevelId
from roguelike.loop.history import Checkpoint, Played
from roguelike.loop.snapshots import THOROUGH, Snapshot
from roguelike.model.commands import Command


class Opening(Struct, array_like=True, tag=0):
    """How a checkpoint differs from the one before it in the file. None is as it was."""

    start: int
    turn: int
    world: Snapshot
    levels: dict[LevelId, Snapshot | None] | None
    rules: tuple[str, tuple[str, ...]] | None  # With the mods.

    @classmethod
    def of(cls, checkpoint: Checkpoint, previous: Checkpoint | None) -> "Opening":
        """Its snapshots build on the previous world, which has the level that was just left."""
        base, earlier = (previous.world, previous.levels) if previous else (None, {})

        def repacked(snapshot: Snapshot) -> Snapshot:
            return Snapshot.of(snapshot.encoded, base, THOROUGH).for_file()

        rules = checkpoint.rules, checkpoint.mods
        levels = {
            name: None if snapshot.same_as(earlier.get(name)) else repacked(snapshot)
            for name, snapshot in checkpoint.levels.items()
        }
        return cls(
            checkpoint.start,
            checkpoint.turn,
            repacked(checkpoint.world),
            levels if any(levels.values()) or list(levels) != list(earlier) else None,
            None if previous and rules == (previous.rules, previous.mods) else rules,
        )

    @property
    def snapshots(self) -> list[Snapshot]:
        """Those that it holds itself."""
        return [self.world, *filter(None, (self.levels or {}).values())]

    def after(self, previous: Checkpoint | None) -> Checkpoint:
        """The reverse of `of`, with no commands yet. Raises `ValueError`."""
        base, levels = (previous.world, previous.levels) if previous else (None, {})
        for snapshot in self.snapshots:
            snapshot.attach(base)
        if self.levels is not None:
            if not all(each or name in levels for name, each in self.levels.items()):
                raise ValueError("a level is missing")
            levels = {name: each or levels[name] for name, each in self.levels.items()}
        rules, mods = self.rules or ((previous.rules, previous.mods) if previous else ("", ()))
        return Checkpoint(self.start, self.turn, rules, self.world, levels, mods=mods)


class Commands(Struct, array_like=True, tag=1):
    """A checkpoint's commands."""

    commands: list[Command]
    checks: bytes  # Four for each.
    turns: list[int]  # What each added to the hero's count of actions, the first from 0.

    @classmethod
    def of(cls, played: Played) -> "Commands":
        """In the form that packs smallest."""
        turns = [after - before for before, after in pairwise([0, *played.turns])]
        return cls(played.commands, np.array(played.checks, "<u4").tobytes(), turns)

    def played(self, start: int) -> Played:
        """The reverse of `of`. Raises `ValueError`."""
        checks = np.frombuffer(self.checks, "<u4").tolist()
        return Played(start, self.commands, checks, list(accumulate(self.turns)))
