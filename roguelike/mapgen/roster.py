"""Which monsters a level may have. A seed deals each region a hand of those that could be there."""

from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from roguelike.base.rng import Stream
from roguelike.content.caching import content_cache
from roguelike.content.catalogue import Content
from roguelike.content.kinds import ActorKind
from roguelike.content.regions import Place, Region
from roguelike.content.squads import Squad
from roguelike.mapgen.spawn_tables import spawn_table

SHUFFLES = 12  # The first hand with no fault is kept, or else the best.
LEAST_SQUADS, LEAST_KINDS = 2, 3  # That each depth should have to draw from.
THREAT_SLACK = 0.08  # How far a hand's mean threat may be from that of the whole pack.


class Deal(NamedTuple):
    """What has been settled, for a region and those above it. These are only ever looked up."""

    kept: frozenset[ActorKind] = frozenset()
    left_out: frozenset[ActorKind] = frozenset()


@content_cache(maxsize=256)
def absent(content: Content, seed: int, place: Place) -> frozenset[ActorKind]:
    """The kinds that are not found here: a rival region's own, and those that were not dealt."""
    return foreign(content, place.region) | _deal(content, seed, place.region).left_out


@content_cache(maxsize=64)
def foreign(content: Content, region: Region) -> frozenset[ActorKind]:
    """The kinds that are native only to a rival of this region."""
    theirs = (kind for rival in content.rivals(region) for kind in rival.natives)
    return frozenset(theirs).difference(region.natives)


@content_cache(maxsize=256)
def squads_in(content: Content, region: Region, depth: int) -> tuple[Squad, ...]:
    """The squads of a depth, whatever was dealt. By id, so a file's order changes no level."""
    strangers = foreign(content, region)
    return tuple(
        squad
        for _, squad in sorted(content.squads.items())
        if squad.depths.low <= depth <= squad.depths.high
        and strangers.isdisjoint(squad.members)
        and not _is_disbanded(content, squad)
    )


def _is_disbanded(content: Content, squad: Squad) -> bool:
    """Whether a mod has taken out a member with `weight = 0`. What it adds needs no weight."""
    added = content.mod_kinds
    return squad not in added and any(not (kind.weight or kind in added) for kind in squad.members)


def landmark_at(content: Content, seed: int, region: Region, depth: int) -> Squad | None:
    """The one of a depth's `landmark` squads that this seed has."""
    options = [(s, s.weight) for s in squads_in(content, region, depth) if s.landmark and s.weight]
    return Stream(seed, f"landmark {depth}").weighted(options) if options else None


def can_form(squad: Squad, missing: frozenset[ActorKind]) -> bool:
    """Whether enough of a squad's kinds were dealt for others to stand in for the rest."""
    kinds = dict.fromkeys(squad.members)
    return 2 * sum(kind in missing for kind in kinds) <= len(kinds)


@lru_cache(maxsize=4096)
def threat(kind: ActorKind) -> float:
    """A rough weight for a monster in a fight, which adds up over a group."""
    blow = (kind.damage.low + kind.damage.high) / 2 * kind.speed / kind.time
    return sqrt(max(kind.hp * (10 + kind.armour) / 10 * blow, 1))


@lru_cache(maxsize=4096)
def role(kind: ActorKind) -> str:
    """The place that it takes in a fight."""
    if kind.keeps_away or any(ability.range > 3 for ability in kind.abilities):
        return "afar"
    if any(ability.windup for ability in kind.abilities):
        return "marks"
    return "swarm" if kind.group.high > 1 else "front"


@content_cache(maxsize=64)
def _deal(content: Content, seed: int, region: Region) -> Deal:
    """A kind is settled in the first region that could have it, and stays so further down."""
    low = region.depths.low
    is_on_the_way = low <= content.deepest and region in content.rivals(content.region_at(low))
    if content.adventure or not is_on_the_way or region.dealt == 100:
        return Deal()
    above = _deal(content, seed, content.region_at(low - 1)) if low else Deal()
    return _Dealer(content, seed, region, above).deal()


class _Dealer:
    def __init__(self, content: Content, seed: int, region: Region, above: Deal) -> None:
        self.rng, self.above = Stream(seed, f"deal {region.id}"), above
        depths = range(region.depths.low, region.depths.high + 1)
        strangers = foreign(content, region)
        tables = [spawn_table(content, ActorKind, depth) for depth in depths]
        self.loose = [[kind for kind, _ in table if kind not in strangers] for table in tables]
        squads = [squads_in(content, region, depth) for depth in depths]
        self.squads = [[s for s in here if s.weight and not s.is_fixture] for here in squads]
        pack = [kind for here in self.loose for kind in here]
        pack += [kind for here in self.squads for squad in here for kind in squad.members]
        self.pack = list(dict.fromkeys(pack))
        # What a mod adds is meant to be met.
        fixed = [s for here in squads for s in here if s.always or s in content.mod_kinds]
        fixed += filter(None, (landmark_at(content, seed, region, depth) for depth in depths))
        self.sure = [kind for squad in fixed for kind in squad.members]
        self.sure += [kind for kind in self.pack if kind in content.mod_kinds]
        self.fresh = [k for k in self.pack if k not in above.kept and k not in above.left_out]
        self.spare = len(self.fresh) * (100 - region.dealt) // 100

    def deal(self) -> Deal:
        """Shuffle until a hand has all that a region needs."""
        tried = []
        for _ in range(SHUFFLES):
            missing = self._shuffle()
            tried.append((self._faults(missing), missing))
            if not tried[-1][0]:
                break
        missing = min(tried, key=lambda pair: pair[0])[1]
        return Deal(self.above.kept.union(self.pack) - missing, missing)

    def _shuffle(self) -> frozenset[ActorKind]:
        """Those to leave out. One squad at least is kept as it was written."""
        gone = self.above.left_out.difference(self.sure)
        whole = [s for here in self.squads for s in here if gone.isdisjoint(s.members)]
        safe = [*self.sure, *(self.rng.choice(whole).members if whole else ())]
        others = [kind for kind in self.fresh if kind not in safe]
        return gone.union(self.rng.take(others) for _ in range(min(self.spare, len(others))))

    def _faults(self, missing: frozenset[ActorKind]) -> float:
        """How far a hand falls short in squads, kinds and roles, or is off in threat."""
        hand = [kind for kind in self.pack if kind not in missing]
        faults = len(set(map(role, self.pack)) - set(map(role, hand)))
        for squads, kinds in zip(self.squads, self.loose, strict=True):
            formed = sum(can_form(squad, missing) for squad in squads)
            faults += max(min(LEAST_SQUADS, len(squads)) - formed, 0)
            walkers = sum(not (kind in missing or kind.confined) for kind in kinds)
            faults += max(min(LEAST_KINDS, len(kinds)) - walkers, 0)
        ratio = _mean_threat(hand) / _mean_threat(self.pack)
        return faults + max(abs(ratio - 1) - THREAT_SLACK, 0)


def _mean_threat(kinds: list[ActorKind]) -> float:
    # In whole numbers, since how floats are summed differs between versions of Python.
    return sum(round(100 * threat(kind)) for kind in kinds) / len(kinds) if kinds else 1
