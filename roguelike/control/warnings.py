"""Whether a step, a wait or a chase is so rash that the player should be asked first."""

from typing import NamedTuple

from msgspec import Struct

from roguelike.base.geometry import Cell, Direction
from roguelike.base.grammar import capitalised
from roguelike.content.effects import Fall
from roguelike.content.regions import LevelId
from roguelike.content.terrain import TerrainKind
from roguelike.control.draughts import SPARKS, blown_harm
from roguelike.control.flight import crossing_from
from roguelike.control.pathfinding import is_choking
from roguelike.control.side_doors import door_warning
from roguelike.control.threats import could_strike, threats
from roguelike.control.wax import about_handling
from roguelike.describe.beat import CRUSHING
from roguelike.describe.events import the
from roguelike.describe.terrain import terrain_about
from roguelike.model.actor import Actor
from roguelike.model.commands import Drop, Get, Use
from roguelike.model.world import World
from roguelike.rules import odds
from roguelike.rules.beat import is_pressed
from roguelike.rules.fire import is_fireproof
from roguelike.rules.health import is_badly_hurt
from roguelike.rules.lethality import blows_to_kill
from roguelike.rules.movement import struck_by_step
from roguelike.rules.perception import seen_at, windup_cells

LAST_TURNS_ALOFT = 2


class Peril(NamedTuple):
    name: str  # 'the lava'
    question: str
    about: str


MARKED = Peril(
    "a marked cell", "Step onto a marked cell?", "A wind-up is about to land on that cell."
)
PRESSED = MARKED._replace(about=CRUSHING)


def peril_of_step(world: World, direction: Direction) -> Peril | None:
    """What makes a step rash. A hero in flames, gas or deep water may leave unasked."""
    here = world.hero.cell
    cell = here + world.level.grid.offsets[direction]
    if not enters(world, cell):
        return None
    ahead, underfoot = world.level.memory.at(cell), world.level.memory.at(here)
    in_it = (ahead.aflame and underfoot.aflame) or (ahead.deep and underfoot.deep)
    if crossing := crossing_from(world, cell, odds.step_time(world.hero, ahead)):
        if crossing.too_far:
            name = f"the {ahead.name}"
            return Peril(name, f"Fly on over {name}?", crossing.text(ahead=True))
    elif _is_deadly(ahead, world.hero) and (ahead.swallows or not in_it):
        cost = _cost_of_falling(ahead, world)
        return _of(ahead)._replace(about=cost or terrain_about(ahead))
    if (gas := choking_gas(world, cell)) and gas is not choking_gas(world, here):
        return _of(gas)
    blown = blown_harm(world)  # Sparks are a part of any fight there, and only the forecast tells.
    if blown.get(cell, SPARKS) != SPARKS and here not in blown and not choking_gas(world, here):
        return _downwind_of(blown[cell])
    if is_pressed(world, cell, odds.step_time(world.hero, ahead)):
        return PRESSED
    marked = windup_cells(world)
    return MARKED if cell in marked and here not in marked else None


def about_landing(world: World, cell: Cell, time: int) -> str:
    """The warning against a leap to this cell that takes so much time, if it needs one."""
    ground = world.level.memory.at(cell)
    crossing = crossing_from(world, cell, time)
    if crossing and crossing.too_far:
        return f"You would be left over the {ground.name}! {crossing.text(ahead=True)}"
    if peril := peril_at(world, cell):
        way = "on" if ground.disguise or peril in (MARKED, PRESSED) else "in"
        return f"You would land {way} {peril.name}!"
    return ""


def about_hovering(world: World, time: int = 100) -> str:
    """The warning against spending so much time here, if it could leave too little flight."""
    crossing = crossing_from(world, world.hero.cell, time)
    return crossing.text() if crossing and crossing.too_far else ""


def peril_at(world: World, cell: Cell) -> Peril | None:
    """What makes a cell no place to be."""
    ground = world.level.memory.at(cell)
    if kind := ground if _is_deadly(ground, world.hero) else choking_gas(world, cell):
        return _of(kind)
    if blown := blown_harm(world).get(cell):
        return _downwind_of(blown)
    if cell in windup_cells(world):
        return MARKED
    return PRESSED if is_pressed(world, cell) else None


