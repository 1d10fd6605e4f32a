"""What the migration from format 1 has to carry over. The files are as 0.1.0 wrote them."""

import shutil
from pathlib import Path

import pytest

from roguelike.engine.input import Key
from roguelike.model.commands import WAIT
from roguelike.scenario import check_scenario
from roguelike.storage.playback import Playback
from roguelike.storage.recordings import read_recording
from roguelike.storage.saves import load_run
from roguelike.storage.scores import read_table
from roguelike.ui.states.saves import SaveSummary, resume

OLD = Path(__file__).parent / "0.1.0"


@pytest.fixture
def continued(home, start_app):
    shutil.copytree(OLD, home.data, dirs_exist_ok=True)

    def take_up(name):
        app = start_app()
        app.stack.apply(resume(app, SaveSummary(f"{name}.save".encode(), "")))
        return app

    return take_up


def screens(app):
    return [state.name for state in app.stack.states]


def test_a_journey_across_levels_goes_on_with_the_ally(continued):
    app = continued("travelling")
    app.stack.settle()
    assert screens(app) == ["title", "play", "shop"]
    assert [monster.side for monster in app.world.level.monsters] == ["hero"]


def test_open_screens_come_back(continued):
    assert screens(continued("brink"))[-1] == "brink"
    assert continued("overview").stack.states[-1].level == "1"


def test_a_dead_explorer_rewinds_to_the_start_and_the_old_files_are_kept(continued, home):
    app = continued("explorer")
    assert screens(app)[-1] == "death"
    for _ in range(6):
        app.stack.input(Key("backspace"))
        app.stack.settle()
        if screens(app)[-1] == "notice":  # Today's rules may have to go further back.
            app.stack.input(Key("enter"))
    assert (app.world.hero.alive, app.game.history.length) == (True, 0)
    app.control.play(WAIT)
    app.autosave(closing=True)
    assert load_run(home, home.save_of("explorer")).game.history.length == 1
    [original] = (home.data / "originals").iterdir()
    assert original.read_bytes() == (OLD / "saves" / "explorer.save").read_bytes()
    old_recording = (OLD / "recordings" / "explorer.rec").read_bytes()
    assert (home.recordings / "explorer.rec").read_bytes() == old_recording


def test_a_copy_of_an_old_save_is_known_by_its_name(continued, home):
    for name in ("20270101-101010-abcdef", "20270101-101010-abcdef (1)"):
        shutil.copy(home.save_of("brink"), home.save_of(name))
        app = continued(name)
        for key in ["enter"] * bool(app.run.news) + ["down", "enter"]:
            app.stack.input(Key(key))
            app.stack.settle()
        assert screens(app)[-1] == "death"
    assert sorted(score.run for score in read_table(home).scores) == [name[:22], "dead"]


def test_a_bug_reports_snapshot_opens(tmp_path):
    text = (OLD / "reports" / "report.txt").read_text("utf-8")
    before, _, rest = text.partition("expect map map")
    opening = f"{before}expect map map\n{rest[rest.index('-- map --') :]}"  # The rules may change.
    (path := tmp_path / "old.scenario").write_bytes(opening.encode())
    check_scenario(path)


@pytest.mark.parametrize("hero_class", ["lamplighter", "warden", "prowler", "distiller"])
def test_a_recorded_win_opens_whole(content, hero_class):
    checkpoints = read_recording(OLD / "wins" / f"{hero_class}.rec", content).checkpoints
    playback = Playback(checkpoints, content)
    assert (playback.start, playback.first_gap(), playback.other_rules) == (0, None, True)
    worlds = [checkpoint.opening(content) for checkpoint in checkpoints]
    assert {world.hero_class.id for world in worlds} == {hero_class}
    assert len(worlds[-1].left_levels) == worlds[-1].deepest > 10
