"""Playing the map from the editor, and turning that game into a scenario."""

import numpy as np
from msgspec import structs

from roguelike.base.distance import UNREACHED, steps_from
from roguelike.base.errors import Faults, InputError
from roguelike.content.adventures import NO_CLASS, Source
from roguelike.control.reports import script_for
from roguelike.engine.state import Push, Transition
from roguelike.loop.adventures import adventure_world, note_arrival
from roguelike.loop.game import Game
from roguelike.loop.new_game import DEFAULT_NAME, world_of_map
from roguelike.maps.adventures import read_mod_maps
from roguelike.maps.document import SourceLine
from roguelike.maps.orientation import MapTransform
from roguelike.maps.reading import parse_map
from roguelike.scenario import grids
from roguelike.scenario.driver import Case, Driver
from roguelike.scenario.runner import run_step
from roguelike.scenario.script import parse_step
from roguelike.storage.runs import Run
from roguelike.ui.app import App
from roguelike.ui.states.dialogs import Notice
from roguelike.ui.states.play import Play
from roguelike_editor import adventure, painting
from roguelike_editor.document import MapDocument, distinct
from roguelike_editor.meanings import choices_of, things_in
from roguelike_editor.mods import loaded_content
from roguelike_editor.painting import Point
from roguelike_editor.splicing import map_text
from roguelike_editor.state import EditorState, Trial

PLAYED_HEADERS = ("title", "light", "items", "gloom", "omen", "foretells", "side")
ROOM_REACH = 60


def play(app: App, state: EditorState, generated: str = "") -> Transition:
    """Play the open map from the cursor, unsaved, or else one of its adventure's other levels."""
    state.trial = None
    try:
        for fault in state.doc.events.faults[:1]:
            raise InputError(f"In the events, line {fault.line.number}: {fault.cause}")
        if adventure.level_of(state.path) or generated:
            game = _in_adventure(state, generated)
        else:
            game = start(trial := plan_trial(state))
            state.trial = trial
    except InputError as error:
        return Push(Notice("This map cannot be played", str(error)))
    app.begin(Run(game, kept=False))
    return Push(Play())


def plan_trial(state: EditorState) -> Trial:
    """A trial of the open map. With no hero drawn or chosen, it has the first class."""
    usual = f"hero class={next(iter(loaded_content().classes))}"
    doc = _with_hero(state, usual)
    header = {key: value for key, value in doc.header.items() if key in PLAYED_HEADERS}
    doc = structs.replace(doc, header=header | {"seeds": str(state.seed)})
    return Trial(map_text(doc), state.seed)


def _in_adventure(state: EditorState, generated: str) -> Game:
    """The stairs lead to the other levels as they were last saved."""
    level, faults, content = adventure.level_of(state.path), Faults(), loaded_content()
    if level:
        text = map_text(state.doc if generated else _with_hero(state, "hero"))
        content = adventure.with_level(level, Source(state.path, text), faults)
    else:
        read_mod_maps(content, faults)
    faults.raise_any()
    chosen = content.classes.get(state.hero_class)
    world = adventure_world(content, state.seed, DEFAULT_NAME, chosen, generated or level)
    world.flags |= dict.fromkeys(state.flags, True)
    note_arrival(world)
    return Game(world)


def _with_hero(state: EditorState, usual: str) -> MapDocument:
    """The map with its hero, or the `usual` one, moved to the cursor and of the chosen class."""
    doc, place = state.doc, starting_place(state.doc, state.cursor)
    drawn = (doc.meanings[glyph] for glyph in distinct(doc.glyphs[painting.heroes(doc)]))
    things = (thing for meaning in (*drawn, usual) for thing in things_in(meaning))
    hero = next(thing for thing in things if thing.kind.id == "hero")
    if state.hero_class in loaded_content().classes:
        hero = hero.with_option("class", state.hero_class)
    elif state.hero_class == NO_CLASS:
        hero = hero.with_option("class", None)
    if place is None:
        raise InputError("There is nowhere for the hero to stand.")
    cell = painting.line(doc, place, place)
    return painting.with_one_hero(painting.paint(doc, cell, hero.text), cell)


def starting_place(doc: MapDocument, cursor: Point) -> Point | None:
    """The nearest free and safe cell. Of the cells round a door, it is the one with most room."""
    free = np.isin(doc.glyphs, [g for g, meaning in doc.meanings.items() if _is_free(meaning)])
    ys, xs = np.nonzero(free)
    if not ys.size:
        return None
    distances = (xs - cursor[0]) ** 2 + (ys - cursor[1]) ** 2
    nearest = [(xs.item(i), ys.item(i)) for i in np.flatnonzero(distances == distances.min())]

    def room(point: Point) -> int:
        cell = doc.grid.cell(*point)
        box = doc.grid.around(cell, ROOM_REACH)
        steps = steps_from(doc.grid.mask_of([cell])[box], free[box])
        return int(np.count_nonzero(steps != UNREACHED))

    return max(nearest, key=room)


def _is_free(meaning: str) -> bool:
    return all(
        (contents.has_hero or not contents.actor)
        and not any(kind.hazard for kind in contents.gases)
        and (not (top := contents.terrain) or (top.walkable and not (top.hazard or top.deep)))
        for contents, _ in choices_of(meaning)
    )


def start(trial: Trial) -> Game:
    """A trial's game, before its first command."""
    world = world_of_map(parse_map(trial.text, "the map", loaded_content()), trial.seed)
    world.barren = True  # As in a scenario, or this one could not be saved as one.
    return Game(world)


def scenario_text(trial: Trial) -> str:
    """A scenario with the trial's map, seed and commands, which expects what they led to."""
    script = script_for(start(trial), trial.commands)
    map_file = parse_map(trial.text, "the trial", loaded_content())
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
