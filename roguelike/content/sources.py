"""The entries of a table, as they are written: the game's own, and each mod's laid over them."""

import re
from collections.abc import Sequence
from pathlib import Path

from roguelike.base.errors import Faults, unknown
from roguelike.base.files import visible
from roguelike.content.packages import DataFile
from roguelike.content.toml_files import MAX_NESTING, Fields, TomlFile, nesting

OWN_KEYS = ("name", "plural", "homeward", "instead_of")  # What `like` never copies.


def files_of(folder: Path, table: str) -> list[DataFile]:
    """`TABLE.toml`, and whatever is in a folder `TABLE`."""
    paths = [path for path in folder.iterdir() if path.stem.lower() == table]
    inner = [path for each in paths if each.is_dir() for path in visible(each.iterdir())]
    return [DataFile(p) for p in sorted(paths) + sorted(inner) if p.suffix.lower() == ".toml"]


class TableSource:
    """One table's entries, merged, and where each key was written."""

    def __init__(self, layers: Sequence[list[DataFile]], faults: Faults) -> None:
        self.entries: dict[str, Fields] = {}
        self.layer_of: dict[str, int] = {}  # The first that defines each id.
        self.incomplete: set[str] = set()  # Entries with a line that could not be parsed.
        self._written: dict[str, list[tuple[TomlFile, Fields]]] = {}
        self._last: dict[str, str] = {}
        for layer, files in enumerate(layers):
            here: dict[str, Path] = {}
            for file in (TomlFile(each, faults) for each in files):
                self.incomplete |= file.lost
                for name, entry in _entries(file, faults).items():
                    if name in here:
                        cause = f"this id is also in {here[name].name}"
                        faults.add(f"{file.where(name)}: [{name}] {cause}")
                    here[name] = file.path
                    self.layer_of.setdefault(name, layer)
                    self._last |= dict.fromkeys(entry, name)
                    self.entries[name] = self.entries.get(name, {}) | entry
                    self._written.setdefault(name, []).append((file, entry))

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
                self.incomplete.update(lineage)  # So that the circle is reported once.
                raise ValueError(f"like: {chain}, which is a circle")
            if len(lineage) > MAX_NESTING:
                raise ValueError(f"like: the chain is over the limit of {MAX_NESTING} entries")
            lineage.append(parent)
            if parent in self.incomplete:
                self.incomplete.add(name)
            inherited = {k: v for k, v in self.entries[parent].items() if k not in OWN_KEYS}
            entry = inherited | entry
        return entry

    def fault(self, name: str, cause: object) -> str:
        """The message for a fault in an entry, at the line of the key that `cause` starts with."""
        key = str(cause).partition(":")[0]
        owner = self._owner(name, key)
        return f"{self.where(owner, key)}: [{owner}] {cause}"

    def where(self, name: str, key: str = "") -> str:
        """`file:line` of an entry's key, or else of its last heading."""
        written = self._written[name]
        file = next((file for file, entry in reversed(written) if key in entry), written[-1][0])
        return file.where(name, key)

    def _owner(self, name: str, key: str) -> str:
        owner: object = name
        for _ in range(MAX_NESTING + 1):
            if not isinstance(owner, str) or owner not in self.entries:
                break
            if key in self.entries[owner]:
                return owner
            owner = self.entries[owner].get("like")
        return name


def _entries(file: TomlFile, faults: Faults) -> dict[str, Fields]:
    entries = {}
    for name, entry in file.values.items():
        if isinstance(entry, dict) and isinstance(entry.get("like"), str):
            entry["like"] = entry["like"].strip().lower()
        if not isinstance(entry, dict):
            faults.add(f"{file.where('', name)}: the key {name!r} must come under an [id] heading")
        elif not re.fullmatch(r"[a-z][a-z0-9_]*", name):
            shown = repr(name)[1:-1]  # The fault may be a character that cannot be seen.
            where = file.where(name.replace(" ", ""))
            faults.add(f"{where}: [{shown}] an id is made of a-z, 0-9 and _, like [bog_imp]")
        elif nesting(entry) > MAX_NESTING:
            faults.add(f"{file.where(name)}: [{name}] a value is too deeply nested")
        else:
            entries[name] = entry
    return entries
