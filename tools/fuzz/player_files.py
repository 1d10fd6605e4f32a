"""Damaged saves, recordings, settings and scores, which are then used if they load."""

import json
import zlib
from argparse import Namespace
from contextlib import redirect_stdout, suppress
from io import StringIO
from pathlib import Path
from random import Random
from typing import Any

from msgspec import convert, msgpack

from fuzz.harness import Case, patience, works_or_names
from fuzz.invariants import check_invariants
from fuzz.monkey import Monkey
from fuzz.mutation import damaged_bytes, damaged_tree
from fuzz.worlds import eventful_world
from roguelike.cli.replay import replay
from roguelike.content.loading import standard_content
from roguelike.engine.state import Push
from roguelike.loop.snapshots import Snapshot, SnapshotError
from roguelike.loop.travel import change_level
from roguelike.model.codec import decode, encode
from roguelike.model.commands import STEPS
from roguelike.model.past import Past
from roguelike.model.world import Ending
from roguelike.storage.formats import frames_in
from roguelike.storage.playback import Playback
from roguelike.storage.record import Entry, draw_on_record, read_entry, write_entry
from roguelike.storage.recordings import read_recording
from roguelike.storage.saves import load_run
from roguelike.storage.scores import Score, read_score, write_score
from roguelike.storage.settings import Settings, read_settings, write_settings
from roguelike.ui import launch
from roguelike.ui.app import App
from roguelike.ui.states.record import RecordMenu
from roguelike.ui.states.replay import Replay
from roguelike.ui.states.saves import restore_run
from roguelike.ui.states.scores import Scores

VARIANTS = 10  # Of each file, since playing to make one is slow.


def _played(case: Case) -> None:
    app = App(case.home)
    world = eventful_world(case.rng, app.content)
    change_level(world, str(world.level.depth + case.rng.randrange(2) * (world.level.depth < 9)))
    launch.start(app, world, "explorer")
    Monkey(case.uncounted(), app).play(case.rng.randint(4, 30))
    app.autosave(closing=True)


def _unpacked(tree: Any) -> Any:
    """Open up every layer of compression, marking each so that it can be closed again."""
    if isinstance(tree, bytes):
        with suppress(zlib.error):
            return {"packed": _unpacked(msgpack.decode(zlib.decompress(tree)))}
    if isinstance(tree, list):
        with suppress(ValueError):  # One that builds on another is left as it is.
            return {"snapshot": msgpack.decode(convert(tree, Snapshot).encoded)}
    if isinstance(tree, dict):
        return {key: _unpacked(value) for key, value in tree.items()}
    return [_unpacked(each) for each in tree] if isinstance(tree, list) else tree


def _packed(tree: Any) -> Any:
    if isinstance(tree, dict):
        tree = {key: _packed(value) for key, value in tree.items()}
        if "snapshot" in tree:
            return Snapshot.of(msgpack.encode(tree["snapshot"]))
        return zlib.compress(msgpack.encode(tree["packed"]), 1) if "packed" in tree else tree
    return [_packed(each) for each in tree] if isinstance(tree, list) else tree


def _damaged_within(rng: Random, packed: bytes) -> bytes:
    if rng.random() < 0.15:
        return zlib.compress(damaged_bytes(rng, zlib.decompress(packed)))
    return zlib.compress(msgpack.encode(_packed(damaged_tree(rng, _unpacked(packed)["packed"]))))


def _write(rng: Random, path: Path, whole: bytes, damaged: bytes) -> None:
    path.write_bytes(damaged_bytes(rng, whole) if rng.random() < 0.08 else damaged)


def saves(case: Case) -> None:
    _played(case)
    if not any(case.home.scores.glob("*.score")):  # A run that has ended has no save.
        _damage_save(case, min(case.home.saves.glob("*.save")).read_bytes())


def _damage_save(case: Case, whole: bytes) -> None:
    line, _, body = whole.partition(b"\n")
    for _ in range(VARIANTS):
        path = case.folder / "damaged.save"
        _write(case.rng, path, whole, line + b"\n" + _damaged_within(case.rng, body))
        with works_or_names(case, path):
            with patience():
                (app := App()).stack.apply(restore_run(app, load_run(case.home, path)))
            (monkey := Monkey(case.uncounted(), app, strict=False)).draw()
            monkey.play(12)


