"""What effects, a throw or an ability would reach. The rules, previews and every AI ask here."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar, get_type_hints

from msgspec import Struct

from roguelike.base.geometry import Cell, sign
from roguelike.content.abilities import Ability
from roguelike.content.effects import Effect, Effects, Harm, Ignite
from roguelike.content.terrain import GROUND, TerrainKind
from roguelike.model.actor import Actor
from roguelike.model.item import Item
from roguelike.rules import odds
from roguelike.rules.beams import beam_cells
from roguelike.rules.trajectory import Surroundings


class Aim(Struct, frozen=True):
    """Where an effect would land, and who would send it."""

    around: Surroundings
    source: Actor | None
    cell: Cell

    @property
    def origin(self) -> Cell:
        """The source's cell. Terrain and statuses act from where their effects land."""
        return self.source.cell if self.source else self.cell


class Area(Struct, frozen=True):
    """How far one effect reaches."""

    cells: Sequence[Cell] = ()  # Where it and its children land.
    path: Sequence[Cell] = ()  # What it crosses to get there.
    trail: Effects = ()  # What lands on the path.
    source: Actor | None = None  # Who sends the children, if that changes on the way.
    landing: Cell | None = None  # Where it carries its source.


AreaFunction = TypeVar("AreaFunction", bound=Callable[[Any, Aim], Area])
_AREAS: dict[type, Callable[[Any, Aim], Area]] = {}


def area(function: AreaFunction) -> AreaFunction:
    """Register how far the type of `effect` reaches. Without one, it stays on its own cell."""
    _AREAS[get_type_hints(function)["effect"]] = function
    return function


@dataclass
class Footprint:
    """All that an action would reach, supposing that whatever is left to chance happens."""

    path: list[Cell] = field(default_factory=list)  # From the source outwards.
    cells: set[Cell] = field(default_factory=set)  # Where any effect lands.
    harmed: set[Cell] = field(default_factory=set)  # Where a harmful one does.
    # The same cells by cause, where None is a collision or an explosion.
    harms: list[tuple[Effect | TerrainKind | None, Sequence[Cell]]] = field(default_factory=list)
    landings: dict[Actor, Cell] = field(default_factory=dict)  # Of those who leap or swap.
    # What `aftermath.py` goes on from.
    landed: list[tuple[Effect, Aim]] = field(default_factory=list)
    made: dict[Cell, TerrainKind] = field(default_factory=dict)  # By anything but an effect.

    def harm(self, cells: Sequence[Cell], cause: Effect | TerrainKind | None = None) -> None:
        """Note that harm would come to whoever is on these cells."""
        self.harmed.update(cells)
        self.harms.append((cause, cells))

    def add(self, effects: Effects, aim: Aim) -> None:
        """Add all that some effects would reach, and their children in turn."""
        for effect in effects:
            find = _AREAS.get(type(effect))
            reached = find(effect, aim) if find else Area([aim.cell])
            if reached.path and effect.aimed:
                self.path = list(reached.path)
            self.cells.update(reached.cells)
            self.landed.append((effect, aim))
            if reached.landing is not None and aim.source:
                self.landings[aim.source] = reached.landing
            if effect.harmful:
                self.harm(reached.cells, effect)
            for cell in reached.cells if effect.children else ():
                self.add(effect.children, Aim(aim.around, reached.source or aim.source, cell))
            for cell in reached.path if reached.trail else ():
                self.add(reached.trail, Aim(aim.around, aim.source, cell))


def footprint(around: Surroundings, source: Actor, effects: Effects, target: Cell) -> Footprint:
    """What effects would reach if they were sent at `target`, as by zapping or reading."""
    found = Footprint()
    found.add(effects, Aim(around, source, target))
    return found


def throw_path(around: Surroundings, thrower: Actor, item: Item, target: Cell) -> list[Cell]:
    """The path of a thrown item, which comes down on its target where a bolt would fly on."""
    gap = around.grid.distance(thrower.cell, target)
    return around.flight(thrower.cell, target, min(gap, odds.missile_range(thrower, item)))


