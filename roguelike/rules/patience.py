"""Hunters lose patience with a hero who keeps slipping away, so that no dance lasts for ever."""

from roguelike.base.geometry import Cell
from roguelike.model.actor import HUNTING, Actor
from roguelike.model.world import World
from roguelike.rules.statuses import inflict

CHASING_WITHIN = 4
EAGER_AT = 5  # Shutting a door on a hunter, or leaving it at the stairs, counts for this much.
FRANTIC_AT = 12
STATUS_TURNS = 10


def can_lose_patience(monster: Actor) -> bool:
    """Whether it is hunting, and could come to blows if it chose."""
    unable = monster.kind.holds or not monster.kind.damage.high
    return monster.mind is HUNTING and not (unable or monster.ally or monster.fleeing)


def hangs_back(monster: Actor) -> bool:
    """Whether its kind may have a reason not to close in."""
    kind = monster.kind
    return bool(kind.keeps_away or kind.lurks or kind.to_flame or kind.shuns_corridors)


def is_impatient(monster: Actor) -> bool:
    """Whether it wants only to strike: it breaks doors, and neither winds up nor hangs back."""
    return monster.frustration >= EAGER_AT


def frustrate(world: World, monster: Actor, amount: int) -> None:
    """Try a hunter's patience. Past a point it speeds up, until it next strikes a blow."""
    monster.frustration += amount
    eager, frantic = world.content.statuses["eager"], world.content.statuses["frantic"]
    if monster.frustration >= FRANTIC_AT:
        monster.statuses.pop(eager, None)  # With no event, which would say that it had calmed down.
        monster.refresh()
        inflict(world, monster, frantic, STATUS_TURNS)
    elif is_impatient(monster):
        inflict(world, monster, eager, STATUS_TURNS)


def note_retreat(world: World, start: Cell) -> None:
    """The hero has stepped from `start`. It vexes each chaser that it leaves no nearer."""
    distance, here = world.level.grid.distance, world.hero.cell
    for monster in _chasers(world, start):
        if distance(monster.cell, here) >= max(distance(monster.cell, start), 2):
            frustrate(world, monster, 1)


def note_attack(world: World, victim: Actor) -> None:
    """The hero has attacked a monster. That vexes one that is out of reach, or hangs back."""
    afar = world.level.grid.distance(victim.cell, world.hero.cell) > 1
    if (afar or hangs_back(victim)) and can_lose_patience(victim):
        frustrate(world, victim, 1)


def on_heels(world: World) -> Actor | None:
    """An impatient hunter beside the hero. It bars the stairs until it has had its blow."""
    level = world.level
    for cell in level.grid.neighbours(world.hero.cell):
        other = level.occupants.get(cell)
        if other and is_impatient(other) and can_lose_patience(other) and not other.traits.helpless:
            return other
    return None


def note_door_shut(world: World, door: Cell) -> None:
    """The hero has shut a door, on any chasers that are near it."""
    for monster in _chasers(world, door):
        frustrate(world, monster, EAGER_AT)


def _chasers(world: World, cell: Cell) -> list[Actor]:
    grid = world.level.grid
    span = CHASING_WITHIN * (grid.width + 1)  # A first sieve, which is cheap enough for a crowd.
    return [
        monster
        for monster in world.level.monsters
        if -span <= monster.cell - cell <= span
        and grid.distance(monster.cell, cell) <= CHASING_WITHIN
        and can_lose_patience(monster)
        and not (monster.kind.keeps_away or monster.kind.lurks)
    ]
