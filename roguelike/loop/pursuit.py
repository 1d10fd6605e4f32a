"""What monsters do about a hero who takes the stairs: follow, or else heal and regroup."""

from itertools import groupby
from math import ceil

from roguelike.base.distance import UNREACHED, steps_from
from roguelike.base.geometry import Cell
from roguelike.content.regions import LevelId
from roguelike.model import events
from roguelike.model.actor import HUNTING, IDLE, Actor
from roguelike.model.level import Level
from roguelike.model.world import TICKS_PER_TURN, Pursuer, World
from roguelike.rules import odds
from roguelike.rules.awareness import alert
from roguelike.rules.bosses import start_over
from roguelike.rules.energy import energy_to_match
from roguelike.rules.fire import burn_on_floor
from roguelike.rules.patience import EAGER_AT, can_lose_patience, frustrate
from roguelike.rules.perception import ref
from roguelike.rules.recovery import HEALS_IN_TURNS

CLIMB_TIME = 100
REGROUPS_IN_TURNS = 10
WATCHES_STAIRS_WITHIN = 2


def give_chase(world: World, destination: LevelId) -> None:
    """Take off the level each hunter that can walk to the hero's stairs before it loses heart."""
    level, stairs = world.level, world.hero.cell
    if world.hero.ember:
        _chase_thief(world, destination)
    for monster in [monster for monster in level.monsters if _would_follow(monster)]:
        if not (path := _walk(level, monster, stairs)):
            continue
        time = CLIMB_TIME + sum(_crossing_time(level, monster, cell) for cell in path[1:])
        due = world.tick - (monster.energy - time * TICKS_PER_TURN) // monster.speed
        if monster.relentless or due <= monster.gives_up_at:
            level.dismiss(monster)
            world.pursuers.append(Pursuer(monster, level.id, destination, path, world.tick, due))


def _chase_thief(world: World, destination: LevelId) -> None:
    """A boss follows whoever has the prize, however far behind it is, and whatever lies between."""
    level, stairs = world.level, world.hero.cell
    behind = [p for p in world.pursuers if p.monster.kind.boss and p.destination == level.id]
    starts = [(p.monster, level.way_in_from(p.origin), max(p.due, world.tick)) for p in behind]
    world.pursuers = [pursuer for pursuer in world.pursuers if pursuer not in behind]
    for boss in [m for m in level.monsters if m.kind.boss and m.mind is HUNTING]:
        if not (boss.kind.confined or boss.ally):
            level.dismiss(boss)
            starts.append((boss, boss.cell, world.tick))
    for boss, start, sets_out in starts:
        steps = steps_from(level.grid.mask_of([stairs]), level.terrain.routes).item(start)
        steps = level.grid.distance(start, stairs) if steps == UNREACHED else steps
        due = sets_out + ceil((CLIMB_TIME + 100 * steps) * TICKS_PER_TURN / boss.speed)
        world.pursuers.append(Pursuer(boss, level.id, destination, [start], world.tick, due))


def _would_follow(monster: Actor) -> bool:
    bound = monster.kind.boss or monster.kind.confined or monster.kind.lurks or monster.traits.holds
    able = not (bound or monster.traits.helpless or monster.fleeing)
    return able and monster.mind is HUNTING and not monster.ally


def _walk(level: Level, monster: Actor, goal: Cell) -> list[Cell]:
    """The cells from the monster's own to the goal, or none if it has no way there."""
    steps = level.terrain.routes_for(monster.kind, bold=True).towards(goal, monster.cell)
    path = [monster.cell]
    while path[-1] != goal:
        nearer = min(level.grid.neighbours(path[-1]), key=steps.__getitem__)
        if steps[nearer] == UNREACHED:
            return []
        path.append(nearer)
    return path


def _crossing_time(level: Level, monster: Actor, cell: Cell) -> int:
    ground = level.terrain.at(cell)
    if ground.opens_to:
        return ground.time + odds.step_time(monster, ground.opens_to)
    return odds.step_time(monster, ground)


def admit_pursuers(world: World) -> None:
    """Bring onto the level the pursuers whose time has come, as there is room by the stairs."""
    level = world.level
    for pursuer in [p for p in world.pursuers if p.destination == level.id and p.due <= world.tick]:
        if _put_back(world, pursuer, level.way_in_from(pursuer.origin)):
            monster = pursuer.monster
            world.emit(events.Followed(ref(world, monster)))
            _recover(monster, (world.tick - pursuer.due) // TICKS_PER_TURN)
            _meet_hero(world, monster)


def catch_up(world: World) -> None:
    """Bring a level that the hero has come back to up to date."""
    level = world.level
    turns = world.tick // TICKS_PER_TURN - level.left_at // TICKS_PER_TURN
    for monster in level.monsters:
        if monster.kind.boss:
            start_over(world, monster)
        else:
            _recover(monster, turns)
    if turns >= REGROUPS_IN_TURNS:
        _regroup(level)
    level.note_sides()
    for pursuer in [p for p in world.pursuers if p.origin == level.id and world.tick < p.due]:
        share = (world.tick - pursuer.since) / (pursuer.due - pursuer.since)
        walked = min(ceil(len(pursuer.path) * share), len(pursuer.path) - 1)
        if _put_back(world, pursuer, pursuer.path[walked]):
            _recover(pursuer.monster, turns)
    for monster in level.monsters:
        near = level.grid.distance(monster.cell, world.hero.cell) <= WATCHES_STAIRS_WITHIN
        if near and not monster.ally and monster.mind not in IDLE:
            _meet_hero(world, monster)
    burn_on_floor(world, turns)


def _meet_hero(world: World, monster: Actor) -> None:
    alert(world, monster)
    if can_lose_patience(monster):
        frustrate(world, monster, max(EAGER_AT - monster.frustration, 0))
    monster.energy = energy_to_match(world.hero, monster)  # Afresh, as its speed may have changed.


def _put_back(world: World, pursuer: Pursuer, near: Cell) -> bool:
    cell = world.level.nearest_free(near)
    if cell is not None:
        world.pursuers.remove(pursuer)
        pursuer.monster.cell = cell
        world.level.admit(pursuer.monster)
        pursuer.monster.energy = energy_to_match(world.hero, pursuer.monster)
    return cell is not None


def _recover(monster: Actor, turns: int) -> None:
    """Let so many turns of rest pass for a monster. What was to end it still waits to."""
    monster.hp = min(monster.hp - (-monster.max_hp * turns // HEALS_IN_TURNS), monster.max_hp)
    monster.statuses = {
        status: max(left - turns, 1)
        for status, left in monster.statuses.items()
        if left > turns or status.on_end
    }
    monster.refresh()


def _regroup(level: Level) -> None:
    """Gather each squad, and the hunters that have none, round the strongest of them."""
    astir = [
        monster
        for monster in level.monsters
        if (monster.mind is HUNTING or (monster.squad and monster.mind not in IDLE))
        and not (monster.ally or monster.traits.holds or monster.kind.confined)
    ]
    astir.sort(key=lambda monster: (monster.squad, -monster.max_hp))
    for _, (leader, *others) in groupby(astir, key=lambda monster: monster.squad):
        for monster in others:
            if len(_walk(level, monster, leader.cell)) > 2:
                level.move(monster, level.nearest_free(leader.cell) or monster.cell)
