"""Filling the places, in squads, escorts and shrines, of monsters that the seed did not deal."""

from collections.abc import Sequence

from roguelike.content.catalogue import Content
from roguelike.content.kinds import ActorKind
from roguelike.content.squads import Squad
from roguelike.mapgen.plan import LevelPlan
from roguelike.mapgen.roster import role, threat
from roguelike.mapgen.spawn_tables import spawn_table

OTHER_ROLE, ALREADY_THERE = 1.4, 1.5  # Each counts as being so many times too weak or too strong.
LEAST_MEMBERS = 2


def stand_in(plan: LevelPlan, kind: ActorKind, company: Sequence[ActorKind]) -> ActorKind | None:
    """The kind itself if it was dealt, or else the most like it of those at this depth."""
    return most_like(kind, plan.content, plan.depth, plan.absent, company)


def most_like(
    kind: ActorKind,
    content: Content,
    depth: int,
    missing: frozenset[ActorKind],
    company: Sequence[ActorKind] = (),
) -> ActorKind | None:
    """As `stand_in`, for a level that has no plan yet."""
    if kind not in missing:
        return kind

    def unlikeness(other: ActorKind) -> tuple[float, str]:
        gap = max(threat(other) / threat(kind), threat(kind) / threat(other))
        gap *= OTHER_ROLE if role(other) != role(kind) else 1
        return gap * (ALREADY_THERE if other in company else 1), other.id

    others = [
        other
        for other, _ in spawn_table(content, ActorKind, depth)
        if not (other in missing or other.confined or other.holds or other.escort)
    ]
    return min(others, key=unlikeness, default=None)


def with_stand_ins(plan: LevelPlan, squad: Squad) -> Squad:
    """A squad with stand-ins, less any of those that would make it stronger than it was."""
    if plan.absent.isdisjoint(squad.members):
        return squad
    members = [kind for kind in squad.members if kind not in plan.absent]
    missing = [kind for kind in squad.members if kind in plan.absent]
    owed = 0.0
    for kind in missing:
        owed += threat(kind)
        other = stand_in(plan, kind, members)
        if other and (len(members) < LEAST_MEMBERS or 2 * owed >= threat(other)):
            members.append(other)
            owed -= threat(other)
    filled = Squad()
    vars(filled).update(vars(squad), members=tuple(sorted(members, key=lambda k: k.confined)))
    return filled
