"""A game's past, in checkpoints: a snapshot of the world, and the commands that followed it."""

import zlib
from contextlib import suppress
from typing import TypeVar

import tcod
from msgspec import Struct, structs

from roguelike.content.catalogue import Content
from roguelike.content.regions import LevelId
from roguelike.model.codec import encode, inflate, pack, unpack
from roguelike.model.commands import Command
from roguelike.model.level import Level
from roguelike.model.world import World

# Raise this when a change to the code makes the same commands give a different game.
RULES_VERSION = 2

# A checkpoint is short enough to replay unnoticed, however crowded the level.
CHECKPOINT_COMMANDS = 100
CHECKPOINT_COST = 3000
BUSY_TERRAIN_COST = 150

T = TypeVar("T")


class SnapshotError(ValueError):
    """It is damaged, or names content that no longer exists."""


class Checkpoint(Struct):
    """A snapshot, and the commands up to the next one."""

    start: int  # How many commands came before.
    turn: int  # How many of those took time.
    rules: str
    world: bytes  # Without the levels that the hero has left.
    levels: dict[LevelId, bytes]  # Those, which checkpoints share while they are unvisited.
    commands: list[Command] = []
    checks: list[int] = []  # The world's checksum after each finished command.
    turns: list[int] = []  # The hero's count of actions after each finished command.
    mods: tuple[str, ...] = ()

    @property
    def end(self) -> int:
        """How many commands had finished by its end."""
        return self.start + len(self.checks)

    def first(self, count: int) -> "Checkpoint":
        """As it was after so many commands."""
        commands, checks, turns = self.commands[:count], self.checks[:count], self.turns[:count]
        return structs.replace(self, commands=commands, checks=checks, turns=turns)

    def opening(self, content: Content, spare: dict[bytes, Level] | None = None) -> World:
        """The snapshot's whole world. `spare` has levels that are thawed already, and unused."""
        world = self.present(content)
        world.left_levels = {
            name: (spare or {}).get(data) or _unpacked(data, Level, content)
            for name, data in self.levels.items()
        }
        return world

    def opens_with(self, world: World, content: Content) -> bool:
        """Whether its snapshot is of this world, but for the log and the content's order."""
        actual = structs.replace(world, left_levels={})
        with suppress(ValueError):  # Thawing says what is wrong with a damaged snapshot.
            if encode(actual) == inflate(self.world):
                return True
        return encode(actual) == encode(structs.replace(self.present(content), log=world.log))

    def present(self, content: Content) -> World:
        """The opening world, without the levels that the hero has left."""
        return _unpacked(self.world, World, content)


def _unpacked(data: bytes, as_type: type[T], content: Content) -> T:
    try:
        return unpack(data, as_type, content)
    except ValueError as error:
        raise SnapshotError(str(error)) from error


class History:
    """Notes each command of a game, and opens a checkpoint every so often."""

    def __init__(
        self, world: World, start: int, packed: dict[LevelId, bytes] | None = None
    ) -> None:
        """`packed` spares it from packing the levels that the hero has left."""
        self.checkpoints: list[Checkpoint] = []
        self.last_check: int | None = None
        self._replay_cost = 0
        self._packed = {
            d: (world.left_levels[d].left_at, data) for d, data in (packed or {}).items()
        }
        self._open_checkpoint(world, start)

    @property
    def length(self) -> int:
        """How many commands have finished."""
        return self.checkpoints[-1].end

    @property
    def just_opened(self) -> bool:
        """Whether the last command had to wait for a snapshot."""
        return len(self.checkpoints) > 1 and len(self.checkpoints[-1].commands) == 1

    def begin(self, world: World, command: Command) -> None:
        """Note a command that is about to be played."""
        checkpoint = self.checkpoints[-1]
        if len(checkpoint.commands) >= CHECKPOINT_COMMANDS or self._replay_cost >= CHECKPOINT_COST:
            self._open_checkpoint(world, checkpoint.end)
        self.checkpoints[-1].commands.append(command)
        terrain = world.level.terrain
        terrain_active = terrain.restless or (terrain.gases and terrain.restless_gas)
        self._replay_cost += len(world.level.monsters)
        if terrain_active:
            self._replay_cost += BUSY_TERRAIN_COST

    def finish(self, world: World) -> None:
        """Note how the command has left the world."""
        checkpoint = self.checkpoints[-1]
        self.last_check = checksum(world)
        checkpoint.checks.append(self.last_check)
        checkpoint.turns.append(world.hero.actions)
        if world.level.id != self._level:  # Spare whoever replays it from making levels.
            self._replay_cost = CHECKPOINT_COST

    def _open_checkpoint(self, world: World, start: int) -> None:
        for name, level in world.left_levels.items():
            if name not in self._packed or self._packed[name][0] != level.left_at:
                self._packed[name] = (level.left_at, pack(level))
        self._packed.pop(world.level.id, None)
        levels = {name: self._packed[name][1] for name in world.left_levels}
        snapshot = pack(structs.replace(world, left_levels={}))
        rules, mods = rules_of(world.content), world.content.mods
        self.checkpoints.append(
            Checkpoint(start, world.hero.actions, rules, snapshot, levels, mods=mods)
        )
        self._replay_cost, self._level = 0, world.level.id


class UnrecordedHistory(History):
    """Commands and checksums with no snapshots, for a game that is only being looked at."""

    def _open_checkpoint(self, world: World, start: int) -> None:
        self.checkpoints.append(Checkpoint(start, world.hero.actions, "", b"", {}))
        self._replay_cost, self._level = 0, world.level.id


def rules_of(content: Content) -> str:
    """Names all that decides how a game goes. Even a patch of tcod has changed fields of view."""
    return f"{RULES_VERSION}-{content.fingerprint}-tcod {tcod.__version__}"


def checksum(world: World) -> int:
    """A cheap summary that nearly any difference in play soon disturbs."""
    hero, level = world.hero, world.level
    crowd = sum([monster.cell + 7919 * monster.hp for monster in level.monsters])
    summary = (
        world.tick, world.rng.drawn, hero.cell, hero.hp, hero.gold, len(hero.pack),
        sum(hero.statuses.values()), crowd, sum(level.items), level.terrain.digest,
    )  # fmt: skip
    return zlib.crc32(b"%d %d %d %d %d %d %d %d %d %d " % summary)
