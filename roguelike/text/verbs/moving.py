"""Walking, waiting, travelling and fighting hand to hand."""

from msgspec import structs

from roguelike.base.geometry import COMPASS, Cell, grown
from roguelike.base.grammar import lines
from roguelike.control.destinations import destinations
from roguelike.control.fighting import fight_step
from roguelike.control.intents import (
    Fight,
    Move,
    PassTurn,
    Question,
    RunAhead,
    Stop,
    TakeStairs,
    Travel,
)
from roguelike.control.pathfinding import route_to
from roguelike.control.travel import other_ways, travel_to
from roguelike.control.walking import why_barred
from roguelike.describe.events import the
from roguelike.describe.light import place_name
from roguelike.model.commands import WAIT
from roguelike.rules.perception import seen_at, visible_foes
from roguelike.text import known
from roguelike.text.parsing import CommandError, Words, parse_direction, parse_legs, pick
from roguelike.text.session import Session
from roguelike.text.verbs.arguments import count_of, find_cell, without
from roguelike.text.wording import beside, paragraph, where


def walk(session: Session, words: Words) -> str:
    """Walk in one direction, or travel to an offset that has two."""
    (way, count), *others = parse_legs(words)
    if others:
        return travel(session, words)
    count = count_of([str(count)]) if count is not None else 1
    world = session.world
    session.control.note_key_down()
    for done in range(count):
        ahead = beside(world)[way]
        if done and (why := why_barred(world, ahead)):
            return why
        if reply := session.act(Move(way)):
            return reply
        if world.hero.cell != ahead or not session.control.may_repeat():
            break
    return ""


def wait(session: Session, words: Words) -> str:
    """Wait a turn, or a number of turns unless disturbed."""
    count, waited = count_of(words), 1
    session.control.note_key_down()
    if warning := session.act(PassTurn()):
        return warning
    while waited < count and not session.world.ending and session.control.may_repeat():
        session.act(WAIT)
        waited += 1
    session.narrator.preface = f"You wait {waited} turns." if waited > 1 else "You wait."
    return ""


def run(session: Session, words: Words) -> str:
    """Run in a direction."""
    if not (way := parse_direction(words)):
        raise CommandError("Run which way? Try run north.")
    return session.act(RunAhead(way))


def take_stairs(way: int, session: Session, words: Words) -> str:
    """Take the stairs down (1) or up (-1), or walk to them."""
    world, level = session.world, session.world.level
    reason = session.act(TakeStairs(way))
    if isinstance(question := session.reply, Question):
        others = (
            f"For {region.name}, {where(world, cell)}, type go to {region.name.lower()}"
            for cell, region in other_ways(world).items()
        )
        return session.ask(structs.replace(question, about=lines(question.about, *others)))
    if reason and world.level is level and level.memory.at(world.hero.cell).stairs == way:
        return f"Type {'down' if way > 0 else 'up'} again to take the stairs."
    return reason


def travel(session: Session, words: Words) -> str:
    """Go to what is named: on this level if it can be, or else on another."""
    if not (words := without(words, "to")):
        raise CommandError("Where to? Name an item, place or exit, or give an offset.")
    if parse_direction(words):
        return walk(session, words)
    if (cell := find_cell(session, words)) is not None:
        return go_to(session, cell)
    if elsewhere := destinations(session.world, " ".join(words)):
        return session.act(elsewhere[0].activity())
    raise CommandError(f"You know of nothing called {' '.join(words)}.")


def go_to(session: Session, cell: Cell) -> str:
    """Travel to a cell. Stop beside a monster, or a lever or the like, and say where it is."""
    world, grid = session.world, session.world.level.grid
    if cell != world.hero.cell and seen_at(world, cell):
        if grid.distance(world.hero.cell, cell) == 1:
            return _beside(session, cell)
        goal = (route_to(world, grown(grid.mask_of([cell]))) or [cell])[0]
        return session.act(Travel(goal))
    spends = world.level.memory.at(cell).is_cold_lamp  # Only `light` should cost fuel.
    reason = session.act(Travel(cell) if spends else travel_to(world, cell))
    if not reason:  # It has walked into a shop or a sign, or been asked something.
        return ""
    if world.hero.cell == world.level.door == cell and world.level.memory.at(cell).stairs > 0:
        return "Type down to go in."
    solid = not world.level.memory.at(cell).passable
    return _beside(session, cell) if solid and grid.distance(world.hero.cell, cell) == 1 else reason


def pull(session: Session, words: Words) -> str:
    """Walk to the named lever or the like, or the nearest, and work it."""
    world, level, grid = session.world, session.world.level, session.world.level.grid
    if not (levers := known.places(world, lambda kind: bool(kind.pushes_to))):
        raise CommandError("You know of nothing here to pull.")
    cell = pick(words, levers, "You know of nothing to pull") if words else levers[0].thing
    reason = go_to(session, cell) if grid.distance(world.hero.cell, cell) > 1 else ""
    if world.level is not level or grid.distance(world.hero.cell, cell) != 1:
        return reason
    return session.act(Move(grid.direction(world.hero.cell, cell)))


def fight(session: Session, words: Words) -> str:
    """Strike or approach the named foe, or the most pressing."""
    world, words = session.world, without(words)
    if way := parse_direction(words):
        return session.act(Move(way))
    foes = [each for each in session.monsters() if each.thing in visible_foes(world)]
    target = pick(words, foes, "You see no foe") if words else None
    reason = session.act(Fight(target))
    if reason and foes and not words and not isinstance(fight_step(world, foes[0].thing), Stop):
        return f"{reason} Or type fight {foes[0].label}."
    return reason


def _beside(session: Session, cell: Cell) -> str:
    world = session.world
    other = seen_at(world, cell)
    name = the(world, other) if other else f"the {place_name(world.level, cell)}"
    ground, advice = world.level.memory.at(cell), ""
    if ground.pushes_to and not other:
        way = next(way for way, each in beside(world).items() if each == cell)
        advice = f"Type {COMPASS[way]} to {ground.verb} it."
    return paragraph(f"{name} is {where(world, cell)}", advice)
