"""Which mods there are, which are on, and the content that a game or a tool gets from them."""

import logging
import os
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

import msgspec

from roguelike.base.errors import Faults, InputError, unknown
from roguelike.base.files import (
    data_folder,
    files_under,
    listed,
    read_bytes,
    read_text,
    write_atomically,
)
from roguelike.base.json_files import parse_json
from roguelike.base.text import printable
from roguelike.content.catalogue import Content
from roguelike.content.loading import read_content, standard_content
from roguelike.content.manifest import Manifest
from roguelike.content.packages import FOLDERS, MANIFEST, id_of, is_zip, open_package
from roguelike.maps.adventures import read_mod_maps
from roguelike.maps.vaults import vault_map
from roguelike.storage.home import Home

Mods = dict[str, Manifest]  # By id.


class ModChoices(msgspec.Struct):
    """The file `mods.json`. A mod is on unless it is named here."""

    off: list[str] = []


class BrokenMapsError(InputError):
    """Only the mods' maps are at fault, so the editor can use the `content` to mend them."""

    def __init__(self, faults: str, content: Content) -> None:
        super().__init__(faults)
        self.content = content


def available_mods(home: Home) -> Mods:
    """The game's own adventures, the installed mods, and those given by `--mod`, in that order.

    A later one takes the place of an earlier one with the same id.
    """
    mods = _mods_in(data_folder() / "adventures") | _mods_in(home.mods)
    for mod in map(open_mod, home.added_mods):
        mods.pop(mod.package.id, None)
        mods[mod.package.id] = mod
    return mods


def _mods_in(folder: Path) -> Mods:
    """Loose files, then folders and zips. A folder is preferred to the zip that it came from."""
    paths, mods = listed(folder) if folder.exists() else [], Mods()
    folders = {id_of(path) for path in paths if path.is_dir()}
    for path in sorted(paths, key=lambda path: path.is_dir() or is_zip(path)):
        if not (is_zip(path) and id_of(path) in folders) and path.exists():
            try:
                mod = _opened(path, _version(path))
            except InputError as error:
                if not is_zip(path):
                    raise
                _warn_once(f"{error}; it is left out")
                continue
            if not mod.package.is_empty:
                mods[mod.package.id] = mod
    return mods


@cache
def _warn_once(text: str) -> None:
    logging.getLogger(__name__).warning("%s", text)


def open_mod(path: Path) -> Manifest:
    """The mod at a path, as its files are now. Raises InputError."""
    if path.name.lower() == MANIFEST:
        raise InputError(f"{path}: this is only part of a mod; give the folder that it is in")
    mod = _opened(path, _version(path))
    if mod.package.is_empty:
        raise InputError(
            f"{path}: this is no mod: it has no {MANIFEST}, no table such as monsters.toml, and "
            f"nothing in {', '.join(f'{name}/' for name in FOLDERS)}"
        )
    return mod


def _version(path: Path) -> object:
    """It changes whenever any of a mod's files does."""
    stamps = []
    for file in files_under(path, ""):
        with suppress(OSError):
            stamps.append((file, (found := file.stat()).st_mtime_ns, found.st_size))
    return os.path.abspath(path), tuple(stamps)  # noqa: PTH100


@lru_cache(maxsize=256)
def _opened(path: Path, version: object) -> Manifest:
    return Manifest(open_package(path))


def adventures(home: Home) -> Mods:
    """The mods that are games of their own."""
    return {name: mod for name, mod in available_mods(home).items() if mod.is_adventure}


def distinct_names(mods: Mods) -> dict[str, str]:
    """What to call each in a list, by id. Namesakes are told apart by their ids."""
    counts = Counter(mod.name.casefold() for mod in mods.values())
    return {
        name: f"{mod.name} ({printable(name)})" if counts[mod.name.casefold()] > 1 else mod.name
        for name, mod in mods.items()
    }


def mods_off(home: Home) -> list[str]:
    """The ids of the mods that the player has turned off. Raises InputError."""
    if not home.mod_choices.exists():
        return []
    try:
        return parse_json(read_text(home.mod_choices), home.mod_choices, ModChoices).off
    except InputError as error:
        raise InputError(f"{error}; mend or delete this file") from error


def switch_mod(home: Home, name: str, on: bool) -> None:
    """Turn a mod on or off for new runs. Raises InputError or OSError."""
    path = home.mod_choices
    held, before = read_bytes(path) if path.exists() else None, mods_off(home)
    if (name in before) == on:
        off = [other for other in before if other != name] if on else [*before, name]
        write_atomically(path, msgspec.json.encode(ModChoices(off)) + b"\n", replacing=held)


