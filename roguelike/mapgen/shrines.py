"""Shrines: the vaults in which a run's two loose relics lie."""

from dataclasses import replace
from math import ceil

from roguelike.base.rng import Stream
from roguelike.content.catalogue import Content
from roguelike.content.kinds import ActorKind, ItemKind
from roguelike.content.regions import Place
from roguelike.content.shrines import shrine_relics
from roguelike.mapgen.roster import absent, threat
from roguelike.mapgen.stand_ins import most_like
from roguelike.mapgen.vaults import Vault, vaults_for
from roguelike.maps.legend import Choices, Contents
from roguelike.maps.vaults import OwnVaults
from roguelike.model.item import Item
from roguelike.model.level import Level


def relic_of(content: Content, seed: int, place: Place) -> ItemKind | None:
    """The relic that lies on this level. Only the main way down has any."""
    relic = shrine_relics(content, seed).get(place.depth)
    return relic if relic and place.id == content.place_at(place.depth).id else None


def choose_shrine(content: Content, seed: int, place: Place, own: OwnVaults = ()) -> list[Vault]:
    """The level's shrine, if it is due one, with guards that belong here."""
    if not relic_of(content, seed, place):
        return []
    shrines = [
        vault
        for vault in vaults_for(content, place.depth, own)
        if vault.is_shrine and vault.map_file.region in (None, place.region)
    ]
    options = [(vault, vault.map_file.weight * vault.priority) for vault in shrines]
    if not options:
        return []
    shrine = Stream(seed, f"shrine {place.id}").weighted(options)
    return [_with_guards(shrine, content, place.depth, absent(content, seed, place))]


def _with_guards(
    shrine: Vault, content: Content, depth: int, missing: frozenset[ActorKind]
) -> Vault:
    """The shrine, with stand-ins wherever a glyph offers no monster that was dealt.

    There are too few shrines to pass one over for want of its guards, as other vaults are.
    """

    def substitutes(contents: Contents, weight: int) -> Choices:
        guard, empty = contents.actor, replace(contents, actor=None)
        assert guard  # Or it would have counted as dealt.
        other = most_like(guard.kind.base, content, depth, missing)
        if not other or guard.kind.confined:  # Nothing else could live where that does.
            return [(empty, 100 * weight)]
        # A stronger kind fills fewer of the posts, so that the guard is about as strong as it was.
        filled = min(ceil(100 * threat(guard.kind.base) / threat(other)), 100)
        shares = (
            (replace(contents, actor=replace(guard, kind=other)), filled),
            (empty, 100 - filled),
        )
        return [(each, share * weight) for each, share in shares if share]

    dealt = shrine.without(missing).map_file.legend
    legend = {
        glyph: dealt[glyph] or [each for choice in choices for each in substitutes(*choice)]
        for glyph, choices in shrine.map_file.legend.items()
    }
    return shrine.with_legend(legend)


def lay_relic(level: Level, seed: int) -> None:
    """Put the level's relic on the first plinth that it has."""
    if relic := relic_of(level.terrain.content, seed, level.place):
        for cell in level.grid.cells_where(level.terrain.where("shrine"))[:1]:
            level.put(Item.new(relic), cell)
