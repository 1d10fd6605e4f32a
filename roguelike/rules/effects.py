"""The one interpreter of `content/effects.py`. A new effect is one function here."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, get_type_hints

from roguelike.base.geometry import Cell
from roguelike.base.grammar import counted
from roguelike.content import effects
from roguelike.model.actor import Actor
from roguelike.model.events import Flew, Spread, Struck
from roguelike.model.world import TICKS_PER_TURN, World
from roguelike.rules import fire, health, sight, statuses
from roguelike.rules.awareness import alert
from roguelike.rules.narration import narrate
from roguelike.rules.outcomes import Events
from roguelike.rules.trajectory import blast_rings, flight

TELEPORT_DISTANCE = 12


class Hit(NamedTuple):
    """Where an effect lands, and who sent it."""

    world: World
    source: Actor
    cell: Cell

    @property
    def actor(self) -> Actor | None:
        actor = self.world.level.occupants.get(self.cell)
        return actor if actor and actor.alive else None


Handler = TypeVar("Handler", bound=Callable[[Any, Hit], Events | None])
_HANDLERS: dict[type, Callable[[Any, Hit], Events | None]] = {}


def apply(world: World, these: effects.Effects, source: Actor, cell: Cell) -> Events:
    for effect in these:
        yield from _HANDLERS[type(effect)](effect, Hit(world, source, cell)) or ()


def settle(world: World) -> Events:
    """Carry out queued effects, and any that those set off in turn."""
    while world.triggers:
        yield from apply(world, *world.triggers.pop(0))


def _handler(function: Handler) -> Handler:
    _HANDLERS[get_type_hints(function)["effect"]] = function
    return function


@_handler
def _bolt(effect: effects.Bolt, hit: Hit) -> Events:
    world = hit.world
    path = flight(world.level, hit.source.cell, hit.cell, effect.range)
    for length in range(1, len(path) + 1):
        yield Flew(tuple(path[:length]), "•", effect.colour, glows=True)
    if path:
        yield from apply(world, effect.effects, hit.source, path[-1])


@_handler
def _blast(effect: effects.Blast, hit: Hit) -> Events:
    level = hit.world.level
    rings = blast_rings(
        level.grid, level.terrain.transparent, level.is_open, hit.cell, effect.radius
    )
    for count, ring in enumerate(rings, start=1):
        yield Spread(tuple(rings[:count]), effect.colour)
        for cell in ring:
            for event in apply(hit.world, effect.effects, hit.source, cell):
                if not isinstance(event, Struck):  # The ring itself shows who is caught.
                    yield event


@_handler
def _harm(effect: effects.Harm, hit: Hit) -> Events:
    if actor := hit.actor:
        world, source = hit.world, hit.source
        amount = effect.amount.roll(world.rng)
        yield Struck(hit.cell)
        narrate(world, actor, f"take {amount} damage", "bad")
        cause = "their own hand" if source is world.hero else counted(1, source.kind.name)
        health.hurt(world, actor, amount, cause)


@_handler
def _heal(effect: effects.Heal, hit: Hit) -> None:
    if actor := hit.actor:
        health.heal(actor, max(actor.max_hp * effect.percent // 100, 1))
        narrate(hit.world, actor, "recover", "good")
        for status in effect.cures:
            statuses.cure(hit.world, actor, status)


@_handler
def _toughen(effect: effects.Toughen, hit: Hit) -> None:
    if actor := hit.actor:
        actor.max_hp += effect.amount
        health.heal(actor, effect.amount)
        narrate(hit.world, actor, "grow tougher", "good")


@_handler
def _inflict(effect: effects.Inflict, hit: Hit) -> None:
    if actor := hit.actor:
        alert(hit.world, actor)
        statuses.inflict(hit.world, actor, effect.status, effect.turns)


@_handler
def _ignite(effect: effects.Ignite, hit: Hit) -> None:
    fire.kindle(hit.world, hit.cell)
    if actor := hit.actor:
        fire.set_alight(hit.world, actor)


@_handler
def _snuff(effect: effects.Snuff, hit: Hit) -> None:
    if actor := hit.actor:
        for item in actor.pack:
            if item.lit:
                item.lit = False
                if actor is hit.world.hero:
                    hit.world.say(f"Your {item.kind.name} is snuffed out!", "bad")


@_handler
def _teleport(effect: effects.Teleport, hit: Hit) -> None:
    if actor := hit.actor:
        level = hit.world.level
        free = [c for c in level.grid.cells_where(level.terrain.routes) if level.is_free(c)]
        far = [cell for cell in free if level.grid.distance(cell, hit.cell) >= TELEPORT_DISTANCE]
        if free:
            narrate(hit.world, actor, "vanish in a curl of smoke", "notice")
            level.move(actor, hit.world.rng.choice(far or free))
            sight.look(hit.world)


@_handler
def _survey(effect: effects.Survey, hit: Hit) -> None:
    if hit.actor is hit.world.hero:
        sight.reveal(hit.world.level)
        hit.world.say("Soot settles on the page in the shape of these halls.", "good")


@_handler
def _enchant(effect: effects.Enchant, hit: Hit) -> None:
    if hit.actor is hit.world.hero:
        if item := hit.world.hero.wearing(effect.slot):
            item.bonus += 1
            hit.world.say(f"Your {item.kind.name} shines: it is now +{item.bonus}.", "good")
        else:
            hit.world.say(f"The spell finds no {effect.slot} in use, and fades.")


@_handler
def _recharge(effect: effects.Recharge, hit: Hit) -> None:
    if actor := hit.actor:
        for item in actor.pack:
            item.charges = item.kind.charges
        narrate(hit.world, actor, "crackle with stored power", "good")


@_handler
def _summon(effect: effects.Summon, hit: Hit) -> None:
    world, level = hit.world, hit.world.level
    if kind := hit.source.kind.minion:
        free = [cell for cell in level.grid.neighbours(hit.source.cell) if level.is_free(cell)]
        for _ in range(min(effect.count, len(free))):
            minion = level.spawn(kind, world.rng.take(free))
            minion.energy = -100 * TICKS_PER_TURN  # No blow lands before it can be seen coming.
            alert(world, minion)
            narrate(world, minion, "appear", "notice")
