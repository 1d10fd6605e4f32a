"""Steps, doors and stairs."""

from roguelike.base.geometry import DIRECTIONS, Cell, Direction
from roguelike.base.grammar import counted
from roguelike.content.terrain import TerrainKind
from roguelike.model.actor import Actor
from roguelike.model.commands import Climb, Close, Step, Strike, Wait
from roguelike.model.events import EnteredShop
from roguelike.model.world import Trigger, World
from roguelike.rules import footing
from roguelike.rules.narration import narrate
from roguelike.rules.outcomes import DONE, FREE, Action, Done, Instead, Outcome, Refused

STAGGER_CHANCE = 50


def wait(world: World, actor: Actor, command: Wait) -> Outcome:
    return DONE


def step(world: World, actor: Actor, command: Step) -> Outcome | Action:
    level = world.level
    staggered = actor.statuses and _staggers(world, actor)
    direction = _stagger(world, actor) if staggered else command.direction
    cell = actor.cell + level.grid.offsets[direction]
    if cell in level.occupants:
        return Instead(Strike(cell))
    ground = level.terrain.at(cell)
    if ground.walkable:
        if actor.statuses and any(status.holds for status in actor.statuses):
            narrate(world, actor, "struggle to get free")
            return DONE
        level.move(actor, cell)
        if ground.eventful:
            footing.enter(world, actor)
        if actor is world.hero and cell in level.items:
            _notice_items(world, cell)
        return DONE if ground.time == 100 or not ground.affects(actor.kind) else Done(ground.time)
    if ground.opens_to and actor.kind.opens_doors:
        return _open(world, actor, cell, ground.opens_to)
    if ground.pushes_to and actor.kind.opens_doors:
        narrate(world, actor, f"{ground.verb} the {ground.name}")
        level.terrain.set(cell, ground.pushes_to)
        world.triggers.append(Trigger(ground.on_push, ground, cell))
        return DONE
    if staggered:
        narrate(world, actor, f"stagger into the {ground.name}")
        return DONE
    if cell in level.shops and actor is world.hero:
        return _enter_shop(cell)
    return Refused(f"The {ground.name} is in the way.")


def close(world: World, actor: Actor, command: Close) -> Outcome:
    level = world.level
    outcome: Outcome = Refused("There is no open door beside you.")
    for cell in level.grid.neighbours(actor.cell):
        if shut := level.terrain.at(cell).closes_to:
            if cell not in level.occupants and cell not in level.items:
                level.terrain.set(cell, shut)
                narrate(world, actor, f"close the {shut.name}")
                outcome = DONE
            elif outcome is not DONE:
                outcome = Refused("Something is in the doorway.")
    return outcome


def climb(world: World, actor: Actor, command: Climb) -> Outcome:
    level = world.level
    if not command.way or level.terrain.at(actor.cell).stairs != command.way:
        return Refused(f"There are no stairs {'down' if command.way > 0 else 'up'} here.")
    if not 0 <= level.depth + command.way <= world.content.deepest:
        return Refused("These stairs are choked with rubble.")
    world.destination = level.depth + command.way
    return DONE


def _open(world: World, actor: Actor, cell: Cell, opened: TerrainKind) -> Outcome:
    door = world.level.terrain.at(cell)
    if door.key:
        key = next((item for item in actor.pack if item.kind is door.key), None)
        if key is None:
            return Refused(f"The {door.name} needs {counted(1, door.key.name)}.")
        actor.part_with(key, 1)
    world.level.terrain.set(cell, opened)
    narrate(world, actor, f"{'unlock' if door.key else door.verb} the {door.name}")
    return Done(door.time)


def _staggers(world: World, actor: Actor) -> bool:
    return any(status.staggers for status in actor.statuses) and world.rng.chance(STAGGER_CHANCE)


def _stagger(world: World, actor: Actor) -> Direction:
    """Anywhere but into lava: nobody should die to one roll of the dice."""
    terrain, offsets = world.level.terrain, world.level.grid.offsets
    ways = [w for w in DIRECTIONS if terrain.at(actor.cell + offsets[w]).swallows != "forever"]
    return world.rng.choice(ways or DIRECTIONS)


def _enter_shop(cell: Cell) -> Action:
    yield EnteredShop(cell)
    return FREE


def _notice_items(world: World, cell: Cell) -> None:
    for item in list(world.level.items[cell]):
        if item.kind.money and not world.level.terrain.at(cell).on_take:
            world.level.remove(item, cell)
            world.hero.receive(item)
            world.say(f"You pocket {item.name}.", "good")
        else:
            world.say(f"You see {item.name} here.")
