"""What the window and the text mode both say of a run, as it is made and once it has begun."""

from roguelike.storage.runs import Run
from roguelike.storage.scores import is_modded

NAME_LENGTH = 24
CLASSIC = "Death is final, and the run is scored."
EXPLORER = "Take back any move, even a fatal one, as far as you like. The run is not scored."


def origin(run: Run) -> str:
    world = run.game.world
    mode = run.mode.capitalize() if run.kept else "Trial"
    return f"{mode} · Seed {world.seed}" + (" · modded" if is_modded(world) else "")
