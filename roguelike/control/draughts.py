"""What the hero can see that a draught is about to bring."""

import numpy as np

from roguelike.base.geometry import Cell
from roguelike.content.terrain import TerrainKind
from roguelike.model.terrain import GAS_FELT
from roguelike.model.world import World
from roguelike.rules import airflow, draughts
from roguelike.rules.fire import is_fireproof
from roguelike.rules.trajectory import Surroundings

SPARKS = "flying sparks"


def blown_harm(world: World) -> dict[Cell, str]:
    """The cells to which a draught will bring the hero harm this turn, each with its name."""
    level, hero, memory = world.level, world.hero, world.level.memory
    if not level.terrain.draughty:
        return {}
    box, harm = level.view.box, dict[Cell, str]()
    lanes = memory.where("blows", box) & level.view.visible[box]
    if not np.count_nonzero(lanes):
        return harm
    fireproof = is_fireproof(hero)
    for cell, thrower in () if fireproof else draughts.sparks(Surroundings(world, True)).items():
        if thrower is not hero and not (thrower and thrower.ally and cell != hero.cell):
            harm[cell] = SPARKS
    sources = [
        (cell, gas)
        for gas, density in level.terrain.gases.items()
        if _is_harmful(gas, world)
        for cell in level.grid.cells_where(lanes & (density[box] >= GAS_FELT), box)
    ]
    for flames in (cell for cell in memory.cells_with("boiling") if level.view.visible_at[cell]):
        beside = [(cell, memory.at(cell).fans_to) for cell in level.grid.neighbours(flames)]
        sources += [(cell, gas) for cell, gas in beside if gas and _is_harmful(gas, world)]
    for start, gas in sources:
        cell = start
        for _ in range(airflow.REACH):  # Unlike sparks, gas spills out of the lane's end.
            cell += airflow.wind_at(memory, cell)
            harm[cell] = gas.name
    return harm


def _is_harmful(gas: TerrainKind, world: World) -> bool:
    return gas.hazard and gas.affects(world.hero.traits) and not gas.explodes
