"""Effects that decide whether, or where, others land."""

from roguelike.content import effects
from roguelike.model.actor import Actor
from roguelike.rules.effects.dispatch import Hit, handler
from roguelike.rules.outcomes import Events
from roguelike.rules.perception import is_lit


@handler
def _inward(effect: effects.Inward, hit: Hit) -> Events:
    for each in effect.effects:  # One at a time, since any of them may move the source.
        if sender := hit.sender:
            yield from hit.pass_on((each,), sender.cell)


@handler
def _chance(effect: effects.Chance, hit: Hit) -> Events:
    if hit.world.rng.chance(effect.percent):
        yield from hit.pass_on(effect.effects, hit.cell)


@handler
def _when(effect: effects.When, hit: Hit) -> Events:
    actor = hit.actor
    if actor and _is(actor, effect.target, hit) and effect.status in (None, *actor.statuses):
        yield from hit.pass_on(effect.effects, hit.cell)


def _is(actor: Actor, what: str, hit: Hit) -> bool:
    match what:
        case "foe":
            return hit.by is None or hit.by.opposes(actor)
        case "friend":
            return hit.by is not None and hit.by.ally == actor.ally
        case "other":
            return actor is not hit.source
        case "lit" | "dark":
            return is_lit(hit.world, hit.cell) == (what == "lit")
        case "wet":
            return hit.world.level.terrain.at(hit.cell).wet and not actor.traits.flies
        case "wounded":
            return actor.hp * 2 <= actor.max_hp
    return True
