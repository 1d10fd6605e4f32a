"""Running numbered cases, each in a scratch folder, and gathering their faults by kind."""

import re
import signal
import sys
import tempfile
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import NamedTuple, NoReturn, TypeAlias

from fuzz.confinement import StrayWrite, confined
from roguelike.base.errors import InputError
from roguelike.storage.home import Home

PATIENCE = 5  # Seconds of processor time, after which one input counts as a hang.


class Case(NamedTuple):
    seed: int
    rng: Random
    folder: Path
    tally: Counter[str]  # The inputs given so far, by where they went or how they fared.
    reached: Counter[str]  # Anything else that shows how far they got.

    @property
    def home(self) -> Home:
        return Home(self.folder / "home", self.folder / "home")

    def uncounted(self) -> "Case":
        return self._replace(tally=Counter())


Fuzzer: TypeAlias = Callable[[Case], None]


class Hang(BaseException):
    """Not an Exception, so that the code under test cannot swallow it."""


@dataclass
class Findings:
    tally: Counter[str] = field(default_factory=Counter)
    reached: Counter[str] = field(default_factory=Counter)
    faults: dict[str, list[int]] = field(default_factory=dict)  # The seeds, by place.
    traces: dict[str, str] = field(default_factory=dict)


@contextmanager
def patience(seconds: float = PATIENCE) -> Iterator[None]:
    """Raise Hang if the block takes too long. Windows has no such timer, so there it goes on."""

    def give_up(*_: object) -> NoReturn:
        raise Hang(f"no answer after {seconds} seconds")

    if sys.platform == "win32":
        yield
        return
    signal.signal(signal.SIGPROF, give_up)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


@contextmanager
def works_or_names(case: Case, *files: Path | str, with_line: bool = False) -> Iterator[None]:
    """The only error allowed is one that is meant for people, and that names the file and cause."""
    try:
        yield
    except InputError as error:
        place = "|".join(re.escape(str(file)) for file in files)
        form = rf"({place}){':[0-9]+: ' if with_line else '.*'}\S"
        assert re.search(form, str(error)), f"no place or cause is named in: {error}"
        case.tally["refused"] += 1
    else:
        case.tally["worked"] += 1


def fuzz(fuzzer: Fuzzer, seed: int, inputs: int) -> Findings:
    """Run cases from `seed` upwards until so many inputs have been given."""
    found = Findings()
    while found.tally.total() < inputs:
        with tempfile.TemporaryDirectory() as folder:
            try:
                case = Case(seed, Random(seed), Path(folder).resolve(), found.tally, found.reached)
                with confined(case.folder):
                    fuzzer(case)
            except (Exception, Hang, StrayWrite) as error:
                found.tally["fault"] += 1
                found.faults.setdefault(place := _place(error), []).append(seed)
                trace = traceback.format_exception(error, limit=-6, chain=False)
                found.traces.setdefault(place, "".join(trace))
        seed += 1
    return found


def _place(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    ours = [frame for frame in frames if "roguelike" in frame.filename] or frames
    return f"{type(error).__name__} at {Path(ours[-1].filename).name}:{ours[-1].lineno}"
