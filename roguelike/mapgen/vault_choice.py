"""Which vaults a level gets. They are dealt for the whole run, so that few come up twice."""

from typing import NamedTuple

from roguelike.base.rng import Stream
from roguelike.content.caching import content_cache
from roguelike.content.catalogue import Content
from roguelike.content.regions import Place, Region
from roguelike.mapgen.roster import absent
from roguelike.mapgen.vaults import Vault, vaults_for
from roguelike.maps.vaults import OwnVaults, vault_headers

COUNTS = ((1, 2), (2, 5), (3, 3))  # How many vaults a level has, and how often.
CELL_BUDGET = 380  # Further vaults are added only while all of them fit in so many cells.
UNSEEN_WEIGHT = 40  # How much likelier a vault is for not having come up yet.


class _Deal(NamedTuple):
    """One level's vaults, and where dealing them has left the run's deal."""

    chosen: tuple[Vault, ...] = ()
    seen: frozenset[str] = frozenset()  # On this level and those above.
    drawn: int = 0  # From the stream.


def choose_vaults(content: Content, seed: int, place: Place, own: OwnVaults = ()) -> list[Vault]:
    """The vaults for a level. Those above are chosen first, visited or not."""
    deal, deepest = _Deal(), content.deepest
    for depth in range(1, place.depth + 1):
        above = content.place_at(min(depth, deepest), [place.region])
        deal = _next_deal(content, seed, own, deal, depth, place if depth == place.depth else above)
    return [vault.without(absent(content, seed, place)) for vault in deal.chosen]


@content_cache(maxsize=128)
def _next_deal(
    content: Content, seed: int, own: OwnVaults, above: _Deal, depth: int, place: Place
) -> _Deal:
    rng, missing = Stream(seed, "vaults", above.drawn), absent(content, seed, place)
    options = [
        (vault, _weight(vault, above.seen) * (1 + vault.needs if missing else 1))
        for vault in _suited(content, depth, place.region, own)
        if vault.can_do_without(missing)
    ]
    chosen, room, wanted = list[Vault](), CELL_BUDGET, rng.weighted(COUNTS)
    if content.region_at(min(depth, content.deepest)).is_guarded_at(depth):
        wanted = 1
    while options and len(chosen) < wanted:
        vault = rng.weighted(options)
        chosen.append(vault)
        room -= vault.size
        # A signal carries through walls, so two vaults must never listen for the same one.
        options = [
            (other, weight)
            for other, weight in options
            if other is not vault and other.size <= room
            if other.channels.isdisjoint(vault.channels)
        ]
    return _Deal(tuple(chosen), above.seen.union(vault.name for vault in chosen), rng.drawn)


@content_cache(maxsize=256)
def _suited(content: Content, depth: int, region: Region, own: OwnVaults) -> tuple[Vault, ...]:
    vaults = vaults_for(content, depth, own)
    return tuple(v for v in vaults if v.map_file.region in (None, region) and not v.is_shrine)


@content_cache(maxsize=64)
def arena_for(content: Content, seed: int, region: Region) -> str:
    """The region's arena, or one that stands `instead_of` it. A mod's gives way only to mods'."""
    if content.adventure or not region.arena:
        return region.arena
    headers, modded = vault_headers(content), content.mod_vaults
    others = [
        name
        for name in sorted(headers)
        if headers[name].get("instead_of") == region.arena
        and (name in modded or region.arena not in modded)
    ]
    return Stream(seed, f"arena {region.id}").choice([region.arena, *others])


def _weight(vault: Vault, seen: frozenset[str]) -> int:
    return vault.map_file.weight * (1 if vault.name in seen else UNSEEN_WEIGHT * vault.priority)
