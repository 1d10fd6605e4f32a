"""Times the game against its targets. docs/performance.md describes each row."""

import argparse
import secrets
import sys
from collections.abc import Callable
from pathlib import Path

sys.path[0] = str(Path(__file__).resolve().parent.parent)

from bench import drawing, editing, games, turns
from bench.timing import REFERENCE_YARDSTICK, yardstick

# What is timed, its target in milliseconds on the reference machine, and how to time it.
ROWS: list[tuple[str, float, Callable[[int], float]]] = [
    ("A turn by torchlight, 80x43, 12 idle monsters", 0.11, turns.quiet),
    ("A turn with 20 hunters, 80x50", 0.53, lambda seed: turns.hunted(seed, 20, 80, 50)),
    ("A turn with 200 hunters, 80x50", 1.4, lambda seed: turns.hunted(seed, 200, 80, 50)),
    ("A turn with 2,000 hunters, 250x250", 17, lambda seed: turns.hunted(seed, 2000, 250, 250)),
    ("A turn with a quarter of 80x50 burning", 2, turns.burning),
    ("A turn with a quarter of 80x50 under gas", 2, turns.gassed),
    ("Generating a level, mean over all depths", 11.5, games.generating),
    ("Replaying whole games, for each turn", 1000 / 3600, games.replaying),
    ("Seeking in a recording, worst of 50", 100, games.seeking),
    ("Key to composed frame, 99th percentile", 4, games.key_to_frame),
    ("Drawing the map in glyphs, mean", 0.5, lambda seed: drawing.map_frame(seed, tiles=False)),
    ("Drawing the map in tiles, mean", 0.5, lambda seed: drawing.map_frame(seed, tiles=True)),
    ("Saving with 20 levels visited", 20, games.saving),
    ("Loading with 20 levels visited", 20, games.loading),
    ("Editor, 512x512: a stroke's slowest frame", 16, editing.stroke),
    ("Editor, 512x512: undoing a fill", 16, editing.undo),
    ("Editor, 512x512: a flood fill", 50, editing.fill),
    ("Start to the title screen", 250, games.starting),
]


def main() -> None:
    parser = argparse.ArgumentParser("bench", description=__doc__)
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6), help="for all inputs")
    parser.add_argument("--only", default="", metavar="TEXT", help="rows that contain this text")
    arguments = parser.parse_args()
    scale = yardstick(arguments.seed) / REFERENCE_YARDSTICK
    print(
        f"Seed {arguments.seed}. The yardstick took {scale * REFERENCE_YARDSTICK:.3f} ms,", end=" "
    )
    print(f"so targets are scaled by {scale:.2f}.\n")
    print(f"{'Work':48}{'ms':>9}{'target':>9}{'of target':>11}")
    for name, target, measure in ROWS:
        if arguments.only.lower() in name.lower():
            taken, allowed = measure(arguments.seed), target * scale
            verdict = "" if taken <= allowed else "  MISSED"
            print(
                f"{name:48}{taken:9.3f}{allowed:9.3f}{taken / allowed:11.0%}{verdict}", flush=True
            )


main()
