"""Every definition in the game, by id."""

from typing import Any, TypeVar, cast

import numpy as np

from roguelike.base.errors import unknown
from roguelike.content.effects import StatusKind
from roguelike.content.kind import Kind
from roguelike.content.kinds import ActorKind, HeroClass, ItemKind, Region, TerrainKind

K = TypeVar("K", bound=Kind)
KIND_TYPES: tuple[type[Kind], ...] = (
    StatusKind, ItemKind, TerrainKind, ActorKind, HeroClass, Region,
)  # fmt: skip


class Content:
    def __init__(self, tables: dict[str, dict[str, Any]], fingerprint: str) -> None:
        self.tables = tables
        self.fingerprint = fingerprint
        self.statuses: dict[str, StatusKind] = tables["statuses"]
        self.items: dict[str, ItemKind] = tables["items"]
        self.terrain: dict[str, TerrainKind] = tables["terrain"]
        self.monsters: dict[str, ActorKind] = tables["monsters"]
        self.classes: dict[str, HeroClass] = tables["classes"]
        self.regions: dict[str, Region] = tables["regions"]
        # Map arrays hold positions in this tuple. Saves hold ids, so the order is free to change.
        self.terrain_kinds = tuple(self.terrain.values())
        self.terrain_index = {kind: index for index, kind in enumerate(self.terrain_kinds)}
        self._columns: dict[str, np.ndarray[Any, Any]] = {}

    def find(self, kind_type: type[K], name: object) -> K:
        table = self.tables[kind_type.table]
        if not isinstance(name, str) or name not in table:
            raise ValueError(unknown(f"{kind_type.table} id", str(name), table))
        return cast(K, table[name])

    def terrain_flags(self, key: str) -> np.ndarray[Any, np.dtype[np.bool_]]:
        """Whether each terrain kind has `key` set: index it with a map to get a mask."""
        if key not in self._columns:
            self._columns[key] = np.array([bool(getattr(k, key)) for k in self.terrain_kinds])
        return self._columns[key]

    @property
    def deepest(self) -> int:
        return max(region.depths.high for region in self.regions.values())

    def region_at(self, depth: int) -> Region:
        for region in self.regions.values():
            if region.depths.low <= depth <= region.depths.high:
                return region
        raise ValueError(f"no region covers depth {depth}")