def throw_footprint(around: Surroundings, thrower: Actor, item: Item, target: Cell) -> Footprint:
    """What a thrown item would reach, by shattering, by hitting, or by springing a trap."""
    kind, found = item.kind, Footprint(throw_path(around, thrower, item, target))
    if found.path:
        end = found.path[-1]
        effects = kind.shatters or (Harm(kind.thrown), *kind.on_hit)
        found.add((*effects, Ignite()) if item.lit else effects, Aim(around, thrower, end))
        ground = around.terrain.at(end)
        if ground.on_enter and ground.height == GROUND:
            found.add(ground.on_enter, Aim(around, None, end))
            if ground.tramples_to:
                found.made[end] = ground.tramples_to
    return found


class AbilityAim(NamedTuple):
    """Where an ability falls."""

    path: list[Cell]
    target: Cell
    cells: tuple[Cell, ...]  # Of its shape, nearest first.


def aim_ability(around: Surroundings, user: Actor, ability: Ability, at: Cell) -> AbilityAim | None:
    """Where an ability would fall if it were aimed `at` a cell, or None if a wall is in the way."""
    path = []
    if ability.aim != "self" and not (path := around.line_to(user.cell, at, ability.range)):
        return None
    target = path[-1] if path else user.cell
    return AbilityAim(path, target, shape_cells(around, ability, user.cell, target))


def ability_end(ability: Ability, target: Cell, cells: tuple[Cell, ...]) -> Cell:
    """Where an ability's `after` effects land."""
    return cells[-1] if ability.shape == "line" and cells else target


def ability_footprint(around: Surroundings, user: Actor, ability: Ability, at: Cell) -> Footprint:
    """What an ability would reach: its shape, and all that its effects do from there."""
    aimed = aim_ability(around, user, ability, at)
    if aimed is None:
        return Footprint()
    found = Footprint(aimed.path, set() if ability.shape == "cell" else set(aimed.cells))
    found.add(ability.before, Aim(around, user, aimed.target))
    for cell in aimed.cells:
        found.add(ability.effects, Aim(around, user, cell))
    found.add(ability.after, Aim(around, user, ability_end(ability, aimed.target, aimed.cells)))
    return found


def shape_cells(
    around: Surroundings, ability: Ability, origin: Cell, target: Cell
) -> tuple[Cell, ...]:
    """The cells that an ability's shape covers, nearest first. Its `ground` leaves out the rest."""
    cells = _whole_shape(around, ability, origin, target)
    if ability.ground and ability.aim != "terrain":
        return tuple(cell for cell in cells if around.terrain.at(cell) in ability.ground)
    return cells


def _whole_shape(
    around: Surroundings, ability: Ability, origin: Cell, target: Cell
) -> tuple[Cell, ...]:
    grid, shape = around.grid, ability.shape
    if shape == "cell":
        return (target,)
    if shape == "line":
        return tuple(around.line(origin, target, ability.range))
    if shape == "beam":
        return tuple(beam_cells(around, target, ability.radius))
    centre = origin if shape in ("arc", "cone", "ring") else target
    radius = {"arc": 1, "cone": ability.range}.get(shape, ability.radius)
    aim = grid.delta(origin, target)
    if shape == "arc":
        aim = sign(aim[0]), sign(aim[1])
    cells = (cell for cell in around.burst_cells(centre, radius) if cell != origin)
    return tuple(cell for cell in cells if _covers(shape, grid.delta(centre, cell), aim))


def _covers(shape: str, offset: tuple[int, int], aim: tuple[int, int]) -> bool:
    (x, y), (aim_x, aim_y) = offset, aim
    along, across = x * aim_x + y * aim_y, abs(x * aim_y - y * aim_x)
    match shape:
        case "arc":
            return along >= across
        case "cone":
            return along > 0 and 5 * across <= 3 * along
        case "cross":
            return not (x and y)
        case "chequer":
            return (x + y) % 2 == 0
    return True
