"""The game and the editor write only through `write_atomically`, which guards unread bytes."""

import ast
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
WRITES = re.compile(
    r"(.*\.)?(write_text|write_bytes|rename|touch|truncate|tofile|savefig|save_xp|extract(all)?)"
    r"|(.*\.)?(\w*FileHandler|symlink_to|hardlink_to|copy_into|move_into)"
    r"|os\.(replace|renames|open)|shutil\.(copy|copy2|copyfile|copytree|move|\w+_archive)"
    r"|np\.save\w*"
)
OPENS = re.compile(r"(.*\.)?(open|ZipFile|GzipFile|FileIO)")
NOT_PATHS = ("structs.replace", "lines.replace", "self.replace")
# Each file that may write by other means or force a write unconditionally, and why that is safe.
EXCEPTIONS = {
    "roguelike/base/files.py": "is the shared code",
    "roguelike/engine/screenshots.py": "replaces pictures, as the manual says",
    "roguelike/engine/saving.py": "replaces the one save of a game built on the engine",
    "roguelike/storage/formats.py": "appends to the files of a run that is locked",
    "roguelike/storage/autosave.py": "replaces the save of a run that is locked",
    "roguelike/storage/installing.py": "moves a mod aside, and never over another",
    "tools/roguelike_editor/recovery.py": "replaces its own draft, which is locked",
    "tools/roguelike_editor/screens/browser.py": "forces once the user has chosen Replace it",
}


def is_bypass(call):
    name, named = ast.unparse(call.func), {k.arg: ast.unparse(k.value) for k in call.keywords}
    given = [ast.unparse(argument) for argument in call.args]
    if any("BytesIO" in text or text in ("png", "buffer") or "devnull" in text for text in given):
        return False
    if OPENS.fullmatch(name):
        modes = [*given, named.get("mode", "")]
        return any(re.fullmatch(r"'[bt]?([wax]|r[bt]?\+)[bt+]*'", mode) for mode in modes)
    if name.endswith(".replace") and name != "os.replace":  # A string's takes two.
        return len(given) == 1 and not named and not name.endswith(NOT_PATHS)
    if name.endswith(".save") and given:  # A picture's, unless it is the editor's own.
        return name not in ("files.save", "browser.save")
    return bool(WRITES.fullmatch(name)) or named.get("force") == "True"


def bypasses(source):
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    return [f"line {call.lineno}: {ast.unparse(call)}" for call in calls if is_bypass(call)]


def test_nothing_writes_by_other_means():
    found = {
        path.relative_to(ROOT).as_posix(): calls
        for package in ("roguelike", "tools/roguelike_editor")
        for path in (ROOT / package).rglob("*.py")
        if (calls := bypasses(path.read_bytes()))
    }
    assert {name: calls for name, calls in found.items() if name not in EXCEPTIONS} == {}
    assert found.keys() == EXCEPTIONS.keys()


@pytest.mark.parametrize(
    "source",
    [
        "(folder / name).write_text(text)",
        "open(path, 'w')",
        "path.open(mode='r+b')",
        "zipfile.ZipFile(path, 'w')",
        "draft.replace(path)",
        "os.replace(draft, path)",
        "shutil.copy(source, path)",
        "picture.save(path)",
        "write_atomically(path, data, force=True)",
    ],
)
def test_each_way_of_writing_is_noticed(source):
    assert bypasses(source)
