"""The Python API, the pytest plugin, and the examples in the manual."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from roguelike.base.errors import InputError
from roguelike.scenario import Playtest, ScenarioFailure
from roguelike.scenario.conditions import CONDITIONS
from roguelike.scenario.steps import STEPS

MANUAL = (Path(__file__).parents[2] / "docs" / "scenarios.md").read_text(encoding="utf-8")


def examples(language):
    found = re.findall(rf"^```{language}\n(.*?)^```", MANUAL, re.DOTALL | re.MULTILINE)
    assert found
    return found


@pytest.mark.parametrize("text", examples("scenario"), ids=lambda text: text.splitlines()[0])
def test_the_manuals_scenarios_pass(text, run):
    assert run(text) == (0, "1 passed, 0 failed\n", "")


def test_the_manuals_failure_is_what_is_printed(command):
    Path("door.scenario").write_text(examples("scenario")[0] + "expect map map\n")
    assert command("scenario", "door.scenario").err.strip() == examples("failure")[0].strip()


def test_the_manuals_python_runs(command):
    Path("door.scenario").write_text(examples("scenario")[0])
    exec(examples("python")[0], names := {})
    assert names["game"].world.hero.actions == 2


def test_the_manual_names_every_step_and_expectation():
    assert not [name for name in (*STEPS, *CONDITIONS) if not re.search(f"`{name}[ `]", MANUAL)]


def test_a_failure_in_python_offers_no_command_to_rerun():
    with pytest.raises(ScenarioFailure, match="<step>:2: failed") as caught:
        Playtest("@.").run("wait\nexpect depth = 7")
    assert "rerun" not in str(caught.value)


def test_python_refuses_what_it_cannot_judge():
    with pytest.raises(InputError, match="did you mean 'rot90'"):
        Playtest("@.", orientation="rot9")
    with pytest.raises(InputError, match="needs many runs"):
        Playtest("@.").run("expect alive @ in 50% of runs")


def test_pytest_collects_scenarios_in_another_project(tmp_path):
    for name, step in {"good": "alive @", "bad": "depth = 7", "odd": "alve @"}.items():
        (tmp_path / f"{name}.scenario").write_text(f"-- map --\n@.\n-- script --\nexpect {step}")
    done = subprocess.run([sys.executable, "-m", "pytest"], cwd=tmp_path, capture_output=True)
    for part in (b"2 failed, 1 passed", b"bad.scenario:4: failed", b"did you mean 'alive'?"):
        assert part in done.stdout


def test_pytest_skips_other_tools_scenarios_and_fails_our_broken_ones(tmp_path):
    ours = "-- map --\n@.\n-- script --\nexpect alive @\n"
    files = {
        "notepad.scenario.txt": ours.encode("utf-8-sig"),
        "._notepad.scenario": b"\0\5\26\7",
        "gherkin.scenario": b"Scenario: log in\n  Given a user\nexpect status 200\n- script\n",
        "binary.scenario": bytes(range(256)),
        "wide.scenario": ours.encode("utf-16"),
        "dashes.scenario": ours.replace("--", "—").encode(),
        "misspelt.scenario": b"start: title\n-- scirpt --\nexpect state title",
        "scriptless.scenario": b"-- map --\r\n@.",
    }
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    done = subprocess.run([sys.executable, "-m", "pytest"], cwd=tmp_path, capture_output=True)
    assert b"4 failed, 1 passed, 2 skipped" in done.stdout
