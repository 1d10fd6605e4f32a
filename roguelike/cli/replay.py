"""`roguelike replay`."""

from argparse import Namespace

from tqdm import tqdm

from roguelike.base.errors import InputError
from roguelike.cli import FAILED, SUCCESS
from roguelike.engine.state import Push
from roguelike.loop.snapshots import SnapshotError
from roguelike.storage.home import Home
from roguelike.storage.mods import content_with
from roguelike.storage.playback import Playback
from roguelike.storage.recordings import read_recording, recorded_mods, unreadable
from roguelike.text.output import say
from roguelike.ui import launch
from roguelike.ui.app import App
from roguelike.ui.states.replay import Replay


def replay(arguments: Namespace) -> int:
    """Show a recording in the window, or check that it still plays the same."""
    path, mods = arguments.file, recorded_mods(arguments.file)
    try:
        content = content_with(Home.of_user(), mods)
    except InputError as error:
        raise unreadable(path, error) from error
    recording = read_recording(path, content)
    playback = Playback(recording.checkpoints, content)
    if playback.other_rules:
        say(f"{path}: made under other rules than this version's")
    status = SUCCESS
    try:
        if arguments.verify:
            status = _verify(playback, str(path))
        else:
            app = App(settings=App(Home.of_user()).settings)
            app.stack.apply(Push(Replay(playback)))
            launch.show(app, audible=True)
    except SnapshotError as error:
        raise unreadable(path, error) from error
    if recording.cut_short:
        raise InputError(f"{path}: the recording is cut short after turn {playback.last_turn}")
    if (turn := playback.first_gap()) is not None:
        raise InputError(f"{path}: some commands are missing after turn {turn}")
    return status


def _verify(playback: Playback, name: str) -> int:
    with tqdm(total=playback.end - playback.start, delay=1, disable=None, leave=False) as bar:
        turn = playback.first_divergence(bar.update)
    if turn is not None:
        say(f"{name}: diverges at turn {turn}")
        return FAILED
    say(f"{name}: replays exactly, to turn {playback.last_turn}")
    return SUCCESS
