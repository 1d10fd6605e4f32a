"""Has the bot play every class on the same seeds, and reports on the game's balance.

python tools/balance --seeds 1..200 --out balance.png
"""

import argparse
import os
import sys
from pathlib import Path

sys.path[0] = str(Path(__file__).resolve().parent.parent)

from balance.plots import plot
from balance.report import lines_of, missed_targets
from balance.tally import tallied
from roguelike.bot.games import in_parallel
from roguelike.cli.batches import progress
from roguelike.content.loading import standard_content
from roguelike.maps.document import parse_range


def main() -> int:
    parser = argparse.ArgumentParser("balance", description=__doc__)
    parser.add_argument("--seeds", type=lambda text: parse_range(text, "seeds"), default="1..200")
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1)
    parser.add_argument("--out", type=Path, default=Path("balance.png"))
    arguments, content = parser.parse_args(), standard_content()
    jobs = [(seed, name) for seed in arguments.seeds for name in content.classes]
    games = list(progress(in_parallel(tallied, jobs, arguments.jobs), "game", len(jobs)))
    plot(games, content, arguments.out)
    missed = missed_targets([game.result for game in games], content)
    print("\n".join([*lines_of(games, content), "", *(missed or ["Every target is met."])]))
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
