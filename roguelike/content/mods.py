"""Which files a mod is made of, and which table each adds to."""

from pathlib import Path

from roguelike.base.errors import InputError, unknown
from roguelike.base.folders import files_under
from roguelike.content.catalogue import KIND_TYPES

TABLES = tuple(kind_type.table for kind_type in KIND_TYPES)


def tables_of(mod: Path) -> dict[str, list[Path]]:
    """A mod is a folder laid out like `data/`, or else one table's file or folder on its own."""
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
