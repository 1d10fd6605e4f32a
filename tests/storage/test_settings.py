import pytest

from roguelike.storage.home import Home
from roguelike.storage.settings import Settings, read_settings


def test_with_no_file_the_defaults_apply_and_nothing_is_written(home, start_app):
    app = start_app()
    app.autosave(closing=True)
    assert app.settings == Settings()
    assert not home.settings.exists()


def test_a_change_lasts_until_the_next_start(start_app):
    app = start_app()
    app.settings.animation = "slow"
    app.autosave()
    assert start_app().settings == Settings(animation="slow")


def test_missing_keys_take_defaults(home):
    home.settings.write_text('{"flicker": false}', "utf-8-sig")
    assert read_settings(home.settings) == Settings(flicker=False)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{", ":1: Expecting property name"),
        ('{"animation": "warp"}', "animation"),
        ('{"text_size": -1}', "text_size"),
        ('{"version": 99}', "version"),
    ],
)
def test_broken_settings_are_reported_and_left_alone(home, start_app, caplog, text, cause):
    home.settings.write_text(text)
    app = start_app()
    assert app.settings == Settings()
    [message] = caplog.messages
    assert message.startswith(f"{home.settings}:")
    assert cause in message
    app.settings.flicker = False
    app.autosave(closing=True)
    assert home.settings.read_text() == text


def test_the_home_variable_holds_everything(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ROGUELIKE_HOME", "here")
    home = Home.of_user()
    assert {home.saves.parent, home.recordings.parent, home.settings.parent} == {tmp_path / "here"}


def test_an_empty_home_variable_means_the_platforms_folders(monkeypatch):
    monkeypatch.setenv("ROGUELIKE_HOME", "")
    home = Home.of_user()
    assert home.data.name == home.config.name == "tallowdeep"


def test_edits_by_hand_outlast_a_running_game(home, start_app):
    app = start_app()
    home.settings.write_text('{"music_volume": 5, "keys": {"pack": ["ctrl+i"]}}')
    for speed in ("slow", "fast"):
        app.settings.animation = speed
        app.autosave()
    expected = Settings(animation="fast", music_volume=5, keys={"pack": ("ctrl+i",)})
    assert read_settings(home.settings) == expected


def test_two_windows_keep_each_others_keys_and_tips(home, start_app):
    home.settings.write_text('{"tips_seen": ["old"], "keys": {"south": ["ctrl+j"]}}')
    one, two = start_app(), start_app()
    one.settings.tips_seen += ("fire",)
    one.settings.keys = one.settings.keys | {"north": ("ctrl+k", "ctrl+i")}
    two.settings.tips_seen, two.settings.keys = ("gas",), {"pack": ("ctrl+i",)}
    one.autosave()
    two.autosave()
    keys = {"north": ("ctrl+k",), "pack": ("ctrl+i",)}
    assert start_app().settings == Settings(tips_seen=("fire", "gas"), keys=keys)


@pytest.mark.parametrize("text", ["", '{"tiles": tru', '{"tile": true}', '{"keys": {"pak": []}}'])
def test_a_file_that_breaks_in_play_is_left_until_it_is_mended(home, start_app, text):
    app = start_app()
    home.settings.write_text(text)
    app.settings.flicker = False
    app.autosave()
    assert app.warning.startswith("Cannot save the settings: settings.json:")
    assert home.settings.read_text() == text
    home.settings.write_text('{"tiles": true}')
    app.autosave()
    assert (app.warning, read_settings(home.settings)) == ("", Settings(tiles=True, flicker=False))
