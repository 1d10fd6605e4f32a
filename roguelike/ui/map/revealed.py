"""A level with nothing hidden, for pictures of it and for the editor."""

import numpy as np

from roguelike.base.rng import Stream
from roguelike.model.actor import HERO_ID, Actor
from roguelike.model.level import Level
from roguelike.model.world import World
from roguelike.rules.beams import trace_beams
from roguelike.rules.light import moving_lights, relight_terrain, shine
from roguelike.rules.sight import reveal

DUSK = (70, 70, 78)  # The least light that a cell is shown in.


class RevealedWorld(World):
    """A world in which the map view hides nobody, not even the unseen."""


def revealed_world(level: Level, hero: Actor | None, everything: bool = False) -> World:
    """Reveal a level, and wrap it for the map view. `everything` shows even buried walls."""
    stand_in = Actor.new(HERO_ID, level.terrain.content.monsters["hero"], 0)
    world, view = (
        RevealedWorld(0, Stream(0, "survey"), hero or stand_in, "", None, level),
        level.view,
    )
    if hero is None:
        del level.occupants[stand_in.cell]
    reveal(level)
    if everything:
        level.known[:], level.memory.indexes[:] = True, level.terrain.indexes
    relight_terrain(level)
    np.add(view.lamp_light, view.glow, out=view.light)
    for cell, source in moving_lights(world):
        shine(level, view.light, cell, source)
    if level.terrain.has_beams:
        trace_beams(level)
    np.maximum(view.colours, np.array((*DUSK, 0), np.uint16), out=view.colours)
    view.visible[:] = level.known
    level.remembered_items = {cell: pile[-1].kind for cell, pile in level.items.items()}
    return world
