"""Which vaults a level gets. They are dealt for the whole run, so that few come up twice."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from roguelike.base.rng import Stream
from roguelike.content.catalogue import Content
from roguelike.content.kinds import ActorKind
from roguelike.content.regions import Place, Region
from roguelike.content.terrain import TerrainKind
from roguelike.mapgen.roster import absent
from roguelike.maps.legend import Choices
from roguelike.maps.reading import MapFile, OwnVaults, parse_vault, standard_vaults

COUNTS = ((1, 2), (2, 5), (3, 3))  # How many vaults a level has, and how often.
CELL_BUDGET = 380  # Further vaults are added only while all of them fit in so many cells.
UNSEEN_WEIGHT = 40  # How much likelier a vault is for not having come up yet.
OWN_WEIGHT = 100  # A player who has made a vault should soon meet it.


class Vault(NamedTuple):
    """A vault that suits some depth."""

    name: str
    map_file: MapFile
    channels: frozenset[str]  # Of those of its levers, plates, gates and altars that name none.
    monsters: frozenset[ActorKind]  # That it may have, and that the seed may not have dealt.
    priority: int = 1
    is_shrine: bool = False  # It is built only to hold a relic.
    is_quest: bool = False

    @property
    def needs(self) -> int:
        """How many kinds it must be dealt. Each makes it likelier in the runs that have them."""
        if not self.monsters:
            return 0
        glyphs = (self.map_file.legend[glyph] for glyph in self.map_file.counts)
        return len({c.actor.kind for (c, _), *others in glyphs if c.actor and not others})


def choose_vaults(content: Content, seed: int, place: Place, own: OwnVaults = ()) -> list[Vault]:
    """The vaults for a level. Those above are chosen again first, visited or not."""
    rng, seen, chosen = Stream(seed, "vaults"), set[str](), list[Vault]()
    for each in range(1, place.depth + 1):
        here = (
            place
            if each == place.depth
            else content.place_at(min(each, content.deepest), [place.region])
        )
        missing = absent(content, seed, here)
        options = [
            (vault, _weight(vault, seen) * (1 + vault.needs * bool(missing)))
            for vault in vaults_for(content, each, own)
            if vault.map_file.region in (None, here.region) and can_be_cast(vault, missing)
            if not vault.is_shrine
        ]
        chosen, room, wanted = [], CELL_BUDGET, rng.weighted(COUNTS)
        if content.region_at(min(each, content.deepest)).is_guarded_at(each):
            wanted = 1
        while options and len(chosen) < wanted:
            vault = rng.weighted(options)
            chosen.append(vault)
            seen.add(vault.name)
            room -= vault.map_file.glyphs.size
            # A signal carries through walls, so two vaults must never listen for the same one.
            options = [
                (other, weight)
                for other, weight in options
                if other is not vault
                and other.channels.isdisjoint(vault.channels)
                and other.map_file.glyphs.size <= room
            ]
    return [recast(vault, absent(content, seed, place)) for vault in chosen]


def arena_for(content: Content, seed: int, region: Region) -> str:
    """The region's arena, or one that stands `instead_of` it. A mod's gives way only to mods'."""
    if content.adventure or not region.arena:
        return region.arena
    vaults, modded = standard_vaults(content), content.mod_vaults
    others = [
        name
        for name in sorted(vaults)
        if vaults[name].instead_of == region.arena
        and (name in modded or region.arena not in modded)
    ]
    return Stream(seed, f"arena {region.id}").choice([region.arena, *others])


def can_be_cast(vault: Vault, missing: frozenset[ActorKind]) -> bool:
    """Whether each glyph has some choice that is no missing monster."""
    if missing.isdisjoint(vault.monsters):
        return True
    return all(_dealt(vault.map_file.legend[glyph], missing) for glyph in vault.map_file.counts)


def recast(vault: Vault, missing: frozenset[ActorKind]) -> Vault:
    """The vault, less the choices of its legend that are missing monsters."""
    if missing.isdisjoint(vault.monsters):
        return vault
    legend = {glyph: _dealt(choices, missing) for glyph, choices in vault.map_file.legend.items()}
    return vault._replace(map_file=replace(vault.map_file, legend=legend))


def _dealt(choices: Choices, missing: frozenset[ActorKind]) -> Choices:
    return [(c, weight) for c, weight in choices if not (c.actor and c.actor.kind.base in missing)]


def _weight(vault: Vault, seen: set[str]) -> int:
    return vault.map_file.weight * (1 if vault.name in seen else UNSEEN_WEIGHT * vault.priority)


@lru_cache(maxsize=256)
def vaults_for(content: Content, depth: int, own: OwnVaults = ()) -> tuple[Vault, ...]:
    """Every vault, standard or the player's own, that may be built at this depth."""
    suited = []
    theirs = {name: parse_vault(text, name, content) for name, text in own}
    for name, map_file in (standard_vaults(content) | theirs).items():
        if map_file.weight and depth in (map_file.depths or ()):
            kinds = [kind for choice in map_file.possible_contents for kind in choice.layers]
            kinds += [c.terrain for e in map_file.events for _, c in e.clauses if c.terrain]
            if may_drop(content, depth) or not any(map(leads_down, kinds)):
                unwired = [k for c in map_file.possible_contents if not c.channel for k in c.layers]
                channels = frozenset(name for kind in unwired for name in _channels(kind))
                is_own = name in theirs or name in content.mod_vaults  # So meant to be met.
                actors = [c.actor for c in map_file.possible_contents if c.actor and not is_own]
                cast = [actor.kind.base for actor in actors]
                priority = OWN_WEIGHT if name in theirs else 1
                shrine = any(kind.shrine for kind in kinds)
                suited.append(Vault(name, map_file, channels, frozenset(cast), priority, shrine))
    return tuple(suited)


def may_drop(content: Content, depth: int) -> bool:
    """Whether a fall is allowed: there is a depth below, and no boss that it would pass by."""
    return depth < content.deepest and not content.region_at(depth).is_guarded_at(depth)


def leads_down(kind: TerrainKind) -> bool:
    """Whether it is, hides or gives way to a drop to the next depth."""
    return any(k and k.swallows == "down" for k in (kind, kind.under, kind.tramples_to))


def _channels(kind: TerrainKind) -> list[str]:
    sent = [signal.channel for signal in kind.signals]
    return [*sent, kind.channel] if kind.channel else sent
