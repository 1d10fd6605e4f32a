"""Set up the checkout's .venv if need be, then play, test or benchmark in it. Or build.

python3 tools/run.py [ARG...]        roguelike ARG...
python3 tools/run.py test [ARG...]   pytest ARG...
python3 tools/run.py bench [ARG...]  python tools/bench ARG...
python3 tools/run.py editor [FILE]   roguelike-editor FILE
python3 tools/run.py build           dist/Tallowdeep, a folder that runs with no Python

On Windows, type `py` for `python3`.
"""

from __future__ import annotations  # An old Python must get as far as being told that it is old.

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent.parent
PROJECT = ROOT / "pyproject.toml"
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
SOURCES = [str(ROOT), str(ROOT / "tools")]
STAMP = VENV / "installed.txt"
BUILD_VENV = ROOT / "build" / "venv"
NO_VENV = (
    f"cannot set up an environment in {ROOT}. That needs a writable folder, and Python's venv "
    "and ensurepip modules (on Debian and Ubuntu: apt install python3-venv)."
)
NO_INSTALL = "the install failed, for the reason above. Run this again once that is put right."


def main(arguments: list[str]) -> NoReturn:
    if sys.version_info < OLDEST_PYTHON:
        fail(f"Tallowdeep needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    try:
        if arguments[:1] == ["build"]:
            build(arguments[1:])
        install(dev=arguments[:1] == ["test"])
        # Python skips a hidden .pth file, and iCloud hides everything in a .venv.
        inherited = filter(None, [os.environ.get("PYTHONPATH")])
        os.environ["PYTHONPATH"] = os.pathsep.join([*SOURCES, *inherited])
        hand_over([str(PYTHON), *python_arguments(arguments)])
    except OSError as error:
        fail(str(error))
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)


def python_arguments(arguments: list[str]) -> list[str]:
    # -P keeps modules in the user's folder from shadowing the installed ones.
    if arguments[:1] == ["test"]:
        rest = arguments[1:]
        # Given no path, pytest would search the user's folder.
        everything = [] if any(map(names_tests, rest)) else [str(ROOT / "tests")]
        return ["-P", "-m", "pytest", "-c", str(PROJECT), *everything, *rest]
    if arguments[:1] == ["bench"]:
        return [str(ROOT / "tools" / "bench"), *arguments[1:]]
    if arguments[:1] == ["editor"]:
        return ["-P", "-m", "roguelike_editor", *arguments[1:]]
    return ["-P", "-m", "roguelike", *arguments]


def names_tests(argument: str) -> bool:
    path = Path(os.path.realpath(argument.partition("::")[0]))
    return not argument.startswith("-") and ROOT in path.parents and path.exists()


def install(dev: bool) -> None:
    # An editable install points at the checkout, so moving that also calls for a new one.
    plain = hashlib.sha256(bytes(ROOT) + PROJECT.read_bytes()).hexdigest()
    full = f"{plain} dev"
    stamp = STAMP.read_text("utf-8") if STAMP.exists() else ""
    if PYTHON.exists() and stamp in (full, full if dev else plain):
        return
    print(f"Installing into {VENV} ...", file=sys.stderr)
    if not PYTHON.exists():
        step([sys.executable, "-m", "venv", "--clear", "--without-pip", str(VENV)], NO_VENV)
    STAMP.unlink(missing_ok=True)
    rewrite_pth()  # One left by an earlier install could keep pip from starting.
    # A step of its own, because a .venv that uv made has no pip either.
    step([str(PYTHON), "-m", "ensurepip"], NO_VENV)
    wanted = ".[dev]" if dev else "."
    step([str(PYTHON), "-m", "pip", "install", "--quiet", "--editable", wanted], NO_INSTALL)
    rewrite_pth()
    STAMP.write_text(full if dev else plain, "utf-8")


def build(arguments: list[str]) -> NoReturn:
    """In a fresh environment, as PyInstaller would bundle whatever else a library can import."""
    if arguments:
        fail("build takes no arguments. It writes dist/Tallowdeep.")
    os.environ.pop("PYTHONPATH", None)
    python = str(BUILD_VENV / PYTHON.relative_to(VENV))
    print(f"Installing into {BUILD_VENV}, and building ...", file=sys.stderr)
    step([sys.executable, "-m", "venv", "--clear", str(BUILD_VENV)], NO_VENV)
    step([python, "-m", "pip", "install", "--quiet", "--no-compile", ".[build]"], NO_INSTALL)
    hand_over([python, str(ROOT / "tools" / "bundle")])


def rewrite_pth() -> None:
    """Put the editable install's .pth file in ASCII, for the commands in .venv.

    pip writes it in UTF-8. Python 3.11 reads it in the locale's encoding, and so under a folder
    such as José either misses the checkout or cannot start at all.
    """
    for path in VENV.glob("[Ll]ib/**/site-packages/*tallowdeep.pth"):
        path.write_text(f"import sys; sys.path += {SOURCES!a}\n", "ascii")


def step(command: list[str], trouble: str) -> None:
    """Silent unless it fails, so that standard output carries only the program's own."""
    done = subprocess.run(command, cwd=ROOT, stdin=subprocess.DEVNULL, capture_output=True)
    if done.returncode:
        sys.stderr.buffer.write(done.stdout + done.stderr)
        fail(trouble)


def hand_over(command: list[str]) -> NoReturn:
    if sys.platform == "win32":
        # Windows has no true exec. The console sends Ctrl-C to the child as well, so only wait.
        signal.signal(signal.SIGINT, lambda number, frame: None)
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


def fail(message: str) -> NoReturn:
    print(f"run.py: {message}", file=sys.stderr)
    sys.exit(2)


if __name__ == "__main__":
    main(sys.argv[1:])
