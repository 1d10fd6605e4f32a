"""What has happened in a scenario's run, however long ago: for `expect event` and `message`."""

import re
from collections import defaultdict
from typing import get_args

from msgspec import structs

from roguelike.content.catalogue import Content
from roguelike.content.kind import Kind
from roguelike.content.kinds import ItemKind, Phase
from roguelike.describe.events import text_of
from roguelike.model import events
from roguelike.model.actor import HERO_ID
from roguelike.model.events import ActorEvent, ActorRef, CellEvent, Event, Moved, NeedsInput
from roguelike.model.item import Item

Detail = str | int  # A word or a number, or an actor's id.
MOST_UNREAD = 100_000
BASES = (Event, ActorEvent, events.TargetEvent, events.ItemEvent, CellEvent, NeedsInput)
EVENT_TYPES = {
    re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower(): each
    for name, each in vars(events).items()
    if isinstance(each, type) and issubclass(each, Event) and each not in BASES
}


class Transcript:
    """Every different event and sentence, once each, so that a long script fills no memory."""

    def __init__(self) -> None:
        self._unread: list[Event] = []  # Most scripts never ask, so they are read only if one does.
        self._texts: dict[str, None] = {}
        self._events: dict[type, set[tuple[int, frozenset[Detail]]]] = defaultdict(set)

    def hear(self, heard: list[Event]) -> None:
        """Listen to the controller."""
        self._unread += heard
        if len(self._unread) > MOST_UNREAD:
            self._read()

    @property
    def texts(self) -> dict[str, None]:
        """Each different sentence that the player has been told."""
        self._read()
        return self._texts

    @property
    def events(self) -> dict[type, set[tuple[int, frozenset[Detail]]]]:
        """By type of event: whom each was about, and its details."""
        self._read()
        return self._events

    def _read(self) -> None:
        for event in self._unread:
            if type(event) is Moved:  # A crowd makes thousands, so they are spared the general way.
                mover = event.actor
                details = (mover.kind.id, "perceived") if mover.seen else (mover.kind.id,)
                self._events[Moved].add((mover.id, frozenset(details)))
                continue
            actor = getattr(event, "actor", None)
            self._events[type(event)].add((actor.id if actor else HERO_ID, _details(event)))
            self._texts[text_of(event)] = None
        self._unread.clear()


def _details(event: Event) -> frozenset[Detail]:
    """The other actors, ids, words and amounts that it names, and the names of its true flags."""
    found: set[Detail] = {"perceived"} if event.perceived else set()
    for name, value in structs.asdict(event).items():
        if isinstance(value, ActorRef):
            found |= {value.kind.id} if name == "actor" else {value.id}
        elif isinstance(value, Kind):
            found.add(value.id)
        elif isinstance(value, Item):
            found |= {kind.id for kind in (value.kind, value.rune) if kind}
        elif isinstance(value, Phase):
            found.add(str(value.below))
        elif value is True:
            found.add(name)
        elif type(value) in (str, int) and name != "cell":
            found.add(str(value))
    if isinstance(event, events.Enchanted):
        found.add(str(event.item.bonus))
    return frozenset(found)


def possible_details(event: type[Event], content: Content) -> set[str]:
    """The words that such an event could have among its details."""
    found = {"perceived", *content.monsters}
    for field in structs.fields(event):
        for each in (field.type, *get_args(field.type)):
            if isinstance(each, str):  # One of a Literal's words.
                found.add(each)
            elif each is bool:
                found.add(field.name)
            elif each in (Item, ItemKind):
                found |= {*content.items, *content.families, *content.runes}
            elif isinstance(each, type) and issubclass(each, Kind):
                tables = content.tables if each is Kind else [each.table]
                found |= {name for table in tables for name in content.tables[table]}
    return found
