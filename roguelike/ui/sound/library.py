"""The scores under `data/music`, each read when it is first played."""

import logging
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from roguelike.base.errors import InputError
from roguelike.base.files import data_folder, visible
from roguelike.engine.audio import Samples
from roguelike.ui.sound import synthesis
from roguelike.ui.sound.scores import MusicScore, read_scores

EFFECTS = "effects"


def music_folder() -> Path:
    """Return the folder of the game's scores."""
    return data_folder() / "music"


@cache
def tune_names() -> frozenset[str]:
    """Return the names of the tunes that have a score."""
    return frozenset(path.stem for path in visible(music_folder().glob("*.score"))) - {EFFECTS}


class ScoreLibrary:
    """Synthesises scores for the mixer. A broken one is reported once, and plays as silence."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._files: dict[str, dict[str, MusicScore]] = {}
        self._effects: dict[str, Samples] = {}

    def tune(self, name: str) -> Iterator[Samples]:
        """Return a tune's blocks, without end."""
        return synthesis.tune(self._score(name, name))

    def effect(self, name: str) -> Samples:
        """Return a sound effect's samples, which are made once."""
        if name not in self._effects:
            self._effects[name] = synthesis.effect(self._score(EFFECTS, name))
        return self._effects[name]

    def _score(self, file: str, name: str) -> MusicScore:
        if file not in self._files:
            try:
                self._files[file] = read_scores(self._folder / f"{file}.score")
            except InputError as error:
                logging.getLogger(__name__).warning("%s; playing without it", error)
                self._files[file] = {}
        return self._files[file].get(name, MusicScore())
