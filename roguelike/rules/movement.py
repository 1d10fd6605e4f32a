"""Steps and doors."""

from roguelike.base.geometry import DIRECTIONS, Cell, Direction
from roguelike.content.terrain import TerrainKind
from roguelike.model import events
from roguelike.model.actor import IDLE, Actor, AiState
from roguelike.model.commands import Close, Step, Strike, Wait
from roguelike.model.events import Refused
from roguelike.model.world import Trigger, World
from roguelike.rules import awareness, combat, ember, lamps, noise, odds, patience, terrain_effects
from roguelike.rules.actions import DONE, FREE, Done, Instead, Outcome, PausingOutcome, handles
from roguelike.rules.beams import flash
from roguelike.rules.map_events import has_something_to_say
from roguelike.rules.perception import is_seen, item_ref, ref
from roguelike.rules.signposts import announce_stairs
from roguelike.rules.statuses import expire
from roguelike.rules.story import read_scrap

STAGGER_CHANCE = 50


@handles(Wait)
def wait(world: World, actor: Actor, command: Wait) -> Outcome:
    """Pass a turn."""
    traits = actor.traits
    if traits.on_wait and not traits.helpless and actor.mind not in IDLE:
        world.triggers.append(Trigger(traits.on_wait, actor, actor.cell))
    return DONE


@handles(Step)
def step(world: World, actor: Actor, command: Step) -> Outcome | PausingOutcome:
    """Walk one cell, or else attack, open, push or visit whatever is there."""
    level, traits = world.level, actor.traits
    staggered = traits.staggers and world.rng.chance(STAGGER_CHANCE)
    direction = _stagger(world, actor) if staggered else command.direction
    cell = actor.cell + level.grid.offsets[direction]
    if cell in level.occupants:
        return _bump(world, actor, level.occupants[cell], staggered)
    ground = level.terrain.at(cell)
    if ground.walkable:
        if traits.styles:
            return _step_armed(world, actor, cell, ground)
        return _walk(world, actor, cell, ground)
    if ground.is_door and (actor.kind.boss or patience.is_impatient(actor)):
        return _force(world, actor, cell, ground)
    if ground.opens_to and actor.kind.opens_doors:
        return _open(world, actor, cell, ground.opens_to)
    if ground.pushes_to and actor.kind.opens_doors:
        world.emit(events.Operated(ref(world, actor), cell, ground))
        if ground.on_flash:
            flash(world, actor, cell)
        level.terrain.set(cell, ground.pushes_to)
        world.triggers.append(Trigger(ground.on_push, ground, cell))
        return DONE
    if staggered:
        world.emit(events.Staggered(ref(world, actor), ground))
        return DONE
    if ground.hearth and actor is world.hero:
        return ember.light_hearth(world, cell)
    if ground.is_cold_lamp and (actor is world.hero or actor.kind.to_lamps == "lights"):
        return lamps.light(world, actor, cell)
    if ground.snuffs_to and actor.kind.to_lamps == "snuffs":
        return lamps.put_out(world, actor, cell)
    if actor is world.hero and (ground.readable or cell in level.signs):
        world.emit(events.SignRead(ref(world, actor), cell, ground, level.signs.get(cell, "")))
        return FREE
    if cell in level.shops and actor is world.hero:
        return _enter_shop(cell)
    return Refused("blocked", ground)


@handles(Close)
def close(world: World, actor: Actor, command: Close) -> Outcome:
    """Shut the open doors beside the actor."""
    level = world.level
    outcome: Outcome = Refused("no_open_door")
    for cell in level.grid.neighbours(actor.cell):
        if shut := level.terrain.at(cell).closes_to:
            if cell not in level.occupants and cell not in level.items:
                level.terrain.set(cell, shut)
                world.emit(events.DoorClosed(ref(world, actor), cell, shut))
                patience.note_door_shut(world, cell)
                outcome = DONE
            elif outcome is not DONE:
                outcome = Refused("doorway_blocked")
    return outcome


