"""Rows for saving, loading, seeking and rewinding, on a game that the bot has won."""

from pathlib import Path

import numpy as np

from bench import games
from bench.sitting import Sitting
from bench.timing import typical
from roguelike.content.loading import standard_content
from roguelike.engine.state import Push, Restore
from roguelike.loop.game import Game
from roguelike.loop.history import checksum
from roguelike.model.commands import Command
from roguelike.storage.playback import Playback
from roguelike.storage.recordings import read_recording, write_recording
from roguelike.storage.runs import Run
from roguelike.storage.saves import load_run
from roguelike.ui.app import App
from roguelike.ui.states.play import Play
from roguelike.ui.states.replay import Replay
from roguelike.ui.states.saves import restore_run, resume, saved_runs
from roguelike.ui.states.title import Title

KILLS = 250  # One after each command, so that they meet every length of journal.
SPARED = 10  # Commands at the end, or the run would be over.


def late_sitting(seed: int, commands_left: int) -> Sitting:
    """An Explorer run with its whole recording, continued with so many `last_commands` to go."""
    history = games.won_game(seed).history
    position = history.length - commands_left - SPARED
    world = Playback(history.checkpoints, standard_content()).seek(position).world
    app = (sitting := Sitting.at(None)).app
    assert app.home
    app.begin(Run(Game(world, position), mode="explorer"))
    write_recording(app.home.recordings / f"{app.run.name}.rec", history)
    app.stack.apply(Restore([Title(), Play()]))
    app.autosave(closing=True)
    app.stack.apply(resume(app, saved_runs(app)[0]))
    sitting.respond()
    assert app.run.timeline[0].start == 0, "it must have all its past"
    return sitting


def last_commands(seed: int, count: int) -> list[Command]:
    return games.commands_of(games.won_game(seed).history.checkpoints)[-count - SPARED : -SPARED]


def saving(seed: int) -> float:
    app = late_sitting(seed, games.LAST_COMMANDS).app
    return typical(lambda: app.autosave(closing=True))


def loading(seed: int) -> float:
    return _loading(late_sitting(seed, games.LAST_COMMANDS).app, repeats=9)


def continuing(seed: int) -> float:
    """The files are loaded as they stand after each command, which is how a kill leaves them."""
    sitting, times = late_sitting(seed, KILLS), []
    for command in last_commands(seed, KILLS):
        sitting.play([command])
        times.append(_loading(sitting.app, repeats=3))
    return max(times)


def _loading(playing: App, repeats: int) -> float:
    assert playing.home
    app, home, path = App(), playing.home, playing.home.save_of(playing.run.name)
    taken = typical(lambda: restore_run(app, load_run(home, path)), repeats)
    assert checksum(app.world) == checksum(playing.world), "it must come back as it was"
    return taken


def seeking(seed: int) -> float:
    return slowest_seek(games.recording_of(games.won_game(seed)), seed)


def slowest_seek(path: Path, seed: int, seeks: int = 50) -> float:
    """From typing a turn in the viewer to its frame."""
    playback = Playback(read_recording(path, standard_content()).checkpoints, standard_content())
    sitting = Sitting(App())
    sitting.app.stack.apply(Push(Replay(playback)))
    sitting.respond()
    times, turns = [], set()
    for turn in np.random.default_rng(seed).integers(playback.last_turn, size=seeks).tolist():
        times.append(sitting.frame(*str(turn), "enter"))
        turns.add(sitting.app.world.hero.actions)
    assert len(turns) > seeks // 2, "the viewer did not move"
    return max(times)


def rewinding(seed: int) -> float:
    """Backspace, again and again, back past where the run was continued. Each is saved."""
    sitting = late_sitting(seed, 20)
    sitting.play(last_commands(seed, 20))
    return slowest_rewind(sitting)


def slowest_rewind(sitting: Sitting, rewinds: int = 50) -> float:
    length = sitting.app.game.history.length
    slowest = max(sitting.frame("backspace") for _ in range(rewinds))
    assert sitting.app.game.history.length == length - rewinds, "every key must have rewound"
    return slowest


def recording_size(seed: int) -> float:
    return games.recording_of(games.won_game(seed)).stat().st_size / 1000


def left_by_rewinds(seed: int) -> float:
    """What the recording gains when 50 commands are each played, taken back and played again."""
    sizes = []
    for rewinds in (False, True):
        sitting = late_sitting(seed, 50)
        for command in last_commands(seed, 50):
            sitting.play([command])
            if rewinds:
                slowest_rewind(sitting, 1)
                sitting.play([command])
        assert sitting.app.home
        sizes.append(sum(path.stat().st_size for path in sitting.app.home.recordings.iterdir()))
    return (sizes[1] - sizes[0]) / 1000