def mods_on(home: Home) -> list[str]:
    """The mods that a new ordinary run has, less any that it has only as others need them."""
    off = set(mods_off(home)) - set(map(id_of, home.added_mods))
    mods = available_mods(home)
    return [name for name, mod in mods.items() if not mod.is_adventure and name not in off]


def with_needs(names: Iterable[str], mods: Mods, faults: Faults) -> list[Manifest]:
    """Those mods in the order in which they apply: each after all that it needs."""
    order: Mods = {}

    def visit(name: str, needed_by: tuple[str, ...]) -> None:
        mod = mods[name]
        for need in mod.about.needs:
            where = f"{mod.where('', 'needs')}: needs:"
            if need not in mods:
                faults.add(f"{where} {unknown('mod', need, mods)} (install it, or give --mod PATH)")
            elif need in (*needed_by, name):
                faults.add(f"{where} {' needs '.join([*needed_by, name, need])}, which is a circle")
            elif mods[need].is_adventure and not mod.is_adventure:
                faults.add(f"{where} {need!r} is an adventure, which only an adventure may need")
            elif need not in order:
                visit(need, (*needed_by, name))
        order[name] = mod

    for name in names:
        if name not in order:
            visit(name, ())
    return list(order.values())


def content_with(home: Home, names: Sequence[str]) -> Content:
    """The content with these mods and what they need, as their files are now."""
    return _loaded(*_to_load(home, names)) if names else standard_content()


def trouble_with(home: Home, name: str) -> tuple[str, list[str]]:
    """A mod's faults, if any, and what is said of the files of it that are ignored."""
    try:
        mods, plain = _to_load(home, [name])
    except InputError as error:
        return str(error), []
    is_ours = mods[-1] in _mods_in(data_folder() / "adventures").values()
    return ("", []) if is_ours else _trouble(mods, plain)


@lru_cache(maxsize=256)
def _trouble(mods: tuple[Manifest, ...], spares_vaults: bool) -> tuple[str, list[str]]:
    try:
        return "", _loaded(mods, spares_vaults).ignored
    except InputError as error:
        return str(error), []


def _to_load(home: Home, names: Sequence[str]) -> tuple[tuple[Manifest, ...], bool]:
    mods, faults = available_mods(home), Faults()
    if missing := [repr(name) for name in names if name not in mods]:
        needs = f"mod {missing[0]}, which is" if len(missing) == 1 else ""
        needs = needs or f"mods {', '.join(missing)}, which are"
        raise InputError(f"it needs the {needs} not in {home.mods}, nor given by --mod")
    order = with_needs(names, mods, faults)
    faults.raise_any()
    plain = not home.added_mods and not any(mod.package.of_kind(MANIFEST) for mod in order)
    return tuple(order), plain


@lru_cache(maxsize=4)
def _loaded(mods: tuple[Manifest, ...], spares_vaults: bool) -> Content:
    faults = Faults()
    content = read_content(data_folder(), mods, faults)
    if spares_vaults:
        _leave_out_broken_vaults(content)
    is_new = content.adventure and not content.adventure.levels  # So its `start` is at fault.
    is_sound = len(faults.lines) <= bool(is_new)
    read_mod_maps(content, faults)
    try:
        faults.raise_any()
    except InputError as error:
        raise BrokenMapsError(str(error), content) if is_sound else error from None
    return content


def _leave_out_broken_vaults(content: Content) -> None:
    """As the player's own are: a mod with no `mod.toml` may date from before they were read."""
    needed = {name for region in content.regions.values() for name in (region.camp, region.arena)}
    for name in sorted(content.mod_vaults - needed):
        try:
            vault_map(content, name)
        except InputError as error:
            _warn_once(f"{error}; this vault is left out")
            content.mod_vaults.remove(name)
            del content.vault_files[name]


def new_run_content(home: Home, adventure: str | None = None) -> Content:
    """The content for a new run. An adventure has only what it needs, and any `--mod`."""
    if adventure is None:
        return content_with(home, mods_on(home))
    offered = {name.lower(): name for name in adventures(home)}
    if (name := offered.get(adventure.lower())) is None:
        if adventure in available_mods(home):
            raise InputError(f"{adventure!r} is no adventure: its {MANIFEST} has no [adventure]")
        raise InputError(unknown("adventure", adventure, offered))
    added = [id_of(path) for path in home.added_mods if not open_mod(path).is_adventure]
    return content_with(home, [*added, name])


def tool_content(home: Home) -> Content:
    """The content for a map or a scenario: a new run's, or that of an adventure that is added."""
    added = [id_of(path) for path in home.added_mods if open_mod(path).is_adventure]
    return new_run_content(home, added[-1] if added else None)


def players_content() -> Content:
    """`tool_content` as it was first loaded, so that a tool's kinds never change."""
    return _pinned(Home.of_user())


@cache
def _pinned(home: Home) -> Content:
    return tool_content(home)
