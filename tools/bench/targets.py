"""Each piece of work that has a target."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from bench import agents, drawing, editing, games, processes, storage, turns
from bench.timing import Skipped


class Row(NamedTuple):
    name: str
    target: float  # On the reference machine.
    measure: Callable[[int], float]
    unit: str = "ms"


def _hunted(hunters: int, width: int, height: int) -> Callable[[int], float]:
    return partial(turns.hunted, hunters=hunters, width=width, height=height)


def _presented(work: str) -> Callable[[int], float]:
    return partial(processes.presenting, work=work)


ROWS = [
    Row("A turn by torchlight, 80x43, 12 idle monsters", 0.075, turns.quiet),
    Row("A turn with 20 hunters, 80x50", 0.27, _hunted(20, 80, 50)),
    Row("A turn with 200 hunters, 80x50", 0.68, _hunted(200, 80, 50)),
    Row("A turn with 2,000 hunters, 250x250", 7, _hunted(2000, 250, 250)),
    Row("A turn with a quarter of 80x50 burning", 1, turns.burning),
    Row("A turn with a quarter of 80x50 under gas", 1, turns.gassed),
    Row("Generating a level, mean over all depths", 5.7, games.generating),
    Row("Replaying whole games, for each turn", 0.17, games.replaying),
    Row("Seeking in a recording, worst of 50", 50, storage.seeking),
    Row("Rewinding in Explorer, worst of 50", 50, storage.rewinding),
    Row("Key to composed frame, glyphs, 99th percentile", 4, games.key_to_frame),
    Row(
        "Key to composed frame, tiles, 99th percentile", 4, partial(games.key_to_frame, tiles=True)
    ),
    Row("A whole frame in tiles, 30 actors moving", 6, _presented("crowd")),
    Row("A held key to its presented frame, glyphs", 8, _presented("held_glyphs")),
    Row("A held key to its presented frame, tiles", 8, _presented("held_tiles")),
    Row("The first frame in tiles", 100, _presented("first_tiles")),
    Row("A region's first frame in tiles, worst", 33, _presented("new_region")),
    Row("The forecast in a fight, 99th percentile", 50, games.forecasting),
    Row("Drawing the map in glyphs, mean", 0.5, partial(drawing.map_frame, tiles=False)),
    Row("Drawing the map in tiles, mean", 0.5, partial(drawing.map_frame, tiles=True)),
    Row("Saving with 20 levels visited", 20, storage.saving),
    Row("Loading with 20 levels visited", 20, storage.loading),
    Row("Continuing after a kill, worst of 250", 20, storage.continuing),
    Row("A winning game's recording", 500, storage.recording_size, "KB"),
    Row("What 50 rewinds add to a recording", 0, storage.left_by_rewinds, "KB"),
    Row("Python: a step of the environment, in town", 0.2, agents.stepping),
    Row("Python: a step of the environment, on depth 1", 0.2, partial(agents.stepping, depth=1)),
    Row("Python: cloning a game on its last depth", 1, agents.cloning),
    Row("A winning bot game", 2.5, agents.winning_game, "s"),
    Row("Editor, 512x512: a stroke's slowest frame", 16, editing.stroke),
    Row("Editor, 512x512: undoing a fill", 16, editing.undo),
    Row("Editor, 512x512: a flood fill", 36, editing.fill),
    Row("Editor, 1024x1024: a stroke's slowest frame", 32, partial(editing.stroke, side=1024)),
    Row("Start to the title screen", 220, processes.starting),
    Row(
        "CPU while waiting, with flicker and music",
        3,
        partial(processes.waiting, focus="focused"),
        "%",
    ),
    Row(
        "CPU while waiting, with tiles animated",
        3,
        partial(processes.waiting, focus="focused", view="tiles"),
        "%",
    ),
    # The aim is none, and this stands for it: Python must still wake to notice Ctrl-C.
    Row("CPU while waiting, unfocused", 0.3, partial(processes.waiting, focus="unfocused"), "%"),
    Row("Memory at the end of a winning game", 200, processes.memory, "MB"),
]


def report(seed: int, only: str, scale: float) -> None:
    print(f"{'Work':48}{'taken':>9}{'target':>9}{'of target':>14}")
    for name, target, measure, unit in ROWS:
        if only.lower() not in name.lower():
            continue
        try:
            taken, allowed = measure(seed), target * (1 if unit in ("KB", "MB") else scale)
        except Skipped as reason:
            print(f"{name:48}  skipped: {reason}")
            continue
        share = (f"{taken / allowed:11.0%}" if allowed else "") + "  MISSED" * (taken > allowed)
        print(f"{name:48}{taken:9.3f}{allowed:9.3f} {unit:2}{share}", flush=True)
