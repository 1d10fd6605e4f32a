"""What a monster does about a foe that it can see. Allies fight in the same ways."""

from collections.abc import Container

from roguelike.ai.abilities import choose_ability
from roguelike.ai.beams import use_beams
from roguelike.ai.pursuit import approach, can_enter, retreat
from roguelike.ai.windward import gain_the_wind
from roguelike.base.geometry import DIRECTION_OF, DIRECTIONS, Cell
from roguelike.model.actor import Actor, AiState
from roguelike.model.commands import STEPS, WAIT, Command, Shove, Step, step_between
from roguelike.model.level import Level
from roguelike.model.world import World
from roguelike.rules.patience import is_impatient
from roguelike.rules.shoving import preview_shove, shove_footprint
from roguelike.rules.trajectory import Surroundings, is_in_line

BRAWL_RANGE = 6
FLAME_HOLDS_OFF = 4


def nearest_foe(world: World, monster: Actor, best: Actor | None = None) -> Actor | None:
    """The nearest of `best` and the monsters that this one would fight. It lets sleepers lie."""
    level, distance = world.level, world.level.grid.distance
    reach = 1 if monster.traits.blind else BRAWL_RANGE
    if best:
        reach = min(distance(monster.cell, best.cell) - 1, reach)
    is_rival = monster.side != "dungeon" or monster.traits.rabid
    for other in level.monsters if is_rival else level.rivals:
        gap = distance(monster.cell, other.cell)
        if gap <= reach and other.mind is not AiState.ASLEEP and monster.opposes(other):
            hidden = other.traits.unseen and gap > 1
            if not hidden and is_in_line(level, monster.cell, other.cell, reach):
                best, reach = other, gap - 1
    return best


def fight(world: World, monster: Actor, foe: Actor, avoid: Container[Cell] = ()) -> Command:
    """Choose what to do about a foe in sight: use an ability, strike, close in or back off."""
    kind, traits, level = monster.kind, monster.traits, world.level
    dx, dy = level.grid.delta(monster.cell, foe.cell)
    distance = max(abs(dx), abs(dy))
    if distance == 1 and is_impatient(monster) and not monster.fleeing:
        return STEPS[DIRECTION_OF[dx, dy]]
    if (traits.abilities or monster.phase) and (use := choose_ability(world, monster, foe)):
        return use
    if (kind.to_beams or kind.casts) and (command := use_beams(world, monster, foe)):
        return command
    if kind.shoves and (shove := choose_shove(world, monster, foe)):
        return shove
    if traits.holds:
        return STEPS[DIRECTION_OF[dx, dy]] if distance == 1 else WAIT
    if kind.windward and (upwind := gain_the_wind(world, monster, foe)):
        return upwind
    if kind.erratic and world.rng.chance(kind.erratic):
        way = world.rng.choice(DIRECTIONS)
        ahead = monster.cell + level.grid.offsets[way]
        return STEPS[way] if can_enter(level, monster, ahead) else WAIT
    fleeing = (kind.flees_below or traits.afraid) and monster.fleeing
    keeps_away = kind.keeps_away
    if kind.to_flame == "shuns" and foe.has_flame:
        keeps_away = max(keeps_away, FLAME_HOLDS_OFF)
    if keeps_away and is_impatient(monster):
        keeps_away = 0
    if (fleeing or distance < keeps_away) and (step := retreat(world, monster, foe.cell)):
        return step
    if distance == 1:  # Whatever is cornered fights.
        return (kind.surrounds and make_room(level, monster, foe)) or STEPS[DIRECTION_OF[dx, dy]]
    if fleeing or distance <= keeps_away:
        return WAIT
    if kind.lurks and distance > kind.lurks and monster.hp == monster.max_hp:
        return WAIT
    step = approach(world, monster, foe.cell, avoid)
    return step or (kind.surrounds and close_in(level, monster, foe)) or WAIT


def choose_shove(world: World, monster: Actor, foe: Actor) -> Shove | None:
    """A shove that would put the foe in a hazard, or send a barrel into it from a safe distance."""
    around = Surroundings(world)
    for way in DIRECTIONS:
        if not (shove := preview_shove(around, monster, way)):
            continue
        ground = world.level.terrain.at(shove.path[-1])
        harmful = ground.hazard and ground.affects(foe.traits) and not ground.swallows
        if shove.victim is foe and harmful:
            return Shove(way)
        rolls_at_foe = shove.victim is None and shove.obstacle == foe.cell
        if rolls_at_foe and monster.cell not in shove_footprint(around, monster, way).harmed:
            return Shove(way)
    return None


def make_room(level: Level, monster: Actor, foe: Actor) -> Step | None:
    """Slide round the foe, if a packmate behind has no other place from which to strike."""
    grid = level.grid
    open_places = _places(level, monster, foe)
    for cell in grid.neighbours(monster.cell):
        mate = level.occupants.get(cell)
        if not mate or mate.kind.id != monster.kind.id or mate.mind is not AiState.HUNTING:
            continue
        shut_out = all(grid.distance(cell, place) > 1 for place in open_places)
        if shut_out and grid.distance(cell, foe.cell) == 2 and not mate.traits.holds:
            beside = [place for place in open_places if grid.distance(place, monster.cell) == 1]
            if beside:
                place = max(beside, key=lambda each: grid.squared_distance(each, cell))
                return step_between(grid, monster.cell, place)
    return None


def close_in(level: Level, monster: Actor, foe: Actor) -> Step | None:
    """With the straight way blocked, go round the others towards a free place beside the foe."""
    grid, here = level.grid, monster.cell
    places = _places(level, monster, foe)
    place = min(places, key=lambda cell: grid.squared_distance(cell, here), default=None)
    if place is None:
        return None
    ways = [cell for cell in grid.neighbours(here) if can_enter(level, monster, cell)]
    best = min([here, *ways], key=lambda cell: grid.squared_distance(cell, place))
    return step_between(grid, here, best) if best != here else None


def _places(level: Level, monster: Actor, foe: Actor) -> list[Cell]:
    return [cell for cell in level.grid.neighbours(foe.cell) if can_enter(level, monster, cell)]
