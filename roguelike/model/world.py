"""Everything about a game that the rules read or change."""

from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct, structs

from roguelike.base.geometry import Cell
from roguelike.base.grammar import paragraphs
from roguelike.base.rng import Natural, Stream
from roguelike.content.adventures import Adventure
from roguelike.content.catalogue import Content, on_route
from roguelike.content.effects import Effects
from roguelike.content.kinds import ActorKind, HeroClass, ItemKind, ItemLook, disguised
from roguelike.content.omens import Omen
from roguelike.content.regions import LevelId, Place, Region
from roguelike.content.side_levels import SideLevel
from roguelike.content.terrain import TerrainKind
from roguelike.content.traits import Path, StatusKind, Talent
from roguelike.model import events
from roguelike.model.actor import Actor
from roguelike.model.events import Event
from roguelike.model.item import Item
from roguelike.model.level import Level
from roguelike.model.past import Past
from roguelike.model.wiring import OpenQuestion, Quest, Wiring

Tone: TypeAlias = Literal["plain", "good", "bad", "notice"]
TICKS_PER_TURN = 10
ABANDONED = "abandoned"  # The id of the ending of a run that was given up.

Source: TypeAlias = Actor | TerrainKind | StatusKind  # Who or what set an effect off.


class Message(Struct, frozen=True, array_like=True):
    text: str
    tone: Tone
    command: int  # Which of the hero's commands it followed, so that what is new can stand out.
    repeats: int = 1


class Choice(Struct, frozen=True):
    what: Literal["talent", "enchant", "identify", "path", "relic"]
    talents: tuple[Talent, ...] = ()
    paths: tuple[Path, ...] = ()
    relics: tuple[ItemKind, ...] = ()


class Ending(Struct, frozen=True):
    won: bool
    cause: str
    ember_left: int | None = None  # Its turns of life, if it was carried home.
    text: str = ""  # The words of a map's `win`.
    id: str = ""  # Which of the story's endings it is.


class Attempt(Struct):
    """The hero's present try at a level that can be begun again."""

    arrival: bytes  # The world as the hero found it, encoded.
    began_at: int  # How many commands had been given.
    given_up: bool = False


class Trigger(NamedTuple):
    """Effects that wait for the present action to finish, such as a monster's dying burst."""

    effects: Effects
    source: Source
    cell: Cell


class Signal(NamedTuple):
    """A channel has been signalled, and a map's events have yet to hear."""

    level: Level
    wiring: Wiring
    channel: str
    speaker: str = ""


class Timer(NamedTuple):
    """The turn has come for these lines of a map's events."""

    wiring: Wiring
    lines: list[int]


Cue: TypeAlias = Event | Signal | Timer
# The events that a map's own can wait for. Some may befall a map's actor on another level.
CUES_ANYWHERE = frozenset(
    (events.Died, events.Fell, events.Damaged, events.Greeted, events.PhaseBegan)
)
CUES = CUES_ANYWHERE | {
    events.Moved, events.LevelEntered, events.DoorOpened, events.SignRead, events.WindupBegan,
    events.AbilityUsed, events.PickedUp, events.Pocketed, events.Dropped, events.Used,
    events.Threw, events.Equipped, events.FlameLit, events.FlameDoused, events.Woke,
}  # fmt: skip


class Fallen(Struct):
    """What has dropped to a level, and is put on it when the hero next arrives."""

    monsters: list[Actor] = []
    items: list[Item] = []


class Pursuer(Struct, eq=False):
    """A hunter that is on its way to the stairs that the hero took. It is on no level meanwhile."""

    monster: Actor
    origin: LevelId
    destination: LevelId
    path: list[Cell]  # To the stairs, in case the hero comes back first.
    since: int  # The ticks at which it set out, and will arrive.
    due: int


class UnsavedWorld:
    """Queues that are always empty at the hero's prompt. msgspec saves only the fields."""

    __slots__ = ("cues", "events", "sparks", "triggers")
    events: list[Event]  # Yet to be passed on.
    cues: list[Cue]  # Yet to be heard by the maps' own events.
    triggers: list[Trigger]  # Effects that wait for the present action to finish.
    sparks: list[Cell]  # Where this action's flames have been, in case of gas.


