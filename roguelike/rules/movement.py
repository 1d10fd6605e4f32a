"""Steps, doors and stairs."""

from roguelike.base.geometry import DIRECTIONS, Cell, Direction
from roguelike.base.grammar import counted
from roguelike.content.terrain import TerrainKind
from roguelike.model.actor import Actor, AiState
from roguelike.model.commands import Climb, Close, Step, Strike, Wait
from roguelike.model.events import EnteredShop
from roguelike.model.world import Trigger, World
from roguelike.rules import awareness, combat, odds, terrain_effects
from roguelike.rules.narration import narrate
from roguelike.rules.outcomes import DONE, FREE, Action, Done, Instead, Outcome, Refused
from roguelike.rules.statuses import expire

STAGGER_CHANCE = 50


def wait(world: World, actor: Actor, command: Wait) -> Outcome:
    traits = actor.traits
    if (
        traits.on_wait
        and not traits.helpless
        and actor.mind not in (AiState.ASLEEP, AiState.CAPTIVE)
    ):
        world.triggers.append(Trigger(traits.on_wait, actor, actor.cell))
    return DONE


def step(world: World, actor: Actor, command: Step) -> Outcome | Action:
    level, traits = world.level, actor.traits
    staggered = traits.staggers and world.rng.chance(STAGGER_CHANCE)
    direction = _stagger(world, actor) if staggered else command.direction
    cell = actor.cell + level.grid.offsets[direction]
    if cell in level.occupants:
        return _meet(world, actor, level.occupants[cell], staggered)
    ground = level.terrain.at(cell)
    if ground.walkable:
        if traits.styles:
            return _step_armed(world, actor, cell, ground)
        return _walk(world, actor, cell, ground)
    if ground.opens_to and actor.kind.opens_doors:
        return _open(world, actor, cell, ground.opens_to)
    if ground.pushes_to and actor.kind.opens_doors:
        narrate(world, actor, f"{ground.verb} the {ground.name}", cue="door")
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
                narrate(world, actor, f"close the {shut.name}", cue="door")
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
    if command.way > 0 and level.guarded:
        return Refused("The way down is sealed while its guardian lives.", "sealed")
    world.destination = level.depth + command.way
    return DONE


def _walk(world: World, actor: Actor, cell: Cell, ground: TerrainKind) -> Outcome:
    level, traits = world.level, actor.traits
    if traits.holds:
        narrate(world, actor, "struggle to get free")
        return DONE
    if traits.on_step:
        world.triggers.append(Trigger(traits.on_step, actor, actor.cell))
    level.move(actor, cell)
    if actor.statuses:
        expire(world, actor, "step")
    if ground.eventful:
        terrain_effects.enter(world, actor)
    if actor is world.hero and cell in level.items:
        _notice_items(world, cell)
    if ground.time == 100 and not traits.step_time:
        return DONE
    return Done(odds.step_time(actor, ground))


def struck_by_step(world: World, actor: Actor, cell: Cell) -> list[Actor]:
    """The foes that the actor's style of fighting attacks, for a step to this free cell."""
    styles, grid = actor.traits.styles, world.level.grid
    cells = [2 * cell - actor.cell] if "reach" in styles or "lunge" in styles else []
    if "pass" in styles:
        cells += [near for near in grid.neighbours(cell) if grid.distance(near, actor.cell) == 1]
    return [foe for each in cells if (foe := combat.foe_at(world, actor, each))]


def _step_armed(world: World, actor: Actor, cell: Cell, ground: TerrainKind) -> Action:
    foes, styles = struck_by_step(world, actor, cell), actor.traits.styles
    ahead = bool(foes) and foes[0].cell == 2 * cell - actor.cell
    if ahead and "reach" in styles:
        return Instead(Strike(foes[0].cell))
    outcome = _walk(world, actor, cell, ground)
    if foes and actor.cell == cell:
        time = max(odds.blow_time(actor), odds.step_time(actor, ground))
        yield from combat.attack(world, actor, foes, combat.LUNGE_PERCENT if ahead else 100)
        return Done(time)
    return outcome


def _meet(world: World, actor: Actor, other: Actor, staggered: bool) -> Outcome:
    if staggered and actor.traits.afraid:
        return DONE
    if staggered or actor.opposes(other):
        return Instead(Strike(other.cell))
    if actor is not world.hero:
        return DONE
    if other.mind is AiState.CAPTIVE:
        narrate(world, actor, "unchain", "good", other, cue="door")
        awareness.recruit(world, other)
        return DONE
    ground = world.level.terrain.at(other.cell)
    if actor.traits.holds or other.traits.holds:
        return Refused("One of you is held fast.")
    if ground.swallows and ground.affects(actor.traits):
        return Refused(f"Your {other.kind.name} is over the {ground.name}.")
    underfoot = world.level.terrain.at(actor.cell)
    if underfoot.swallows and underfoot.affects(other.traits):
        return Refused(f"Your {other.kind.name} would be lost in the {underfoot.name}.")
    terrain_effects.exchange(world, actor, other)
    if actor.cell in world.level.items:
        _notice_items(world, actor.cell)
    return Done(odds.step_time(actor, ground))


def _open(world: World, actor: Actor, cell: Cell, opened: TerrainKind) -> Outcome:
    door = world.level.terrain.at(cell)
    if door.key:
        key = next((item for item in actor.pack if item.kind is door.key), None)
        if key is None:
            return Refused(f"The {door.name} needs {counted(1, door.key.name)}.")
        actor.part_with(key, 1)
    world.level.terrain.set(cell, opened)
    narrate(world, actor, f"{'unlock' if door.key else door.verb} the {door.name}", cue="door")
    return Done(door.time)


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
            world.say(f"You pocket {item.name}.", "good", "coin")
        else:
            world.say(f"You see {world.apparent(item).name} here.")
