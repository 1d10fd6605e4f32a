"""The parts of the dungeon, and what their levels are made from."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from roguelike.base.appearance import Colour
from roguelike.base.rng import Dice
from roguelike.content.kind import Kind, Positive
from roguelike.content.kinds import ActorKind, Depths, ItemKind
from roguelike.content.terrain import TerrainKind


class Patch(Struct, frozen=True, forbid_unknown_fields=True):
    """Blobs of one terrain, spilled over a level's floor."""

    terrain: TerrainKind
    count: Dice
    size: Positive = 1


class Region(Kind):
    table = "regions"
    depths: Depths
    generators: Annotated[tuple[Literal["town", "rooms", "caves"], ...], Meta(min_length=1)]
    wall: TerrainKind
    floor: TerrainKind
    ambient: Colour = (0, 0, 0)
    sconce: TerrainKind | None = None
    patches: tuple[Patch, ...] = ()
    shops: tuple[TerrainKind, ...] = ()
    monsters: Dice = Dice(0, 0)
    items: Dice = Dice(0, 0)
    supplies: tuple[ItemKind, ...] = ()
    guardian: ActorKind | None = None

    def check(self) -> None:
        if self.wall.walkable or not self.floor.walkable:
            raise ValueError("wall, floor: the floor must be walkable, and the wall must not be")
        if not all(patch.terrain.walkable for patch in self.patches):
            raise ValueError(
                "patches: the terrain must be walkable, or it could cut a level in two"
            )