class World(UnsavedWorld, Struct, eq=False):
    seed: Natural
    rng: Stream
    hero: Actor
    hero_name: str
    hero_class: HeroClass | None
    level: Level
    left_levels: dict[LevelId, Level] = {}
    tick: int = 0
    commands: int = 0  # How many the hero has given, refused ones included.
    log: list[Message] = []  # Written by `describe`, from the events. No rule reads it.
    vaults: tuple[tuple[str, str], ...] = ()  # The player's own, which make this a modded game.
    in_adventure: bool = False  # And not only on a map that borrows an adventure's content.
    attempt: Attempt | None = None
    one_life: bool = False  # A death is final, even where the adventure would begin again.
    barren: bool = False  # New levels get no monsters or items, as in a scenario.
    deepest: int = 0
    slain: dict[ActorKind, int] = {}  # By the hero and allies.
    met: dict[ActorKind, int] = {}  # The depth at which each kind was first seen.
    unknown: dict[ItemKind, ItemLook] = {}
    discovered: dict[ItemKind, ItemLook] = {}
    choices: list[Choice] = []
    relics_offered: list[ItemKind] = []
    destination: LevelId | None = None  # The level that the hero is about to go to.
    falling: bool = False
    fallen: dict[LevelId, Fallen] = {}
    pursuers: list[Pursuer] = []
    ending: Ending | None = None
    gloom_acts: bool = True
    ran_dry: int = 0  # How often the hero has been left with no fuel.
    ember_least: int | None = None  # The fewest turns of life that the prize has had in hand.
    omens: dict[LevelId, Omen] = {}  # As dealt at the start, so that an older run has none.
    side_levels: dict[LevelId, SideLevel] = {}  # Likewise, by the level that has the door.
    route: list[Region] = []  # Those taken at forks, instead of the usual ones.
    challenge: int = 0  # The rung of the ladder: -1 is gentle, and 0 is none.
    past: Past = Past()
    pieces: list[str] = []  # The ids of the story's pieces that this run has read.
    counts_feats: bool = False  # Only in a Classic run, and from its start.
    feats: list[str] = []  # The ids of those that this run has earned.
    tallies: dict[str, int] = {}  # Towards them. See `rules/feats.py`.
    flags: dict[str, bool] = {}  # Those that maps' events have set, in order.
    said: dict[str, int] = {}  # How often each set of wordings has been used, by its first.
    quests: dict[str, Quest] = {}  # By title.
    questions: list[OpenQuestion] = []

    def __post_init__(self) -> None:
        self.level.occupants[self.hero.cell] = self.hero
        self.hero.come_under(self.level.omen)
        self.events, self.triggers, self.sparks, self.cues = [], [], [], []

    @property
    def content(self) -> Content:
        """The definitions that this game uses."""
        return self.level.terrain.content

    @property
    def adventure(self) -> Adventure | None:
        """The adventure that is being played, if this is not an ordinary run."""
        return self.content.adventure if self.in_adventure else None

    @property
    def last_words(self) -> str:
        """What a map's `win` said, and then the adventure's own words for how it has ended."""
        if not self.ending:
            return ""
        rules = self.adventure.rules if self.adventure else None
        own = (rules.ending if self.ending.won else rules.epitaph) if rules else ""
        return paragraphs(self.ending.text, own)

    @property
    def halted(self) -> bool:
        """Whether the hero is done with this level, so that nothing more happens on it."""
        return self.ending is not None or self.destination is not None

    @property
    def unresolved(self) -> bool:
        """Whether anything may yet follow from the present action."""
        level = self.level
        return bool(self.triggers or self.sparks or level.terrain.unsettled or level.signalled)

    @property
    def kills(self) -> int:
        """How many monsters the hero and allies have slain."""
        return sum(self.slain.values())

    @property
    def levels(self) -> dict[LevelId, Level]:
        """Every level that the hero has been on, this one included."""
        return self.left_levels | {self.level.id: self.level}

    @property
    def regions_seen(self) -> list[Region]:
        """The regions below the town that the hero has come down through."""
        depths = range(1, min(self.deepest, self.content.deepest) + 1)
        return list(dict.fromkeys(self.content.region_at(depth, self.route) for depth in depths))

    def place(self, level: LevelId) -> Place:
        """Where a level lies, on the hero's route."""
        return on_route(self.content.places[level], self.route)

    def apparent_kind(self, kind: ItemKind) -> ItemKind:
        """The kind as the hero knows it: a stand-in, until it is identified."""
        look = self.unknown.get(kind)
        return disguised(kind.family, look) if look and kind.family else kind

    def apparent(self, item: Item) -> Item:
        """The item as the hero knows it. Show this, and reason from this, never from the item."""
        if item.kind in self.unknown:
            return structs.replace(item, kind=self.apparent_kind(item.kind), charges=0)
        return structs.replace(item, rune=None) if item.veiled else item

    def accrued(self, percent: int, every: int = 1) -> int:
        """How many times something happens this turn, going at `percent` of once in `every`."""
        turn, rate = self.tick // TICKS_PER_TURN, max(percent, 0)
        return turn * rate // (100 * every) - (turn - 1) * rate // (100 * every)

    def fallen_to(self, level: LevelId | None) -> Fallen:
        """What waits to land on a level. What falls where there is none is lost."""
        return self.fallen.setdefault(level, Fallen()) if level else Fallen()

    def emit(self, event: Event) -> None:
        """Raise an event, which the running game passes on when the scheduler next yields."""
        self.events.append(event)
        if type(event) in (CUES if self.level.wirings else CUES_ANYWHERE):
            self.cues.append(event)
