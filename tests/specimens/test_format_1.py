"""What the migration from format 1 has to carry over. The files are as 0.1.0 wrote them."""

import shutil
from pathlib import Path

import pytest

from roguelike.cli import main
from roguelike.engine.input import Key
from roguelike.model.commands import WAIT
from roguelike.model.world import Ending
from roguelike.rules.feats import count_feats
from roguelike.rules.recharging import CELLS_PER_TURN
from roguelike.scenario import check_scenario
from roguelike.storage.changed_content import disguisable, fit_to_content
from roguelike.storage.recordings import read_recording
from roguelike.storage.saves import load_run
from roguelike.storage.scores import read_table
from roguelike.ui.states.saves import SaveSummary, resume
from roguelike_editor.recovery import abandoned_drafts

OLD = Path(__file__).parent / "0.1.0"
MODDED = OLD.with_name("0.1.0-modded")


@pytest.fixture
def continued(home, start_app):
    shutil.copytree(OLD, home.data, dirs_exist_ok=True)

    def take_up(name):
        app = start_app()
        app.stack.apply(resume(app, SaveSummary(f"{name}.save".encode(), "")))
        return app

    return take_up


@pytest.fixture
def modded(continued, home):
    """More of 0.1.0's files, over the others."""
    shutil.copytree(MODDED, home.data, dirs_exist_ok=True)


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


def test_an_original_that_cannot_be_kept_is_not_replaced(continued, home):
    (home.data / "originals").write_text("in the way")
    app = continued("shop")
    app.autosave(closing=True)
    assert "Cannot save" in app.warning
    assert home.save_of("shop").read_bytes() == (OLD / "saves" / "shop.save").read_bytes()


def test_a_killed_game_goes_on_from_its_last_snapshot(modded, continued, home):
    assert continued("killed").game.history.checkpoints[0].start == 100


def test_a_killed_games_journal_is_kept(modded, continued, home):
    continued("killed").autosave(closing=True)
    [kept] = (home.data / "originals").glob("*.tail")
    assert kept.read_bytes() == (MODDED / "recovery" / "killed.tail").read_bytes()


def test_a_run_keeps_its_mod_and_vault(modded, continued):
    world = continued("modded").world
    assert "bog_imp" in [monster.kind.id for monster in world.level.monsters]
    assert (world.content.mods, [name for name, _ in world.vaults]) == (("bog",), ["your hoard"])


def test_rebound_keys_come_before_newer_defaults(modded, start_app):
    keys = start_app().keys
    bound = {"w": "north", "R": "rest", "X": "look", "]": "pack", "[": "messages", "f4": "sheet"}
    assert {key: keys.action(key) for key in bound} == bound
    assert not keys.of("shove")


def test_a_draft_is_recovered(modded, home):
    [draft] = abandoned_drafts(home).values()
    doc = draft.state().doc
    assert [doc.meanings[glyph] for glyph in doc.glyphs[1, 1:4]] == ["lava"] * 3


def test_the_changelogs_step_mends_a_bug_report(modded, tmp_path):
    lines = (MODDED / "reports" / "report.txt").read_bytes().splitlines(keepends=True)
    path = tmp_path / "old.scenario"
    path.write_bytes(b"".join(line for line in lines if not line.startswith(b"expect checksum")))
    assert main(["scenario", "--update", str(path)]) == 0
    check_scenario(path)


def test_the_changelogs_step_mends_a_mod_whose_key_clashes_with_a_new_one(home, capsys):
    (home.mods / "old").mkdir(parents=True)
    (path := home.mods / "old" / "abilities.toml").write_text('[bough_swing]\nshape = "arc"\n')
    assert main(["content"]) == 2
    assert "shape: an arc needs an `aim` other than 'self'" in capsys.readouterr().err
    path.write_text('[bough_swing]\nshape = "arc"\naim = "foe"\n')
    assert main(["content"]) == 0


def test_a_run_earns_feats_but_none_for_what_it_may_have_done(continued, content):
    world = continued("late").world
    world.ending = Ending(won=True, cause="")
    count_feats(world, [], ended=True)
    earned = [content.feats[name] for name in world.feats]
    assert earned
    assert any(feat.never for feat in content.feats.values() if feat.on == "win")
    assert not any(feat.never for feat in earned)


def test_an_ability_that_now_comes_by_ground_has_no_longer_to_wait(content):
    checkpoint = read_recording(OLD / "wins" / "distiller.rec", content).checkpoints[-1]
    world, brew = checkpoint.present(content), content.abilities["brew"]
    world.hero.ready_at[brew] = world.tick + 30
    fit_to_content(world, disguisable(content))
    assert world.hero.ready_at[brew] == 3 * CELLS_PER_TURN
