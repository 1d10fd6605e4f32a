"""Finding the mod that a map or a scenario lies in, so that it is read with that mod."""

import os
from contextlib import suppress
from pathlib import Path

from roguelike.base.errors import InputError
from roguelike.base.files import (
    data_folder,
    files_under,
    listed,
)
from roguelike.content.catalogue import Content
from roguelike.content.packages import FOLDERS, MANIFEST, TABLES, open_package
from roguelike.storage.home import Home
from roguelike.storage.mods import players_content, tool_content


def content_for(file: Path) -> Content:
    """`players_content`, but for a file that may lie in a mod's folder."""
    home = with_mod_around(Home.of_user(), file)
    return players_content() if home == Home.of_user() else tool_content(home)


def with_mod_around(home: Home, file: Path | None) -> Home:
    """The home, with the mod that a file lies in added to it, if there is one."""
    folder = file and mod_around(home, file)
    return home.adding(folder) if folder else home


def mod_around(home: Home, file: Path) -> Path | None:
    """The folder of the mod that a file is part of.

    Without a `mod.toml`, a folder counts only if the file is just where a mod would keep it.
    """
    inner = Path(os.path.abspath(file))  # noqa: PTH100 - A link's own name is the mod's id.
    for folder in inner.parents:
        if folder in (home.mods, data_folder()):
            break
        is_placed = inner.name.lower() in FOLDERS or not inner.is_dir()
        with suppress(InputError, OSError):
            names = {path.name.lower() for path in listed(folder)}
            if MANIFEST in names or (is_placed and _has_tables(folder, names)):
                return folder
            if folder.parent == home.mods and not open_package(folder).is_empty:
                return folder
        inner = folder
    return None


def _has_tables(folder: Path, names: set[str]) -> bool:
    folders = (folder / table for table in TABLES if table in names)
    return any(f"{table}.toml" in names for table in TABLES) or any(
        any(files_under(each, ".toml")) for each in folders
    )
