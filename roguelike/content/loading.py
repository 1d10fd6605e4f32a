"""Turning the TOML tables into definitions."""

import re
import zlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, ClassVar, get_origin, get_type_hints

from roguelike.base.errors import Faults, unknown
from roguelike.base.files import data_folder
from roguelike.content.catalogue import KIND_TYPES, Content
from roguelike.content.checks import check_whole, faults_of, require_ids
from roguelike.content.kind import Kind
from roguelike.content.kinds import Drawn, HeroClass
from roguelike.content.manifest import Manifest
from roguelike.content.mod_files import attach_files
from roguelike.content.packages import TABLES, open_package
from roguelike.content.sources import TableSource, files_of
from roguelike.content.values import convert, required


@cache
def standard_content() -> Content:
    """The game's own content, with no mods."""
    return load_content(data_folder())


def load_content(folder: Path, mods: Sequence[Path] = ()) -> Content:
    """Read and check the content in a folder, with mods laid over it. Raises `InputError`."""
    faults = Faults()
    content = read_content(folder, [Manifest(open_package(mod)) for mod in mods], faults)
    faults.raise_any()
    return content


def read_content(folder: Path, mods: Sequence[Manifest], faults: Faults) -> Content:
    """The same, but noting every fault. If there are any, the content is fit only to find more."""
    tables = {
        t: TableSource([files_of(folder, t), *(mod.package.of_kind(t) for mod in mods)], faults)
        for t in TABLES
    }
    require_ids(tables, folder, faults)
    # Every kind exists, blank, before any is filled in, so kinds may name each other in any order.
    kinds = {t.table: {name: t() for name in tables[t.table].entries} for t in KIND_TYPES}
    content = Content(kinds, mods=tuple(mod.package.id for mod in mods))
    content.where = lambda kind, key: tables[kind.table].where(kind.id, key)
    attach_files(content, folder, mods, faults)
    content.fingerprint = _fingerprint(tables, content, mods)
    every = [(kind, name, tables[table]) for table in kinds for name, kind in kinds[table].items()]
    content.mod_kinds = frozenset(kind for kind, name, table in every if table.layer_of[name])
    broken = {kind: _fill(kind, name, table, content, faults) for kind, name, table in every}
    _patch_up(broken, faults)
    for kind, name, table in every:  # Only now, as a check may look into the kinds that it names.
        for cause in faults_of(kind, content):
            if broken[kind].isdisjoint(re.findall(r"\w+", cause)):
                faults.add(table.fault(name, cause))
    check_whole(content, tables, faults)
    return content


def _fingerprint(tables: dict[str, TableSource], content: Content, mods: Sequence[Manifest]) -> str:
    """It changes with anything that could change a game."""
    parts: list[object] = [[table.entries for table in tables.values()]]
    parts.append([source.text.split() for source in content.vault_files.values()])
    for files in (content.side_files, content.people_files, content.quest_files):
        parts.append([source.text.split() for source in files.values()])
    if content.adventure:
        parts.append(mods[-1].table("adventure"))
        parts += [(name, source.text.split()) for name, source in content.adventure.maps.items()]
    return f"{zlib.crc32(repr(tuple(parts)).encode()):08x}"


@cache
def _schema(kind_type: type[Kind]) -> dict[str, Any]:
    hints = get_type_hints(kind_type, include_extras=True)
    return {k: hint for k, hint in hints.items() if k != "id" and get_origin(hint) is not ClassVar}


@cache
def _defaults(kind_type: type[Kind]) -> dict[str, Any]:
    return {key: getattr(kind_type, key) for key in _schema(kind_type) if hasattr(kind_type, key)}  # type: ignore[arg-type]


def _fill(kind: Kind, name: str, table: TableSource, content: Content, faults: Faults) -> set[str]:
    """Give a blank kind its values. Returns the keys that are at fault."""
    schema, values = _schema(type(kind)), vars(kind)  # type: ignore[arg-type]
    values.update(_defaults(type(kind)), id=name, name=name.replace("_", " "))  # type: ignore[arg-type]
    broken, reported = set[str](), name in table.incomplete
    try:
        entry = table.inherited(name)
        if isinstance(kind, Drawn | HeroClass):
            values["sprite"] = table.entries[name].get("like", "")
    except ValueError as error:
        if not reported:
            faults.add(table.fault(name, error))
        entry = {key: value for key, value in table.entries[name].items() if key != "like"}
        table.incomplete.add(name)
    for key, value in entry.items():
        try:
            if key not in schema:
                raise ValueError(f"{key}: {unknown('key', key, [*schema, 'like'])}")
            values[key] = convert(key, value, schema[key], content.find)
        except ValueError as error:
            faults.add(table.fault(name, error))
            broken.update(re.findall(r"^\w+|(?<=did you mean ')\w+", str(error)))
    if name in table.incomplete:
        return broken | (schema.keys() - entry.keys())
    for key in (key for key in schema if key not in values and key not in broken):
        faults.add(table.fault(name, f"{key}: {required(key, schema[key])}"))
        broken.add(key)
    return broken


def _patch_up(broken: dict[Kind, set[str]], faults: Faults) -> None:
    """Lend each faulty kind what it lacks from a sound one, so that the checks can go on."""
    sound = {type(kind): kind for kind, keys in reversed(broken.items()) if not keys}
    for kind in (kind for kind, keys in broken.items() if keys):
        if type(kind) not in sound:
            faults.raise_any()
        vars(kind).update(vars(sound[type(kind)]) | vars(kind))
