"""Finding the function for an effect."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeVar, get_type_hints

from roguelike.base.geometry import Cell
from roguelike.content.effects import Effects
from roguelike.content.traits import StatusKind
from roguelike.content.visuals import Visual
from roguelike.model.actor import Actor
from roguelike.model.events import ActorRef, Event, Struck
from roguelike.model.world import Source, World
from roguelike.rules.actions import Events
from roguelike.rules.effects.footprint import Aim
from roguelike.rules.perception import ref
from roguelike.rules.trajectory import Surroundings


class EffectContext(NamedTuple):
    """Where an effect lands, and who or what sent it."""

    world: World
    source: Source
    cell: Cell
    potency: int = 0  # From an enchanted staff: a percentage added to damage and duration.
    look: Visual | None = None  # The effect's own, or else that of what it is part of.

    @property
    def actor(self) -> Actor | None:
        """Whoever is alive on the cell."""
        actor = self.world.level.occupants.get(self.cell)
        return actor if actor and actor.alive else None

    @property
    def by(self) -> Actor | None:
        """The source, if it is an actor."""
        return self.source if isinstance(self.source, Actor) else None

    @property
    def sender(self) -> Actor | None:
        """The source, if it is an actor and is still alive on the level."""
        by = self.by
        return by if by and by.alive and self.world.level.has_actor(by) else None

    @property
    def aim(self) -> Aim:
        """The same, for working out an area on the true level."""
        return Aim(Surroundings(self.world), self.by, self.cell)

    @property
    def cause(self) -> str:
        """As in 'killed by ...'. It is empty for an actor, who is to blame in person."""
        source = self.source
        if isinstance(source, Actor):
            return ""
        if isinstance(source, StatusKind):
            return source.cause or source.name
        return f"the {source.name}"

    def emit(self, event: Event) -> None:
        """Raise an event."""
        self.world.emit(event)

    def ref(self, actor: Actor) -> ActorRef:
        """The actor, for an event to keep."""
        return ref(self.world, actor)

    def pass_on(self, effects: Effects, cell: Cell) -> Events:
        """Carry out more effects from the same source, on `cell`."""
        return apply(self.world, effects, self.source, cell, self.potency, self.look)


Handler = TypeVar("Handler", bound=Callable[[Any, EffectContext], Events | None])
_HANDLERS: dict[type, Callable[[Any, EffectContext], Events | None]] = {}


def handler(function: Handler) -> Handler:
    """Register the function that carries out the type of its `effect`."""
    _HANDLERS[get_type_hints(function)["effect"]] = function
    return function


def apply(
    world: World,
    effects: Effects,
    source: Source,
    cell: Cell,
    potency: int = 0,
    look: Visual | None = None,
) -> Events:
    """Carry out effects on a cell, in order."""
    for effect in effects:
        ctx = EffectContext(world, source, cell, potency, getattr(effect, "look", None) or look)
        yield from _HANDLERS[type(effect)](effect, ctx) or ()


def sweep(
    world: World,
    effects: Effects,
    source: Source,
    cells: Iterable[Cell],
    potency: int = 0,
    look: Visual | None = None,
) -> Events:
    """Apply to an area, which itself shows who is caught. Nobody thrown across it is hit twice."""
    occupants = world.level.occupants
    for cell, was_there in [(cell, occupants.get(cell)) for cell in cells]:
        if occupants.get(cell) in (None, was_there):
            for event in apply(world, effects, source, cell, potency, look):
                if not isinstance(event, Struck):
                    yield event
