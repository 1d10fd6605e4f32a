"""Settings persist, and a broken file is reported and kept."""

import pytest
from tcod.console import Console

from roguelike.engine.font import console_text
from roguelike.engine.input import Key
from roguelike.scenario import Playtest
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


@pytest.mark.parametrize("flicker", [True, False])
def test_nothing_moves_while_you_think_unless_flicker_is_on(flicker):
    app = Playtest("-- map --\n@LLL\n-- legend --\nL = lava").driver.app
    app.settings.flicker, frames = flicker, set()
    for clock in (0, 1):
        app.clock, console = clock, Console(*app.size)
        app.stack.draw(console)
        frames.add(console.rgb.tobytes())
    assert (app.flickering, len(frames)) == (flicker, 1 + flicker)


def test_each_speed_of_animation_takes_longer_than_the_last():
    waits = []
    for speed in ("off", "fast", "normal", "slow"):
        game = Playtest("@...")
        game.run("give dart")
        game.driver.app.settings.animation = speed
        game.run("throw dart at 3,0", settle=False)
        waits.append(game.driver.app.stack.due_in() or 0)
    assert 0 == waits[0] < waits[1] < waits[2] < waits[3]


BROKEN = {
    '{\n"flicker": true,,\n}': "settings.json:2:",
    "": "settings.json:1:",
    "[" * 100_000: "settings.json:",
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
    app.autosave(closing=True)
    assert home.settings.read_text() == text
