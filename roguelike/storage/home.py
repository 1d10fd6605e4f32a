"""Where the player's files live, and the first line that each binary one starts with."""

import os
import re
import time
from pathlib import Path
from typing import NamedTuple

import platformdirs


class Home(NamedTuple):
    data: Path
    config: Path

    @classmethod
    def of_user(cls) -> "Home":
        if chosen := os.environ.get("ROGUELIKE_HOME"):
            return cls(Path(chosen).absolute(), Path(chosen).absolute())
        folders = platformdirs.PlatformDirs("tallowdeep", appauthor=False)
        return cls(folders.user_data_path, folders.user_config_path)

    @property
    def saves(self) -> Path:
        return self.data / "saves"

    @property
    def recordings(self) -> Path:
        return self.data / "recordings"

    @property
    def reports(self) -> Path:
        return self.data / "reports"

    @property
    def vaults(self) -> Path:
        return self.data / "vaults"

    @property
    def mods(self) -> Path:
        return self.data / "mods"

    @property
    def scores(self) -> Path:
        return self.data / "scores"

    def save_of(self, run_name: str) -> Path:
        return self.saves / f"{run_name}.save"

    @property
    def recovery(self) -> Path:
        return self.data / "recovery"

    def spare_of(self, run_name: str) -> Path:
        return self.recovery / f"{run_name}.spare"

    def journal_of(self, run_name: str) -> Path:
        return self.recovery / f"{run_name}.tail"

    def score_of(self, run_name: str) -> Path:
        return self.scores / f"{run_name}.score"

    def morgue_of(self, run_name: str) -> Path:
        return self.data / "morgue" / f"{run_name}.txt"

    @property
    def settings(self) -> Path:
        return self.config / "settings.json"


def unique_name() -> str:
    """A file name for a new run. Nothing that the player typed goes into it."""
    return f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(3).hex()}"


class NewerFormatError(ValueError):
    """The file may well be sound, so nothing may take its place."""


class Format(NamedTuple):
    name: str
    version: int

    @property
    def first_line(self) -> bytes:
        return f"tallowdeep {self.name} {self.version}\n".encode()

    def body_of(self, data: bytes) -> bytes:
        found = re.match(rb"tallowdeep %b (\d{1,9})\n" % self.name.encode(), data)
        if not found or not int(found[1]):
            raise ValueError(f"this is not a Tallowdeep {self.name}")
        if int(found[1]) > self.version:
            raise NewerFormatError(
                f"this {self.name} is from a newer version of the game: it has format "
                f"{int(found[1])}, and this version reads format {self.version}"
            )
        return data[found.end() :]
