"""Everything about a game that the rules read or change."""

from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct

from roguelike.base.geometry import Cell
from roguelike.base.rng import Natural, Stream
from roguelike.content.catalogue import Content
from roguelike.content.effects import Effects
from roguelike.content.kinds import HeroClass
from roguelike.content.terrain import TerrainKind
from roguelike.model.actor import Actor
from roguelike.model.item import Item
from roguelike.model.level import Level

TICKS_PER_TURN = 10
LOG_LENGTH = 500

Tone: TypeAlias = Literal["plain", "good", "bad", "notice"]
Source: TypeAlias = Actor | TerrainKind  # Who or what set an effect off.


class Message(Struct, array_like=True):
    text: str
    tone: Tone
    command: int  # Which of the hero's commands it followed, so that what is new can stand out.
    repeats: int = 1


class Ending(Struct, frozen=True):
    won: bool
    cause: str


class Trigger(NamedTuple):
    """Effects that wait for the present action to finish, such as a monster's dying burst."""

    effects: Effects
    source: Source
    cell: Cell


class Fallen(Struct):
    """What has dropped to a depth, and is put on it when the hero next arrives."""

    monsters: list[Actor] = []
    items: list[Item] = []


class World(Struct, eq=False, dict=True):
    seed: Natural
    rng: Stream
    hero: Actor
    hero_name: str
    hero_class: HeroClass | None
    level: Level
    left_levels: dict[int, Level] = {}
    tick: int = 0
    commands: int = 0  # How many the hero has given, refused ones included.
    log: list[Message] = []
    vaults: tuple[tuple[str, str], ...] = ()  # The player's own, which make this a modded game.
    barren: bool = False  # New levels get no monsters or items, as in a scenario.
    kills: int = 0
    destination: int | None = None  # The depth that the hero is about to go to.
    falling: bool = False
    fallen: dict[int, Fallen] = {}
    ending: Ending | None = None

    def __post_init__(self) -> None:
        self.level.occupants[self.hero.cell] = self.hero

    @property
    def content(self) -> Content:
        return self.level.terrain.content

    @cached_property
    def triggers(self) -> list[Trigger]:
        """Always empty at the hero's prompt, so never saved."""
        return []

    @cached_property
    def sparks(self) -> list[Cell]:
        """Where this action's flames have been, in case of gas. Never saved either."""
        return []

    @property
    def halted(self) -> bool:
        """Whether the hero is done with this level, so that nothing more happens on it."""
        return self.ending is not None or self.destination is not None

    def fallen_to(self, depth: int) -> Fallen:
        return self.fallen.setdefault(depth, Fallen())

    def say(self, text: str, tone: Tone = "plain") -> None:
        log = self.log
        if log and log[-1].text == text:
            log[-1].repeats += 1
            log[-1].command = self.commands
        else:
            log.append(Message(text, tone, self.commands))
            del log[:-LOG_LENGTH]
