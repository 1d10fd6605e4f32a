"""Faults in definitions that the types of their keys cannot catch."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from roguelike.base.errors import Faults, unknown
from roguelike.content.catalogue import Content
from roguelike.content.effect_checks import check_effects
from roguelike.content.feats import ID_TABLES, KEYWORDS, Feat
from roguelike.content.kind import Kind
from roguelike.content.regions import MAX_DEPTH, Region
from roguelike.content.side_levels import SideLevel
from roguelike.content.sources import TableSource
from roguelike.content.terrain import TerrainKind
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


def faults_of(kind: Kind, content: Content) -> Iterator[str]:
    """What is wrong with one definition. Each fault starts with its key, if it has one."""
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


def require_ids(tables: dict[str, TableSource], folder: Path, faults: Faults) -> None:
    """Raise at once if an id that the game needs is missing, as nothing else can be checked."""
    for name, table in tables.items():
        path = folder / f"{name}.toml"
        missing = [each for each in REQUIRED_IDS.get(name, ()) if each not in table.entries]
        if not table.entries or missing:
            faults.raise_any()  # Which are the likelier cause.
            cause = "the file defines nothing" if path.exists() else "the file is missing"
            cause = f"[{missing[0]}] is missing, and the game needs it" if table.entries else cause
            faults.add(f"{path}: {cause}")
            faults.raise_any()


def check_whole(content: Content, tables: dict[str, TableSource], faults: Faults) -> None:
    """Note the faults that lie between definitions, such as a depth with no region."""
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
