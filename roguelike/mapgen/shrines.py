"""Shrines: the vaults in which a run's two loose relics lie."""

from roguelike.base.rng import Stream
from roguelike.content.catalogue import Content
from roguelike.content.hoards import hoard
from roguelike.content.kinds import ItemKind
from roguelike.content.regions import Place
from roguelike.mapgen.roster import absent
from roguelike.mapgen.vault_choice import Vault, can_be_cast, recast, vaults_for
from roguelike.maps.reading import OwnVaults
from roguelike.model.item import Item
from roguelike.model.level import Level


def relic_of(content: Content, seed: int, place: Place) -> ItemKind | None:
    """The relic that lies on this level. Only the main way down has any."""
    relic = hoard(content, seed).get(place.depth)
    return relic if relic and place.id == content.place_at(place.depth).id else None


def choose_shrine(content: Content, seed: int, place: Place, own: OwnVaults = ()) -> list[Vault]:
    """The level's shrine, if it is due one: for choice, one whose guards belong here."""
    if not relic_of(content, seed, place):
        return []
    shrines = [
        vault
        for vault in vaults_for(content, place.depth, own)
        if vault.is_shrine and vault.map_file.region in (None, place.region)
    ]
    missing = absent(content, seed, place)
    shrines = [recast(each, missing) for each in shrines if can_be_cast(each, missing)] or shrines
    options = [(vault, vault.map_file.weight * vault.priority) for vault in shrines]
    return [Stream(seed, f"shrine {place.id}").weighted(options)] if options else []


def lay_relic(level: Level, seed: int) -> None:
    """Put the level's relic on the first plinth that it has."""
    if relic := relic_of(level.terrain.content, seed, level.place):
        for cell in level.grid.cells_where(level.terrain.where("shrine"))[:1]:
            level.put(Item.new(relic), cell)
