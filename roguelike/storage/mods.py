"""The game's content with the mods in the player's own folder."""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

from roguelike.base.errors import InputError
from roguelike.base.files import data_folder
from roguelike.base.folders import files_under, listed
from roguelike.content.catalogue import Content
from roguelike.content.loading import load_content, standard_content
from roguelike.storage.home import Home
from roguelike.storage.names import readable


def installed_mods(home: Home) -> list[str]:
    """In the order in which they are laid over the game: loose files, and then folders."""
    return list(_installed(home))


def _installed(home: Home) -> dict[str, Path]:
    """By names that are the same in any locale, since saves hold them."""
    paths = sorted(listed(home.mods) if home.mods.exists() else [], key=Path.is_dir)
    return {readable(path.name): path for path in paths if any(files_under(path, ".toml"))}


def content_with(home: Home, mods: Sequence[str]) -> Content:
    """With these mods and no others, as their files are now."""
    if not mods:
        return standard_content()
    installed = _installed(home)
    if missing := [repr(name) for name in mods if name not in installed]:
        needs = f"mod {missing[0]}, which is" if len(missing) == 1 else ""
        needs = needs or f"mods {', '.join(missing)}, which are"
        raise InputError(f"it needs the {needs} not in {home.mods}")
    paths = tuple(installed[name] for name in mods)
    files = [file for path in paths for file in files_under(path, ".toml") if file.exists()]
    return _loaded(paths, tuple((f, f.stat().st_mtime_ns, f.stat().st_size) for f in files))


@lru_cache(maxsize=4)
def _loaded(mods: tuple[Path, ...], versions: object) -> Content:
    content = load_content(data_folder(), mods)
    content.mods = tuple(map(readable, content.mods))
    return content


def players_content() -> Content:
    """With every mod, as it was when first asked for, so that a tool's kinds never change."""
    return _pinned(Home.of_user())


@cache
def _pinned(home: Home) -> Content:
    return content_with(home, installed_mods(home))
