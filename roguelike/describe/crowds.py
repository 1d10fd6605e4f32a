"""One message for the same thing happening to several monsters of a kind."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec import structs

from roguelike.model import events as e
from roguelike.model.events import ActorRef, Event

SHARED = frozenset((
    e.Damaged, e.Died, e.StatusBegan, e.StatusEnded, e.Delayed, e.Pushed, e.Pulled, e.Woke,
    e.Summoned, e.Emerged,
))  # fmt: skip


class Crowd(ActorRef):
    """Several of one kind, as the subject of a sentence."""

    count: int = 2
    harm: str = ""  # What each took: '5', or '4-8'.


def together(events: Iterable[Event]) -> list[Event]:
    """The events, with those that differ only in which of a kind they befell made into one."""
    groups: dict[object, list[Event]] = {}
    times: dict[object, int] = defaultdict(int)
    for index, event in enumerate(events):
        key: object = index
        if type(event) in SHARED and isinstance(event, e.ActorEvent) and _is_nameless(event.actor):
            what = type(event), event.actor.kind, event.actor.side, _details(event)
            times[what, event.actor.id] += 1  # What befalls one twice is told twice.
            key = what, times[what, event.actor.id]
        if isinstance(event, e.Died):  # Told with the last, so that none acts after its death.
            groups[key] = groups.pop(key, [])
        groups.setdefault(key, []).append(event)
    return [_as_one(group) if group[1:] else group[0] for group in groups.values()]


def _is_nameless(actor: ActorRef) -> bool:
    return actor.seen and not actor.name


def _details(event: Event) -> tuple[object, ...]:
    if isinstance(event, e.Damaged):
        return event.injury, event.cause
    return structs.astuple(event)[1:]


def _as_one(group: list[Event]) -> Event:
    first = group[0]
    assert isinstance(first, e.ActorEvent)
    amounts = sorted({event.amount for event in group if isinstance(event, e.Damaged)})
    harm = f"{amounts[0]}-{amounts[-1]}" if amounts[1:] else "".join(map(str, amounts))
    one = first.actor
    crowd = Crowd(one.id, one.kind, one.cell, one.side, one.seen, count=len(group), harm=harm)
    return structs.replace(first, actor=crowd)
