"""Moving the hero between levels."""

from msgspec import structs

from roguelike.base.geometry import Cell
from roguelike.content.regions import LevelId
from roguelike.loop.adventures import adventure_level, note_arrival, renew_hero, restart_level
from roguelike.loop.people import place_people
from roguelike.loop.pursuit import catch_up, give_chase
from roguelike.mapgen.generate import generate
from roguelike.mapgen.ghosts import place_ghost
from roguelike.mapgen.scraps import place_scrap
from roguelike.mapgen.side_levels import make_side_level, place_door
from roguelike.maps.omens import lay_omen
from roguelike.model.actor import Actor
from roguelike.model.copying import own_level
from roguelike.model.events import ClimbEntered, LevelEntered, OmenBegan, RegionEntered, Way
from roguelike.model.level import Level
from roguelike.model.world import Fallen, World
from roguelike.rules import challenges, gloom, lamps, side_doors
from roguelike.rules.awareness import NOTICED_IN_LIGHT
from roguelike.rules.energy import energy_to_match
from roguelike.rules.growth import reach_depth, unmet_relics
from roguelike.rules.sight import reveal
from roguelike.rules.signposts import note_stairs_to_announce
from roguelike.rules.story import pieces_in


def travel(world: World) -> None:
    """Take a hero who is done with a level to their destination, or back to its beginning."""
    if world.destination is None or world.ending or (world.attempt and world.attempt.given_up):
        restart_level(world)
    else:
        change_level(world, world.destination)


def change_level(world: World, destination: LevelId) -> None:
    """Take the hero, and those who follow, to another level. A first visit makes it."""
    hero, old = world.hero, world.level
    fell, world.falling, world.destination = world.falling, False, None
    adventure, stairs = world.adventure, old.terrain.at(hero.cell).stairs
    is_new = destination != old.id and destination not in world.left_levels
    afresh = adventure is not None and adventure.rules.fresh_hero and is_new
    del old.occupants[hero.cell]
    if old.forks and is_new and destination == old.place.down:
        _take_fork(world, old)
    aside = world.place(destination).side
    onward = is_new and not aside
    if onward or (hero.ember and destination != old.id):  # Or stairs would shake them off.
        gloom.dissolve(world)
    followers = [] if fell or afresh else _leave_together(old)
    if not (fell or afresh or old.place.side):  # A side door shuts in their faces.
        give_chase(world, destination)
    old.view.pools.clear()
    old.left_at = world.tick
    old.view.forget()  # A loaded level has no view, and this one must behave the same.
    world.left_levels[old.id] = old

    if revisited := world.left_levels.get(destination):
        revisited = own_level(world, revisited)
        del world.left_levels[destination]
    level = world.level = revisited or _new_level(world, destination)
    if not revisited:
        challenges.impose(level, old.challenges)
    landings = level.landings() if fell or level.id in world.fallen else []
    if afresh:
        renew_hero(world)
    elif fell and landings:
        hero.cell = world.rng.choice(_away_from_bosses(level, landings))
    else:
        hero.cell = arrival(level, old.id)
    crowded_out = level.occupants.get(hero.cell)
    if crowded_out:
        level.dismiss(crowded_out)
    level.occupants[hero.cell] = hero
    hero.come_under(level.omen)
    _land_the_fallen(world, [cell for cell in landings if cell != hero.cell])
    if crowded_out:
        world.fallen_to(level.id).monsters.append(crowded_out)
    _arrive_together(world, followers)
    for monster in level.monsters:
        monster.windup = None
        monster.energy = energy_to_match(hero, monster)
    if revisited and level is not old:
        catch_up(world)

    goes_down = stairs > 0 if stairs else old.id == level.place.up
    way: Way = "fall" if fell else "descend" if goes_down else "climb"
    by_title = adventure or level.place.climb or aside
    world.emit(LevelEntered(level.id, 0 if by_title else level.depth, level.title, way))
    region = level.place.region
    if not (revisited or aside or afresh):  # A fresh hero has the Gloom that the map gives.
        gloom.ease(world, gloom.NEW_DEPTH_EASES)
    if level.place.climb and not revisited:
        world.emit(ClimbEntered(region, len(level.lamps_waiting)))
    elif not (revisited or by_title) and level.depth == region.depths.low and region.about:
        world.emit(RegionEntered(region, level.title))
    if not revisited:
        announce_level(world)
        challenges.count_new_level(world)
    elif old.place.side:
        side_doors.shut_door(world)
    else:
        side_doors.count_down(world)
    if afresh:
        world.deepest = max(world.deepest, level.depth)
    if not level.place.climb:  # It only stands for a depth, which may never have been reached.
        reach_depth(world)
    if level is not old:
        note_arrival(world)


