"""The scores of the game and its mods, each read when it is first played."""

import logging
from collections.abc import Iterator
from pathlib import Path

from roguelike.base.errors import InputError
from roguelike.base.files import data_folder, read_text
from roguelike.content.adventures import Source
from roguelike.engine.audio import Samples
from roguelike.ui.sound import synthesis
from roguelike.ui.sound.scores import EFFECTS, MusicScore, parse_scores


def music_folder() -> Path:
    """Return the folder of the game's scores."""
    return data_folder() / "music"


class ScoreLibrary:
    """Synthesises scores for the mixer. A broken one is reported once, and plays as silence."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.overrides: dict[str, Source] = {}  # By name. The folder has what these lack.
        self._files: dict[Source | str, dict[str, MusicScore]] = {}
        self._effects: dict[tuple[Source | None, str], Samples] = {}

    def tune(self, name: str) -> Iterator[Samples]:
        """Return a tune's blocks, without end."""
        return synthesis.tune(self._score(name, name))

    def effect(self, name: str) -> Samples:
        """Return a sound effect's samples, which are made once."""
        if (key := (self.overrides.get(EFFECTS), name)) not in self._effects:
            self._effects[key] = synthesis.effect(self._score(EFFECTS, name))
        return self._effects[key]

    def _score(self, file: str, name: str) -> MusicScore:
        override = self.overrides.get(file)
        if override and name in (scores := self._read(override)):
            return scores[name]
        return self._read(file).get(name, MusicScore())

    def _read(self, file: Source | str) -> dict[str, MusicScore]:
        if file not in self._files:
            self._files[file] = {}
            path = Path(file.path) if isinstance(file, Source) else self._folder / f"{file}.score"
            try:
                text = file.text if isinstance(file, Source) else read_text(path)
                self._files[file] = parse_scores(text, path)
            except InputError as error:
                logging.getLogger(__name__).warning("%s; playing without it", error)
        return self._files[file]
