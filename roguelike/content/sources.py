"""The TOML files that content is read from: the game's own, and each mod's laid over them."""

import re
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from roguelike.base.errors import InputError, autocorrect_hint, unknown
from roguelike.base.files import files_under, read_text, visible
from roguelike.content.catalogue import KIND_TYPES

Fields = dict[str, Any]
MAX_NESTING = 40
TABLES = tuple(kind_type.table for kind_type in KIND_TYPES)


def files_of(folder: Path, table: str) -> list[Path]:
    """`TABLE.toml`, and whatever is in a folder `TABLE`."""
    paths = [path for path in folder.iterdir() if path.stem.lower() == table]
    inner = [path for each in paths if each.is_dir() for path in visible(each.iterdir())]
    return [path for path in sorted(paths) + sorted(inner) if path.suffix.lower() == ".toml"]


class TableSource:
    def __init__(self, layers: Sequence[list[Path]]) -> None:
        self.entries: dict[str, Fields] = {}
        self._written: dict[str, list[tuple[Path, Fields]]] = {}
        self.layer_of: dict[str, int] = {}  # The first that defines each id.
        self._last: dict[str, str] = {}
        for layer, paths in enumerate(layers):
            here: dict[str, Path] = {}
            for path in paths:
                for key, entry in _read_entries(path).items():
                    if key in here:
                        where = _locate(path, key)
                        raise InputError(f"{where}: [{key}] this id is also in {here[key].name}")
                    here[key] = path
                    self.layer_of.setdefault(key, layer)
                    self._last |= dict.fromkeys(entry, key)
                    self.entries[key] = self.entries.get(key, {}) | entry
                    self._written.setdefault(key, []).append((path, entry))

    def last_with(self, key: str) -> str:
        """The id of the entry that was the last to set this key."""
        return self._last[key]

    def inherited(self, name: str) -> Fields:
        """The entry's own keys, laid over those of whatever it is `like`."""
        entry, lineage = dict(self.entries[name]), [name]
        while (parent := entry.pop("like", None)) is not None:
            if not isinstance(parent, str) or parent not in self.entries:
                raise ValueError(f"like: {unknown('id', str(parent), self.entries)}")
            if parent in lineage:
                chain = " is like ".join([*lineage, parent])
                raise ValueError(f"like: {chain}, which is a circle")
            if len(lineage) > MAX_NESTING:
                raise ValueError(f"like: the chain is over the limit of {MAX_NESTING} entries")
            lineage.append(parent)
            inherited = {k: v for k, v in self.entries[parent].items() if k not in OWN_KEYS}
            entry = inherited | entry
        return entry

    def error(self, name: str, cause: object) -> InputError:
        """The error for a fault in an entry, at the line of the key that `cause` starts with."""
        key, owner = str(cause).partition(":")[0], self._owner(name, str(cause).partition(":")[0])
        written = self._written[owner]
        path = next((path for path, entry in reversed(written) if key in entry), written[-1][0])
        return InputError(f"{_locate(path, owner, key)}: [{owner}] {cause}")

    def _owner(self, name: str, key: str) -> str:
        owner: Any = name
        for _ in self.entries:
            if not isinstance(owner, str) or owner not in self.entries:
                break
            if key in self.entries[owner]:
                return owner
            owner = self.entries[owner].get("like")
        return name


OWN_KEYS = ("name", "plural")  # What `like` never copies.


def _read_entries(path: Path) -> dict[str, Fields]:
    text = read_text(path)
    try:
        entries = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"at line (\d+)", str(error))
        number = int(line[1]) if line else text.rstrip().count("\n") + 1
        hint = autocorrect_hint(text.split("\n")[number - 1])
        raise InputError(f"{path}:{number}: {error}{hint}") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}:1: a value is too long, or too deeply nested") from error
    for name, entry in entries.items():
        if not isinstance(entry, dict):
            before = re.split(rf"(?m)^[ \t]*{re.escape(name)}\s*=", text)[0]
            number = before.count("\n") + 1
            raise InputError(f"{path}:{number}: the key {name!r} must come under an [id] heading")
        if not re.fullmatch(r"[a-z][a-z0-9_]*", name):
            shown = repr(name)[1:-1]  # The fault may be a character that cannot be seen.
            raise InputError(f"{_locate(path, name)}: [{shown}] an id is made of a-z, 0-9 and _")
        if _nesting(entry) > MAX_NESTING:
            raise InputError(f"{_locate(path, name)}: [{name}] a value is too deeply nested")
    return entries


def _nesting(entry: Fields) -> int:
    """Without recursion, since it is there to keep later recursion safe."""
    depth, layer = 0, list[Any]([entry])
    while layer := [each for each in layer if isinstance(each, dict | list)]:
        layer = [v for each in layer for v in (each.values() if isinstance(each, dict) else each)]
        depth += 1
    return depth


def _locate(path: Path, name: str, key: str = "") -> str:
    """`file:line` of the key, or else of the entry's heading."""
    text = read_text(path)
    heading = re.search(rf"^[ \t]*\[\s*\"?{re.escape(name)}\"?\s*\]", text, re.MULTILINE)
    if not heading:
        return str(path)
    key = re.escape(key)
    body = re.split(r"\n[ \t]*\[\w+\]", text[heading.end() :], maxsplit=1)[0]
    found = re.search(rf"^[ \t]*({key}\s*=|\[+{re.escape(name)}\.{key}\])", body, re.MULTILINE)
    line = text.count("\n", 0, heading.end() + (found.end() if found else 0)) + 1
    return f"{path}:{line}"


def tables_of(mod: Path) -> dict[str, list[Path]]:
    """A mod's files, by table. It is a folder like `data/`, or one table's file or folder."""
    files, tables = list(files_under(mod, ".toml")), {table: list[Path]() for table in TABLES}
    whole = mod.is_dir() and (
        mod.name.lower() not in TABLES or any(_table(path, mod) in TABLES for path in files)
    )
    for path in files:
        table = _table(path, mod if whole else mod.parent)
        if path.suffix.lower() != ".toml":
            raise InputError(f"{path}:1: the name must end in .toml; take off the {path.suffix}")
        if table not in TABLES:
            raise InputError(
                f"{path}:1: {unknown('table', table, TABLES)} A mod's files are named TABLE.toml "
                f"or are in a folder TABLE, and the tables are {', '.join(sorted(TABLES))}"
            )
        tables[table].append(path)
    return tables


def _table(path: Path, folder: Path) -> str:
    return path.relative_to(folder).parts[0].lower().removesuffix(".toml")
