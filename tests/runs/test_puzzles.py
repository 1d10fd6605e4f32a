"""The puzzles as a set. Each one's answer, and its wrong answer, are scenarios beside it."""

import pytest

from roguelike.base.files import data_folder
from roguelike.loop.adventures import adventure_world, levels_in_order
from roguelike.loop.game import Game
from roguelike.model.codec import decode, encode
from roguelike.model.commands import STEPS, WAIT, Climb
from roguelike.model.world import World
from roguelike.scenario import check_scenario
from roguelike.storage.mods import new_run_content

FOLDER = data_folder() / "adventures" / "puzzles"
LEVELS = sorted(path.stem for path in FOLDER.glob("levels/*.map"))


@pytest.fixture
def puzzles(home):
    return new_run_content(home, "puzzles")


def answer(level):
    return (FOLDER / "tests" / f"{level}.scenario").read_text("utf-8").partition("-- script --")[2]


def test_there_are_twelve_in_order_and_each_fits_a_screen_and_has_a_wrong_answer(puzzles):
    assert (len(LEVELS), levels_in_order(puzzles)) == (12, LEVELS)
    for level in LEVELS:
        height, width = adventure_world(puzzles, 1, "Wren", start=level).level.grid.shape
        assert (width <= 24, height <= 14) == (True, True)
        assert (FOLDER / "tests" / f"{level}_fails.scenario").exists()


@pytest.mark.parametrize("false_start", ["", "wait 3\nrestart"])
def test_the_answers_hold_when_the_rooms_are_played_in_turn(tmp_path, false_start):
    script = "".join(f"\n{false_start}{answer(level)}" for level in LEVELS)
    path = tmp_path / "all.scenario"
    path.write_text(f"start: adventure puzzles\nseeds: 4\n-- script --{script}", "utf-8")
    check_scenario(path)


def position(world):
    """What decides a puzzle's future, with times counted from now so that repeats are seen."""
    return world.level.terrain.layers.tobytes(), *(
        (
            actor.cell,
            actor.energy,
            actor.mind,
            min(actor.frustration, 12),
            *actor.statuses,
            actor.windup and (actor.windup.cells, actor.windup.not_before - world.hero.actions),
            *(min(max(tick - world.tick, 0), 120) for tick in actor.ready_at.values()),
        )
        for actor in (world.hero, *world.level.monsters)
    )


def can_be_walked(content, level):
    """Whether any run of steps, blows and waits gets to the next room."""
    world = Game(adventure_world(content, 1, "Wren", start=level), recorded=False).world
    world.attempt = None  # So that a death ends the line.
    queue, seen = [encode(world)], set()
    for saved in queue:
        for command in (*STEPS.values(), WAIT, Climb(1)):
            game = Game(world := decode(saved, World, content), recorded=False)
            game.play(command)
            if world.level.id != level:
                return True
            if not world.ending and position(world) not in seen:
                seen.add(position(world))
                queue.append(encode(world))
    return False


@pytest.mark.parametrize("level", [LEVELS[0], *LEVELS[3:10]])
def test_a_room_that_needs_an_item_or_a_shove_cannot_be_walked_or_fought_through(puzzles, level):
    assert can_be_walked(puzzles, level) == (level == "01_office_hours")
