"""A game's past, in checkpoints: a snapshot of the world, and the commands that followed it."""

import zlib
from typing import Annotated, TypeAlias

import tcod
from msgspec import Meta, Struct, structs

from roguelike.content.catalogue import Content
from roguelike.content.regions import LevelId
from roguelike.loop.snapshots import LeftLevels, Snapshot, levels_in
from roguelike.model.codec import encode
from roguelike.model.commands import Command
from roguelike.model.world import World

# Raise this when a change to the code makes the same commands give a different game.
RULES_VERSION = 2

# A checkpoint is short enough to replay unnoticed, however crowded the level. Costs are counted,
# not timed, so that every machine makes the same recording. A monster's is 1.
CHECKPOINT_COST = 3000
COMMAND_COST = 50
BUSY_TERRAIN_COST = 70
CROWD_ALLOWANCE = 2  # For each monster, or a crowd would need a snapshot at every other turn.

Check: TypeAlias = Annotated[int, Meta(ge=0, lt=2**32)]
NO_SNAPSHOT = Snapshot(b"", 0, 0)


class Played(Struct, array_like=True):
    """Finished commands in a row, as a `Checkpoint` holds them."""

    start: int
    commands: list[Command] = []
    checks: list[Check] = []
    turns: list[int] = []

    def __post_init__(self) -> None:
        if not len(self.commands) == len(self.checks) == len(self.turns):
            raise ValueError("its commands and checksums do not match")

    @property
    def end(self) -> int:
        """How many commands had finished by its end."""
        return self.start + len(self.checks)

    def since(self, position: int) -> "Played":
        """Those that followed the position."""
        skip = max(position - self.start, 0)
        return Played(
            self.start + skip, self.commands[skip:], self.checks[skip:], self.turns[skip:]
        )


class Checkpoint(Struct):
    """A snapshot, and the commands up to the next one."""

    start: int  # How many commands came before.
    turn: int  # How many of those took time.
    rules: str
    world: Snapshot  # Without the levels that the hero has left.
    levels: dict[LevelId, Snapshot]  # Those, which checkpoints share while they are unvisited.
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

    @property
    def played(self) -> Played:
        """Its finished commands."""
        return Played(self.start, self.commands[: len(self.checks)], self.checks[:], self.turns[:])

    def extend(self, more: Played) -> None:
        """Add commands that follow its last."""
        self.commands += more.commands
        self.checks += more.checks
        self.turns += more.turns

    def opening(self, content: Content, left: LeftLevels | None = None) -> World:
        """The snapshot's whole world. It shares any of the levels in `left` that it can."""
        world = self.present(content)
        world.left_levels = levels_in(self.levels, content, left)
        return world

    def opens_with(self, world: World, content: Content) -> bool:
        """Whether its snapshot is of this world, but for the log and the content's order."""
        actual = encode_present(world)
        if actual == self.world.encoded:
            return True
        return actual == encode(structs.replace(self.present(content), log=world.log))

    def present(self, content: Content) -> World:
        """The opening world, without the levels that the hero has left."""
        return self.world.decoded(World, content)


def encode_present(world: World) -> bytes:
    """The world without the levels that the hero has left, which are most of it."""
    return encode(structs.replace(world, left_levels={}))


class History:
    """Notes each command of a game, and opens a checkpoint every so often."""

    def __init__(self, world: World, start: int, left: LeftLevels | None = None) -> None:
        """`left` spares it from making snapshots of the levels that the hero has left."""
        self.checkpoints: list[Checkpoint] = []
        self.last_check: int | None = None
        self.content, self.left = world.content, left or LeftLevels()
        self.cost = 0  # Of playing all its commands again.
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
        # After a change of level too, to spare whoever replays it from making levels.
        if self.cost >= self._full_at or world.level.id != self._level:
            self._open_checkpoint(world, self.length)
        self.checkpoints[-1].commands.append(command)
        terrain = world.level.terrain
        self.cost += COMMAND_COST + len(world.level.monsters)
        if terrain.restless or (terrain.gases and terrain.restless_gas):
            self.cost += BUSY_TERRAIN_COST

    def finish(self, world: World) -> None:
        """Note how the command has left the world."""
        checkpoint = self.checkpoints[-1]
        self.last_check = checksum(world)
        checkpoint.checks.append(self.last_check)
        checkpoint.turns.append(world.hero.actions)

    def _open_checkpoint(self, world: World, start: int) -> None:
        self.checkpoints.append(self._checkpoint_of(world, start))
        self._full_at = self.cost + CHECKPOINT_COST + CROWD_ALLOWANCE * len(world.level.monsters)
        self._level = world.level.id

    def _checkpoint_of(self, world: World, start: int) -> Checkpoint:
        base = self.checkpoints[-1].world if self.checkpoints else None
        snapshot, levels = Snapshot.of(encode_present(world), base), self.left.snapshots_of(world)
        rules, mods = rules_of(world.content), world.content.mods
        return Checkpoint(start, world.hero.actions, rules, snapshot, levels, mods=mods)


class UnrecordedHistory(History):
    """Commands and checksums with no snapshots, for a game that is only being looked at."""

    def _checkpoint_of(self, world: World, start: int) -> Checkpoint:
        return Checkpoint(start, world.hero.actions, "", NO_SNAPSHOT, {})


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
