"""Files that earlier versions wrote. Every later version must open them whole, and play on.

Nothing here may depend on the content's numbers, or on the rules being as they were.
"""

import json
import shutil
from pathlib import Path

import pytest
from msgspec import msgpack, structs
from tcod.console import Console

from roguelike.cli import main
from roguelike.engine.input import Key
from roguelike.engine.state import Push
from roguelike.loop.snapshots import levels_in
from roguelike.model.codec import decode, encode
from roguelike.storage.migration import migrate_save
from roguelike.storage.playback import Playback
from roguelike.storage.recordings import read_recording
from roguelike.storage.saves import SavedGame, list_saves, open_save
from roguelike.ui.app import App
from roguelike.ui.states.replay import Replay
from roguelike.ui.states.saves import SaveSummary, resume

VERSIONS = sorted(path.parent for path in Path(__file__).parent.glob("*/facts.json"))
SAVES = ["shop", "animation", "late"]


@pytest.fixture(params=VERSIONS, ids=lambda path: path.name)
def facts(request, home):
    shutil.copytree(request.param, home.data, dirs_exist_ok=True)
    return json.loads((request.param / "facts.json").read_bytes())


def continued(start_app, name):
    app = start_app()
    app.stack.apply(resume(app, SaveSummary(f"{name}.save".encode(), "")))
    return app


def lost(old, new, place="world"):
    """Where something that was stored has not survived being read and written again."""
    if place.endswith(".log"):  # A message's fifth part named its sound, which events now give.
        return [] if [message[:4] for message in old] == new else [place]
    if isinstance(old, dict) and isinstance(new, dict):
        # A map's numbers follow the order of the content, so only the ids in it are compared.
        for key in {"terrain", "memory"} & old.keys():
            legends = [side[key][0][0] if key == "terrain" else side[key][0] for side in (old, new)]
            old[key], new[key] = (sorted(legend.values()) for legend in legends)
        return [each for key in old for each in lost(old[key], new.get(key), f"{place}.{key}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) <= len(new):
        return [each for pair in zip(old, new, strict=False) for each in lost(*pair, place)]
    return [] if old == new else [place]


def as_format_1(new, key=""):
    """What is stored now, under the names that format 1 had for it."""
    if isinstance(new, list):
        return [as_format_1(each) for each in new]
    if not isinstance(new, dict):
        return new
    old = {
        int(k) if key in ("left_levels", "fallen") else k: as_format_1(v, k) for k, v in new.items()
    }
    return old | {"ally": old["side"] == "hero"} if "side" in old else old


def test_there_are_specimens():
    assert VERSIONS


@pytest.mark.parametrize("name", SAVES)
def test_nothing_in_a_save_is_dropped(facts, home, content, name):
    stored = open_save(home, home.save_of(name)).save.game
    saved = decode(bytes(migrate_save(stored)), SavedGame, content)
    saved.bookmark.world.left_levels = levels_in(saved.levels, content, None)
    old, new = (msgpack.decode(data)["bookmark"] for data in (stored, encode(saved)))
    assert lost(old, as_format_1(new)) == []


@pytest.mark.parametrize("name", SAVES)
def test_a_save_opens_where_it_was_and_plays_on(facts, start_app, name):
    app, then = continued(start_app, name), facts["saves"][name]
    world = app.world
    assert (world.hero_name, world.level.depth) == (then["hero"], then["depth"])
    assert sorted(level.depth for level in world.left_levels.values()) == then["levels"]
    assert [state.name for state in app.stack.states] in (then["screens"], ["title", "play"])
    app.stack.draw(Console(*app.size))
    app.game.finish()
    assert app.game.history.length == then["commands"] + then["busy"]
    world.hero.invulnerable, actions = True, world.hero.actions
    for key in ["escape", ".", "escape", ".", "escape", "."] + ["."] * 20:
        app.stack.input(Key(key))
        app.stack.settle()
        app.stack.draw(Console(*app.size))
    assert world.hero.actions > actions
    app.autosave(closing=True)
    assert encode(continued(start_app, name).world) == encode(world)


def test_a_tail_is_played_or_its_loss_is_explained(facts, home, start_app):
    [listed] = [found.save for found in list_saves(home) if found.path.stem == "killed"]
    assert listed.turns == 3
    app = continued(start_app, "killed")
    assert (app.game.history.length == 3) != bool(app.run.news)


def test_a_recording_is_read_whole_and_shown(facts, home, content):
    recording = read_recording(home.recordings / "dead.rec", content)
    playback = Playback(recording.checkpoints, content)
    assert (playback.end, recording.cut_short) == (facts["dead"]["commands"], False)
    assert playback.seek(playback.end).world.hero_name == facts["dead"]["hero"]
    app = App()
    app.stack.apply(Push(Replay(playback)))
    for key in ("right", "end", "home"):
        app.stack.input(Key(key))
        app.stack.draw(Console(*app.size))


def test_every_setting_is_kept(facts, home, start_app):
    stored, app = json.loads(home.settings.read_bytes()), start_app()
    assert not app.settings_fault
    del stored["version"]
    assert lost(stored, json.loads(json.dumps(structs.asdict(app.settings)))) == []


def test_a_score_is_listed_as_it_was(facts, home, capsys):
    stored = json.loads(home.score_of("dead").read_bytes().split(b"\n", 1)[1])
    stored["class"] = stored.pop("hero_class")
    del stored["morgue"]
    assert main(["scores", "--json"]) == 0
    assert lost([stored], json.loads(capsys.readouterr().out)) == []
