"""The parts of the dungeon, and what their levels are made from. docs/levels.md has the keys."""

from collections.abc import Sequence
from typing import Annotated, Literal, NamedTuple, TypeAlias

from msgspec import Meta, Struct, structs

from roguelike.base.appearance import Colour
from roguelike.base.rng import Dice
from roguelike.content.kind import Amount, Kind, Percent
from roguelike.content.kinds import ActorKind, Depths, ItemKind
from roguelike.content.side_levels import SideLevel
from roguelike.content.terrain import TerrainKind

Generator: TypeAlias = Literal[
    "wheels", "assembly", "escapement",
    "town", "rooms", "cellars", "ruins", "caves", "grove", "lakes", "canals", "catacombs", "chasms",
    "foundry", "rotunda",
    "dipping_halls", "combs", "stumps",
    "flues", "stacks", "hypocaust",
    "galleries", "facets", "kaleidoscope",
]  # fmt: skip
MAX_DEPTH = 99
MAX_COUNT = 200  # Of monsters, items, or one patch or prop, on a level.
Size: TypeAlias = Annotated[int, Meta(ge=1, le=20)]


LevelId: TypeAlias = str


class Place(NamedTuple):
    """Where a level lies in the dungeon. Its `id` is its identity, and `depth` its difficulty."""

    id: LevelId
    depth: int
    region: "Region"
    up: LevelId | None  # Where its stairs lead, unless the level gives one an exit of its own.
    down: LevelId | None  # Falls lead there too.
    climb: bool = False  # Whether it is on the way home, and not the way down.
    side: SideLevel | None = None  # What it is, if it lies behind a door of the level `up`.


Route: TypeAlias = Sequence["Region"]  # The regions that were taken `instead_of` the usual ones.


class Patch(Struct, frozen=True, forbid_unknown_fields=True):
    """Blobs of one terrain, spilled over a level's floor. `size` is their radius."""

    terrain: TerrainKind
    count: Dice
    size: Size = 1
    core: TerrainKind | None = None


class Prop(Struct, frozen=True, forbid_unknown_fields=True):
    """Things that stand by a wall or a squad, up to `size` of them together."""

    terrain: TerrainKind
    count: Dice
    size: Size = 1


class Find(Struct, frozen=True, forbid_unknown_fields=True):
    """One of some items, which is sure to lie on a depth."""

    depth: Annotated[int, Meta(ge=1, le=MAX_DEPTH)]
    items: Annotated[tuple[ItemKind, ...], Meta(min_length=1)]
    bonus: Amount = 0


def check_buildable(kind: Kind) -> None:
    """Raise `ValueError` if it asks a level for too many of something, or to build with a gas."""
    for key, value in vars(kind).items():
        parts = list(value) if isinstance(value, tuple) else [value]
        for part in parts:
            if isinstance(part, Patch | Prop):
                parts += structs.astuple(part)
            elif isinstance(part, Dice) and part.high > MAX_COUNT:
                raise ValueError(f"{key}: over the limit of {MAX_COUNT}")
            elif isinstance(part, TerrainKind) and part.layer == "gas":
                raise ValueError(f"{key}: {part.id} is a gas, which cannot be built with")


class Region(Kind):
    table = "regions"
    depths: Depths
    generators: Annotated[tuple[Generator, ...], Meta(min_length=1)]
    ambient: Colour = (0, 0, 0)
    instead_of: "Region | None" = None
    signpost: str = ""
    natives: tuple[ActorKind, ...] = ()
    dealt: Percent = 100

    # What the generators build with.
    wall: TerrainKind
    floor: TerrainKind
    paving: TerrainKind
    carpet: TerrainKind
    column: TerrainKind
    monument: TerrainKind
    boulder: TerrainKind
    debris: TerrainKind
    door: TerrainKind
    secret_door: TerrainKind
    lamp: TerrainKind
    sconce: TerrainKind
    growth: TerrainKind
    thicket: TerrainKind
    shore: TerrainKind
    shallows: TerrainKind
    deeps: TerrainKind
    gulf: TerrainKind
    bridge: TerrainKind
    store: TerrainKind

    # What is added to whatever they build.
    patches: tuple[Patch, ...] = ()
    props: tuple[Prop, ...] = ()
    traps: tuple[TerrainKind, ...] = ()
    shops: tuple[TerrainKind, ...] = ()
    chances: tuple[Prop, ...] = ()
    squads: Dice = Dice(0, 0)
    monsters: Dice = Dice(0, 0)
    company: Percent = 0
    items: Dice = Dice(0, 0)
    supplies: tuple[ItemKind, ...] = ()
    rewards: tuple[tuple[ItemKind, ...], ...] = ()
    finds: tuple[Find, ...] = ()
    captives: tuple[ActorKind, ...] = ()
    lamps: Dice = Dice(0, 0)
    lantern: TerrainKind | None = None
    optics: tuple[TerrainKind, ...] = ()
    people: tuple[ActorKind, ...] = ()
    climb: str = ""
    camp: str = ""
    arena: str = ""

    def is_guarded_at(self, depth: int) -> bool:
        """Whether its boss is at this depth."""
        return bool(self.arena) and depth == self.depths.high

    def check(self) -> None:
        if self.depths.high > MAX_DEPTH:
            raise ValueError(f"depths: over the limit of {MAX_DEPTH}")
        check_buildable(self)
        usual = self.instead_of
        if usual and (usual.instead_of or usual.depths != self.depths):
            raise ValueError("instead_of: that must be a usual region, with the same depths")
        if any(kind.boss or kind.confined for kind in self.captives):
            raise ValueError("captives: a boss or a confined monster could not follow the hero")
        if self.lantern and not (self.lantern.casts and any(k.is_mirror for k in self.optics)):
            raise ValueError("lantern: it must cast beams, and needs a mirror among the optics")
        if self.wall.walkable or not self.floor.walkable:
            raise ValueError("wall, floor: the floor must be walkable, and the wall must not be")
        for key in ("paving", "door", "secret_door"):
            if not getattr(self, key).passable:
                raise ValueError(f"{key}: it must be passable, as routes are made of it")
        if not all(patch.terrain.walkable for patch in self.patches):
            raise ValueError("patches: the terrain must be walkable; what is not goes in props")