def enters(world: World, cell: Cell) -> bool:
    """Whether a step would move the hero there, and not open, free or strike from afar."""
    hero = world.hero
    if hero.traits.holds or not world.level.memory.at(cell).walkable:
        return False
    if other := seen_at(world, cell):
        return other.ally and not hero.opposes(other)
    if "reach" not in hero.traits.styles:
        return True
    return all(foe.cell != 2 * cell - hero.cell for foe in struck_by_step(world, hero, cell))


def choking_gas(world: World, cell: Cell) -> TerrainKind | None:
    """The dangerous gas that the hero can see on a cell."""
    if not is_choking(world, cell):
        return None
    gases = [gas for gas in world.level.terrain.gases_at(cell) if gas.hazard]
    return min(gases, key=lambda gas: bool(gas.explodes) != world.hero.has_flame)


def _is_deadly(ground: TerrainKind, hero: Actor) -> bool:
    grave = ground.swallows or ground.aflame or ground.deep or ground.disguise or ground.sets == 1
    if not (grave and ground.hazard and ground.walkable):
        return False
    if ground.aflame and not ground.swallows and is_fireproof(hero):
        return False
    aloft = [turns for status, turns in hero.statuses.items() if status.flies]
    return ground.affects(hero.traits) or 0 < max(aloft, default=0) <= LAST_TURNS_ALOFT


def _cost_of_falling(ground: TerrainKind, world: World) -> str:
    hero = world.hero
    where = "outside, and the door shuts" if world.level.place.side else "on the next depth"
    for fall in (effect for effect in ground.on_enter if isinstance(effect, Fall)):
        fatal = ", and could kill you" if fall.damage.high >= hero.hp else ""
        cost = f"{fall.damage} of your {hero.hp} health{fatal}"
        return f"The fall costs {cost}. You land {where}."
    return ""


def _downwind_of(harm: str) -> Peril:
    name = f"the path of the {harm}"
    return Peril(name, f"Step into {name}?", "The draught is about to bring it there.")


def _of(kind: TerrainKind) -> Peril:
    way = "onto" if kind.disguise else "into"
    flame = " with a flame" if kind.explodes else ""
    return Peril(f"the {kind.name}", f"Step {way} the {kind.name}{flame}?", terrain_about(kind))


class Warnings(Struct):
    """What the player has been warned of."""

    health: int | None = None  # At the last warning against waiting. Each new wound earns another.
    quarry: int | None = None  # The fleeing foe that they may chase.
    aloft: int | None = None  # The tick of the last warning against waiting in the air.
    pressed: int | None = None  # Likewise, in machinery.
    melting: int | None = None  # Likewise, against handling items on wax.
    door: LevelId | None = None  # The last level whose count has been warned of.

    def about_handling(self, world: World, command: Get | Drop | Use) -> str:
        """The warning against handling items on wax, if due."""
        if self.melting == world.tick or not (warning := about_handling(world, command)):
            return ""
        self.melting = world.tick
        return f"{warning} Step off it first, or do that again to go ahead."

    def about_door(self, world: World) -> str:
        """The warning that a side door's count leaves only time for the walk. It is given once."""
        if self.door == world.level.id or not (warning := door_warning(world)):
            return ""
        self.door = world.level.id
        return warning

    def about_waiting(self, world: World, hasty: bool = False) -> str:
        """The warning against a deadly wait, if due. It stands for a `hasty` player."""
        if (hovering := about_hovering(world)) and (hasty or self.aloft != world.tick):
            self.aloft = world.tick
            return f"{hovering} To wait even so, pause and wait again."
        if is_pressed(world, world.hero.cell, 100) and (hasty or self.pressed != world.tick):
            self.pressed = world.tick
            return f"{CRUSHING} To wait even so, pause and wait again."
        foe, warned_at = _deadly_foe(world), self.health
        self.health = world.hero.hp if foe else None
        if not foe or (warned_at is not None and world.hero.hp >= warned_at and not hasty):
            return ""
        return f"Waiting could let {the(world, foe)} kill you. To do it, pause and wait again."

    def about_chasing(self, world: World, foe: Actor) -> str:
        """The warning against chasing this foe, if it flees and none has been given."""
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
        if near and (is_badly_hurt(hero) or blows_to_kill(world, foe, hero) == 1):
            return foe
    return None
