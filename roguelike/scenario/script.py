"""A scenario file, read and checked before any of it runs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from roguelike.base.errors import Faults, InputError
from roguelike.base.rng import MAX_SEED
from roguelike.maps.document import TEXT_SECTIONS, SourceLine, parse_number, parse_range
from roguelike.maps.orientation import ORIENTATIONS, Orientation
from roguelike.maps.reading import MapFile
from roguelike.scenario.conditions import Condition, parse_condition
from roguelike.scenario.driver import MAX_COMMANDS, Case, OverLimitError
from roguelike.scenario.steps import STEPS, StepAction
from roguelike.scenario.tokens import Tokens
from roguelike.storage.scenario_files import start_of

DEFAULT_BOUND = 1000
BY_WALKING = ("talk", "pull", "open", "attack", "fight")  # What a writer takes for steps.
SHARE = re.compile(r"\s*(\d+)\s*(?:(?:%\s*)?(?:\.\.|to)\s*(\d+)\s*)?%\s*of\s+runs", re.IGNORECASE)


@dataclass(slots=True)
class ScriptStep:
    """One line: `ACTION`, `ACTION until CONDITION`, or `expect CONDITION`."""

    line: SourceLine
    action: StepAction | None = None
    condition: Condition | None = None
    bound: int = 1  # How often the action may be repeated.
    share: tuple[int, int] | None = None  # The percentage of runs in which it must hold.


@dataclass
class Scenario:
    """A map, its script, and the cases to run it in."""

    map_file: MapFile
    steps: list[ScriptStep]
    seeds: range
    orientations: tuple[Orientation, ...]
    commands: int = 0  # The most that one run can take, leaving out activities.

    @property
    def runs(self) -> int:
        """How many cases there are."""
        return (self.seeds.stop - self.seeds.start) * len(self.orientations)

    def cases(self) -> Iterator[Case]:
        """Each seed in each orientation."""
        return (Case(seed, turned) for seed in self.seeds for turned in self.orientations)


def parse_scenario(map_file: MapFile) -> Scenario:
    """Read and check a map file's script and headers. Raises InputError."""
    document = map_file.document
    start_of(map_file)
    script = document.sections.get("script")
    if script is None:
        raise InputError(f"{document.source}:1: there is no '-- script --', so no expectation")
    _check_no_steps_in_grids(map_file)
    turned = document.choice("orientations", "one", "all") == "all"
    scenario = Scenario(map_file, [], range(1, 2), ORIENTATIONS if turned else ORIENTATIONS[:1])
    if line := document.header.get("seeds"):
        try:
            scenario.seeds = parse_range(line.text, "seeds", MAX_SEED)
        except ValueError as error:
            raise line.error(error) from error
        if scenario.runs > MAX_COMMANDS:
            raise line.error(OverLimitError())
    parsed: dict[str, ScriptStep] = {}  # A long script repeats itself.
    runs, faults = scenario.runs, Faults()
    for line in script.statements():
        try:
            same = parsed.get(line.text) or parsed.setdefault(line.text, parse_step(line, map_file))
        except InputError as error:
            faults.add(str(error))
            continue
        scenario.steps.append(ScriptStep(line, same.action, same.condition, same.bound, same.share))
        scenario.commands += same.action.commands if same.action and not same.condition else 0
        if scenario.commands * runs > MAX_COMMANDS or same.bound > MAX_COMMANDS:
            raise line.error(OverLimitError())
    faults.raise_any()
    if all(step.action for step in scenario.steps):
        raise script.marker.error("the script has no expectation, so it could never fail")
    return scenario


def _check_no_steps_in_grids(map_file: MapFile) -> None:
    """A step added at the end of a file may land in a grid, where it would never be run."""
    for name, section in map_file.document.sections.items():
        for line in () if name in TEXT_SECTIONS else section.lines:
            word = line.text.split(maxsplit=1)[0]
            if word.lower() in (*STEPS, "expect") and not map_file.legend.keys() >= set(word):
                raise line.error(f"this step is in the grid {name!r}; move it under '-- script --'")


def parse_step(line: SourceLine, map_file: MapFile) -> ScriptStep:
    """Read one line of a script. Raises InputError."""
    tokens, step = Tokens(line.text, map_file), ScriptStep(line)
    try:
        if tokens.peek() in BY_WALKING:
            raise ValueError(f"to {tokens.peek()}, walk into it, as in 'move e'")
        name = tokens.keyword("step", [*STEPS, "expect"])
        if name == "expect":
            step.condition = parse_condition(tokens)
            if tokens.skip("in"):
                share = tokens.need(SHARE, "a share such as '60..80% of runs'")
                low = parse_number(share[1], "the share", 0, 100)
                step.share = low, parse_number(share[2] or share[1], "the share", low, 100)
        else:
            step.action = STEPS[name](tokens)
            if tokens.skip("until"):
                step.condition = parse_condition(tokens)
                step.bound = (
                    tokens.number("the bound", 1) if tokens.skip("within") else DEFAULT_BOUND
                )
        tokens.end()
    except ValueError as error:
        raise line.error(error) from error
    return step
