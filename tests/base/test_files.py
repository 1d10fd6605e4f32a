import errno
import os
import sys
import time
from types import SimpleNamespace

import pytest

from roguelike.base import files
from roguelike.base.errors import InputError
from roguelike.base.files import MAX_FILE_BYTES, read_bytes, read_text, write_atomically


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"absent\.txt: No such file"):
        read_bytes(tmp_path / "absent.txt")


def test_the_size_limit(tmp_path):
    path = tmp_path / "large"
    path.write_bytes(bytes(MAX_FILE_BYTES))
    assert len(read_bytes(path)) == MAX_FILE_BYTES
    path.write_bytes(bytes(MAX_FILE_BYTES + 1))
    with pytest.raises(InputError, match="16 MiB"):
        read_bytes(path)


def test_text_loses_its_bom_and_keeps_its_line_endings(tmp_path):
    path = tmp_path / "text"
    path.write_bytes("é\r\nb\n".encode("utf-8-sig"))
    assert read_text(path) == "é\r\nb\n"


@pytest.mark.parametrize("bom", [b"", b"\xef\xbb\xbf"], ids=["plain", "bom"])
def test_text_in_another_encoding_is_refused_with_its_line(tmp_path, bom):
    path = tmp_path / "text"
    path.write_bytes(bom + "one\ntwo\nété\n".encode("latin-1"))
    with pytest.raises(InputError, match=r"text:3: .*UTF-8"):
        read_text(path)


def test_writing_makes_folders_and_leaves_no_draft(tmp_path):
    path = tmp_path / "a" / "b" / "file"
    write_atomically(path, b"old")
    write_atomically(path, b"new", replacing=b"old")
    assert path.read_bytes() == b"new"
    assert list(path.parent.iterdir()) == [path]


def test_an_interrupted_write_keeps_the_old_file(tmp_path, monkeypatch):
    def interrupt(descriptor):
        raise KeyboardInterrupt

    path = tmp_path / "file"
    path.write_bytes(b"old")
    monkeypatch.setattr(files, "_flush_to_disk", interrupt)
    with pytest.raises(KeyboardInterrupt):
        write_atomically(path, b"new", replacing=b"old")
    assert path.read_bytes() == b"old"
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("read", [None, b"", b"edit", b"edited more"])
def test_bytes_that_were_not_read_are_replaced_only_by_force(tmp_path, read):
    (path := tmp_path / "file").write_bytes(b"edited")
    with pytest.raises(files.FileChangedError) as refusal:
        write_atomically(path, b"edit", replacing=read)
    assert (refusal.value.filename, path.read_bytes()) == (str(path), b"edited")
    write_atomically(path, b"new", replacing=read, force=True)
    assert path.read_bytes() == b"new"


def test_the_same_bytes_are_no_change(tmp_path):
    (path := tmp_path / "file").write_bytes(b"same")
    os.utime(path, (1, 1))
    write_atomically(path, b"same")
    assert path.stat().st_mtime == 1


def test_a_change_made_while_the_disk_is_flushed_is_kept(tmp_path, monkeypatch):
    path = tmp_path / "file"
    monkeypatch.setattr(files, "_flush_to_disk", lambda _: path.write_bytes(b"theirs"))
    with pytest.raises(files.FileChangedError):
        write_atomically(path, b"ours")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"theirs"]


@pytest.fixture
def scanner(monkeypatch):
    """Windows, where no file can be renamed or deleted until `hold` seconds have been slept."""
    state = SimpleNamespace(hold=0.5, slept=[])

    def held(action):
        def attempt(path, *rest, **named):
            if path.exists() and sum(state.slept) < state.hold:
                raise PermissionError(errno.EACCES, "Access is denied")
            return action(path, *rest, **named)

        return attempt

    for name in ("replace", "unlink"):
        monkeypatch.setattr(files.Path, name, held(getattr(files.Path, name)))
    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(files, "_no_wait_until", 0.0)
    monkeypatch.setattr(time, "sleep", state.slept.append)
    return state


def test_a_write_waits_for_a_virus_scanner(tmp_path, scanner):
    write_atomically(tmp_path / "file", b"new")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"new"]


def test_so_does_a_removal(tmp_path, scanner):
    (path := tmp_path / "file").touch()
    files.remove_file(path)
    assert not path.exists()


def test_a_lasting_refusal_is_waited_for_only_once(tmp_path, scanner):
    scanner.hold = 999
    (path := tmp_path / "file").write_bytes(b"old")
    for _ in range(3):
        with pytest.raises(PermissionError):
            write_atomically(path, b"new", force=True)
    assert (sum(scanner.slept), path.read_bytes()) == (pytest.approx(1), b"old")


@pytest.mark.parametrize("supported", [True, False], ids=["own disk", "network drive"])
def test_macos_flushes_the_drives_cache_before_the_file_is_replaced(
    tmp_path, monkeypatch, supported
):
    def fcntl(descriptor, command):
        if not supported:
            raise OSError(errno.ENOTSUP, "Operation not supported")
        flushes.append((command, os.fstat(descriptor).st_size, path.exists()))

    path, flushes = tmp_path / "file", []
    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=fcntl, F_FULLFSYNC="full"))
    monkeypatch.setattr(os, "fsync", lambda descriptor: flushes.append("fsync"))
    write_atomically(path, b"new")
    assert flushes == [("full", 3, False) if supported else "fsync"]
