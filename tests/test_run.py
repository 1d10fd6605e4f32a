"""`tools/run.py`, in a small checkout of its own, with a stand-in for pip."""

import os
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

RUN = Path(__file__).parents[1] / "tools" / "run.py"


def output(*command):
    inherited = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    return subprocess.check_output(command, env=inherited, encoding="ascii").strip()


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """Its script's names, once it is installed. Code page 1252 cannot decode UTF-8's Á."""
    root = tmp_path / "José Ávila"
    (root / "tools").mkdir(parents=True)
    (root / "tools" / "run.py").write_bytes(RUN.read_bytes())
    (root / "pyproject.toml").touch()
    (root / "roguelike.py").write_bytes(b"print('game')")
    (root / "tools" / "roguelike_editor.py").write_bytes(b"print('editor')")
    script = runpy.run_path(str(root / "tools" / "run.py"))
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", script["VENV"]], check=True)
    [packages] = script["VENV"].glob("[Ll]ib/**/site-packages")
    pth = packages / "_editable_impl_tallowdeep.pth"
    with monkeypatch.context() as patch:

        def pip(command, **_):
            pth.write_bytes(f"{root}\n{root / 'tools'}".encode())
            return subprocess.CompletedProcess(command, 0)

        patch.setattr(subprocess, "run", pip)
        script["install"](dev=False)
    return script | {"pth": pth}


def test_it_starts_though_python_skips_the_pth_file(checkout):
    checkout["pth"].unlink()
    assert output(sys.executable, checkout["__file__"]) == "game"
    assert output(sys.executable, checkout["__file__"], "editor") == "editor"


def test_the_pth_file_reads_alike_in_every_code_page(checkout):
    assert checkout["pth"].read_bytes().isascii()
    assert output(checkout["PYTHON"], "-P", "-m", "roguelike") == "game"
