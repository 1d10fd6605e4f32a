"""Times the game against its targets. docs/performance.md describes each row."""

import argparse
import os
import secrets
import sys
from pathlib import Path

sys.path[0] = str(Path(__file__).resolve().parent.parent)

from bench import agents, targets, timing
from bench.sitting import new_folder
from bench.wide import table


def main() -> None:
    parser = argparse.ArgumentParser("bench", description=__doc__)
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6), help="for all inputs")
    parser.add_argument("--only", default="", metavar="TEXT", help="rows or groups with this text")
    parser.add_argument("--cpu", action="store_true", help="time the processor, on a busy machine")
    parser.add_argument("--wide", action="store_true", help="everything, on small and large inputs")
    parser.add_argument("--grid", type=Path, metavar="FILE", help="a Moving AI grid, for --wide")
    parser.add_argument("--crafter", type=Path, metavar="PYTHON", help="one that has Crafter")
    parser.add_argument("--resets", action="store_true", help="memory over 10,000 resets, alone")
    arguments = parser.parse_args()
    os.environ["ROGUELIKE_HOME"] = str(new_folder())  # Away from the player's mods and saves.
    if arguments.cpu:
        timing.clock = timing.cpu_time
    yardstick = timing.yardstick(arguments.seed)
    scale = yardstick / timing.REFERENCE_YARDSTICK
    print(f"Seed {arguments.seed}. The yardstick took {yardstick:.3f} ms,", end=" ")
    print(f"so targets are scaled by {scale:.2f}.\n")
    if arguments.resets:
        agents.report_resets(arguments.seed)
    elif arguments.wide:
        table.report(arguments.seed, arguments.only, arguments.grid)
    else:
        targets.report(arguments.seed, arguments.only, scale)
    if arguments.crafter:
        agents.report_crafter(arguments.crafter, arguments.seed)


main()
