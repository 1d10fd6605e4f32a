"""Turning the TOML tables into definitions, and checking them."""

import re
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, ClassVar, get_origin, get_type_hints

from roguelike.base.errors import Faults, unknown
from roguelike.base.files import data_folder
from roguelike.content.catalogue import KIND_TYPES, Content
from roguelike.content.effect_checks import check_effects
from roguelike.content.feats import ID_TABLES, KEYWORDS, Feat
from roguelike.content.kind import Kind
from roguelike.content.kinds import Drawn, HeroClass
from roguelike.content.manifest import Manifest
from roguelike.content.mod_files import attach_files
from roguelike.content.packages import TABLES, open_package
from roguelike.content.regions import MAX_DEPTH, Region
from roguelike.content.side_levels import SideLevel
from roguelike.content.sources import TableSource, files_of
from roguelike.content.terrain import TerrainKind
from roguelike.content.values import convert, required
from roguelike.content.visuals import Visual

# The rules, the generators or the map format name these.
REQUIRED_IDS = {
    "terrain": (
        "nothing", "rock", "wall", "floor", "door", "open_door", "stairs_up", "stairs_down",
        "grass", "shallow_water", "shop", "hearth", "cold_lamp", "sign", "side_door",
        "shut_side_door",
    ),
    "monsters": ("hero", "goblin"),
    "items": ("torch", "gold"),
    "statuses": ("benighted", "braced", "burning", "eager", "famished", "frantic", "in_debt"),
}  # fmt: skip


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
    _require_ids(tables, folder, faults)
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
        for cause in _faults_of(kind, content):
            if broken[kind].isdisjoint(re.findall(r"\w+", cause)):
                faults.add(table.fault(name, cause))
    _check_whole(content, tables, faults)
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


def _faults_of(kind: Kind, content: Content) -> Iterator[str]:
    try:
        kind.check()
    except ValueError as error:
        yield str(error)
    for key, value in vars(kind).items():
        try:
            if value and isinstance(value, tuple):
                check_effects(value)
        except ValueError as error:
            yield f"{key}: {error}"
    if isinstance(kind, TerrainKind) and kind.id in REQUIRED_IDS["terrain"]:
        if kind.layer == "gas":
            yield "layer: the game builds with this, so it cannot be a gas"
        if kind.walkable and kind.id in ("rock", "wall"):
            yield "walkable: this is what keeps everyone on the map"
    if isinstance(kind, Visual) and kind.sprite and kind.sprite not in content.looks:
        yield f"sprite: {unknown('look', kind.sprite, content.looks)}"
    if isinstance(kind, SideLevel) and kind.id not in content.side_files:
        yield f"it has no map; draw one in sides/{kind.id}.map"
    for key in KEYWORDS if isinstance(kind, Feat) else ():
        known = [*KEYWORDS[key], *(name for t in ID_TABLES[key] for name in content.tables[t])]
        yield from (
            f"{key}: {unknown('word', w, known)}" for w in getattr(kind, key) if w not in known
        )
    for key in ("camp", "arena") if isinstance(kind, Region) else ():
        if (name := getattr(kind, key)) and name not in content.vault_files:
            yield f"{key}: {unknown('vault', name, content.vault_files)}"


def _require_ids(tables: dict[str, TableSource], folder: Path, faults: Faults) -> None:
    """Nothing else can be checked without them, so this raises at once."""
    for name, table in tables.items():
        path = folder / f"{name}.toml"
        missing = [each for each in REQUIRED_IDS.get(name, ()) if each not in table.entries]
        if not table.entries or missing:
            faults.raise_any()  # Which are the likelier cause.
            cause = "the file defines nothing" if path.exists() else "the file is missing"
            cause = f"[{missing[0]}] is missing, and the game needs it" if table.entries else cause
            faults.add(f"{path}: {cause}")
            faults.raise_any()


def _check_whole(content: Content, tables: dict[str, TableSource], faults: Faults) -> None:
    placeable = Counter([*content.terrain, *content.monsters, *content.items])
    for name in (name for name, count in placeable.items() if count > 1):
        twins = [t for t in ("items", "monsters", "terrain") if name in content.tables[t]]
        table = max(twins, key=lambda t: tables[t].layer_of[name])  # Blame the newcomer.
        faults.add(tables[table].fault(name, "a map could not tell this id from its twin"))
    if len(content.terrain) > 256:
        cause = "over the limit of 256 kinds"
        faults.add(tables["terrain"].fault(list(content.terrain)[256], cause))
        faults.raise_any()
    regions = tables["regions"]
    try:
        for depth in range(content.deepest + 1):
            content.region_at(depth)
    except ValueError as error:
        if content.deepest <= MAX_DEPTH:
            faults.add(regions.fault(regions.last_with("depths"), f"depths: {error}"))
        faults.raise_any()
    content.ignored += _overlaps(content)


def _overlaps(content: Content) -> Iterator[str]:
    """Where two regions claim a depth, the first has it. An adventure may still name the other."""
    levels = content.adventure.levels.values() if content.adventure else ()
    named = {level.region for level in levels}
    for region in (r for r in content.regions.values() if not (r in named or r.instead_of)):
        depths = range(region.depths.low, min(region.depths.high, MAX_DEPTH) + 1)
        if lost := [depth for depth in depths if content.region_at(depth) is not region]:
            other = content.region_at(lost[0])
            span = f"depths {lost[0]} to {lost[-1]}" if lost[1:] else f"depth {lost[0]}"
            yield (
                f"{content.where(region, 'depths')}: [{region.id}] depths: this overlaps "
                f"[{other.id}], so it is not used at {span}; give [{other.id}] other depths"
            )
