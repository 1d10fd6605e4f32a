"""Looking around, at one thing or a turn ahead, and listing what is known. None takes time."""

from functools import partial
from itertools import groupby

from roguelike.base.geometry import Cell
from roguelike.base.grammar import lines, listed
from roguelike.content.terrain import TerrainKind
from roguelike.control import forecast as foresight
from roguelike.control import plans
from roguelike.control.forecast_words import action_text, loss_text, plan_text
from roguelike.control.shoving import shove_text
from roguelike.describe.beat import CRUSHING, beat_label, beat_matters
from roguelike.describe.cells import things_at
from roguelike.describe.glossary import ability_about
from roguelike.describe.items import item_for_hero, item_label, item_note
from roguelike.describe.strength import you
from roguelike.model.item import Item
from roguelike.model.world import World
from roguelike.rules.beat import is_pressed
from roguelike.rules.perception import is_seen, marked_cells
from roguelike.text import known, sightings, surroundings
from roguelike.text.hazards import marks, terrain_text
from roguelike.text.offers import stock
from roguelike.text.parsing import CommandError, Named, Words, find, parse_direction, words_of
from roguelike.text.session import Session
from roguelike.text.sightings import title
from roguelike.text.verbs.aiming import aim, split
from roguelike.text.verbs.arguments import abilities, carried, find_cell, usable, without
from roguelike.text.verbs.trading import shop_beside
from roguelike.text.wording import beside, clauses, paragraph, where

MOST_LISTED = 10
MOST_ACTS = 12
MOST_IN_VIEW = 5


def monsters(session: Session, words: Words) -> str:
    """List the monsters in view."""
    return lines(*_monster_lines(session.world, session.narrator.labels)) or "You see no monsters."


def items(session: Session, words: Words) -> str:
    """List the known items."""
    told = [_pile_line(session.world, pile) for pile in _some(known.piles(session.world), words)]
    return _shortened(told, words, "items") or "You know of no such items on this level."


def places(session: Session, words: Words) -> str:
    """List the known stairs, shops, doors and the like."""
    told = [
        _place_line(session.world, each) for each in _some(_ranked_places(session.world), words)
    ]
    return _shortened(told, words, "places") or "You know of no such places on this level."


def hazards(session: Session, words: Words) -> str:
    """List the marks, dangerous ground and gas in view."""
    world = session.world
    return lines(marks(world), *_hazard_lines(world)) or "You see no hazards."


def exits(session: Session, words: Words) -> str:
    """Say how far the hero can walk each way, and where is unexplored."""
    return lines(surroundings.room_to_move(session.world), surroundings.edges_text(session.world))


LISTS = {"monsters": monsters, "items": items, "places": places, "hazards": hazards, "exits": exits}


def list_(session: Session, words: Words) -> str:
    """Give the named list, or the three main ones."""
    if not words:
        return lines(*(each(session, []) for each in (monsters, items, places)))
    if found := find(words[:1], [Named(name, do) for name, do in LISTS.items()]):
        return found.thing(session, words[1:])
    raise CommandError(f"You can list {listed(LISTS, 'or')}.")


def _monster_lines(world: World, labels: sightings.MonsterLabels) -> list[str]:
    return [each.text() for each in sightings.sightings(world, labels)]


def _hazard_lines(world: World) -> list[str]:
    seen = known.in_view(world, known.is_danger)
    return [terrain_text(world, kind, cells) for kind, cells in seen.items()]


def _pile_line(world: World, pile: Named[Cell]) -> str:
    number = f"number {pile.number}" if pile.number else ""
    return clauses(known.pile_text(world, pile.thing), number, where(world, pile.thing))


def _place_line(world: World, place: Named[Cell]) -> str:
    return clauses(place.label, where(world, place.thing))


def _ranked_places(world: World) -> list[Named[Cell]]:
    """Landmarks first, since doors and barrels are many."""
    memory = world.level.memory
    return sorted(known.places(world), key=lambda p: not known.is_landmark(memory.at(p.thing)))


def _some(things: list[Named[Cell]], words: Words) -> list[Named[Cell]]:
    return [each for each in things if list(words) in ([], ["all"]) or find(words, [each])]


def _shortened(told: list[str], words: Words, command: str) -> str:
    if words or len(told) <= MOST_LISTED + 1:
        return lines(*told)
    return lines(*told[:MOST_LISTED], f"Type {command} all for {len(told) - MOST_LISTED} more.")


def look(session: Session, words: Words) -> str:
    """Describe the surroundings, a direction, or whatever is named."""
    words = without(words, "at", "to", "around")
    if way := parse_direction(words):
        return surroundings.along(session.world, way)
    if words:
        return _look_at(session, words)
    return look_around(session.world, session.narrator.labels)


