"""The player's own content: the mods and the vaults in their folders."""

import logging
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

from roguelike.base.errors import InputError
from roguelike.base.files import data_folder, files_under, listed, read_text
from roguelike.base.text import readable
from roguelike.content.catalogue import Content
from roguelike.content.loading import load_content, standard_content
from roguelike.maps.check import map_faults
from roguelike.maps.reading import OwnVaults, parse_vault
from roguelike.storage.home import Home


def installed_mods(home: Home) -> list[str]:
    """The mods' names, in the order in which they apply: loose files, then folders."""
    return list(_installed(home))


def _installed(home: Home) -> dict[str, Path]:
    """By names that are the same in any locale, since saves hold them."""
    paths = sorted(listed(home.mods) if home.mods.exists() else [], key=Path.is_dir)
    return {readable(path.name): path for path in paths if any(files_under(path, ".toml"))}


def content_with(home: Home, mods: Sequence[str]) -> Content:
    """The content with these mods and no others, as their files are now."""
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
    """The content with every mod, as first loaded, so that a tool's kinds never change."""
    return _pinned(Home.of_user())


@cache
def _pinned(home: Home) -> Content:
    return content_with(home, installed_mods(home))


def own_vaults(home: Home | None, content: Content) -> OwnVaults:
    """The player's vaults. One that could spoil a game is reported, and left out."""
    if not home:
        return ()
    log = logging.getLogger(__name__)
    try:
        paths = list(files_under(home.vaults, ".map"))
    except InputError as error:
        log.warning("%s; your vaults are left out", error)
        return ()
    vaults = []
    for path in paths:
        try:
            text = read_text(path)
            vault = parse_vault(text, str(path), content)
            # The generator checks each level as well, so one seed is enough here.
            for fault in map_faults(vault, seeds=range(1, 2))[:1]:
                raise vault.row(fault.y).error(f"at {fault.x},{fault.y}: {fault.cause}")
            name = path.relative_to(home.vaults).with_suffix("").as_posix()
            vaults.append((f"your {readable(name)}", text))
        except InputError as error:
            log.warning("%s; this vault is left out", error)
    return tuple(vaults)
