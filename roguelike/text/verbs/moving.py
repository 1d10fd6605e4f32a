"""Steps, waits, blows and errands."""

from collections.abc import Callable

from roguelike.base.geometry import Cell, Direction, grown
from roguelike.base.grammar import so_many
from roguelike.control.disturbance import DisturbanceCheck
from roguelike.control.fighting import fight_step
from roguelike.control.intents import Explore, Rest, Run, Stop, Travel
from roguelike.control.pathfinding import route_to
from roguelike.control.travel import destinations, take_stairs, travel_to
from roguelike.control.walking import hindrance, pick_up
from roguelike.control.warnings import peril_of_step
from roguelike.model.commands import STEPS, WAIT, Close
from roguelike.rules.narration import the
from roguelike.rules.perception import seen_at, visible_foes
from roguelike.text.bearings import beside, direction_of, legs_of, where
from roguelike.text.naming import CannotError, Words, pick
from roguelike.text.session import Session
from roguelike.text.verbs.finding import count_of, located, without
from roguelike.text.wording import paragraph


def walk(session: Session, words: Words) -> str:
    """One direction is walked in a straight line. Two are an offset, to be travelled to."""
    (way, count), *others = legs_of(words)
    if others:
        return travel(session, words)
    count = count_of([str(count)]) if count is not None else 1
    world, check = session.world, DisturbanceCheck.begin(session.world)
    for done in range(count):
        ahead = beside(world)[way]
        if done and (why := hindrance(world, ahead)):
            return why
        if reply := _step(session, way):
            return reply
        check, before = DisturbanceCheck.begin(world, check), check
        if world.hero.cell != ahead or before.depth != check.depth or before.news(world, check):
            break
    return ""


def wait(session: Session, words: Words) -> str:
    world, check, waited = session.world, DisturbanceCheck.begin(session.world), 0
    session.must_live()
    if warning := session.warnings.about_waiting(world):
        return warning
    for waited in range(1, count_of(words) + 1):  # noqa: B007
        session.play(WAIT)
        check, before = DisturbanceCheck.begin(world, check), check
        if world.ending or before.news(world, check):
            break
    session.news.preface(f"You wait {so_many(waited, 'turn')}." if waited > 1 else "You wait.")
    return ""


def rest(session: Session, words: Words) -> str:
    return session.pursue(Rest())


def explore(session: Session, words: Words) -> str:
    return session.pursue(Explore())


def run(session: Session, words: Words) -> str:
    if not (way := direction_of(words)):
        raise CannotError("Run which way? Try run north.")
    return session.pursue(Run(way))


def close(session: Session, words: Words) -> str:
    session.play(Close())
    return ""


def stairs(way: int) -> Callable[[Session, Words], str]:
    def do(session: Session, words: Words) -> str:
        deed = take_stairs(session.world, way)
        if isinstance(deed, Stop):
            return deed.reason
        if not isinstance(deed, Travel):
            session.play(deed)
            return ""
        reason = session.pursue(deed)
        arrived = session.world.hero.cell == deed.goal
        return (
            f"Type {'down' if way > 0 else 'up'} again to take the stairs." if arrived else reason
        )

    return do


def travel(session: Session, words: Words) -> str:
    """What is on this level is preferred to what is remembered on another."""
    if not (words := without(words, "to")):
        raise CannotError("Where to? Name an item, place or exit, or give an offset.")
    if direction_of(words):
        return walk(session, words)
    if (cell := located(session, words)) is not None:
        return go_to(session, cell)
    if elsewhere := destinations(session.world, " ".join(words)):
        return session.pursue(elsewhere[0].activity())
    raise CannotError(f"You know of nothing called {' '.join(words)}.")


def go_to(session: Session, cell: Cell) -> str:
    """A monster is walked up to, and a lever or the like is named so that it can be pushed."""
    world, grid = session.world, session.world.level.grid
    if cell != world.hero.cell and seen_at(world, cell):
        if grid.distance(world.hero.cell, cell) == 1:
            return _beside(session, cell)
        goal = (route_to(world, grown(grid.mask_of([cell]))) or [cell])[0]
        return session.pursue(Travel(goal))
    reason = session.pursue(travel_to(world, cell))
    if session.entered_shop:
        return ""
    solid = not world.level.memory.at(cell).passable
    return _beside(session, cell) if solid and grid.distance(world.hero.cell, cell) == 1 else reason


def fight(session: Session, words: Words) -> str:
    world, words = session.world, without(words)
    if way := direction_of(words):
        return _step(session, way)
    foes = [each for each in session.news.roster.call(world) if each.thing in visible_foes(world)]
    target = pick(words, foes, "You see no foe") if words else None
    step = fight_step(world, target, session.warnings)
    if isinstance(step, Stop):
        held_back = foes and not words and not isinstance(fight_step(world, foes[0].thing), Stop)
        return step.reason + f" Or type fight {foes[0].label}." if held_back else step.reason
    session.play(step)
    return ""


def _step(session: Session, way: Direction) -> str:
    world, ahead = session.world, beside(session.world)[way]
    if peril := peril_of_step(world, way):
        return session.ask(paragraph(peril.about, peril.question), STEPS[way])
    session.play(STEPS[way])
    while session.gathers and world.hero.cell == ahead and (get := pick_up(world)):
        session.play(get)
    return ""


def _beside(session: Session, cell: Cell) -> str:
    world = session.world
    other, ground = seen_at(world, cell), world.level.memory.at(cell)
    return paragraph(
        f"{the(world, other) if other else f'the {ground.name}'} is {where(world, cell)}"
    )
