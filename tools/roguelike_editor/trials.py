"""Playing the map from the editor, and turning that game into a scenario."""

from msgspec import structs

from roguelike.control.reports import script_for
from roguelike.loop.game import Game
from roguelike.loop.new_game import world_of_map
from roguelike.maps.building import Frame
from roguelike.maps.document import Line
from roguelike.maps.reading import parse_map
from roguelike.scenario import grids
from roguelike.scenario.driver import Case, Driver
from roguelike.scenario.runner import run_step
from roguelike.scenario.script import parse_step
from roguelike.storage.mods import players_content
from roguelike_editor import brushes, shapes
from roguelike_editor.desk import Desk, Trial
from roguelike_editor.sheet import choices_of, distinct
from roguelike_editor.splicing import spliced

PLAYED_HEADERS = ("title", "light", "items")


def plan_trial(desk: Desk) -> Trial:
    """The hero starts at the cursor, or where the map has it if nobody could stand there."""
    sheet, hero_class = desk.sheet, next(iter(players_content().classes))
    drawn = [sheet.meanings[g] for g in distinct(sheet.glyphs[brushes.heroes(sheet)])]
    things = (thing.strip() for meaning in drawn for thing in meaning.split("|")[0].split(","))
    hero = next((t for t in things if t.lower().startswith("hero")), f"hero class={hero_class}")
    here = choices_of(sheet.meaning_at(*desk.cursor))
    if all(not c.actor and (c.terrain is None or c.terrain.walkable) for c, _ in here):
        cell = shapes.line(sheet, desk.cursor, desk.cursor)
        sheet = brushes.with_one_hero(brushes.paint(sheet, cell, hero), cell)
    header = {key: value for key, value in sheet.header.items() if key in PLAYED_HEADERS}
    sheet = structs.replace(sheet, header=header | {"seeds": str(desk.seed)})
    return Trial(spliced(sheet, "-- map --\n.\n"), desk.seed)


def start(trial: Trial) -> Game:
    world = world_of_map(parse_map(trial.text, "the map", players_content()), trial.seed)
    world.barren = True  # As in a scenario, or this one could not be saved as one.
    return Game(world)


def scenario_text(trial: Trial) -> str:
    """The same map, seed and commands, expecting what they led to."""
    script = script_for(start(trial), trial.commands)
    found = parse_map(trial.text, "the trial", players_content())
    driver = Driver(found, Case(trial.seed))
    for number, text in enumerate(script, start=1):
        for _ in run_step(driver, parse_step(Line("the trial", number, text), found)):
            pass
    hero, level = driver.world.hero, driver.world.level
    x, y = Frame(level.grid).point(hero.cell)
    script += [f"expect depth = {level.depth}", f"expect at @ {x},{y}", f"expect hp @ = {hero.hp}"]
    rows = [row.rstrip() for row in grids.rows_of(grids.render(driver)) if row.strip()]
    return trial.text + "\n".join(
        ["-- script --", *script, "expect map after", "-- after --", *rows, ""]
    )
