"""Every definition in the game, by id."""

from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import combinations, product
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from roguelike.base.errors import InputError, unknown
from roguelike.content.abilities import Ability
from roguelike.content.adventures import Adventure, Source
from roguelike.content.challenges import Challenge
from roguelike.content.feats import Feat
from roguelike.content.kind import Kind
from roguelike.content.kinds import ActorKind, Family, HeroClass, ItemKind
from roguelike.content.mutations import Mutation
from roguelike.content.omens import Omen
from roguelike.content.regions import LevelId, Place, Region, Route
from roguelike.content.side_levels import SideLevel
from roguelike.content.squads import Squad
from roguelike.content.story import EndingKind, Piece
from roguelike.content.terrain import TerrainKind
from roguelike.content.traits import Path, Perk, Rune, StatusKind, Talent
from roguelike.content.visuals import Visual

K = TypeVar("K", bound=Kind)
KIND_TYPES: tuple[type[Kind], ...] = (
    StatusKind, Ability, Rune, Talent, Family, ItemKind, TerrainKind, ActorKind, HeroClass, Region,
    Squad, Feat, Mutation, Omen, SideLevel, Visual, Perk, Path, Challenge, Piece, EndingKind,
)  # fmt: skip


class Content:
    def __init__(self, tables: dict[str, dict[str, Any]], mods: tuple[str, ...] = ()) -> None:
        self.tables = tables
        self.mods = mods  # By id, in the order in which they were laid over the game.
        self.fingerprint = ""
        self.adventure: Adventure | None = None  # The last mod's, if it has one.
        self.vault_files: dict[str, Source] = {}  # The game's and the mods', by id.
        self.mod_vaults: set[str] = set()  # Which of those are the mods'.
        self.mod_kinds: frozenset[Kind] = frozenset()  # The definitions that mods have added.
        self.side_files: dict[str, Source] = {}  # The maps of side levels, by id.
        self.people_files: dict[str, Source] = {}
        self.quest_files: dict[str, Source] = {}
        self.mod_stories: set[Source] = set()  # Those of both that are the mods'.
        self.music_files: dict[str, Source] = {}
        self.sprite_files: tuple[tuple[str, str], ...] = ()  # The mods' paths and texts, in order.
        self.ignored: list[str] = []  # What the mods have that does no harm, and has no effect.
        self.where: Callable[[Kind, str], str] = lambda kind, key: ""  # `file:line` of a key.
        self.statuses: dict[str, StatusKind] = tables["statuses"]
        self.abilities: dict[str, Ability] = tables["abilities"]
        self.runes: dict[str, Rune] = tables["runes"]
        self.perks: dict[str, Perk] = tables["perks"]
        self.talents: dict[str, Talent] = tables["talents"]
        self.paths: dict[str, Path] = tables["paths"]
        self.families: dict[str, Family] = tables["families"]
        self.items: dict[str, ItemKind] = tables["items"]
        self.terrain: dict[str, TerrainKind] = tables["terrain"]
        self.monsters: dict[str, ActorKind] = tables["monsters"]
        self.mutations: dict[str, Mutation] = tables["mutations"]
        self.classes: dict[str, HeroClass] = tables["classes"]
        self.regions: dict[str, Region] = tables["regions"]
        self.omens: dict[str, Omen] = tables["omens"]
        self.challenges: dict[str, Challenge] = tables["challenges"]
        self.side_levels: dict[str, SideLevel] = tables["side_levels"]
        self.feats: dict[str, Feat] = tables["feats"]
        self.squads: dict[str, Squad] = tables["squads"]
        self.pieces: dict[str, Piece] = tables["pieces"]
        self.endings: dict[str, EndingKind] = tables["endings"]
        self.looks: dict[str, Visual] = tables["looks"]
        # Map arrays hold positions in this tuple. Saves hold ids, so the order is free to change.
        nothing = self.terrain.get("nothing")  # Always first, so that an empty layer is zeros.
        self.terrain_kinds = tuple(sorted(self.terrain.values(), key=lambda k: k is not nothing))
        self.terrain_index = {kind: index for index, kind in enumerate(self.terrain_kinds)}
        self.caches: dict[object, Callable[..., Any]] = {}  # Filled by `content_cache`.
        self._columns: dict[tuple[str, type], NDArray[Any]] = {}

    def __copy__(self) -> "Content":
        """With empty `caches`, as each of those is bound to the `Content` that filled it."""
        twin = object.__new__(Content)
        vars(twin).update(vars(self), caches={})
        return twin

    def find(self, kind_type: type[K], name: object) -> K:
        """The definition with this id. Raises `ValueError`, suggesting the nearest."""
        table = self.tables[kind_type.table]
        if isinstance(name, str) and name not in table and name.strip().lower() in table:
            name = name.strip().lower()
        if not isinstance(name, str) or name not in table:
            raise ValueError(unknown(f"id in {kind_type.table}:", str(name), table))
        return cast(K, table[name])

    def sprite_names(self, kind: Kind) -> list[str]:
        """The sprites that a kind may be drawn with, the best first.

        Those are its id, then its `sprite`, which `like` sets to the parent's id, and so on up.
        """
        names, table = [kind.id], self.tables[kind.table]
        while (name := getattr(table.get(names[-1]), "sprite", "")) and name not in names:
            names.append(name)
        return names

    def terrain_flags(self, key: str) -> NDArray[np.bool_]:
        """Whether each terrain kind has `key` set: index it with a map to get a mask."""
        return self._column(key, bool, np.bool_)

    def terrain_numbers(self, key: str) -> NDArray[np.int32]:
        """Each terrain kind's value for `key`: index it with a map to get an array."""
        return self._column(key, int, np.int32)

    def terrain_links(self, key: str) -> NDArray[np.uint8]:
        """The position of the kind that each kind's `key` names, or 0."""
        return self._column(key, lambda kind: self.terrain_index.get(kind, 0), np.uint8)

    def _column(self, key: str, convert: Callable[[Any], object], dtype: type) -> NDArray[Any]:
        if (key, dtype) not in self._columns:
            values = [convert(getattr(kind, key)) for kind in self.terrain_kinds]
            self._columns[key, dtype] = np.array(values, dtype)
        return self._columns[key, dtype]

    @cached_property
    def relics(self) -> dict[str, ItemKind]:
        """The items that are relics, by id, so that a data file's order changes no offer."""
        return {name: kind for name, kind in sorted(self.items.items()) if kind.relic}

    @property
    def rungs(self) -> list[int]:
        """Those that a run can be on, from the gentle one up. 0 is no challenge."""
        return sorted({0, *(each.rung for each in self.challenges.values())})

    def challenges_at(self, rung: int) -> tuple[Challenge, ...]:
        """The rules of a run on this rung, from the lowest up."""
        held = (each for each in self.challenges.values() if each.holds_at(rung))
        return tuple(sorted(held, key=lambda each: (each.rung, each.id)))

    def rung_called(self, name: str) -> int:
        """The rung that is written as 'gentle' or as a number. Raises `ValueError`."""
        rungs = {"gentle" if rung < 0 else str(rung): rung for rung in self.rungs}
        if (word := name.strip().lower()) not in rungs:
            raise ValueError(f"there is no challenge '{name}'; there are {', '.join(rungs)}")
        return rungs[word]

    @property
    def deepest(self) -> int:
        """The last depth of the dungeon."""
        return max(region.depths.high for region in self.regions.values())

    @cached_property
    def places(self) -> dict[LevelId, Place]:
        """Every level that a run can have, and how they are joined. An adventure adds its own."""
        places = dict(self._dungeon)
        for side, depth in product(self.side_levels.values(), range(1, self.deepest + 1)):
            name = side.level_at(depth)
            places[name] = Place(name, depth, self.region_at(depth), str(depth), None, side=side)
        return places

    @cached_property
    def _dungeon(self) -> dict[LevelId, Place]:
        places = {}
        for depth in range(self.deepest + 1):
            up = str(depth - 1) if depth else None
            down = str(depth + 1) if depth < self.deepest else None
            places[str(depth)] = Place(str(depth), depth, self.region_at(depth), up, down)
        home = "0"
        for region in dict.fromkeys(places[str(d)].region for d in range(1, self.deepest + 1)):
            name = self.climb_of(region)
            places[name] = Place(name, region.depths.high, region, home, None, climb=True)
            home = name
        return places

    @property
    def has_hearth(self) -> bool:
        """Whether the town is sure to have a hearth to light. A mod may have done away with it."""
        return set(self.region_at(0).generators) == {"town"} and self.terrain["hearth"].hearth

    @staticmethod
    def climb_of(region: Region) -> LevelId:
        """The level that stands for a region, or for any of its rivals, on the way home."""
        return f"{(region.instead_of or region).id} climb"

    def place_at(self, depth: int, route: Route = ()) -> Place:
        """The level at this depth of the way down."""
        return on_route(self._dungeon[str(depth)], route)

    def region_at(self, depth: int, route: Route = ()) -> Region:
        """The region that the way down passes through at this depth."""
        for region in (*route, *(each for each in self.regions.values() if not each.instead_of)):
            if region.depths.low <= depth <= region.depths.high:
                return region
        raise ValueError(f"no region covers depth {depth}")

    def rivals(self, region: Region) -> list[Region]:
        """This region and those that a run could have in its place, the usual one first."""
        usual = region.instead_of or region
        return [usual, *(each for each in self.regions.values() if each.instead_of is usual)]

    def route_of(self, names: Iterable[str]) -> list[Region]:
        """The regions with these ids. Raises `InputError` for an unknown one, or for two rivals."""
        try:
            route = list(dict.fromkeys(self.find(Region, name) for name in names))
        except ValueError as error:
            raise InputError(f"--route: {error}") from None
        for first, second in combinations(route, 2):
            if second in self.rivals(first):
                raise InputError(f"--route: no run has both {first.id} and {second.id}")
        return route

    def every_place(self) -> list[Place]:
        """Every level of every route."""
        ways = ((place, self.rivals(place.region)) for place in self._dungeon.values())
        return [place._replace(region=region) for place, rivals in ways for region in rivals]


def on_route(place: Place, route: Route) -> Place:
    """A level of the usual way, as it is for a hero who has taken this route."""
    taken = next((region for region in route if region.instead_of is place.region), None)
    return place._replace(region=taken) if taken else place
