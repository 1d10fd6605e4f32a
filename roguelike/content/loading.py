"""Turning the TOML tables into definitions, and checking them."""

import zlib
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, ClassVar, get_origin, get_type_hints

import msgspec

from roguelike.base.errors import InputError, unknown
from roguelike.base.files import data_folder, read_text, visible
from roguelike.content.catalogue import KIND_TYPES, Content
from roguelike.content.effect_checks import check_effects
from roguelike.content.kind import Kind
from roguelike.content.sources import TABLES, Fields, TableSource, files_of, tables_of
from roguelike.content.terrain import TerrainKind

# The rules, the generators or the map format name these.
REQUIRED_IDS = {
    "terrain": (
        "nothing", "rock", "wall", "floor", "door", "open_door", "stairs_up", "stairs_down",
        "grass", "shallow_water", "shop", "hearth",
    ),
    "monsters": ("hero", "goblin"),
    "items": ("torch", "gold"),
    "statuses": ("braced", "burning", "eager", "famished", "frantic"),
}  # fmt: skip


@cache
def standard_content() -> Content:
    """The game's own content, with no mods."""
    return load_content(data_folder())


def load_content(folder: Path, mods: Sequence[Path] = ()) -> Content:
    """Read and check the content in a folder, with mods laid over it. Raises `InputError`."""
    layers = [tables_of(mod) for mod in mods]
    tables = {t: TableSource([files_of(folder, t), *(mod[t] for mod in layers)]) for t in TABLES}
    # Every kind exists, blank, before any is filled in, so kinds may name each other in any order.
    content = Content(
        {t.table: {name: t() for name in tables[t.table].entries} for t in KIND_TYPES},
        fingerprint=_fingerprint([table.entries for table in tables.values()], folder),
        mods=tuple(mod.name for mod in mods),
    )
    for filling in (True, False):  # A kind's check may look into the kinds that it names.
        for table_name, table in tables.items():
            for name, kind in content.tables[table_name].items():
                try:
                    if filling:
                        _fill(kind, name, table.inherited(name), content)
                    else:
                        _check(kind)
                except ValueError as error:
                    raise table.error(name, error) from error
    _check_complete(content, tables, folder)
    return content


def _fingerprint(entries: list[dict[str, Fields]], folder: Path) -> str:
    """It changes with anything in `data/` that could change a game."""
    vaults = [read_text(path).split() for path in visible(folder.glob("vaults/*.map"))]
    return f"{zlib.crc32(repr((entries, vaults)).encode()):08x}"


@cache
def _schema(kind_type: type[Kind]) -> dict[str, Any]:
    hints = get_type_hints(kind_type, include_extras=True)
    return {k: hint for k, hint in hints.items() if k != "id" and get_origin(hint) is not ClassVar}


@cache
def _defaults(kind_type: type[Kind]) -> dict[str, Any]:
    return {key: getattr(kind_type, key) for key in _schema(kind_type) if hasattr(kind_type, key)}  # type: ignore[arg-type]


def _fill(kind: Kind, name: str, entry: Fields, content: Content) -> None:
    schema, values = _schema(type(kind)), vars(kind)  # type: ignore[arg-type]
    values.update(_defaults(type(kind)), id=name, name=name.replace("_", " "))  # type: ignore[arg-type]
    for key, value in entry.items():
        if key not in schema:
            raise ValueError(f"{key}: {unknown('key', key, schema)}")
        try:
            values[key] = msgspec.convert(value, schema[key], dec_hook=content.find)
        except msgspec.ValidationError as error:
            raise ValueError(f"{key}: {error}") from error
    for key in schema:
        if key not in values:
            raise ValueError(f"{key}: this key is required")


def _check(kind: Kind) -> None:
    kind.check()
    for key, value in vars(kind).items():
        try:
            if value and isinstance(value, tuple):
                check_effects(value)
        except ValueError as error:
            raise ValueError(f"{key}: {error}") from error
    if isinstance(kind, TerrainKind) and kind.id in REQUIRED_IDS["terrain"]:
        if kind.layer == "gas":
            raise ValueError("layer: the game builds with this, so it cannot be a gas")
        if kind.walkable and kind.id in ("rock", "wall"):
            raise ValueError("walkable: this is what keeps everyone on the map")


def _check_complete(content: Content, tables: dict[str, TableSource], folder: Path) -> None:
    for table, entries in content.tables.items():
        path = folder / f"{table}.toml"
        if not entries:
            cause = "defines nothing" if path.exists() else "is missing"
            raise InputError(f"{path}: the file {cause}")
        for name in REQUIRED_IDS.get(table, ()):
            if name not in entries:
                raise InputError(f"{path}: [{name}] is missing, and the game needs it")
    placeable = Counter([*content.terrain, *content.monsters, *content.items])
    for name in (name for name, count in placeable.items() if count > 1):
        twins = [t for t in ("items", "monsters", "terrain") if name in content.tables[t]]
        table = max(twins, key=lambda t: tables[t].layer_of[name])  # Blame the newcomer.
        raise tables[table].error(name, "a map could not tell this id from its twin")
    for name, look in content.looks.items():
        if look.sprite and look.sprite not in content.looks:
            cause = unknown("look", look.sprite, content.looks)
            raise tables["looks"].error(name, f"sprite: {cause}")
    if len(content.terrain) > 256:
        raise tables["terrain"].error(list(content.terrain)[256], "over the limit of 256 kinds")
    try:
        for depth in range(content.deepest + 1):
            content.region_at(depth)
    except ValueError as error:
        raise tables["regions"].error(
            tables["regions"].last_with("depths"), f"depths: {error}"
        ) from error
