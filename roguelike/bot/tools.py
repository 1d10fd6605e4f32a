"""The items that do no harm and heal nothing, and the moments that call for each."""

from roguelike.api import Throw, Use
from roguelike.api.definitions import ItemKind, TerrainKind
from roguelike.api.definitions import effects as fx
from roguelike.api.model import Actor, Cell, Command
from roguelike.api.queries import footprint
from roguelike.bot.evaluation import has, of_type, statuses_in
from roguelike.bot.movement import exposure
from roguelike.bot.observation import Observation
from roguelike.bot.remedies import can_use

SERIOUS_DRAIN = 0.25  # The share of health left that a status must threaten, to be washed off.
BRIGHT = 6
SHORT_CUT_SAVES = 25  # Steps.


def is_tool(kind: ItemKind) -> bool:
    """Whether an item has a use here, or one in a fight that depends on the ground."""
    effects = kind.effects or kind.shatters
    gifts = any(status.flies or status.immune or status.light for status in statuses_in(effects))
    return gifts or has(effects, fx.Dig, fx.Leap, fx.Swap, fx.Spill, fx.Release)


def _giving(obs: Observation, trait: str) -> Command | None:
    """Use something that gives the hero a harmless status with this trait."""
    for item in obs.pack:
        given = statuses_in(item.kind.effects) if can_use(obs, item) else ()
        if not item.kind.aimed and any(getattr(s, trait) and not s.harmful for s in given):
            return Use(item.letter)
    return None


def glow(obs: Observation) -> Command | None:
    """Make a light that is no flame."""
    lit = any(status.light for status in obs.hero.statuses)
    return None if lit else _giving(obs, "light")


def glows(hero: Actor) -> bool:
    """Whether a status gives light enough, and the hero has no other use for a flame."""
    bright = any(s.light and s.light.radius >= BRIGHT and not s.harmful for s in hero.statuses)
    return bright and not any(ability.fuel for ability in hero.abilities)


def take_flight(obs: Observation) -> Command | None:
    """Rise clear of the ground."""
    return None if obs.hero.traits.flies else _giving(obs, "flies")


def _at_own_feet(obs: Observation, letter: str) -> Command | None:
    free = (cell for cell in obs.grid.neighbours(obs.here) if obs.level.memory.at(cell).bare)
    return next((Throw(letter, cell) for cell in free), None)


def wash(obs: Observation) -> Command | None:
    """Break a harmless flask over a status that would cost much of the hero's health."""
    hero = obs.hero
    ills = [s for s, turns in hero.statuses.items() if s.damage * turns > hero.hp * SERIOUS_DRAIN]
    for item in obs.pack if ills else ():
        effects = item.kind.shatters
        cured = [status for cure in of_type(effects, fx.Cure) for status in cure.statuses]
        if has(effects, fx.Blast) and not has(effects, fx.Harm) and any(s in cured for s in ills):
            return _at_own_feet(obs, item.letter)
    return None


def screen(obs: Observation, foes: list[Actor]) -> Command | None:
    """Hide in smoke from foes that are all far off."""
    if min(map(obs.gap, foes)) <= 2 or not any(foe.abilities for foe in foes):
        return None
    for item in obs.pack:
        for effect in item.kind.shatters:
            gas = effect.gas if isinstance(effect, fx.Release) else None
            if isinstance(gas, TerrainKind) and not (gas.transparent or gas.hazard):
                return _at_own_feet(obs, item.letter)
    return None


def dig_niche(obs: Observation) -> Command | None:
    """Dig into a wall alongside, to have somewhere that few foes can get at."""
    for item in obs.pack:
        if has(item.kind.effects, fx.Dig) and can_use(obs, item):
            for cell in obs.grid.neighbours(obs.here):
                if _is_rock(obs, cell) and _known_ways(obs, cell) <= 3 < exposure(obs, obs.here):
                    return Use(item.letter, cell)
    return None


def _known_ways(obs: Observation, cell: Cell) -> int:
    level = obs.level
    return sum(level.known.item(c) and level.seems_open(c) for c in obs.grid.neighbours(cell))


def _is_rock(obs: Observation, cell: Cell) -> bool:
    return obs.is_inner(cell) and obs.level.memory.at(cell) is obs.level.terrain.wall


def short_cut(obs: Observation, route: list[Cell]) -> Command | None:
    """Dig through to a much later part of a route, which is given last cell first."""
    for item in obs.pack:
        digs = [effect for effect in item.kind.effects if isinstance(effect, fx.Dig)]
        for cell in route[:-SHORT_CUT_SAVES] if digs and can_use(obs, item) else ():
            gap = obs.grid.distance(obs.here, cell)
            if 1 < gap <= digs[0].range + 1 and obs.is_safe(cell):
                bore = footprint(obs.around, obs.hero, item.kind.effects, cell).path[: gap - 1]
                if all(_is_rock(obs, each) for each in bore):
                    route.clear()
                    return Use(item.letter, cell)
    return None
