"""Has the bot play each seed, the classes and their paths in turn, and reports on the balance.

python tools/balance --seeds 1..200 --out balance.png
"""

import argparse
import os
import sys
from pathlib import Path

sys.path[0] = str(Path(__file__).resolve().parent.parent)

from msgspec import json

from balance.plots import plot
from balance.report import lines_of, missed_targets
from balance.tally import Tallied, tallied
from balance.variety import figures
from roguelike.bot.games import in_parallel
from roguelike.cli.batches import progress
from roguelike.content.loading import standard_content
from roguelike.maps.document import parse_range


def _play(jobs: list[tuple[int, str]], cores: int, keep: Path | None) -> list[Tallied]:
    """Play those games that are not in the file already, and add each to it as it ends."""
    kept = keep.read_bytes().splitlines() if keep and keep.exists() else []
    games = [json.decode(line, type=Tallied) for line in kept]
    done = {(game.result.seed, game.result.hero_class): game for game in games}
    left = [job for job in jobs if job not in done]
    with (keep or Path(os.devnull)).open("ab", buffering=0) as file:
        for game in progress(in_parallel(tallied, left, cores), "game", len(left)):
            file.write(json.encode(game) + b"\n")
            done[game.result.seed, game.result.hero_class] = game
    return [done[job] for job in jobs]


def main() -> int:
    parser = argparse.ArgumentParser("balance", description=__doc__)
    parser.add_argument("--seeds", type=lambda text: parse_range(text, "seeds"), default="1..200")
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1)
    parser.add_argument("--out", type=Path, default=Path("balance.png"))
    parser.add_argument("--keep", type=Path, help="a file of games, to add to and go on from")
    arguments, content = parser.parse_args(), standard_content()
    classes = list(content.classes)
    jobs = [(seed, classes[seed % len(classes)]) for seed in arguments.seeds]
    games = _play(jobs, arguments.jobs, arguments.keep)
    found = figures(games, content)
    plot(games, content, arguments.out)
    missed = missed_targets([game.result for game in games], content)
    missed += [f"Missed: {figure.text}" for figure in found if not figure.met]
    print(
        "\n".join(
            [
                *lines_of(games, content),
                *(figure.text for figure in found),
                "",
                *(missed or ["Every target is met."]),
            ]
        )
    )
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
