"""One level of the dungeon: its terrain, monsters and items, and what the hero knows of it."""

import zlib
from functools import cached_property

import numpy as np
from msgspec import Struct

from roguelike.base.appearance import Colour
from roguelike.base.distance import UNREACHED, steps_from
from roguelike.base.geometry import Box, Cell, Grid, Mask
from roguelike.content.challenges import Challenge
from roguelike.content.kinds import ActorKind, ItemKind
from roguelike.content.omens import Omen
from roguelike.content.regions import LevelId, Place, Region
from roguelike.content.terrain import TerrainKind
from roguelike.content.visuals import Visual
from roguelike.model.actor import Actor
from roguelike.model.item import Item
from roguelike.model.terrain import KindMap, Terrain
from roguelike.model.view import View
from roguelike.model.wiring import Wiring

IDS_PER_LEVEL = 10**7


class ConjuredTerrain(Struct, frozen=True, array_like=True):
    """Terrain that was spilled on a cell, and will expire."""

    kind: TerrainKind
    covers: TerrainKind
    until: int  # A tick.


class UnsavedLevel:
    """What is worked out from a level's fields. msgspec saves only the fields."""

    __slots__ = ("grid", "occupants", "revision", "shared", "view")
    grid: Grid
    occupants: dict[Cell, Actor]  # Who stands where. The world adds the hero.
    revision: int  # Rises whenever a level that the hero has left may have been changed.
    shared: bool  # With a copy of the world, so it must not change. See `copying.py`.
    view: View


