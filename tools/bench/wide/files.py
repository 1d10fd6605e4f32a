"""Long recordings, and folders full of saves, scores and scenarios."""

import json

import numpy as np
from msgspec import structs

from bench import games, storage
from bench.games import home_at, run_command
from bench.sitting import Sitting, new_folder, new_home
from bench.timing import timed
from bench.wide.probe import Case, Timings, continuing, opening
from roguelike.content.loading import standard_content
from roguelike.loop.new_game import new_world
from roguelike.model.commands import STEPS
from roguelike.storage.morgue import morgue_text
from roguelike.storage.recordings import read_recording
from roguelike.storage.saves import to_bytes
from roguelike.storage.scores import Score, write_score

SCENARIO = """seeds: {seed}
-- map --
#########
#@..+..g#
#########
-- legend --
g = goblin asleep
-- script --
move e 3
expect terrain 4,1 open_door
"""


def recording(case: Case) -> Timings:
    """A hero who cannot be hurt wanders the town."""
    world, turns = new_world(standard_content(), case.seed), 5000 * case.size
    world.hero.invulnerable = True
    app = Sitting.at(world, "explorer").app
    rng, steps = np.random.default_rng(case.seed), list(STEPS.values())
    while world.hero.actions < turns:
        app.game.play(steps[rng.integers(len(steps))])
    yield "writing it", timed(app.autosave, True)
    assert app.home
    (path,) = app.home.recordings.glob("*.rec")
    yield "reading it", timed(read_recording, path, standard_content())
    yield "replay --verify", timed(run_command, "replay", path, "--verify")
    yield "seeking, worst of 20", storage.slowest_seek(path, case.seed, 20)
    sitting, taken = continuing(app.home)
    yield "Continue", taken
    yield "rewinding, worst of 20", storage.slowest_rewind(sitting, 20)


def saves_and_scores(case: Case) -> Timings:
    """The saves are late ones, which are the largest."""
    save, home = to_bytes(Sitting.at(games.late_world(case.seed)).app.control.to_save()), new_home()
    won = games.won_game(case.seed).world
    score = Score.of(won, "")
    score.morgue = morgue_text(won, score, "Classic")
    home.saves.mkdir()
    for number in range(100 * case.size):
        home.save_of(f"saved{number}").write_bytes(save)
        write_score(home, structs.replace(score, run=f"ended{number}", points=number))
    with home_at(home.data):
        yield "roguelike saves", timed(run_command, "saves")
        yield "roguelike scores", timed(run_command, "scores")
    yield "reaching the title", timed(lambda: Sitting.at(None, home=home))
    for label in ("Saved runs", "Scores"):
        sitting = Sitting.at(None, home=home)
        sitting.point_at(label)
        yield from opening(sitting, label, "enter")


def continuing_late(case: Case) -> Timings:
    """A run that was killed has to play again whatever followed its last save."""
    sitting = Sitting.at(games.late_world(case.seed), home=(home := new_home()))
    commands = games.commands_of(games.won_game(case.seed).history.checkpoints)
    sitting.play(commands[-games.LAST_COMMANDS :][: 14 * case.size])
    sitting.app.run.release()
    sitting, taken = continuing(home)
    yield "Continue, after a kill", taken
    sitting.app.autosave(closing=True)
    yield "Continue, after quitting", continuing(home)[1]


def scenarios(case: Case) -> Timings:
    folder = new_folder()
    for number in range(100 * case.size):
        text = SCENARIO.format(seed=case.seed + number)
        (folder / f"{number}.scenario").write_text(text, encoding="utf-8")
    yield "roguelike scenario", timed(run_command, "scenario", folder)


def batches(case: Case) -> Timings:
    seeds, folder = f"{case.seed}..{case.seed + case.size - 1}", new_folder()
    yield "map generate", timed(run_command, "map", "generate", "--seeds", seeds, "--out", folder)
    yield "map check, on those", timed(run_command, "map", "check", folder)


def bot(case: Case) -> Timings:
    """Games differ in length, so the cost is for each thousand turns."""
    seeds, lines = f"{case.seed}..{case.seed + case.size - 1}", list[str]()
    arguments = ("bot", "--seeds", seeds, "--jobs", 1, "--json")
    taken = timed(lambda: lines.extend(run_command(*arguments).splitlines()))
    yield "for each 1,000 turns", 1000 * taken / sum(json.loads(line)["turns"] for line in lines)
