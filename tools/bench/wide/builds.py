"""Offers, the smith, the journal, side levels and the API, early and late in a winning game."""

from bench.sitting import Sitting
from bench.timing import timed
from bench.wide.probe import Case, Timings, from_python, opening, typing_at
from bench.wide.screens import world_at
from roguelike.engine.state import Push
from roguelike.loop.travel import change_level
from roguelike.model.world import Choice
from roguelike.rules.growth import OFFERED, open_talents
from roguelike.ui.keys import button_for
from roguelike.ui.states.journal import PAGES
from roguelike.ui.states.shop import Shop


def offers(case: Case) -> Timings:
    world = world_at(case)
    assert world.hero_class
    relics = [each for each in world.content.relics.values() if each not in world.hero.build]
    world.hero.path, sitting = None, Sitting.at(world)  # Or none would be offered.
    sitting.show_tiles()
    for choice in (
        Choice("talent", tuple(open_talents(world)[:OFFERED])),
        Choice("path", paths=world.hero_class.paths),
        Choice("relic", relics=tuple(relics[:OFFERED])),
        Choice("enchant"),
    ):
        world.choices[:] = [choice]
        yield from opening(sitting, f"choosing: {choice.what}", button_for("choose"))
        assert sitting.top == "choosing"
        sitting.respond("escape")
        ((_, taken),) = typing_at(sitting, "choose")
        yield f"text mode: choosing: {choice.what}", taken
    world.choices.clear()
    for page in PAGES:
        yield from opening(sitting, f"journal in tiles: {page}", button_for(page))
        sitting.respond("escape")
    yield from from_python(sitting)

    change_level(world, "0")
    forge = next(cell for cell in world.level.shops if world.level.terrain.at(cell).forges)
    sitting.app.stack.apply(Push(Shop(forge, "reforging")))
    yield from opening(sitting, "the smith")
    yield from opening(sitting, "the smith, with an item chosen", "enter")


def side_levels(case: Case) -> Timings:
    """Each, off the depth that the hero has reached."""
    world = world_at(case)
    places = [name for name, place in world.content.places.items() if place.side]
    for name in (name for name in places if world.place(name).depth == world.deepest):
        sitting, side = Sitting.at(world := world_at(case)), name.split()[0]
        yield f"{side}: entering", timed(change_level, world, name) + sitting.frame()
        yield f"{side}: a turn", min(sitting.frame(".") for _ in range(3))
