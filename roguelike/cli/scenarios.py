"""`roguelike scenario`."""

from argparse import Namespace
from collections import Counter
from pathlib import Path

from roguelike.base.errors import InputError
from roguelike.cli import FAILED, SUCCESS, UNUSABLE
from roguelike.cli.batches import files_in, progress, report
from roguelike.engine.state import Push
from roguelike.maps.orientation import ORIENTATIONS
from roguelike.scenario import runner
from roguelike.scenario.runner import ScenarioFailure
from roguelike.scenario.script import parse_scenario
from roguelike.scenario.update import update
from roguelike.scenario.viewer import ScenarioViewer
from roguelike.storage.mods import players_content
from roguelike.storage.scenario_files import read_scenario
from roguelike.text.output import complain, say
from roguelike.ui import launch
from roguelike.ui.app import App


def scenarios(arguments: Namespace) -> int:
    """Run each scenario file. The status is the worst of theirs."""
    players_content()  # A broken data file is one error, and not one for each scenario.
    results: Counter[int] = Counter()
    for path in progress(files_in(arguments.paths, ".scenario"), unit="file"):
        try:
            _run(path, arguments)
            results[SUCCESS] += 1
        except (ScenarioFailure, InputError) as error:
            report(f"{error}\n", complain)
            results[FAILED if isinstance(error, ScenarioFailure) else UNUSABLE] += 1
    unusable = f", {results[UNUSABLE]} unusable" if results[UNUSABLE] else ""
    say(f"{results[SUCCESS]} passed, {results[FAILED]} failed{unusable}")
    return max(results)


def _run(path: Path, arguments: Namespace) -> None:
    scenario = parse_scenario(read_scenario(path))
    if arguments.update and update(path, scenario):
        report(f"{path}: updated")
        scenario = parse_scenario(read_scenario(path))
    whole = arguments.seed is None and not arguments.orientation
    if arguments.seed is not None:
        scenario.seeds = range(arguments.seed, arguments.seed + 1)
    if arguments.orientation:
        scenario.orientations = tuple(o for o in ORIENTATIONS if o.name == arguments.orientation)
    if not whole and any(step.share for step in scenario.steps):
        report(f"{path}: shares of runs are not judged, as only some cases are run")
        scenario.steps = [step for step in scenario.steps if not step.share]
    texts = (step.line.text.lower() for step in scenario.steps)
    if not arguments.out and any(text.startswith("screenshot") for text in texts):
        report(f"{path}: screenshots are written only with --out DIR")
    if arguments.watch:  # The verdict comes from the run below, however early the window closes.
        app = App()
        app.stack.apply(Push(ScenarioViewer(scenario, next(scenario.cases()))))
        launch.show(app)
    runner.run(scenario, arguments.out, progress(scenario.cases(), "run", scenario.runs))
