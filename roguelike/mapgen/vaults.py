"""The vaults that may be built at a depth, and what each asks of its level."""

from dataclasses import dataclass, replace
from functools import cached_property

from roguelike.content.caching import content_cache
from roguelike.content.catalogue import Content
from roguelike.content.kinds import ActorKind
from roguelike.content.terrain import TerrainKind
from roguelike.maps.legend import Legend
from roguelike.maps.reading import MapFile
from roguelike.maps.vaults import OwnVaults, parse_vault, vault_map, vaults_at

OWN_WEIGHT = 100  # A player who has made a vault should soon meet it.


@dataclass(eq=False, frozen=True)
class Vault:
    """A vault, with what decides whether a level can have it."""

    name: str
    map_file: MapFile
    # Of those of its levers, plates, gates and altars that name none.
    channels: frozenset[str] = frozenset()
    # That it may have, and that the seed may not have dealt.
    monsters: frozenset[ActorKind] = frozenset()
    priority: int = 1
    is_shrine: bool = False  # It is built only to hold a relic.
    is_quest: bool = False
    has_drop: bool = False  # To the next depth.

    @classmethod
    def of(cls, name: str, map_file: MapFile, is_own: bool, priority: int = 1) -> "Vault":
        """A player's or a mod's own is meant to be met, so it may have monsters not dealt."""
        contents = map_file.possible_contents
        kinds = [kind for each in contents for kind in each.layers]
        kinds += [c.terrain for e in map_file.events for _, c in e.clauses if c.terrain]
        unwired = [kind for each in contents if not each.channel for kind in each.layers]
        return cls(
            name,
            map_file,
            channels=frozenset(channel for kind in unwired for channel in _channels(kind)),
            monsters=frozenset(c.actor.kind.base for c in contents if c.actor and not is_own),
            priority=priority,
            is_shrine=any(kind.shrine for kind in kinds),
            has_drop=any(map(leads_down, kinds)),
        )

    @cached_property
    def size(self) -> int:
        """How many cells it takes up."""
        return self.map_file.glyphs.size

    @cached_property
    def needs(self) -> int:
        """How many kinds it must be dealt. Each makes it likelier in the runs that have them."""
        if not self.monsters:
            return 0
        glyphs = (self.map_file.legend[glyph] for glyph in self.map_file.counts)
        return len({c.actor.kind for (c, _), *others in glyphs if c.actor and not others})

    @cached_property
    def _alternatives(self) -> set[frozenset[ActorKind]]:
        """The kinds to choose from, for each glyph that is sure to be a monster."""
        glyphs = (self.map_file.legend[glyph] for glyph in self.map_file.counts)
        return {
            frozenset(c.actor.kind.base for c, _ in choices if c.actor)
            for choices in glyphs
            if all(c.actor for c, _ in choices)
        }

    def can_do_without(self, missing: frozenset[ActorKind]) -> bool:
        """Whether each glyph has some choice that is no missing monster."""
        return not (self.monsters and any(map(missing.issuperset, self._alternatives)))

    def without(self, missing: frozenset[ActorKind]) -> "Vault":
        """The vault, less the choices of its legend that are missing monsters."""
        if missing.isdisjoint(self.monsters):
            return self
        legend = {
            glyph: [(c, n) for c, n in choices if not (c.actor and c.actor.kind.base in missing)]
            for glyph, choices in self.map_file.legend.items()
        }
        return self.with_legend(legend)

    def with_legend(self, legend: Legend) -> "Vault":
        """The same, with other meanings for its glyphs."""
        return replace(self, map_file=replace(self.map_file, legend=legend))


@content_cache(maxsize=256)
def vaults_for(content: Content, depth: int, own: OwnVaults = ()) -> tuple[Vault, ...]:
    """Every vault, standard or the player's own, that may be built at this depth."""
    standard, theirs = set(vaults_at(content, depth)), _own_vaults(content, own)
    vaults = (
        theirs.get(name) or _standard_vault(content, name)
        for name in content.vault_files | theirs
        if name in standard or name in theirs
    )
    return tuple(
        vault
        for vault in vaults
        if vault.map_file.weight and depth in (vault.map_file.depths or ())
        if not vault.has_drop or may_drop(content, depth)
    )


@content_cache(maxsize=1024)
def _standard_vault(content: Content, name: str) -> Vault:
    return Vault.of(name, vault_map(content, name), is_own=name in content.mod_vaults)


@content_cache(maxsize=16)
def _own_vaults(content: Content, own: OwnVaults) -> dict[str, Vault]:
    return {
        name: Vault.of(name, parse_vault(text, name, content), is_own=True, priority=OWN_WEIGHT)
        for name, text in own
    }


@content_cache(maxsize=256)
def may_drop(content: Content, depth: int) -> bool:
    """Whether a fall is allowed: there is a depth below, and no boss that it would pass by."""
    return depth < content.deepest and not content.region_at(depth).is_guarded_at(depth)


def leads_down(kind: TerrainKind) -> bool:
    """Whether it is, hides or gives way to a drop to the next depth."""
    return any(k and k.swallows == "down" for k in (kind, kind.under, kind.tramples_to))


def _channels(kind: TerrainKind) -> list[str]:
    sent = [signal.channel for signal in kind.signals]
    return [*sent, kind.channel] if kind.channel else sent
