import os

import pytest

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
    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        write_atomically(path, b"new", replacing=b"old")
    assert path.read_bytes() == b"old"
    assert list(tmp_path.iterdir()) == [path]
