"""Warnings that hold back a wait or a chase once, and then let the player have their way."""

from msgspec import Struct

from roguelike.ai.threats import could_strike, threats
from roguelike.base.grammar import capitalised
from roguelike.model.actor import Actor
from roguelike.model.world import World
from roguelike.rules import odds
from roguelike.rules.health import is_badly_hurt
from roguelike.rules.narration import the


class Qualms(Struct):
    """What the player has been warned of."""

    health: int | None = None  # At the last warning against waiting. Each new wound earns another.
    quarry: int | None = None  # The fleeing foe that they may chase.

    def about_waiting(self, world: World, hasty: bool = False) -> str:
        """A `hasty` player has had no time to read the last warning, so it stands."""
        foe, warned_at = _deadly_foe(world), self.health
        self.health = world.hero.hp if foe else None
        if not foe or (warned_at is not None and world.hero.hp >= warned_at and not hasty):
            return ""
        return f"Waiting could let {the(world, foe)} kill you. To do it, pause and wait again."

    def about_chasing(self, world: World, foe: Actor) -> str:
        if foe.stance != "fleeing" or foe.id == self.quarry:
            return ""
        self.quarry = foe.id
        return capitalised(
            f"{the(world, foe)} is fleeing, and may lead you into danger. Fight again to chase it."
        )


def _deadly_foe(world: World) -> Actor | None:
    hero, grid = world.hero, world.level.grid
    for foe in threats(world):
        near = grid.distance(hero.cell, foe.cell) == 1 or could_strike(world, foe, hero.cell, 100)
        if near and (is_badly_hurt(hero) or odds.blows_to_kill(foe, hero) == 1):
            return foe
    return None
