"""Finding the function for an effect."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeVar, get_type_hints

from roguelike.base.geometry import Cell
from roguelike.base.grammar import counted
from roguelike.content.effects import Effects
from roguelike.model.actor import Actor
from roguelike.model.events import Struck
from roguelike.model.world import Source, World
from roguelike.rules.outcomes import Events


class Hit(NamedTuple):
    """Where an effect lands, and who or what sent it."""

    world: World
    source: Source
    cell: Cell

    @property
    def actor(self) -> Actor | None:
        actor = self.world.level.occupants.get(self.cell)
        return actor if actor and actor.alive else None

    @property
    def cause(self) -> str:
        """As in 'killed by ...'."""
        if not isinstance(self.source, Actor):
            return f"the {self.source.name}"
        return (
            "their own hand"
            if self.source is self.world.hero
            else counted(1, self.source.kind.name)
        )


Handler = TypeVar("Handler", bound=Callable[[Any, Hit], Events | None])
_HANDLERS: dict[type, Callable[[Any, Hit], Events | None]] = {}


def handler(function: Handler) -> Handler:
    _HANDLERS[get_type_hints(function)["effect"]] = function
    return function


def apply(world: World, effects: Effects, source: Source, cell: Cell) -> Events:
    for effect in effects:
        yield from _HANDLERS[type(effect)](effect, Hit(world, source, cell)) or ()


def sweep(world: World, effects: Effects, source: Source, cells: Iterable[Cell]) -> Events:
    """Apply to one ring of a blast, which itself shows who is caught."""
    for cell in cells:
        for event in apply(world, effects, source, cell):
            if not isinstance(event, Struck):
                yield event
