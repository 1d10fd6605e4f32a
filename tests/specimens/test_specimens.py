"""Files that earlier versions wrote. Every later version must open them whole, and play on.

Nothing here may depend on the content's numbers, or on the rules being as they were.
"""

import json
import shutil
from pathlib import Path

import pytest
from make_specimens import run_facts
from msgspec import msgpack, structs
from msgspec.json import encode as json_encode
from tcod.console import Console

from roguelike.cli import main
from roguelike.engine.input import Key
from roguelike.engine.state import Push
from roguelike.loop.snapshots import levels_in
from roguelike.model.codec import decode, encode
from roguelike.model.commands import Respond
from roguelike.scenario import check_scenario
from roguelike.storage.migration import migrate_save
from roguelike.storage.mods import content_with, mods_on
from roguelike.storage.playback import Playback
from roguelike.storage.record import read_record
from roguelike.storage.recordings import read_recording
from roguelike.storage.saves import SavedGame, list_saves, open_save
from roguelike.ui.app import App
from roguelike.ui.states.replay import Replay
from roguelike.ui.states.saves import SaveSummary, resume
from roguelike_editor import files
from roguelike_editor.recovery import abandoned_drafts

VERSIONS = sorted(path.parent for path in Path(__file__).parent.glob("*/facts.json"))
UNLISTED = ("morgue", "origin", "place", "legacy")  # A score's fields that `scores` leaves out.


def each(key):
    """Runs a test on each of the things that any version's facts list under this key."""
    listed = {
        path: json.loads((path / "facts.json").read_bytes()).get(key, []) for path in VERSIONS
    }
    cases = [pytest.param(p, n, id=f"{p.name}-{n}") for p, names in listed.items() for n in names]
    return pytest.mark.parametrize(("facts", "name"), cases, indirect=["facts"])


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
    if place.endswith(".log"):  # In format 1, a message's fifth part named its sound.
        return [] if [message[:4] for message in old] == new else [place]
    if isinstance(old, dict) and isinstance(new, dict):
        # A map's numbers follow the order of the content, so only the ids in it are compared.
        for key in ("terrain", "memory") if "memory" in old else ():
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


@each("saves")
def test_nothing_in_a_save_is_dropped(facts, home, name):
    save, _, data, _ = open_save(home, home.save_of(name))
    content, old = content_with(home, save.mods), msgpack.decode(save.game)
    format_1 = data.startswith(b"tallowdeep save 1")
    stored = migrate_save(save.game, save.mode, content) if format_1 else save.game
    saved = decode(bytes(stored), SavedGame, content)
    saved.bookmark.world.left_levels = levels_in(saved.levels, content, None)
    new = msgpack.decode(encode(saved.bookmark))
    for level in old.get("levels", ()):
        old["bookmark"]["world"]["left_levels"][level] = msgpack.decode(saved.levels[level].encoded)
    assert lost(old["bookmark"], as_format_1(new) if format_1 else new) == []


@each("saves")
def test_a_save_opens_where_it_was_and_plays_on(facts, start_app, name):
    app, then = continued(start_app, name), facts["saves"][name]
    world = app.world
    assert (world.hero_name, world.level.depth) == (then["hero"], then["depth"])
    assert sorted(level.depth for level in world.left_levels.values()) == then["levels"]
    assert [state.name for state in app.stack.states] in (then["screens"], ["title", "play"])
    assert lost(then.get("run", {}), run_facts(world)) == []
    app.stack.draw(Console(*app.size))
    app.game.finish()
    assert app.game.history.length == then["commands"] + then["busy"]
    world.hero.invulnerable, actions = True, world.hero.actions
    if world.questions:
        app.game.play(Respond(1))
    for key in ["escape", ".", "escape", ".", "escape", "."] + ["."] * 20:
        app.stack.input(Key(key))
        app.stack.settle()
        app.stack.draw(Console(*app.size))
    assert world.hero.actions > actions
    app.autosave(closing=True)
    assert encode(continued(start_app, name).world) == encode(world)


def test_a_tail_is_played_or_its_loss_is_explained(facts, home, start_app):
    [listed] = [found.save for found in list_saves(home) if found.path.stem == "killed"]
    assert listed.turns == (played := facts.get("killed", 3))
    app = continued(start_app, "killed")
    assert (app.game.history.length == played) != bool(app.run.news)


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
    assert main(["scores", "--json"]) == 0
    [listed] = [row for row in json.loads(capsys.readouterr().out) if row["run"] == "dead"]
    assert lost({key: stored[key] for key in stored if key not in UNLISTED}, listed) == []


@pytest.mark.parametrize("hero_class", ["lamplighter", "warden", "prowler", "distiller"])
def test_a_recorded_win_opens_whole(facts, home, content, hero_class):
    checkpoints = read_recording(home.data / "wins" / f"{hero_class}.rec", content).checkpoints
    playback = Playback(checkpoints, content)
    assert (playback.start, playback.first_gap()) == (0, None)
    sample = [*checkpoints[:: max(len(checkpoints) // 8, 1)], checkpoints[-1]]
    worlds = [checkpoint.opening(content) for checkpoint in sample]
    assert {(w.hero_class.id, w.hero.invulnerable) for w in worlds} == {(hero_class, False)}
    assert len(worlds[-1].left_levels) >= worlds[-1].deepest > 10
    assert playback.other_rules or playback.seek(playback.end).world.ending.won


@each("record")
def test_a_finished_run_is_in_the_record_as_it_was(facts, home, name):
    record = read_record(home)
    [entry] = [entry for entry in record.entries if entry.score.run == name]
    stored = json.loads(home.entry_of(name).read_bytes().split(b"\n", 1)[1])
    assert (record.faults, lost(stored, json.loads(json_encode(entry)))) == ([], [])
    assert set(facts["record"][name]) <= set(record.feats)


@each("explorers")
def test_an_explorer_rewinds_to_the_start(facts, start_app, name):
    run = continued(start_app, name).run
    assert run.game.history.length > 0
    run.rewind(0)
    assert run.game.history.length == 0


@each("mods")
def test_a_mod_loads_and_stays_on_or_off(facts, home, name):
    assert name in content_with(home, [name]).mods
    assert (name in mods_on(home)) == facts["mods"][name]


@each("drafts")
def test_a_draft_is_recovered(facts, home, name):
    state = abandoned_drafts(home)[home.data / "drafts" / name].state()
    assert ["".join(row) for row in state.doc.glyphs] == facts["drafts"][name]


@each("recent")
def test_a_recent_map_is_remembered(facts, home, name):
    assert name in [Path(path).name for path in files.recent(home)]


@each("reports")
def test_a_bug_reports_snapshot_opens(facts, home, tmp_path, name):
    text = (home.reports / name).read_text("utf-8")
    before, _, rest = text.partition("expect map map")
    opening = f"{before}expect map map\n{rest[rest.index('-- map --') :]}"  # The rules may change.
    (path := tmp_path / "old.scenario").write_bytes(opening.encode())
    check_scenario(path)
