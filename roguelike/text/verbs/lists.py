"""Lists of what the hero knows to be on this level."""

from roguelike.base.geometry import Cell
from roguelike.base.grammar import lines, listed
from roguelike.model.world import World
from roguelike.text import sights, surroundings, threats
from roguelike.text.bearings import where
from roguelike.text.naming import CannotError, Named, Words, find
from roguelike.text.session import Session
from roguelike.text.wording import clauses

MOST_LISTED = 10


def monsters(session: Session, words: Words) -> str:
    return lines(*monster_lines(session)) or "You see no monsters."


def items(session: Session, words: Words) -> str:
    told = [pile_line(session.world, pile) for pile in _some(sights.piles(session.world), words)]
    return _shortened(told, words, "items") or "You know of no such items on this level."


def places(session: Session, words: Words) -> str:
    told = [place_line(session.world, each) for each in _some(ranked_places(session.world), words)]
    return _shortened(told, words, "places") or "You know of no such places on this level."


def hazards(session: Session, words: Words) -> str:
    return (
        lines(threats.marks(session.world), *hazard_lines(session.world)) or "You see no hazards."
    )


def exits(session: Session, words: Words) -> str:
    return lines(surroundings.room_to_move(session.world), surroundings.edges_text(session.world))


LISTS = {"monsters": monsters, "items": items, "places": places, "hazards": hazards, "exits": exits}


def list_(session: Session, words: Words) -> str:
    if not words:
        return lines(*(each(session, []) for each in (monsters, items, places)))
    if found := find(words[:1], [Named(name, do) for name, do in LISTS.items()]):
        return found.thing(session, words[1:])
    raise CannotError(f"You can list {listed(LISTS, 'or')}.")


def monster_lines(session: Session) -> list[str]:
    return [each.text() for each in threats.sightings(session.world, session.news.roster)]


def hazard_lines(world: World) -> list[str]:
    seen = sights.in_view(world, sights.is_danger)
    return [threats.terrain_text(world, kind, cells) for kind, cells in seen.items()]


def pile_line(world: World, pile: Named[Cell]) -> str:
    number = f"number {pile.number}" * bool(pile.number)
    return clauses(sights.pile_text(world, pile.thing), number, where(world, pile.thing))


def place_line(world: World, place: Named[Cell]) -> str:
    return clauses(place.label, where(world, place.thing))


def ranked_places(world: World) -> list[Named[Cell]]:
    """Landmarks first, since doors and barrels are many."""
    memory = world.level.memory
    return sorted(
        sights.places(world), key=lambda each: not sights.is_landmark(memory.at(each.thing))
    )


def _some(things: list[Named[Cell]], words: Words) -> list[Named[Cell]]:
    return [each for each in things if list(words) in ([], ["all"]) or find(words, [each])]


def _shortened(told: list[str], words: Words, command: str) -> str:
    if words or len(told) <= MOST_LISTED + 1:
        return lines(*told)
    return lines(*told[:MOST_LISTED], f"Type {command} all for {len(told) - MOST_LISTED} more.")
