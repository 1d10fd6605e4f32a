"""What can do nothing to an actor, so that no warning is given of it."""

from roguelike.content.effects import Effect, Ignite, Inflict, Release, Spill
from roguelike.content.terrain import TerrainKind
from roguelike.model.actor import Actor
from roguelike.rules.fire import is_fireproof


def is_harmless(cause: Effect | TerrainKind | None, actor: Actor) -> bool:
    """Whether an effect or a kind of terrain leaves the actor as it was. None is any other harm."""
    match cause:
        case Inflict(status):
            return status in actor.traits.immune
        case Ignite():
            return is_fireproof(actor)
        case Spill(TerrainKind() as kind) | Release(TerrainKind() as kind):
            return (kind.hazard or kind in actor.traits.at_home) and is_harmless(kind, actor)
        case TerrainKind():
            if cause.explodes or (cause.fades_to and cause.fades_to.id == "nothing"):
                return False  # It goes off, or gives way.
            if not cause.affects(actor.traits):
                return True
            if cause.swallows or cause.deep or cause.sets or cause.on_beat:
                return False
            if cause.aflame and not is_fireproof(actor):
                return False
            effects = (*cause.on_enter, *cause.on_stand)
            return bool(effects or cause.aflame) and all(is_harmless(e, actor) for e in effects)
    return False