def forecast(session: Session, words: Words) -> str:
    """Say what each monster would do before the hero's next turn, and what that could cost."""
    world, plan, outcome = session.world, plans.usual_plan(session.world), ""
    if way := parse_direction(words):
        plan = plans.plan_at(world, beside(world)[way])
    elif list(words[:1]) == ["shove"] and (way := parse_direction(words[1:])):
        plan, outcome = plans.plan_to_shove(way), shove_text(world, way)
    elif list(words) == ["wait"]:
        plan = plans.plan_at(world, world.hero.cell)
    elif words:
        chosen, target = split(words, partial(usable, world))
        cell = aim(session, target) if target else None
        if isinstance(chosen, Item):
            plan = plans.plan_to_use(world, chosen, cell if chosen.kind.aimed else None)
        else:
            plan = plans.plan_to_invoke(chosen, None if chosen.aim == "self" else cell)
    names = {each.thing: title(each) for each in session.monsters()}
    coming = foresight.forecast(world, plan)
    runs = [(act, len(list(run))) for act, run in groupby(coming.acts)]
    acts = [f"{names[act.actor]} {action_text(act, count)}" for act, count in runs[:MOST_ACTS]]
    if len(runs) > MOST_ACTS:
        acts.append(f"{len(runs) - MOST_ACTS} more")
    order = f"Before your next turn: {', then '.join(acts) or 'nobody that you can see'}"
    whom = next((name for monster, name in names.items() if monster.cell == plan.at), "")
    return paragraph(plan_text(plan, whom), outcome, order, loss_text(plan, coming), marks(world))


def look_around(world: World, labels: sightings.MonsterLabels) -> str:
    """All that is in view, and what is underfoot."""
    here = world.hero.cell

    def in_view(things: list[Named[Cell]]) -> list[Named[Cell]]:
        return [t for t in things if t.thing != here and is_seen(world, t.thing)][:MOST_IN_VIEW]

    at_feet = [item.name for item in known.items_at(world, here)]
    scenery = known.in_view(world, _is_scenery).items()
    return lines(
        marks(world),
        *_monster_lines(world, labels),
        " ".join(_hazard_lines(world)),
        paragraph(
            beat_label(world) if beat_matters(world) else "",
            surroundings.underfoot(world),
            f"At your feet: {listed(at_feet)}" if at_feet else "",
            "" if world.level.view.hero_is_lit else "You are in the dark",
            surroundings.room_to_move(world),
        ),
        surroundings.beams_text(world),
        " ".join(_pile_line(world, pile) for pile in in_view(known.piles(world))),
        " ".join(_place_line(world, place) for place in in_view(_ranked_places(world))),
        " ".join(terrain_text(world, k, cells) for k, cells in scenery if cells[0] != here),
    )


def _look_at(session: Session, words: Words) -> str:
    """Describe a letter of the pack, or a name from a shop, the map or the hero, in that order."""
    world = session.world
    if item := world.hero.item(" ".join(words)):
        return _item(world, world.apparent(item))
    if (shop := shop_beside(session)) is not None and (ware := find(words, stock(world, shop))):
        return _item(world, world.level.shops[shop][ware.thing])
    own = [
        *(each.meaning(_item(world, each.thing)) for each in carried(world)),
        *(
            e.meaning(paragraph(e.name, ability_about(e.thing, you(world.hero))))
            for e in abilities(world)
        ),
    ]
    # A dart in the pack is meant before a dart trap, but not before a dart on the floor.
    names = {each.name for each in own} - {pile.name for pile in known.piles(world)}
    if list(words) not in map(words_of, names) and (cell := find_cell(session, words)) is not None:
        return _cell(world, cell)
    if found := find(words, own):
        return found.thing
    raise CommandError(f"You know of nothing here called {' '.join(words)}.")


def _cell(world: World, cell: Cell) -> str:
    (heading, text), *rest = things_at(world, cell)
    marked = "A wind-up will land there" if cell in marked_cells(world) else ""
    marked = CRUSHING if marked and is_pressed(world, cell) else marked
    top = paragraph(clauses(heading, where(world, cell)), marked, text)
    return lines(top, *(paragraph(*thing) for thing in rest if thing.text))


def _item(world: World, item: Item) -> str:
    return paragraph(clauses(item_label(item), item_note(item)), item_for_hero(world, item))


def _is_scenery(kind: TerrainKind) -> bool:
    told = known.is_place(kind) or known.is_danger(kind)
    return kind.walkable and known.is_remarkable(kind) and not told