def tails(case: Case) -> None:
    """Whatever has happened to a save's tail, the save itself must load."""
    app = App(case.home)
    launch.start(app, eventful_world(case.rng, app.content))
    app.stack.settle()
    app.world.hero.invulnerable = True
    app.control.save()
    for _ in range(12):
        app.game.play(case.rng.choice(list(STEPS.values())))
        app.save_last_command()
    app.run.release()
    save, tail = min(case.home.saves.glob("*.save")), case.home.journal_of(app.run.name)
    whole = tail.read_bytes()
    start = whole.index(b"\n") + 5  # After its format line, and the checksum of its save.
    for _ in range(VARIANTS):
        frames = list(frames_in(whole[start:]))
        index = case.rng.randrange(len(frames))
        frames[index] = _damaged_within(case.rng, frames[index])
        _write(case.rng, tail, whole, whole[:start] + _joined(frames))
        with patience():
            (again := App()).stack.apply(restore_run(again, load_run(case.home, save)))
        check_invariants(again.world)
        case.tally["shortened" if again.world.commands < app.world.commands else "whole"] += 1


def _joined(frames: list[bytes]) -> bytes:
    return b"".join(len(frame).to_bytes(4) + frame for frame in frames)


def recordings(case: Case) -> None:
    _played(case)
    content = standard_content()
    whole = min(case.home.recordings.glob("*.rec")).read_bytes()
    line, _, body = whole.partition(b"\n")
    frames = list(frames_in(body))
    for _ in range(VARIANTS):
        path, parts = case.folder / "damaged.rec", frames.copy()
        index = case.rng.choice((0, case.rng.randrange(len(parts))))
        parts[index] = _damaged_within(case.rng, case.rng.choice([parts[index]] * 9 + parts[:1]))
        _write(case.rng, path, whole, line + b"\n" + _joined(parts))
        with works_or_names(case, path), suppress(SnapshotError):  # The command words that one.
            with patience(), redirect_stdout(StringIO()):
                replay(Namespace(file=path, verify=True))
                playback = Playback(read_recording(path, content).checkpoints, content)
                (app := App()).stack.apply(Push(Replay(playback)))
            Monkey(case.uncounted(), app, strict=False).play(8)


def _damage_json(rng: Random, path: Path) -> None:
    whole = path.read_bytes()
    start = whole.index(b"{")
    tree = damaged_tree(rng, json.loads(whole[start:]))
    _write(rng, path, whole, whole[:start] + json.dumps(tree).encode())


def settings(case: Case) -> None:
    path, keys = case.home.settings, {"wait": ("w", "f5"), "north": ("up",), "menu": ("q",)}
    write_settings(path, Settings(text_size=20, tips_seen=("fire",), keys=dict(keys)))
    _damage_json(case.rng, path)
    with works_or_names(case, path):
        app = App(case.home)
        launch.start(app, eventful_world(case.rng, app.content))
        Monkey(case.uncounted(), app).play(20)
        app.autosave(closing=True)
        read_settings(path)


def scores(case: Case) -> None:
    world = eventful_world(case.rng, App().content)
    world.ending = Ending(won=False, cause="a goblin")
    for name in "ab":
        write_score(case.home, Score.of(world, name))
    _damage_json(case.rng, path := case.home.score_of("a"))
    with works_or_names(case, path):
        launch.start(app := App(case.home))
        app.stack.settle()
        app.stack.apply(Push(Scores()))
        (monkey := Monkey(case.uncounted(), app)).draw()
        monkey.play(8)
        read_score(path)


def record(case: Case) -> None:
    """A new run must start, and every page open, whatever has happened to a part of the record."""
    world = eventful_world(case.rng, content := App().content)
    world.ending, world.feats = Ending(won=False, cause="a goblin"), list(content.feats)[:2]
    world.met = world.slain = {content.monsters["goblin"]: 1}
    for name in "ab":
        write_entry(case.home, Entry(Score.of(world, name)))
    _damage_json(case.rng, path := case.home.entry_of("a"))
    with works_or_names(case, path):
        draw_on_record(case.home, world, "classic", shared_seed=False)
        decode(encode(world.past), Past, content)
        launch.start(app := App(case.home))
        app.stack.settle()
        app.stack.apply(Push(RecordMenu()))
        (monkey := Monkey(case.uncounted(), app)).draw()
        monkey.play(8)
        read_entry(path)
