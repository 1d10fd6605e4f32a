"""Reading and checking the TOML files."""

import re
import tomllib
import zlib
from collections import Counter
from functools import cache
from pathlib import Path
from typing import Any, ClassVar, get_origin, get_type_hints

import msgspec

from roguelike.base.errors import InputError, unknown
from roguelike.base.files import data_folder, read_text
from roguelike.content.catalogue import KIND_TYPES, Content
from roguelike.content.effects import BaseEffect, Release
from roguelike.content.kind import Kind
from roguelike.content.kinds import Ability

# The rules, the generators or the map format name these.
REQUIRED_IDS = {
    "terrain": (
        "nothing", "rock", "wall", "floor", "door", "open_door", "stairs_up", "stairs_down",
        "grass", "shallow_water", "shop", "hearth",
    ),
    "monsters": ("hero", "goblin"),
    "items": ("torch",),
    "statuses": ("burning",),
}  # fmt: skip

Entries = dict[str, dict[str, Any]]


@cache
def standard_content() -> Content:
    return load_content(data_folder())


def load_content(folder: Path) -> Content:
    paths = {kind_type: folder / f"{kind_type.table}.toml" for kind_type in KIND_TYPES}
    entries = {kind_type: _read_entries(path) for kind_type, path in paths.items()}
    # Every kind exists, blank, before any is filled in, so kinds may name each other in any order.
    content = Content(
        {t.table: {name: t() for name in entries[t]} for t in KIND_TYPES},
        fingerprint=_fingerprint(list(entries.values()), folder),
    )
    everything = [
        (t, name, kind) for t in KIND_TYPES for name, kind in content.tables[t.table].items()
    ]
    for filling in (True, False):  # A kind's check may look into the kinds that it names.
        for kind_type, name, kind in everything:
            try:
                if filling:
                    _fill(kind, name, _with_inherited(name, entries[kind_type]), content)
                else:
                    kind.check()
                    _check_gases(kind)
            except ValueError as error:
                owner = _owner(str(error).partition(":")[0], name, entries[kind_type])
                where = _locate(paths[kind_type], owner, error)
                raise InputError(f"{where}: [{owner}] {error}") from error
    _check_complete(content, folder)
    return content


def _fingerprint(entries: list[Entries], folder: Path) -> str:
    """It changes with anything in `data/` that could change a game."""
    vaults = [read_text(path).split() for path in sorted((folder / "vaults").glob("*.map"))]
    return f"{zlib.crc32(repr((entries, vaults)).encode()):08x}"


def _read_entries(path: Path) -> Entries:
    text = read_text(path)
    try:
        entries = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"at line (\d+)", str(error))
        number = line[1] if line else len(text.splitlines())
        raise InputError(f"{path}:{number}: {error}") from error
    for name, entry in entries.items():
        if not isinstance(entry, dict):
            before = re.split(rf"(?m)^[ \t]*{re.escape(name)}\s*=", text)[0]
            number = before.count("\n") + 1
            raise InputError(f"{path}:{number}: the key {name!r} must come under an [id] heading")
        if not re.fullmatch(r"[a-z][a-z0-9_]*", name):
            raise InputError(f"{_locate(path, name)}: [{name}] an id is made of a-z, 0-9 and _")
    return entries


def _with_inherited(name: str, entries: Entries) -> dict[str, Any]:
    """The entry's own keys, laid over those of whatever it is `like`."""
    entry = dict(entries[name])
    lineage = [name]
    while (parent := entry.pop("like", None)) is not None:
        if not isinstance(parent, str) or parent not in entries:
            raise ValueError(f"like: {unknown('id', str(parent), entries)}")
        if parent in lineage:
            raise ValueError(f"like: {' is like '.join([*lineage, parent])}, which is a circle")
        lineage.append(parent)
        entry = entries[parent] | entry
    return entry


def _owner(key: str, name: str, entries: Entries) -> str:
    """The entry in which a key that `name` has is written: its own, or one that it is like."""
    owner: Any = name
    for _ in entries:
        if not isinstance(owner, str) or owner not in entries:
            break
        if key in entries[owner]:
            return owner
        owner = entries[owner].get("like")
    return name


@cache
def _schema(kind_type: type[Kind]) -> dict[str, Any]:
    hints = get_type_hints(kind_type, include_extras=True)
    return {k: hint for k, hint in hints.items() if k != "id" and get_origin(hint) is not ClassVar}


def _fill(kind: Kind, name: str, entry: dict[str, Any], content: Content) -> None:
    schema = _schema(type(kind))  # type: ignore[arg-type]
    entry.setdefault("name", name.replace("_", " "))
    for key in entry:
        if key not in schema:
            raise ValueError(f"{key}: {unknown('key', key, schema)}")
    object.__setattr__(kind, "id", name)
    for key, hint in schema.items():
        if key in entry:
            try:
                value = msgspec.convert(entry[key], hint, dec_hook=content.find)
            except msgspec.ValidationError as error:
                raise ValueError(f"{key}: {error}") from error
        elif hasattr(kind, key):
            value = getattr(kind, key)
        else:
            raise ValueError(f"{key}: this key is required")
        object.__setattr__(kind, key, value)


def _check_gases(kind: Kind) -> None:
    for key in _schema(type(kind)):  # type: ignore[arg-type]
        parts = [getattr(kind, key)]
        for part in parts:
            if isinstance(part, Release) and getattr(part.gas, "layer", "") != "gas":
                raise ValueError(f"{key}: {part.gas.id} is not a gas")
            if isinstance(part, BaseEffect | Ability):
                parts += msgspec.structs.astuple(part)
            elif isinstance(part, tuple):
                parts += part


def _locate(path: Path, name: str, error: ValueError | None = None) -> str:
    """`file:line` of the key that the error starts with, or else of the entry's heading."""
    text = read_text(path)
    heading = re.search(rf"^[ \t]*\[\s*\"?{re.escape(name)}\"?\s*\]", text, re.MULTILINE)
    if not heading:
        return str(path)
    key = re.escape(str(error).partition(":")[0])
    body = re.split(r"\n[ \t]*\[\w+\]", text[heading.end() :], maxsplit=1)[0]
    found = re.search(rf"^[ \t]*({key}\s*=|\[+{re.escape(name)}\.{key}\])", body, re.MULTILINE)
    line = text.count("\n", 0, heading.end() + (found.end() if found else 0)) + 1
    return f"{path}:{line}"


def _check_complete(content: Content, folder: Path) -> None:
    for table, entries in content.tables.items():
        path = folder / f"{table}.toml"
        if not entries:
            raise InputError(f"{path}: the file defines nothing")
        for name in REQUIRED_IDS.get(table, ()):
            if name not in entries:
                raise InputError(f"{path}: [{name}] is missing, and the game needs it")
    placeable = Counter([*content.terrain, *content.monsters, *content.items])
    for name in (name for name, count in placeable.items() if count > 1):
        path = folder / ("items.toml" if name in content.items else "monsters.toml")
        raise InputError(
            f"{_locate(path, name)}: [{name}] a map could not tell this id from its twin"
        )
    if len(content.terrain) > 256:
        raise InputError(f"{folder / 'terrain.toml'}: over the limit of 256 kinds")
    try:
        for depth in range(content.deepest + 1):
            content.region_at(depth)
    except ValueError as error:
        raise InputError(f"{folder / 'regions.toml'}: {error}") from error