def announce_level(world: World) -> None:
    """On a level that is new to the hero, name its omen, ready its stairs and start any count."""
    note_stairs_to_announce(world)
    if omen := world.level.omen:
        world.emit(OmenBegan(omen))
    side_doors.start_count(world)


def _take_fork(world: World, level: Level) -> None:
    """Commit to the way underfoot, or after a fall to the usual one. The others fall in."""
    taken = world.hero.cell if world.hero.cell in level.forks else next(iter(level.forks))
    if (region := level.forks[taken]).instead_of:
        world.route.append(region)
    debris = level.place.region.debris
    for cell in (cell for cell in level.forks if cell != taken):
        level.terrain.set(cell, debris)
        level.remember(cell)
    level.forks = {}


def _new_level(world: World, level_id: LevelId) -> Level:
    if (adventure := world.content.adventure) and level_id in adventure.levels:
        return adventure_level(world.content, world.seed, level_id)
    place = world.place(level_id)
    if place.side:
        return make_side_level(world.content, world.seed, place, unmet_relics(world))
    lit = lamps.lit_in(world, place.region) if place.climb else 0
    level, plan, _ = generate(world.content, world.seed, place, world.vaults, lamps=lit)
    if side := world.side_levels.get(level_id):
        place_door(level, plan, side, world.seed)
    if omen := world.omens.get(level_id):
        lay_omen(level, omen, world.seed, spared=plan.reserved)
    if pieces_in(world, place.region) and not world.content.adventure:
        place_scrap(level, plan, world.seed)
    if world.past.forebears:
        place_ghost(level, plan, world.past, world.seed)
    place_people(world, level)
    if world.hero.ember:
        reveal(level)  # It leans towards home.
    if world.barren:
        level.monsters.clear()
        level.occupants.clear()
        level.items.clear()
        level.wirings = [structs.replace(each, lines=(), roles={}) for each in level.wirings]
    return level


def _away_from_bosses(level: Level, cells: list[Cell]) -> list[Cell]:
    lairs = [monster.cell for monster in level.monsters if monster.kind.boss]
    far = [c for c in cells if all(level.grid.distance(c, b) > NOTICED_IN_LIGHT for b in lairs)]
    return far or cells


def _leave_together(level: Level) -> list[Actor]:
    """Every ally that can move follows, so that nobody has to wait at the stairs for one."""
    allies = [m for m in level.monsters if m.ally and not m.kind.confined]
    followers = [ally for ally in allies if not (ally.traits.holds or ally.traits.helpless)]
    for follower in followers:
        level.dismiss(follower)
    return followers


def _arrive_together(world: World, followers: list[Actor]) -> None:
    if not followers:
        return
    level = world.level
    nearest = level.free_cells_near(world.hero.cell)
    for follower, cell in zip(followers, nearest, strict=False):
        follower.cell = cell
        level.admit(follower)
    if stranded := followers[len(nearest) :]:
        world.fallen_to(level.id).monsters += stranded


def _land_the_fallen(world: World, landings: list[Cell]) -> None:
    level = world.level
    fallen = world.fallen.pop(level.id, Fallen())
    for item in fallen.items:
        level.put(item, world.rng.choice(landings or [world.hero.cell]))
    for monster in fallen.monsters[: len(landings)]:
        monster.cell = monster.goal = world.rng.take(landings)  # Its old goal is a depth above.
        level.admit(monster)


def arrival(level: Level, origin: LevelId) -> Cell:
    """The stairs that lead back to `origin`, or the nearest free cell with a way to them.

    If there is none, whoever is on the stairs is crowded off the level until the next visit.
    """
    stairs = level.way_in_from(origin)
    return level.nearest_free(stairs) or stairs
