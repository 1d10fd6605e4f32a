"""Build dist/Tallowdeep, and try it. `python3 tools/run.py build` first makes the environment."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.pop(0)
sys.path.append(str(HERE.parent))  # Last, so that the editor is built as it was installed.

import PyInstaller.__main__

from roguelike.base.errors import InputError

ROOT = HERE.parent.parent
FOLDER = ROOT / "dist" / "Tallowdeep"
# Between them these need the data, the entry points, each native library and a second process.
TRIALS = (
    "roguelike --version",
    "roguelike-editor --help",
    "roguelike mod new belfry --adventure",
    "roguelike mod check belfry",
    "roguelike scenario editor.scenario",
    "roguelike map convert belfry/levels/porch.map porch.png --tiles",
    "roguelike bot --seeds 1..2 --jobs 2 --adventure ./belfry --record games",
    "roguelike text --seed 1",
)
EDITOR_SCENARIO = "start: editor\n-- map --\n@.\n-- script --\nexpect terrain 1,0 floor\n"


def main() -> int:
    shutil.rmtree(FOLDER, ignore_errors=True)
    folders = ["--distpath", str(FOLDER.parent), "--workpath", str(ROOT / "build")]
    try:
        PyInstaller.__main__.run([str(HERE / "tallowdeep.spec"), *folders, "--log-level", "WARN"])
        if sys.platform == "linux":
            strip_symbols(FOLDER)
        try_out(FOLDER)
    except InputError as error:
        shutil.rmtree(FOLDER, ignore_errors=True)
        print(error, file=sys.stderr)
        return 1
    size = sum(path.lstat().st_size for path in FOLDER.rglob("*") if path.is_file())
    print(f"Built {FOLDER}: {size / 1e6:.0f} MB")
    return 0


def strip_symbols(folder: Path) -> None:
    """Debugging symbols are a third of the folder. numpy has few, and strip can break OpenBLAS."""
    libraries = [
        path
        for path in folder.rglob("*.so*")
        if not (path.is_symlink() or path.relative_to(folder).parts[1].startswith("numpy"))
    ]
    subprocess.run(["strip", *libraries], check=True)


def try_out(folder: Path) -> None:
    """Run the programs in an empty folder, with no Python to be found. Raises `InputError`."""
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "editor.scenario").write_text(EDITOR_SCENARIO, "utf-8")
        environment = os.environ | {"PATH": "", "ROGUELIKE_HOME": scratch}
        for trial in TRIALS:
            program, *arguments = trial.split()
            suffix = ".exe" if sys.platform == "win32" else ""
            done = subprocess.run(
                [folder / f"{program}{suffix}", *arguments],
                cwd=scratch, env=environment, input=b"", capture_output=True,
            )  # fmt: skip
            if done.returncode:
                said = (done.stdout + done.stderr).decode(errors="replace")
                raise InputError(f"{said}\nThe built `{trial}` failed, for the reason above.")


if __name__ == "__main__":
    sys.exit(main())
