"""Playing the map from the editor, and turning that game into a scenario."""

from msgspec import structs

from roguelike.control.reports import script_for
from roguelike.loop.game import Game
from roguelike.loop.new_game import world_of_map
from roguelike.maps.document import SourceLine
from roguelike.maps.orientation import MapTransform
from roguelike.maps.reading import parse_map
from roguelike.scenario import grids
from roguelike.scenario.driver import Case, Driver
from roguelike.scenario.runner import run_step
from roguelike.scenario.script import parse_step
from roguelike.storage.mods import players_content
from roguelike_editor import painting
from roguelike_editor.document import choices_of, distinct
from roguelike_editor.splicing import spliced
from roguelike_editor.state import EditorState, Trial

PLAYED_HEADERS = ("title", "light", "items")


def plan_trial(state: EditorState) -> Trial:
    """A trial of the open map. The hero starts at the cursor, if anyone could stand there."""
    doc, hero_class = state.doc, next(iter(players_content().classes))
    drawn = [doc.meanings[g] for g in distinct(doc.glyphs[painting.heroes(doc)])]
    things = (thing.strip() for meaning in drawn for thing in meaning.split("|")[0].split(","))
    hero = next((t for t in things if t.lower().startswith("hero")), f"hero class={hero_class}")
    here = choices_of(doc.meaning_at(*state.cursor))
    if all(not c.actor and (c.terrain is None or c.terrain.walkable) for c, _ in here):
        cell = painting.line(doc, state.cursor, state.cursor)
        doc = painting.with_one_hero(painting.paint(doc, cell, hero), cell)
    header = {key: value for key, value in doc.header.items() if key in PLAYED_HEADERS}
    doc = structs.replace(doc, header=header | {"seeds": str(state.seed)})
    return Trial(spliced(doc, "-- map --\n.\n"), state.seed)


def start(trial: Trial) -> Game:
    """A trial's game, before its first command."""
    world = world_of_map(parse_map(trial.text, "the map", players_content()), trial.seed)
    world.barren = True  # As in a scenario, or this one could not be saved as one.
    return Game(world)


def scenario_text(trial: Trial) -> str:
    """A scenario with the trial's map, seed and commands, which expects what they led to."""
    script = script_for(start(trial), trial.commands)
    map_file = parse_map(trial.text, "the trial", players_content())
    driver = Driver(map_file, Case(trial.seed))
    for number, text in enumerate(script, start=1):
        for _ in run_step(driver, parse_step(SourceLine("the trial", number, text), map_file)):
            pass
    hero, level = driver.world.hero, driver.world.level
    x, y = MapTransform(level.grid).point(hero.cell)
    script += [f"expect depth = {level.depth}", f"expect at @ {x},{y}", f"expect hp @ = {hero.hp}"]
    rows = [row.rstrip() for row in grids.rows_of(grids.render(driver)) if row.strip()]
    return trial.text + "\n".join(
        ["-- script --", *script, "expect map after", "-- after --", *rows, ""]
    )
