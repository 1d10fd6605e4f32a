"""A name is only ever text, in any locale."""

import json
import os
import subprocess
import sys

import pytest

from roguelike.cli import main
from roguelike.loop.new_game import world_of_map
from roguelike.maps.reading import parse_map

BRINK = "-- map --\n@%\n-- legend --\n% = lava\n"
NAMES = ["Zoë", "Свеча 灯", "شمع\u200cها", "../../x", "C:\\x", "{0} {hero} %s", "CON", "🕯"]
PLAIN_C = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
PLAIN_C["PYTHONIOENCODING"] = "ascii"  # Windows pays no heed to LC_ALL.
# Draws the screens that show a path or a mod's name, and saves while one of them is open.
SCREENS = """
from tcod.console import Console
from roguelike.engine.input import Key
from roguelike.model.world import Ending
from roguelike.storage.home import Home
from roguelike.ui import launch
from roguelike.ui.app import App
launch.start(app := App(Home.of_user()))
def press(*keys):
    for key in keys:
        app.stack.settle()
        app.stack.input(Key(key))
        app.stack.settle()
        app.stack.draw(Console(*app.size))
press("enter", "f12")
assert not app.control.save()
app.world.ending = Ending(False, "a test")
press("escape", ".", ".")
assert app.stack.states[-1].name == "death"
"""


@pytest.mark.parametrize(
    ("name", "shown"), [*zip(NAMES, NAMES, strict=True), ("a\x1b[2J\n\0\x01\u202eb", "a [2J    b")]
)
def test_a_name_stays_text(content, start_app, show, continued, home, capsys, name, shown):
    world = world_of_map(parse_map(BRINK, "brink", content), 1)
    world.hero_name = name
    show(app := start_app(world), ".")
    drawn = shown.replace("\u200c", "")  # It takes up no cell.
    assert drawn in show(start_app())
    main(["saves"])
    assert drawn in show(app := continued(app), "l down enter")
    main(["scores"])
    assert capsys.readouterr().out.count(shown) == 2
    assert f"Tallowdeep: {shown}\n" in home.morgue_of(app.run.name).read_text("utf-8")
    assert {path.stem for path in home.data.rglob("*.*")} <= {app.run.name, "settings"}


def test_with_no_utf_8_in_the_locale(tmp_path):
    home = tmp_path / "Zoë's"
    (mod := home / "mods" / "fenêtre").mkdir(parents=True)
    (mod / "monsters.toml").write_text('[goblin]\nabout = "Déjà vu."\n', "utf-8")

    def run(*words, typed="", locale=PLAIN_C):
        strict = ["-X", "warn_default_encoding", "-W", "error::EncodingWarning"]
        done = subprocess.run(
            [sys.executable, *strict, *words],
            input=typed.encode(),
            env=os.environ | locale | {"ROGUELIKE_HOME": str(home)},
            capture_output=True,
            timeout=60,
        )
        assert (done.returncode, done.stderr.decode()) == (0, "")
        return done.stdout.decode()

    run("-m", "roguelike", "text", typed="Zoë 灯\n\n\nwait\nlook\nquit\n")
    assert "You are Zoë 灯" in run("-m", "roguelike", "text", locale={"PYTHONUTF8": "1"})
    run("-c", SCREENS)
    [score] = json.loads(run("-m", "roguelike", "scores", "--json"))
    assert (score["hero"], score["mods"]) == ("Zoë 灯", ["fenêtre"])
    assert "Zoë 灯" in next((home / "morgue").iterdir()).read_text("utf-8")
