"""Events as a player may have them: with nothing in them that the hero could not make out."""

from functools import cache

from msgspec import structs

from roguelike.content.kinds import ActorKind
from roguelike.model import events
from roguelike.model.events import ActorRef, Event
from roguelike.model.world import World

NOWHERE = -1
# They are for drawing, and run on through the dark.
_ANIMATIONS = frozenset((events.Flew, events.Spread, events.Struck))
_PLACES = ("cell", "start", "target")


@cache
def _something() -> ActorKind:
    kind = ActorKind()
    vars(kind).update(id="something", name="something")
    return kind


def perceived(world: World, raised: list[Event]) -> list[Event]:
    """Copies of those that the hero perceived. Call it while the view is as it was for them.

    Someone unseen becomes "something", and a cell out of sight becomes `NOWHERE`.
    """
    visible = world.level.view.visible_at
    return [
        _redacted(event, visible)
        for event in raised
        if event.perceived and type(event) not in _ANIMATIONS
    ]


def _redacted(event: Event, visible: memoryview) -> Event:
    told = structs.replace(event)
    for name, value in zip(event.__struct_fields__, structs.astuple(event), strict=True):
        if type(value) is ActorRef and not value.seen:
            setattr(told, name, ActorRef(NOWHERE, _something(), NOWHERE, "dungeon", False))
            if isinstance(told, events.Damaged) and name == "source":
                told.cause = "something"
        elif type(value) is int and name in _PLACES:
            setattr(told, name, value if 0 <= value < len(visible) and visible[value] else NOWHERE)
    return told
