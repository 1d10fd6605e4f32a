"""Remakes the winning recording of each class that the tests verify.

Run it after any change to the rules or to data/, which makes the old ones diverge.
"""

import argparse
import itertools
from pathlib import Path

from roguelike.bot.games import in_parallel, new_game, play_out
from roguelike.content.loading import standard_content
from roguelike.loop.history import Checkpoint
from roguelike.storage.recordings import write_recording

FOLDER = Path(__file__).resolve().parent.parent / "tests" / "wins"
SNAPSHOTS_MERGED = 40


def record_win(hero_class: str) -> str:
    for seed in itertools.count(1):
        game = new_game(standard_content(), seed, hero_class)
        if play_out(game).outcome == "won":
            break
    game.history.checkpoints = _thinned(game.history.checkpoints)
    write_recording(FOLDER / f"{hero_class}.rec", game.history, force=True)
    return f"{hero_class}: seed {seed}, in {game.world.hero.actions} turns"


def _thinned(checkpoints: list[Checkpoint]) -> list[Checkpoint]:
    """Snapshots are most of a recording, and these files live in the repository."""
    for index, checkpoint in enumerate(checkpoints):
        kept = checkpoints[index - index % SNAPSHOTS_MERGED]
        if checkpoint is not kept:
            kept.commands += checkpoint.commands
            kept.checks += checkpoint.checks
            kept.turns += checkpoint.turns
    return checkpoints[::SNAPSHOTS_MERGED]


if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    for line in in_parallel(record_win, standard_content().classes, cores=2):
        print(line)
