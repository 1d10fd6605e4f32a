"""Looking around, along a line, or at one thing; and lists of what is known. None takes time."""

from roguelike.ai.wayfinding import marked_cells
from roguelike.base.geometry import Cell
from roguelike.content.terrain import TerrainKind
from roguelike.loop.forecast import forecast as acts_before
from roguelike.loop.forecast import plan_at, plan_to_invoke, plan_to_use, usual_plan
from roguelike.model.item import Item
from roguelike.text import sights, surroundings, threats
from roguelike.text.bearings import beside, direction_of, where
from roguelike.text.naming import CannotError, Named, Words, find
from roguelike.text.offers import stock
from roguelike.text.roster import title
from roguelike.text.session import Session
from roguelike.text.verbs.finding import abilities, carried, from_pack, located, without
from roguelike.text.verbs.trading import shop_beside
from roguelike.text.wording import clauses, paragraph, stopped
from roguelike.ui.descriptions.cells import things_at
from roguelike.ui.descriptions.items import item_about, item_label, item_note
from roguelike.ui.descriptions.phrases import lines, listed
from roguelike.ui.descriptions.timing import plan_text
from roguelike.ui.descriptions.traits import ability_about

MOST_IN_A_GLANCE = 5


def look(session: Session, words: Words) -> str:
    world, words = session.world, without(words, "at", "to", "around")
    if way := direction_of(words):
        return surroundings.along(world, way)
    if words:
        return _look_at(session, words)
    here = [item.name for item in sights.items_at(world, world.hero.cell)]
    ground = sights.in_view(world, _is_scenery)
    return lines(
        threats.marks(world),
        *_monsters(session),
        " ".join(_hazards(session)),
        paragraph(
            surroundings.underfoot(world),
            f"At your feet: {listed(here)}" * bool(here),
            "You are in the dark" * (not world.level.view.hero_is_lit),
            surroundings.room_to_move(world),
        ),
        " ".join(_items(session, in_view=True)[:MOST_IN_A_GLANCE]),
        " ".join(_places(session, in_view=True)[:MOST_IN_A_GLANCE]),
        " ".join(
            threats.hazard_text(world, *each) for each in ground.items() if _away(session, each[1])
        ),
    )


def monsters(session: Session, words: Words) -> str:
    return lines(*_monsters(session)) or "You see no monsters."


def items(session: Session, words: Words) -> str:
    return lines(*_items(session)) or "You know of no items on this level."


def places(session: Session, words: Words) -> str:
    return lines(*_places(session)) or "You know of no stairs, doors or shops on this level."


def hazards(session: Session, words: Words) -> str:
    return lines(threats.marks(session.world), *_hazards(session)) or "You see no hazards."


def exits(session: Session, words: Words) -> str:
    return lines(surroundings.room_to_move(session.world), surroundings.edges_text(session.world))


LISTS = {"monsters": monsters, "items": items, "places": places, "hazards": hazards, "exits": exits}


def list_(session: Session, words: Words) -> str:
    if not words:
        return lines(*(each(session, []) for each in (monsters, items, places)))
    if found := find(words, [Named(name, do) for name, do in LISTS.items()]):
        return found.thing(session, [])
    raise CannotError(f"You can list {listed(LISTS, 'or')}.")


def forecast(session: Session, words: Words) -> str:
    """For a step or a blow, or else for the direction, ability or item that is named."""
    world, plan = session.world, usual_plan(session.world)
    if way := direction_of(words):
        plan = plan_at(world, beside(world)[way])
    elif list(words) == ["wait"]:
        plan = plan_at(world, world.hero.cell)
    elif len("".join(words)) > 1 and (ability := find(words, abilities(world))):
        plan = plan_to_invoke(ability.thing)
    elif words:
        plan = plan_to_use(world, from_pack(world, words, "use"))
    names = {each.thing: title(each) for each in session.news.roster.call(world)}
    acts = [
        f"{names[a]} lands its wind-up" if lands else names[a]
        for a, lands in acts_before(world, plan)
    ]
    order = f"Before your next turn: {', then '.join(acts) or 'nobody that you can see'}"
    return paragraph(plan_text(plan), order, threats.marks(world))


def _look_at(session: Session, words: Words) -> str:
    """A letter means the pack. A name is sought among a shop's goods, on the map, then on you."""
    world = session.world
    if item := world.hero.item(" ".join(words)):
        return _item(session, world.apparent(item))
    if (shop := shop_beside(session)) is not None and (ware := find(words, stock(world, shop))):
        return _item(session, world.level.shops[shop][ware.thing])
    own: list[Named[str]] = [
        *(Named(e.name, _item(session, e.thing), e.number, e.also) for e in carried(world)),
        *(Named(e.name, paragraph(e.name, ability_about(e.thing))) for e in abilities(world)),
    ]
    if (cell := located(session, words)) is not None:
        return _cell(session, cell)
    if found := find(words, own):
        return found.thing
    raise CannotError(f"You know of nothing here called {' '.join(words)}.")


def _cell(session: Session, cell: Cell) -> str:
    world = session.world
    (heading, text), *rest = things_at(world, cell)
    marked = "A wind-up will land there" * (cell in marked_cells(world))
    top = paragraph(clauses(heading, where(world, cell)), marked, text)
    return lines(top, *(paragraph(*thing) for thing in rest if thing.text))


def _item(session: Session, item: Item) -> str:
    return paragraph(
        clauses(item_label(item), item_note(item)), item_about(item, session.world.hero)
    )


def _monsters(session: Session) -> list[str]:
    return [each.text() for each in threats.sightings(session.world, session.news.roster)]


def _hazards(session: Session) -> list[str]:
    seen = sights.in_view(session.world, sights.is_danger)
    return [threats.hazard_text(session.world, kind, cells) for kind, cells in seen.items()]


def _items(session: Session, in_view: bool = False) -> list[str]:
    world = session.world
    return [
        clauses(
            sights.pile_text(world, pile.thing),
            f"number {pile.number}" * bool(pile.number),
            where(world, pile.thing),
        )
        for pile in sights.piles(world)
        if not in_view or (world.level.view.visible_at[pile.thing] and _away(session, [pile.thing]))
    ]


def _places(session: Session, in_view: bool = False) -> list[str]:
    """Landmarks first, since doors and barrels are many."""
    world, memory = session.world, session.world.level.memory
    known = sorted(sights.places(world), key=lambda p: not sights.is_landmark(memory.at(p.thing)))
    return [
        stopped(f"{each.label}, {where(world, each.thing)}")
        for each in known
        if not in_view or (world.level.view.visible_at[each.thing] and _away(session, [each.thing]))
    ]


def _is_scenery(kind: TerrainKind) -> bool:
    told = sights.is_place(kind) or sights.is_danger(kind)
    return kind.walkable and sights.is_remarkable(kind) and not told


def _away(session: Session, cells: list[Cell]) -> bool:
    return cells[0] != session.world.hero.cell