class Level(UnsavedLevel, Struct, eq=False, dict=True):
    id: LevelId
    depth: int
    title: str
    terrain: Terrain
    memory: KindMap  # The terrain as the hero last saw it, wherever `known` is set.
    known: np.ndarray
    examined: np.ndarray  # Seen from so close that no secret could have been missed.
    fumes: np.ndarray  # Where the hero last saw an explosive gas that never thins.
    ambient: Colour
    entrance: Cell  # Where a hero arrives who has no stairs to arrive by.
    monsters: list[Actor] = []
    items: dict[Cell, list[Item]] = {}
    remembered_items: dict[Cell, ItemKind] = {}
    inspected: list[Cell] = []  # Piles that the hero dropped, or was shown and left.
    secrets: list[Cell] = []  # Traps and doors that the hero has yet to notice.
    exits: dict[Cell, LevelId] = {}  # Stairs that lead elsewhere than its place's up or down.
    shops: dict[Cell, list[Item]] = {}
    conjured: dict[Cell, ConjuredTerrain] = {}
    spawned: int = 0
    trail: Cell | None = None  # Where distant hunters are heading.
    left_at: int = 0  # The tick at which the hero last left.
    mapped: np.ndarray | None = None  # Ground that is known from a map, and yet to be seen.
    signalled: list[Cell] = []  # Cages and gates that will shut as soon as nobody is under them.
    signs: dict[Cell, str] = {}
    wirings: list[Wiring] = []  # The channels and events of its map, or of each of its vaults.
    hint: tuple[str, str] | None = None  # Standing advice, for the window and for text mode.
    lamps_lit: list[Cell] = []  # By the hero, whether or not they still burn.
    lamps_granted: int = 0  # Counted as lit, on a level that was made with none to light.
    lamps_waiting: list[Cell] = []  # On the way home: those that have yet to feed the prize.
    charted: int | None = None  # How many cells had been seen, when that was last counted.
    region: Region | None = None  # If it is not the usual one at its place.
    omen: Omen | None = None
    challenges: tuple[Challenge, ...] = ()  # The run's, for each monster that comes to it.
    door: Cell | None = None  # To a side level, until it shuts. `exits` says which.
    shuts_at: int | None = None  # The turn when that door shuts, or a side level puts the hero out.
    unheralded: list[Cell] = []  # Stairs that will tell what lies beyond, once they are seen.
    forks: dict[Cell, Region] = {}  # Where each way down leads, until one has been taken.
    remains: dict[Cell, Visual] = {}  # Where the hero saw something die. No rule reads it.

    def __post_init__(self) -> None:
        self.grid, self.view, self.shared = self.terrain.grid, View(self.terrain.grid), False
        self.revision = 0
        self.occupants = {monster.cell: monster for monster in self.monsters}
        self.terrain.has_beams |= any(monster.kind.casts for monster in self.monsters)
        for pile in self.items.values():  # An older save may have something on top of the prize.
            pile.sort(key=_is_prize)

    @classmethod
    def new(
        cls, place: Place, title: str, terrain: Terrain, ambient: Colour, entrance: Cell
    ) -> "Level":
        """A level that is yet to be seen or populated, with its shops stocked."""
        memory = KindMap(terrain.content, np.zeros_like(terrain.indexes))
        known = np.zeros(terrain.grid.shape, np.bool_)
        level = cls(
            place.id, place.depth, title, terrain, memory, known, known.copy(), known.copy(),
            ambient, entrance,
        )  # fmt: skip
        if place.region is not terrain.content.places.get(place.id, place).region:
            level.region = place.region
        level.secrets = terrain.grid.cells_where(terrain.where("disguise"))
        for cell in terrain.grid.cells_where(terrain.where("sells")):
            level._stock(cell)
        return level

    def _stock(self, cell: Cell) -> None:
        for kind in self.terrain.at(cell).sells:
            pile_up(self.shops.setdefault(cell, []), Item.new(kind))

    def note_fixture(self, cell: Cell) -> None:
        """Treat terrain that has just been put on a cell as if the level had been made with it."""
        self.shops.pop(cell, None)
        self._stock(cell)
        if self.terrain.at(cell).disguise and cell not in self.secrets:
            self.secrets.append(cell)

    def wiring_at(self, cell: Cell) -> Wiring | None:
        """The map that gives this cell a channel, if any does."""
        return next((wiring for wiring in self.wirings if cell in wiring.channels), None)

    @property
    def place(self) -> Place:
        """Where it lies in the dungeon."""
        place = self.terrain.content.places[self.id]
        return place._replace(region=self.region) if self.region else place

    @property
    def is_numbered(self) -> bool:
        """Whether it is known by its depth. The town and an adventure's levels go by title."""
        adventure = self.terrain.content.adventure
        return bool(self.depth) and not (adventure and self.id in adventure.levels)

    @cached_property
    def rivals(self) -> list[Actor]:
        """The allies and the rabid, whom the dungeon's monsters would fight. There are few."""
        return [
            monster
            for monster in self.monsters
            if monster.side != "dungeon" or monster.traits.rabid
        ]

    @cached_property
    def watched(self) -> memoryview:
        """By cell, whether any `enter` line waits there. A step elsewhere is spared the events."""
        mask = np.zeros(self.grid.shape, np.bool_)
        for wiring in self.wirings:
            for line in wiring.lines:
                if line.trigger.verb == "enter":
                    mask[wiring.frame.box(self.grid, line.trigger)] = True
        return mask.reshape(-1).data

    def note_sides(self) -> None:
        """Forget `rivals`. Call it whenever a monster comes, goes or changes sides."""
        vars(self).pop("rivals", None)

    @property
    def unexplored(self) -> Mask:
        """Where the hero has yet to look. A map shows no items, so what was only mapped counts."""
        return ~self.known if self.mapped is None else ~self.known | self.mapped

    def is_explored(self, box: Box) -> bool:
        """Whether none of a box is `unexplored`."""
        return bool(self.known[box].all()) and (self.mapped is None or not self.mapped[box].any())

    def remember(self, cell: Cell) -> None:
        """Bring the hero's memory of one cell up to date, in sight or not."""
        self.memory.indexes.put(cell, self.terrain.indexes.item(cell))

    def make_known(self, cells: Mask) -> None:
        """Put these cells on the hero's map, as they now are."""
        self.known |= cells
        np.copyto(self.memory.indexes, self.terrain.indexes, where=cells)

    @property
    def guarded(self) -> bool:
        """Whether a boss is alive here, which seals the way down."""
        return any(monster.kind.boss for monster in self.monsters)

    def has_actor(self, actor: Actor) -> bool:
        """Whether an actor is still here, and has not died, fallen or left."""
        return self.occupants.get(actor.cell) is actor

    def is_free(self, cell: Cell) -> bool:
        """Whether the cell can be walked on, and nobody is there."""
        return self.terrain.at(cell).walkable and cell not in self.occupants

    def is_open(self, cell: Cell) -> bool:
        """Whether the cell can be walked on."""
        return self.terrain.at(cell).walkable

    def is_narrow(self, cell: Cell) -> bool:
        """Whether it is walled on two opposite sides, as a corridor or a doorway is."""
        across = (1, self.grid.width)
        return any(not (self.is_open(cell - step) or self.is_open(cell + step)) for step in across)

    def seems_open(self, cell: Cell) -> bool:
        """Whether the cell can be walked on, as far as the hero knows."""
        return not self.known.flat[cell] or self.memory.at(cell).walkable

    def next_id(self) -> int:
        """An id for a monster. Each level has its own run, so the order of visits changes none."""
        self.spawned += 1
        series = int(self.id) if self.id.isdecimal() else zlib.crc32(self.id.encode())
        return series * IDS_PER_LEVEL + self.spawned

    def spawn(self, kind: ActorKind, cell: Cell) -> Actor:
        """Add a new monster."""
        monster = Actor.new(self.next_id(), kind, cell)
        self.admit(monster)
        return monster

    def admit(self, monster: Actor) -> None:
        """Add a monster that already exists."""
        self.occupants[monster.cell] = monster
        self.monsters.append(monster)
        monster.come_under(self.omen)
        monster.take_on(self.challenges)
        self.terrain.has_beams |= monster.kind.casts is not None
        self.note_sides()

    def dismiss(self, monster: Actor) -> None:
        """Take a monster off the level."""
        del self.occupants[monster.cell]
        self.monsters.remove(monster)
        self.note_sides()
        monster.windup = None

    def landings(self) -> list[Cell]:
        """Free, safe cells with a way to the entrance: never the inside of a locked room."""
        joined = steps_from(self.grid.mask_of([self.entrance]), self.terrain.routes) != UNREACHED
        cells = self.grid.cells_where(joined & self.terrain.where("bare"))
        return [cell for cell in cells if cell not in self.occupants]

    def free_cells_near(self, cell: Cell) -> list[Cell]:
        """The free, safe cells with a way to this one, by the length of the walk, itself first.

        A cell that is near but behind a wall or a locked door is not among them.
        """
        steps = steps_from(self.grid.mask_of([cell]), self.terrain.routes)
        safe = self.terrain.routes & self.terrain.where("walkable")
        cells = self.grid.cells_where((steps != UNREACHED) & safe & ~self.terrain.where("on_enter"))
        return sorted((each for each in cells if each not in self.occupants), key=steps.item)

    def nearest_free(self, cell: Cell) -> Cell | None:
        """The cell itself if it is free, or else the nearest that is joined to it, if any."""
        return cell if self.is_free(cell) else next(iter(self.free_cells_near(cell)), None)

    def move(self, actor: Actor, cell: Cell) -> None:
        """Put an actor on another cell, with no other effect."""
        occupants = self.occupants
        del occupants[actor.cell]
        occupants[cell] = actor
        actor.cell = cell

    def put(self, item: Item, cell: Cell) -> None:
        """Add an item to the pile on a cell. The prize stays on top, so that nothing hides it."""
        pile = self.items.setdefault(cell, [])
        pile_up(pile, item)
        if any(map(_is_prize, pile[-2:])):
            pile.sort(key=_is_prize)
        if cell in self.inspected and self.view.visible_at[cell]:
            self.inspected.remove(cell)

    def drop(self, item: Item, cell: Cell) -> Cell:
        """Let an item fall on a cell, and return where it lies. An altar holds only its gift."""
        if self.terrain.at(cell).on_take:
            cell = self.shelf_near(cell)
        self.put(item, cell)
        self.terrain.unsettled.append(cell)
        return cell

    def shelf_near(self, cell: Cell) -> Cell:
        """The nearest other cell where an item can lie safely, and be fetched."""
        terrain = self.terrain
        steps = steps_from(self.grid.mask_of([cell]), terrain.routes | terrain.where("walkable"))
        safe = terrain.routes & terrain.where("walkable") & (steps != UNREACHED) & (steps > 0)
        for key in ("on_take", "on_enter", "signals_to"):
            safe &= ~terrain.where(key)
        return min(self.grid.cells_where(safe), key=steps.item, default=self.entrance)

    def has_lit_item(self, cell: Cell) -> bool:
        """Whether a burning item lies on the cell."""
        return any(item.lit for item in self.items.get(cell, ()))

    def lit_piles(self) -> list[Cell]:
        """The cells on which a burning item lies."""
        return [cell for cell, pile in self.items.items() if any(item.lit for item in pile)]

    def has_supplies_for(self, actor: Actor) -> bool:
        """Whether the top of the pile underfoot can be taken with no choice to make."""
        item = self.items[actor.cell][-1]
        supply = item.kind.is_supply and not item.lit
        return supply and not self.terrain.at(actor.cell).on_take and actor.has_room_for(item)

    def remove(self, item: Item, cell: Cell) -> None:
        """Take an item from the pile on a cell."""
        self.items[cell].remove(item)
        if not self.items[cell]:
            del self.items[cell]
            if cell in self.inspected and self.view.visible_at[cell]:
                self.inspected.remove(cell)

    def stairs(self, way: int) -> Cell | None:
        """The first stairs that lead up (-1) or down (1). A side door is none."""
        cells = (c for c in self.grid.cells_where(self.terrain.where("stairs")) if c != self.door)
        return next((cell for cell in cells if self.terrain.at(cell).stairs == way), None)

    def exit_at(self, cell: Cell) -> LevelId | None:
        """Where the stairs on this cell lead, if anywhere."""
        way = self.terrain.at(cell).stairs
        return self.exits.get(cell) or {-1: self.place.up, 1: self.place.down}.get(way)

    def way_in_from(self, origin: LevelId) -> Cell:
        """The stairs that lead back to that level, or the entrance if there are none."""
        if (came_from := self.terrain.content.places.get(origin)) and came_from.climb:
            return self.stairs(1) or self.entrance
        return next(iter(self.exits_to(origin)), self.entrance)

    def exits_to(self, other: LevelId) -> list[Cell]:
        """The stairs that lead to that level."""
        stairs = self.grid.cells_where(self.terrain.where("stairs"))
        return [cell for cell in stairs if self.exit_at(cell) == other]


def _is_prize(item: Item) -> bool:
    return item.kind.wins


def pile_up(pile: list[Item], item: Item) -> None:
    """Add an item to a pile, stacking it if it can be."""
    for other in pile if item.kind.stacks else ():
        if other.stacks_with(item):
            other.count += item.count
            return
    pile.append(item)
