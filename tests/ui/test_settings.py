"""Settings persist, and a broken file is reported and kept."""

import pytest
from tcod.console import Console

from roguelike.engine.font import console_text
from roguelike.engine.input import Key
from roguelike.storage.settings import Settings
from roguelike.ui.states.options import Options


def screen(app):
    console = Console(*app.size)
    app.stack.draw(console)
    return console_text(console)


def test_each_change_of_keys_is_saved(start_app):
    app = start_app()
    for key in "Qé":
        app.keys.bind("pack", key)
        app.after_frame()
    assert start_app().keys.of("pack") == ("é", "Q", "i")


BROKEN = {
    '{\n"flicker": true,,\n}': "settings.json:2:",
    "": "settings.json:1:",
    "[" * 100_000: "recursion",
    '{"flickr": false}': "flickr",
    '{"colours": "pink"}': "$.colours",
    '{"keys": {"pak": ["i"]}}': "did you mean 'pack'",
    '{"keys": {"pack": ["pgup"]}}': "did you mean 'pageup'",
    '{"keys": {"pack": ["escape"]}}': "cannot be given",
    '{"keys": {"pack": ["q"], "drop": ["q"]}}': "both 'pack' and 'drop'",
}


@pytest.mark.parametrize(("text", "cause"), BROKEN.items(), ids=BROKEN.values())
def test_a_broken_file_is_reported_and_left_alone(home, start_app, text, cause):
    home.settings.parent.mkdir(parents=True, exist_ok=True)
    home.settings.write_text(text)
    app = start_app()
    assert app.settings == Settings()
    assert cause in app.settings_fault
    assert "settings file is broken" in screen(app)
    app.stack.states.append(Options())
    app.stack.input(Key("right"))
    assert "nothing here is saved" in " ".join(
        screen(app).replace("│", "").replace("▀", "").split()
    )
    app.keep(True)
    assert home.settings.read_text() == text
