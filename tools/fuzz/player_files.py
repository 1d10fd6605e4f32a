"""Damaged saves, recordings, settings and scores, which are then used if they load."""

import json
import zlib
from argparse import Namespace
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from functools import partial
from io import StringIO
from pathlib import Path
from random import Random
from typing import Any

from msgspec import convert, msgpack

from fuzz.confinement import confined
from fuzz.harness import Case, patience, works_or_names
from fuzz.invariants import check_invariants
from fuzz.monkey import Monkey
from fuzz.mutation import TEXTS, damaged_bytes, damaged_tree
from fuzz.playing import play_on
from fuzz.routes import follow
from fuzz.worlds import eventful_world, finish_a_run, small_world
from roguelike.base.errors import InputError
from roguelike.cli.replay import replay
from roguelike.content.loading import standard_content
from roguelike.control.record_pages import PAGES
from roguelike.engine.state import Push
from roguelike.loop.snapshots import Snapshot, SnapshotError
from roguelike.loop.travel import change_level
from roguelike.model.codec import decode, encode
from roguelike.model.commands import STEPS
from roguelike.model.past import Past
from roguelike.storage import past_runs
from roguelike.storage.formats import frames_in
from roguelike.storage.mod_summaries import summaries
from roguelike.storage.mods import mods_off, switch_mod
from roguelike.storage.playback import Playback
from roguelike.storage.record import draw_on_record, read_entry, read_record
from roguelike.storage.recordings import read_recording
from roguelike.storage.saves import load_run
from roguelike.storage.scores import read_score
from roguelike.storage.settings import Settings, read_settings, write_settings
from roguelike.ui import launch
from roguelike.ui.app import App
from roguelike.ui.states.replay import Replay
from roguelike.ui.states.saves import restore_run

VARIANTS = 10  # Of each file, since playing to make one is slow.


def _played(case: Case) -> None:
    app = App(case.home)
    world = eventful_world(case.rng, app.content)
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
    score = tree.get("score", tree)
    if isinstance(score, dict) and "run" in score and rng.random() < 0.1:  # Files are named by it.
        score["run"] = rng.choice(TEXTS)
    _write(rng, path, whole, whole[:start] + json.dumps(tree).encode())


def settings(case: Case) -> None:
    path, keys = case.home.settings, {"wait": ("w", "f5"), "north": ("up",), "menu": ("q",)}
    write_settings(path, Settings(text_size=20, tips_seen=("fire",), keys=dict(keys)))
    _damage_json(case.rng, path)
    with works_or_names(case, path, with_line=True):
        app = App(case.home)
        launch.start(app, small_world(case.rng, app.content))
        Monkey(case.uncounted(), app).play(10)
        app.autosave(closing=True)
        read_settings(path)


def mod_choices(case: Case) -> None:
    """The list of mods that are off is never replaced unless it could be read."""
    path = case.home.mod_choices
    switch_mod(case.home, "bog", on=False)
    _damage_json(case.rng, path)
    before = path.read_bytes()
    with works_or_names(case, path, with_line=True), patience():
        try:
            summaries(case.home)
            switch_mod(case.home, "fen", on=False)
        except InputError:
            assert path.read_bytes() == before
            raise
        assert "fen" in mods_off(case.home)


def scores(case: Case) -> None:
    _damage_json(case.rng, path := case.home.score_of(name := finish_a_run(case)))
    case.home.entry_of(name).unlink()  # So that the score stands in for it.
    with works_or_names(case, path):
        _use_the_record(case, ["Scores"], partial(read_score, path))


def record(case: Case) -> None:
    _damage_json(case.rng, path := case.home.entry_of(finish_a_run(case)))
    with works_or_names(case, path):
        page = case.rng.choice(list(PAGES))
        _use_the_record(case, ["Record", page, "enter"], partial(read_entry, path))


def _use_the_record(case: Case, route: list[str], read: Callable[[], object]) -> None:
    """Pages must open, a run must start and meet its ghost, and any run can be deleted."""
    with patience():
        launch.start(app := App(case.home))
        follow(app, route)
        Monkey(case.uncounted(), app).draw()
        read()
        world = small_world(case.rng, app.content)
        draw_on_record(case.home, world, "classic", shared_seed=False)
        decode(encode(world.past), Past, app.content)
        if world.past.forebears and case.rng.random() < 0.15:
            change_level(world, str(world.past.forebears[0].depth or 1))
            play_on(case, world, 3)
        for entry in read_record(case.home).entries:
            with suppress(InputError), confined(case.home.data):
                past_runs.delete(case.home, entry.score.run)
