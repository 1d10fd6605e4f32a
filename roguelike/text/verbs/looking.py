"""Looking around, along a line, at one thing, or a turn ahead. None of it takes time."""

from roguelike.base.geometry import Cell
from roguelike.base.grammar import lines, listed
from roguelike.content.terrain import TerrainKind
from roguelike.control import forecast as foresight
from roguelike.control.forecast import plan_text
from roguelike.describe.cells import things_at
from roguelike.describe.items import item_about, item_label, item_note
from roguelike.describe.traits import ability_about
from roguelike.model.item import Item
from roguelike.model.world import World
from roguelike.rules.perception import is_seen, marked_cells
from roguelike.text import sights, surroundings, threats
from roguelike.text.bearings import beside, direction_of, where
from roguelike.text.naming import CannotError, Named, Words, find, words_of
from roguelike.text.offers import stock
from roguelike.text.roster import title
from roguelike.text.session import Session
from roguelike.text.verbs import lists
from roguelike.text.verbs.finding import abilities, carried, from_pack, located, without
from roguelike.text.verbs.trading import shop_beside
from roguelike.text.wording import clauses, paragraph

MOST_IN_A_GLANCE = 5


def look(session: Session, words: Words) -> str:
    words = without(words, "at", "to", "around")
    if way := direction_of(words):
        return surroundings.along(session.world, way)
    return _look_at(session, words) if words else _look_around(session)


def forecast(session: Session, words: Words) -> str:
    """For a step or a blow, or else for the direction, ability or item that is named."""
    world, plan = session.world, foresight.usual_plan(session.world)
    if way := direction_of(words):
        plan = foresight.plan_at(world, beside(world)[way])
    elif list(words) == ["wait"]:
        plan = foresight.plan_at(world, world.hero.cell)
    elif len("".join(words)) > 1 and (ability := find(words, abilities(world))):
        plan = foresight.plan_to_invoke(ability.thing)
    elif words:
        plan = foresight.plan_to_use(world, from_pack(world, words, "use"))
    names = {each.thing: title(each) for each in session.news.roster.call(world)}
    coming = foresight.forecast(world, plan)
    acts = [names[who] + " lands its wind-up" * lands for who, lands in coming]
    order = f"Before your next turn: {', then '.join(acts) or 'nobody that you can see'}"
    return paragraph(plan_text(plan), order, threats.marks(world))


def _look_around(session: Session) -> str:
    world, here = session.world, session.world.hero.cell

    def glanced(things: list[Named[Cell]]) -> list[Named[Cell]]:
        return [t for t in things if t.thing != here and is_seen(world, t.thing)][:MOST_IN_A_GLANCE]

    at_feet = [item.name for item in sights.items_at(world, here)]
    scenery = sights.in_view(world, _is_scenery).items()
    return lines(
        threats.marks(world),
        *lists.monster_lines(session),
        " ".join(lists.hazard_lines(world)),
        paragraph(
            surroundings.underfoot(world),
            f"At your feet: {listed(at_feet)}" * bool(at_feet),
            "You are in the dark" * (not world.level.view.hero_is_lit),
            surroundings.room_to_move(world),
        ),
        " ".join(lists.pile_line(world, pile) for pile in glanced(sights.piles(world))),
        " ".join(lists.place_line(world, place) for place in glanced(lists.ranked_places(world))),
        " ".join(threats.terrain_text(world, k, cells) for k, cells in scenery if cells[0] != here),
    )


def _look_at(session: Session, words: Words) -> str:
    """A letter means the pack. A name is sought among a shop's goods, on the map, then on you."""
    world = session.world
    if item := world.hero.item(" ".join(words)):
        return _item(world, world.apparent(item))
    if (shop := shop_beside(session)) is not None and (ware := find(words, stock(world, shop))):
        return _item(world, world.level.shops[shop][ware.thing])
    own = [
        *(Named(e.name, _item(world, e.thing), e.number, e.also) for e in carried(world)),
        *(Named(e.name, paragraph(e.name, ability_about(e.thing))) for e in abilities(world)),
    ]
    # A dart in the pack is meant before a dart trap, but not before a dart on the floor.
    names = {each.name for each in own} - {pile.name for pile in sights.piles(world)}
    if list(words) not in map(words_of, names) and (cell := located(session, words)) is not None:
        return _cell(world, cell)
    if found := find(words, own):
        return found.thing
    raise CannotError(f"You know of nothing here called {' '.join(words)}.")


def _cell(world: World, cell: Cell) -> str:
    (heading, text), *rest = things_at(world, cell)
    marked = "A wind-up will land there" * (cell in marked_cells(world))
    top = paragraph(clauses(heading, where(world, cell)), marked, text)
    return lines(top, *(paragraph(*thing) for thing in rest if thing.text))


def _item(world: World, item: Item) -> str:
    return paragraph(clauses(item_label(item), item_note(item)), item_about(item, world.hero))


def _is_scenery(kind: TerrainKind) -> bool:
    told = sights.is_place(kind) or sights.is_danger(kind)
    return kind.walkable and sights.is_remarkable(kind) and not told
