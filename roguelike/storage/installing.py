"""Packing a mod into a zip, installing one among the player's, and removing one."""

import io
import os
import shutil
import tempfile
import zipfile
from pathlib import Path

from roguelike.base.errors import InputError, unknown
from roguelike.base.files import is_hidden, listed, retry_if_held, write_atomically
from roguelike.content.catalogue import Content
from roguelike.content.manifest import Manifest
from roguelike.content.packages import (
    MAX_FILES,
    MAX_UNPACKED_BYTES,
    TABLES,
    UNSAFE_PART,
    Package,
    id_of,
    name_fault,
)
from roguelike.storage.home import Home, unique_name
from roguelike.storage.mods import content_with, open_mod, switch_mod


class AlreadyInstalledError(InputError):
    """Another mod of that id is installed, and would be replaced."""


def content_of(home: Home, path: Path) -> Content:
    """The content with the mod at a path, and what it needs. Raises InputError."""
    return content_with(home.adding(path), [id_of(path)])


def zipped(package: Package, leaving_out: Path | None = None) -> bytes:
    """A zip of the mod. The same files always give the same bytes. Raises InputError."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, contents in contents_of(package, leaving_out).items():
            member = zipfile.ZipInfo(name)
            member.external_attr, member.create_system = 0o644 << 16, 3
            archive.writestr(member, contents, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def contents_of(package: Package, leaving_out: Path | None = None) -> dict[str, bytes]:
    """Its files' bytes, held to the limits of a zip, so that what is packed can be installed."""
    contents, size = dict[str, bytes](), 0
    for name, file in package.files.items():
        if leaving_out and os.path.realpath(file.path) == os.path.realpath(leaving_out):
            continue
        if fault := name_fault(name):
            raise InputError(f"{file.path}: this {fault}")
        if not str(name).isprintable():
            raise InputError(f"{file.path}: this is not a name that every system allows")
        contents[str(name)] = file.read()
        size += len(contents[str(name)])
        if size > MAX_UNPACKED_BYTES or len(contents) > MAX_FILES:
            raise InputError(f"{package.path}: over the limit of 64 MiB or {MAX_FILES:,} files")
    return contents


def install(home: Home, path: Path, replace: bool = False) -> tuple[Manifest, Path | None]:
    """Check a mod, copy it into `mods/`, and turn it on. Raises InputError or OSError.

    Also returns where any mod that it has replaced is kept, since that may hold the player's work.
    """
    content_of(home, path)
    mod = open_mod(path)
    package, target = mod.package, home.mods / mod.package.id
    if is_hidden(target) or UNSAFE_PART.fullmatch(package.id):
        raise InputError(f"{path}: {package.id!r} cannot be a mod's id; rename it")
    if package.id.lower().removesuffix(".toml") in TABLES:
        raise InputError(f"{path}: a mod cannot be named as a table is; put it in another folder")
    contents, kept = contents_of(package), None
    if not _holds(target, contents):
        if os.path.lexists(target) and not replace:
            raise AlreadyInstalledError(f"{target}: another mod of this name is installed")
        kept = _put(home, target, contents)
    switch_mod(home, package.id, on=True)
    return mod, kept


def _holds(folder: Path, contents: dict[str, bytes]) -> bool:
    try:
        return contents_of(open_mod(folder).package) == contents
    except InputError:
        return False


def _put(home: Home, target: Path, contents: dict[str, bytes]) -> Path | None:
    """Write to a hidden folder, and then rename it, so that half a mod is never installed."""
    home.mods.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".", dir=home.mods) as hidden:
        draft = Path(hidden) / "mod"
        write_files(draft, contents)
        kept = _put_aside(home, target) if os.path.lexists(target) else None
        retry_if_held(lambda: draft.rename(target))
    return kept


def remove(home: Home, name: str) -> list[Path]:
    """Take a mod, even a broken one, out of `mods/`, and return where it is kept.

    That is two places if it was both a folder and a zip. Raises InputError or OSError.
    """
    ids = {path: id_of(path) for path in (listed(home.mods) if home.mods.exists() else [])}
    paths = [path for path in ids if ids[path] == name]
    if not (paths := paths or [path for path in ids if ids[path].lower() == name.lower()]):
        raise InputError(f"{home.mods}: {unknown('installed mod', name, ids.values())}")
    return [_put_aside(home, path) for path in paths]


def _put_aside(home: Home, path: Path) -> Path:
    """Under its own name, which is its id, so that it can be installed again from there."""
    kept = home.data / "replaced" / unique_name() / path.name
    kept.parent.mkdir(parents=True, exist_ok=True)
    shutil.move(path, kept)
    return kept


def write_files(folder: Path, contents: dict[str, bytes]) -> None:
    """Write a mod's files into a folder that is new."""
    for name, data in contents.items():
        write_atomically(folder / name, data)