def _walk(world: World, actor: Actor, cell: Cell, ground: TerrainKind) -> Outcome:
    level, traits = world.level, actor.traits
    if traits.holds:
        world.emit(events.Struggled(ref(world, actor)))
        return DONE
    if traits.on_step:
        world.triggers.append(Trigger(traits.on_step, actor, actor.cell))
    start = actor.cell
    level.move(actor, cell)
    actor.stepped_at = world.tick
    moved = events.Moved(ref(world, actor), start)
    world.events.append(moved)  # Not `emit`, which would cue each step of a crowd.
    if actor.statuses:
        expire(world, actor, "step")
    if ground.eventful:
        terrain_effects.enter(world, actor)
    if actor is world.hero:
        if level.wirings and level.watched[cell]:
            world.cues.append(moved)
        patience.note_retreat(world, start)
        if traits.step_noise and noise.step_loudness(actor):
            noise.make_step_noise(world)
        if ground.stairs and cell != level.door:  # A side door asks before it is taken.
            announce_stairs(world, cell)
        if cell in level.items:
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


def _step_armed(world: World, actor: Actor, cell: Cell, ground: TerrainKind) -> PausingOutcome:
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


def _bump(world: World, actor: Actor, other: Actor, staggered: bool) -> Outcome:
    if staggered and actor.traits.afraid:
        return DONE
    if staggered or actor.opposes(other):
        return Instead(Strike(other.cell))
    if actor is not world.hero:
        return DONE
    if talks := has_something_to_say(world, other):
        world.emit(events.Greeted(ref(world, actor), ref(world, other)))
    if other.mind is AiState.PEACEFUL:
        return FREE if talks else Refused("nothing_to_say", other.kind, detail=other.name)
    if other.mind is AiState.CAPTIVE:
        world.emit(events.Freed(ref(world, actor), ref(world, other)))
        awareness.recruit(world, other)
        return DONE
    ground = world.level.terrain.at(other.cell)
    if actor.traits.holds or other.traits.holds:
        return Refused("held_fast")
    if ground.swallows and ground.affects(actor.traits):
        return Refused("ally_over_gulf", other.kind, ground)
    underfoot = world.level.terrain.at(actor.cell)
    if underfoot.swallows and underfoot.affects(other.traits):
        return Refused("ally_would_fall", other.kind, underfoot)
    terrain_effects.exchange(world, actor, other)
    if actor.cell in world.level.items:
        _notice_items(world, actor.cell)
    return Done(odds.step_time(actor, ground))


def _open(world: World, actor: Actor, cell: Cell, opened: TerrainKind) -> Outcome:
    door = world.level.terrain.at(cell)
    if door.key:
        key = next((item for item in actor.pack if item.kind is door.key), None)
        if key is None:
            return Refused("locked", door, door.key)
        actor.part_with(key, 1)
    world.level.terrain.set(cell, opened)
    world.emit(events.DoorOpened(ref(world, actor), cell, door))
    return Done(door.time)


def _force(world: World, actor: Actor, cell: Cell, door: TerrainKind) -> Outcome:
    """Break a door down. A beast that could not have opened it must batter it for a while."""
    terrain, noticed = world.level.terrain, is_seen(world, cell)
    if not (actor.kind.boss or actor.kind.opens_doors):
        if not door.can_be_battered:
            return Refused("blocked", door)
        if actor.frustration < patience.FRANTIC_AT:
            world.emit(events.DoorBattered(cell, noticed, door))
            patience.frustrate(world, actor, 1)
            return DONE
    terrain.set(cell, door.breaks_to or terrain.floor)
    world.emit(events.DoorBroken(cell, noticed, door))
    return DONE


def _stagger(world: World, actor: Actor) -> Direction:
    """A random direction, but never into lava: nobody should die to one roll of the dice."""
    terrain, offsets = world.level.terrain, world.level.grid.offsets
    ways = [w for w in DIRECTIONS if terrain.at(actor.cell + offsets[w]).swallows != "forever"]
    return world.rng.choice(ways or DIRECTIONS)


def _enter_shop(cell: Cell) -> PausingOutcome:
    yield events.EnteredShop(cell)
    return FREE


def _notice_items(world: World, cell: Cell) -> None:
    for item in list(world.level.items[cell]):
        if item.kind.money and not world.level.terrain.at(cell).on_take:
            world.level.remove(item, cell)
            world.hero.receive(item)
            world.emit(events.Pocketed(ref(world, world.hero), item_ref(world, item)))
        elif item.kind.tells_story:
            world.level.remove(item, cell)
            read_scrap(world)
        else:
            no_room = item.kind.is_supply and not world.hero.has_room_for(item)
            world.emit(events.ItemNoticed(ref(world, world.hero), item_ref(world, item), no_room))
