"""Commands replace a file only with --force."""

import pytest

from roguelike.cli import main


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def check_force(command, folder, capsys):
    """The last file that it writes is edited, and any others are removed."""
    assert main(command) == 0
    written = contents(folder)
    assert main(command) == 0
    *others, edited = sorted(folder.iterdir())
    for path in others:
        path.unlink()
    edited.write_bytes(b"edited")
    assert main(command) == 2
    assert f"{edited}: this file exists, and would change; --force" in capsys.readouterr().err
    assert contents(folder) == {edited.name: b"edited"}
    assert main([*command, "--force"]) == 0
    assert contents(folder) == written


@pytest.mark.parametrize("name", ["a.map", "a.xp", "a.png"])
def test_convert(tmp_path, capsys, name):
    (source := tmp_path / "in.txt").write_text("###\n#@#\n")
    out = tmp_path / "out"
    check_force(["map", "convert", str(source), str(out / name)], out, capsys)


def test_generate(tmp_path, capsys):
    command = ["map", "generate", "--seeds=1..2", "--depths=1..2", f"--out={tmp_path}"]
    check_force(command, tmp_path, capsys)


def test_generate_leaves_other_levels_alone(tmp_path):
    (other := tmp_path / "seed1-depth02.map").write_bytes(b"edited")
    assert main(["map", "generate", "--seeds=1", "--depths=1", f"--out={tmp_path}"]) == 0
    assert (len(contents(tmp_path)), other.read_bytes()) == (2, b"edited")


def test_the_bots_recordings(tmp_path, capsys):
    check_force(["bot", "--seeds=1", "--charge", f"--record={tmp_path}"], tmp_path, capsys)
