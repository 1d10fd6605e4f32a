"""What events come to in the small vocabulary that feats are written in."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from roguelike.content.caching import content_cache
from roguelike.content.catalogue import Content
from roguelike.content.feats import Verb
from roguelike.content.mutations import mutation_of
from roguelike.model import events as e
from roguelike.model.actor import HERO_ID
from roguelike.model.events import ActorRef, Event
from roguelike.model.level import Level
from roguelike.model.world import World

WITH_ITEMS: dict[type[Event], Verb] = {
    e.FlameLit: "flame", e.PickedUp: "take", e.Pocketed: "take", e.Bought: "buy", e.Used: "use",
    e.Ate: "use", e.Threw: "throw",
}  # fmt: skip
TELLING = frozenset((
    *WITH_ITEMS, e.Damaged, e.Died, e.Fell, e.Hit, e.Shoved, e.AbilityUsed, e.WindupSpoiled,
    e.Carried, e.Operated, e.LampLit, e.LampKindled, e.Freed, e.Said, e.EmberTaken, e.LevelEntered,
))  # fmt: skip


class Deed(NamedTuple):
    """Something that the hero did or brought about."""

    verb: Verb
    of: tuple[str, ...] = ()
    by: tuple[str, ...] = ()
    level: Level | None = None  # If it is not the one that the hero is on.


def deeds_in(world: World, events: Sequence[Event], earlier: Sequence[Event]) -> Iterator[Deed]:
    """The deeds among the events since the last pause. Only what the hero perceived can be one."""
    wound: e.Damaged | None = None
    for event in events:
        if type(event) not in TELLING or not event.perceived:
            continue
        if isinstance(event, e.Damaged):
            wound = event
            if event.actor.id == HERO_ID and event.amount:
                source = _who(event.source) if event.source else ()
                yield Deed("suffer", source, _means(world, event, None))
        elif isinstance(event, e.Died):
            if wound and _is_foe(event.actor) and not (wound.source and _is_foe(wound.source)):
                # A pause lies between a blow and its wound.
                blow = next((each for each in reversed(earlier) if isinstance(each, e.Hit)), None)
                yield Deed("slay", _who(event.actor), _means(world, wound, blow))
        elif isinstance(event, e.ActorEvent) and event.actor.id == HERO_ID:
            yield from _own_deed(event)
        else:
            yield from _other_deed(world, event)


def _own_deed(event: e.ActorEvent) -> Iterator[Deed]:
    match event:
        case e.EmberTaken(stolen=stolen):
            yield Deed("ember", ("stolen",) if stolen else ())
        case e.ItemEvent(item=item):
            yield Deed(WITH_ITEMS[type(event)], (item.kind.id,))
        case e.Hit(target=target, ambush=ambush):
            yield Deed("strike", _who(target), ("blow", "ambush") if ambush else ("blow",))
        case e.Shoved(target=target):
            yield Deed("shove", _who(target))
        case e.Freed(target=target):
            yield Deed("free", _who(target))
        case e.AbilityUsed(ability=ability):
            yield Deed("invoke", (ability.id,))
        case e.Operated(terrain=terrain):
            yield Deed("operate", (terrain.id,))
        case e.Fell():
            yield Deed("fall")
        case e.Carried():
            yield Deed("ride")


def _other_deed(world: World, event: Event) -> Iterator[Deed]:
    match event:
        case e.Fell(actor) if _is_foe(actor):
            yield Deed("drop", _who(actor))
        case e.AbilityUsed(actor, missed=True) if _is_foe(actor):
            yield Deed("dodge", _who(actor))
        case e.WindupSpoiled(actor) if _is_foe(actor):
            yield Deed("spoil", _who(actor))
        case e.LampLit(actor=actor) if actor.id == HERO_ID:
            yield Deed("lamp")
        case e.LampKindled():
            yield Deed("kindle")
        case e.Said():
            yield Deed("hear")
        case e.LevelEntered() if world.left_levels:
            left = next(reversed(world.left_levels.values()))
            if left.place.side or world.level.id == left.place.down:
                yield Deed("leave", level=left)


def _is_foe(actor: ActorRef) -> bool:
    return actor.side != "hero"


def _who(actor: ActorRef) -> tuple[str, ...]:
    kind, mutation = actor.kind, mutation_of(actor.kind)
    sorts = [sort for sort in ("boss", "named") if getattr(kind, sort)]
    return (kind.id, *sorts, *(("mutant", mutation.id) if mutation else ()))


def _means(world: World, wound: e.Damaged, blow: e.Hit | None) -> tuple[str, ...]:
    means = (wound.injury, *_causes(world.content).get(wound.cause, ()))
    if wound.source and wound.source.id != HERO_ID and not _is_foe(wound.source):
        return (*means, "ally")
    ambushed = blow and blow.ambush and blow.target.id == wound.actor.id
    return (*means, "ambush") if ambushed and (wound.injury, wound.cause) == ("blow", "") else means


@content_cache()
def _causes(content: Content) -> dict[str, list[str]]:
    """The ids of the terrain and statuses that each `Damaged.cause` may stand for."""
    causes: dict[str, list[str]] = {}
    for terrain in content.terrain.values():
        causes.setdefault(f"the {terrain.name}", []).append(terrain.id)
    for status in content.statuses.values():
        causes.setdefault(status.cause or status.name, []).append(status.id)
    return causes
