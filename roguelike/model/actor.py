"""The hero and the monsters: one type for both."""

from enum import Enum
from string import ascii_lowercase
from typing import Literal, TypeAlias

from msgspec import Struct

from roguelike.base.geometry import Cell, Direction
from roguelike.base.rng import Count
from roguelike.content.abilities import Ability
from roguelike.content.challenges import Challenge
from roguelike.content.kind import MAX_SPEED, Speed
from roguelike.content.kinds import ActorKind, ItemKind
from roguelike.content.omens import Omen
from roguelike.content.traits import Path, StatusKind, Talent, Traits, TraitTotals, summed
from roguelike.model.enchantment import gear_traits
from roguelike.model.item import Item

HERO_ID = 0
PACK_LETTERS = ascii_lowercase
Side: TypeAlias = Literal["hero", "dungeon"]  # Actors of different sides fight.
FULL_GLOOM = 10_000


class AiState(Enum):
    ASLEEP = "asleep"
    WANDERING = "wandering"
    INVESTIGATING = "investigating"
    HUNTING = "hunting"
    CAPTIVE = "captive"
    PEACEFUL = "peaceful"


# Looking a member up on an Enum is slow enough to show in a crowd.
ASLEEP, WANDERING, INVESTIGATING, HUNTING, CAPTIVE, PEACEFUL = AiState
BYSTANDERS = (CAPTIVE, PEACEFUL)  # They stand where they are, and neither fight nor are fought.
IDLE = (ASLEEP, *BYSTANDERS)
STANCES = (*(mind.value for mind in AiState), "fleeing", "ally")  # See `Actor.stance`.


class WindUp(Struct, frozen=True):
    """An ability that has been begun, and will land on `cells` with the actor's next action."""

    ability: Ability
    target: Cell
    cells: tuple[Cell, ...]
    not_before: int  # The hero's count of actions: a slow blow must never eat up the warning.
    follows: bool = False  # It is aimed at the hero, and its marks move with them.
    at_hero: bool = False  # Its marks were under the hero when it began.


class Tally(Struct, frozen=True):
    """A monster's count of how the hero has been answering it. See `rules/habits.py`."""

    attacked_at: int  # The hero's count of actions, after the last that was an attack on it.
    dodging: int = 0
    striking: int = 0
    shooting: int = 0


class UnsavedActor:
    """What is worked out from an actor's fields. msgspec saves only the fields."""

    __slots__ = ("traits",)
    traits: TraitTotals  # The sum of those of its kind, talents, statuses and gear.


