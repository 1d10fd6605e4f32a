import errno
import os
import re
import zlib

import msgspec
import numpy as np
import pytest

from roguelike.base.errors import InputError
from roguelike.base.files import write_atomically
from roguelike.content.loading import load_content
from roguelike.engine.input import Key
from roguelike.loop.new_game import new_world
from roguelike.model.codec import MAX_UNPACKED_BYTES, decode, encode
from roguelike.model.world import World
from roguelike.storage.home import Home
from roguelike.storage.saves import FORMAT, Save, from_bytes, list_saves, open_save, to_bytes

SAVE = Save("Zoë", 3, 120, msgspec.Raw(msgspec.msgpack.encode([1, 2])))
NEWER = FORMAT._replace(version=FORMAT.version + 1)


def write_save(path, save):
    write_atomically(path, to_bytes(save), force=True)


def read_save(path):
    return open_save(Home.of_user(), path).save


def renamed(data, old, new):
    """A sound file, as a version of the game with other names would have written it."""
    save = from_bytes(data)
    save.game = msgspec.Raw(bytes(save.game).replace(*map(msgspec.msgpack.encode, (old, new))))
    return to_bytes(save)


DAMAGE = {
    "empty": (lambda data: b"", "not a Tallowdeep save"),
    "foreign": (lambda data: b"\x89PNG\r\n", "not a Tallowdeep save"),
    "truncated": (lambda data: data[: len(data) // 2], "cut short"),
    "one bit": (lambda data: data[:-1] + bytes([data[-1] ^ 1]), "damaged"),
    "newer": (lambda data: NEWER.first_line + FORMAT.body_of(data), f"format {NEWER.version}"),
    "wrong shape": (lambda data: FORMAT.first_line + zlib.compress(b"\x01"), "Expected"),
    "unknown item": (lambda data: renamed(data, "torch", "flambeau"), "flambeau"),
}


def test_a_save_states_its_format_and_reads_back(home):
    path = home.saves / "run.save"
    write_save(path, SAVE)
    assert path.read_bytes().startswith(b"tallowdeep save %d\n" % FORMAT.version)
    assert read_save(path) == SAVE


def test_a_save_cut_anywhere_is_refused(tmp_path):
    path, data = tmp_path / "run.save", to_bytes(SAVE)
    for length in range(len(data)):
        path.write_bytes(data[:length])
        with pytest.raises(InputError, match=r"run\.save: cannot read"):
            read_save(path)


def test_the_unpacked_size_limit(tmp_path):
    path = tmp_path / "run.save"
    path.write_bytes(FORMAT.first_line + zlib.compress(bytes(MAX_UNPACKED_BYTES + 1), level=1))
    with pytest.raises(InputError, match="128 MiB"):
        read_save(path)


def test_the_latest_save_is_listed_first(home):
    for name, moment in (("a", 2000), ("b", 3000), ("c", 1000)):
        write_save(path := home.saves / f"{name}.save", SAVE)
        os.utime(path, (moment, moment))
    (home.saves / ".a.save.1.tmp").write_bytes(b"left by a crash")
    assert [found.path.stem for found in list_saves(home)] == ["b", "a", "c"]
    assert [found.path.stem for found in list_saves(home, most=1)] == ["b"]


@pytest.mark.parametrize("damage", DAMAGE)
def test_an_unreadable_save_is_reported_and_never_overwritten(
    content, home, save_run, start_app, damage
):
    spoil, cause = DAMAGE[damage]
    path = save_run(new_world(content, 1))
    path.write_bytes(spoilt := spoil(path.read_bytes()))
    home.spare_of(path.stem).write_bytes(spoilt)
    app = start_app()
    app.stack.input(Key("enter"))
    notice = app.stack.states[-1]
    assert notice.text.startswith(f"{path}: ")
    assert cause in notice.text
    for key in ("escape", "down", "enter", "enter", "."):  # A new game, and a turn of it.
        app.autosave(closing=True)
        app.stack.input(Key(key))
    app.autosave(closing=True)
    assert len(list_saves(home)) == 2
    assert path.read_bytes() == spoilt


def test_a_full_disk_keeps_the_last_save_and_play_goes_on(content, home, start_app, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    app = start_app(new_world(content, 1))
    app.autosave(closing=True)
    app.stack.input(Key("."))
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        app.autosave(closing=True)
    [path] = home.saves.iterdir()
    assert read_save(path).turns == 0
    assert "No space left" in app.warning
    app.autosave(closing=True)
    assert (read_save(path).turns, app.warning) == (1, "")


def test_reordered_terrain_loads_the_same_level(content, data_copy):
    def ids(kinds):
        return np.array([kind.id for kind in kinds.content.terrain_kinds])[kinds.indexes]

    path = data_copy / "terrain.toml"
    entries = re.split(r"(?m)^(?=\[\w+\])", path.read_text("utf-8"))
    path.write_text("\n".join(reversed(entries)), "utf-8")
    world = new_world(content, 1, depth=1)
    level = decode(encode(world), World, load_content(data_copy)).level
    assert not np.array_equal(level.terrain.indexes, world.level.terrain.indexes)
    assert np.array_equal(ids(level.terrain), ids(world.level.terrain))
    assert np.array_equal(ids(level.memory), ids(world.level.memory))
    assert np.array_equal(level.terrain.transparent, world.level.terrain.transparent)
