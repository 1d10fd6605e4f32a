"""The hero and the monsters: one type for both."""

from enum import Enum
from string import ascii_lowercase

from msgspec import Struct

from roguelike.base.geometry import Cell, Direction
from roguelike.content.effects import StatusKind
from roguelike.content.kind import Positive, Speed
from roguelike.content.kinds import ActorKind
from roguelike.model.item import Item

HERO_ID = 0
PACK_LETTERS = ascii_lowercase[:20]


class Mind(Enum):
    ASLEEP = "asleep"
    WANDERING = "wandering"
    HUNTING = "hunting"


class Actor(Struct, eq=False, omit_defaults=True):
    id: int
    kind: ActorKind
    cell: Cell
    hp: int
    max_hp: Positive
    base_speed: Speed
    speed: Speed  # With statuses applied. Stored, because the scheduler reads it every tick.
    energy: int = 0  # An actor may act when this is not negative.
    actions: int = 0
    invulnerable: bool = False
    statuses: dict[StatusKind, int] = {}  # Turns left.
    pack: list[Item] = []
    gold: int = 0
    mind: Mind = Mind.WANDERING
    heading: Direction | None = None
    hunts_until: int | None = None  # The tick at which the trail goes cold, if it ever does.
    ability_ready_at: int = 0
    submerged: int = 0  # Turns spent in deep water without a break.

    @classmethod
    def new(cls, actor_id: int, kind: ActorKind, cell: Cell) -> "Actor":
        pack = [Item.new(carried) for carried in kind.carries]
        return cls(actor_id, kind, cell, kind.hp, kind.hp, kind.speed, kind.speed, pack=pack)

    @property
    def alive(self) -> bool:
        return self.hp > 0

    @property
    def has_flame(self) -> bool:
        return any(item.lit for item in self.pack) or any(s.aflame for s in self.statuses)

    def item(self, letter: str) -> Item | None:
        return next((item for item in self.pack if item.letter == letter), None)

    def wearing(self, slot: str) -> Item | None:
        for item in self.pack:
            if item.worn and item.kind.slot == slot:
                return item
        return None

    def has_room_for(self, item: Item) -> bool:
        return (
            item.kind.money
            or len(self.pack) < len(PACK_LETTERS)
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
        return item

    def part_with(self, item: Item, count: int) -> Item:
        item.count -= count
        if item.count == 0:
            self.pack.remove(item)
        return item.copy(count)
