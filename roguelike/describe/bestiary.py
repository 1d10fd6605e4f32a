"""Every kind of monster that the hero has seen."""

from functools import partial

from roguelike.base.grammar import lines, paragraphs
from roguelike.content.kinds import ActorKind
from roguelike.describe.hero import depth_name
from roguelike.describe.monsters import fight_odds, kind_about, pace
from roguelike.describe.topics import Topic
from roguelike.model.actor import Actor, AiState
from roguelike.model.world import World

NONE_MET = "You have met nothing yet."


def bestiary(world: World) -> list[Topic]:
    """By the depth at which each was first seen, the deepest first."""
    return [
        Topic(
            depth_name(depth),
            kind.name,
            f"{world.slain[kind]} slain" if kind in world.slain else "",
            partial(species_about, world, kind),
            kind,
        )
        for kind, depth in sorted(world.met.items(), key=lambda pair: (-pair[1], pair[0].name))
    ]


def species_about(world: World, kind: ActorKind) -> str:
    """The odds are against a fresh one that is awake, for the hero as they are now."""
    specimen = Actor.new(-1, kind, world.hero.cell)
    specimen.mind = AiState.HUNTING
    figures = f"Health {kind.hp} · {pace(world, specimen)}"
    return paragraphs(
        kind_about(kind), lines("AGAINST YOU NOW", figures, fight_odds(world.hero, specimen))
    )