class Actor(UnsavedActor, Struct, eq=False, omit_defaults=True):
    id: int
    kind: ActorKind
    cell: Cell
    hp: int
    max_hp: Count
    base_speed: Speed
    speed: Speed  # With traits applied. Stored, because the scheduler reads it every tick.
    energy: int = 0  # An actor may act when this is not negative.
    actions: int = 0  # How many it has taken.
    invulnerable: bool = False
    side: Side = "dungeon"
    name: str = ""  # Its own, if a map has given it one.
    statuses: dict[StatusKind, int] = {}  # Turns left.
    talents: list[Talent] = []
    path: Path | None = None
    relics: list[ItemKind] = []
    omen: Omen | None = None  # That of the level that it is on.
    challenges: tuple[Challenge, ...] = ()  # Those of the run that touch it, or would as a foe.
    reprieve_in: int = 0  # New levels until a spent reprieve comes back.
    pack: list[Item] = []
    gold: int = 0
    food: int | None = None  # Turns until it is famished, if it eats at all.
    gloom: int = 0  # The hero's, up to `FULL_GLOOM`.
    covered: int = 0  # How many cells of new ground the hero has seen.
    submerged: int = 0  # Turns spent in deep water without a break.

    mind: AiState = AiState.WANDERING
    heading: Direction | None = None
    goal: Cell | None = None  # A noise, or where it last saw the hero.
    gives_up_at: int = 0
    frustration: int = 0  # How often the hero has slipped away since it last struck a blow.
    summoned: bool = False  # Or split off. Its death earns nothing.
    greeted: bool = False  # It has said its kind's line.
    relentless: bool = False  # It always knows where the hero is.
    squad: int = 0  # Shared by those that wake, hunt and wander together. 0 is none.

    ready_at: dict[Ability, int] = {}  # A tick, or for one that comes `by_ground`, `covered`.
    windup: WindUp | None = None
    phase: int = 0
    tally: Tally | None = None  # Only a boss, or one that punishes habits, keeps one.
    robbed_of_turn: bool = False  # Until it next acts, it can lose no other.
    quickened_at: int = -1
    stepped_at: int | None = None  # The tick of its last step. A flame at rest melts wax.

    def __post_init__(self) -> None:
        self.traits = self._sum_traits()

    @classmethod
    def new(cls, actor_id: int, kind: ActorKind, cell: Cell) -> "Actor":
        """An actor in full health, carrying what its kind does."""
        pack = [
            Item(
                k,
                letter=letter,
                fuel=k.fuel,
                charges=k.charges,
                lit=kind.bears_light and k.fuel > 0 and not k.wins,
                worn=k in kind.wears,
            )
            for k, letter in zip(kind.carries, PACK_LETTERS, strict=False)
        ]
        hp, speed = kind.hp, kind.speed
        side: Side = "hero" if actor_id == HERO_ID else "dungeon"
        mind = PEACEFUL if kind.peaceful else WANDERING
        actor = cls(actor_id, kind, cell, hp, hp, speed, speed, side=side, pack=pack, mind=mind)
        if kind.named:
            actor.name = kind.name
            actor.refresh()
        return actor

    def _sum_traits(self) -> TraitTotals:
        sources: list[tuple[Traits, int]] = [(self.kind, 0)]
        sources += [(source, 0) for source in (*self.build, *self.statuses)]
        if self.omen and self.feels_omen:
            sources.append((self.omen, 0))
        if self.challenges and (self.id == HERO_ID or not self.ally):
            sources += [(challenge, 0) for challenge in self.challenges]
        if self.pack:
            sources += gear_traits(self.pack)
        return summed(tuple(sources))

    def refresh(self) -> None:
        """Sum its traits again. Call it after changing anything that they come from."""
        self.traits = self._sum_traits()
        self.speed = min(max(self.base_speed * self.traits.speed // 100, 1), MAX_SPEED)

    def become(self, kind: ActorKind) -> None:
        """Turn into another kind, with the same share of its health."""
        self.hp = max(kind.hp * self.hp // self.max_hp, 1)
        self.kind, self.max_hp, self.base_speed = kind, kind.hp, kind.speed
        self.windup, self.phase = None, 0
        self.refresh()

    @property
    def build(self) -> list[Traits]:
        """What it has for good: its path, talents and relics."""
        return [*([self.path] if self.path else []), *self.talents, *self.relics]

    def come_under(self, omen: Omen | None) -> None:
        """Take on the omen of the level that it has come to, in place of any other."""
        if omen is not self.omen:
            self.omen = omen
            self.refresh()

    def take_on(self, challenges: tuple[Challenge, ...]) -> None:
        """Take on those of a run's rules that are meant for it."""
        if challenges:
            foe = ("foes", "bosses" if self.kind.boss else "others")
            roles = ("hero",) if self.id == HERO_ID else foe
            self.challenges = tuple(each for each in challenges if each.touches in roles)
            self.refresh()

    @property
    def feels_omen(self) -> bool:
        """Whether it has the traits of its level's omen."""
        role = "hero" if self.id == HERO_ID else "foes" if self.side == "dungeon" else "allies"
        return self.omen is not None and self.omen.touches in (role, "everyone")

    @property
    def ally(self) -> bool:
        """Whether it is on the hero's side, as the hero is."""
        return self.side == "hero"

    @property
    def label(self) -> str:
        """'goblin', or its own name."""
        return self.name or self.kind.name

    @property
    def one(self) -> str:
        """'a goblin', or its own name."""
        return self.name or self.kind.one

    @property
    def alive(self) -> bool:
        """Whether it has any health left."""
        return self.hp > 0

    def is_down_to(self, percent: int) -> bool:
        """Whether it has this share of its full health, or less."""
        return self.hp * 100 <= self.max_hp * percent

    @property
    def abilities(self) -> tuple[Ability, ...]:
        """What it can invoke. Those of a later phase come first, and so are preferred."""
        abilities = self.traits.abilities
        for phase in self.kind.phases[: self.phase]:
            abilities = phase.abilities + abilities
        return abilities

    @property
    def fleeing(self) -> bool:
        """Whether fear or its wounds make it run away."""
        return bool(self.traits.afraid) or self.is_down_to(self.kind.flees_below)

    @property
    def stance(self) -> str:
        """Its state of mind, as anyone watching it could tell."""
        if self.ally:
            return "ally"
        return "fleeing" if self.mind is AiState.HUNTING and self.fleeing else self.mind.value

    @property
    def flame(self) -> Item | None:
        """The first lit item in its pack."""
        for item in self.pack:
            if item.lit:
                return item
        return None

    @property
    def ember(self) -> Item | None:
        """The prize, if it is carrying that home."""
        return next((item for item in self.pack if item.lit and item.kind.homeward), None)

    @property
    def has_flame(self) -> bool:
        """Whether it carries a flame, or is on fire."""
        return self.flame is not None or any(status.aflame for status in self.statuses)

    def opposes(self, other: "Actor") -> bool:
        """Whether the two would fight."""
        if other is self or self.mind in BYSTANDERS or other.mind in BYSTANDERS:
            return False
        return self.side != other.side or bool(self.traits.rabid or other.traits.rabid)

    def item(self, letter: str) -> Item | None:
        """The item in its pack with this letter."""
        return next((item for item in self.pack if item.letter == letter), None)

    def wearing(self, slot: str) -> Item | None:
        """The first item that it wears in a slot."""
        for item in self.pack:
            if item.worn and item.kind.slot == slot:
                return item
        return None

    @property
    def pack_is_full(self) -> bool:
        """Whether every letter of its pack is taken."""
        return len(self.pack) >= len(PACK_LETTERS)

    def has_room_for(self, item: Item) -> bool:
        """Whether the item would fit in its pack."""
        return (
            item.kind.money
            or not self.pack_is_full
            or any(held.stacks_with(item) for held in self.pack)
        )

    def receive(self, item: Item) -> Item:
        """Add to the pack, which must have room, and return the stack that the item joined."""
        if item.kind.money:
            self.gold += item.count
            return item
        for held in self.pack:
            if held.stacks_with(item):
                held.count += item.count
                return held
        item.letter = next(letter for letter in PACK_LETTERS if not self.item(letter))
        self.pack.append(item)
        self.pack.sort(key=lambda held: held.letter)
        if item.bonus:  # It may have a perk.
            self.refresh()
        return item

    def part_with(self, item: Item, count: int) -> Item:
        """Take so many of a stack out of the pack, and return them."""
        item.count -= count
        if item.count == 0:
            self.pack.remove(item)
            if item.worn or item.bonus:
                self.refresh()
        return item.copy(count)
