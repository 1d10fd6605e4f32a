"""A mod as one package: a folder or a zip, and what kind of file each thing in it is."""

import os
import re
import stat
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from roguelike.base.errors import InputError
from roguelike.base.files import (
    MAX_FILE_BYTES,
    decode_text,
    files_under,
    has_suffix,
    is_hidden,
    read_bytes,
)
from roguelike.base.text import readable
from roguelike.content.catalogue import KIND_TYPES

TABLES = tuple(kind_type.table for kind_type in KIND_TYPES)
MANIFEST = "mod.toml"
FOLDERS = {
    "vaults": ".map", "arenas": ".map", "levels": ".map", "sprites": ".txt", "music": ".score",
    "sides": ".map", "people": ".map", "quests": ".map", "tests": ".scenario",
}  # fmt: skip
# For people and for other programs, so the game passes over them.
PAPERS = re.compile(
    r"(readme|licen[cs]e|copying|changelog|changes|credits|authors)(\.(txt|rst))?|.*\.md"
    r"|pyproject\.toml|thumbs\.db|desktop\.ini"
)
MAX_UNPACKED_BYTES = 64 * 2**20
MAX_FILES = 5000
MAX_PATH_BYTES = 200  # Of a name inside a mod. Systems allow about 255 for one part of it.
# What some system would read as a drive, a device or a way out of the folder.
UNSAFE_PART = re.compile(
    r'(?is)[. ]*|.*[:*?"<>|\x00-\x1f].*|(con|prn|aux|nul|com\d|lpt\d) *(\..*)?'
)


class DataFile(NamedTuple):
    """A file on the disk or in a zip."""

    path: Path  # In a zip it is only for messages.
    unpacked: bytes | None = None

    def read(self) -> bytes:
        """Its bytes. Raises InputError."""
        return read_bytes(self.path) if self.unpacked is None else self.unpacked

    def text(self) -> str:
        """Its text. Raises InputError."""
        return decode_text(self.read(), self.path)

    @property
    def id(self) -> str:
        """Its name in lower case, less its suffix."""
        return readable(self.path.stem.lower())


@dataclass(frozen=True, eq=False)
class Package:
    """A mod's files, none of them understood yet."""

    id: str
    path: Path
    files: dict[PurePosixPath, DataFile]  # By where each is inside the mod.

    @cached_property
    def _by_kind(self) -> dict[str, list[DataFile]]:
        kinds: dict[str, list[DataFile]] = {}
        for name, file in self.files.items():
            kinds.setdefault(kind_of(name), []).append(file)
        return kinds

    def of_kind(self, kind: str) -> list[DataFile]:
        """The files of a table or of one of `FOLDERS`, or the `MANIFEST`. "" gives the strays."""
        return self._by_kind.get(kind, [])

    @property
    def is_empty(self) -> bool:
        """Whether nothing in it was meant for the game."""
        tomls = any(is_toml(file.path) for file in self.of_kind(""))
        return not tomls and self._by_kind.keys() <= {"", "papers"}


def kind_of(name: PurePosixPath) -> str:
    """What a file is for, going by its place in a mod, or "" if nothing."""
    top, suffix = name.parts[0].lower(), name.suffix.lower()
    if has_suffix(Path(name), ".scenario"):
        return "tests"
    if PAPERS.fullmatch(name.name.lower()) or (top == "tests" and suffix in (".map", ".py")):
        return "papers"
    if top == MANIFEST:
        return MANIFEST
    if suffix == ".toml" and top.removesuffix(".toml") in TABLES:
        return top.removesuffix(".toml")
    return top if len(name.parts) > 1 and FOLDERS.get(top) == suffix else ""


def is_toml(path: Path) -> bool:
    """Whether it is TOML by intent, as `x.toml.txt` is."""
    return has_suffix(path, ".toml")


def is_zip(path: Path) -> bool:
    """Whether the path names a zip."""
    return path.suffix.lower() == ".zip" and not os.path.isdir(path)  # noqa: PTH112 - Never raises.


def id_of(path: Path) -> str:
    """The id of the mod at a path. It is the same in any locale, since saves hold it."""
    path = Path(os.path.abspath(path))  # noqa: PTH100 - Unlike `resolve`, it keeps a link's name.
    return readable(path.stem if is_zip(path) else path.name)


def open_package(path: Path) -> Package:
    """The mod in a folder or a zip, or in one table's file or folder. Raises InputError."""
    if is_zip(path):
        return Package(id_of(path), path, _without_wrapper(_unzipped(path)))
    if not os.path.exists(path):  # noqa: PTH110 - Path raises where it may not look.
        raise InputError(f"{path}: there is no such folder or zip")
    if not path.is_dir():
        return Package(id_of(path), path, {PurePosixPath(path.name): DataFile(path)})
    files = {
        PurePosixPath(file.relative_to(path).as_posix()): DataFile(file)
        for file in files_under(path, "")
        if "__pycache__" not in file.parts
    }
    if path.name.lower() in TABLES and {kind_of(name) for name in files} <= {"", "papers"}:
        files = {path.name / name: file for name, file in files.items()}
    return Package(id_of(path), path, files)


def _without_wrapper(files: dict[PurePosixPath, DataFile]) -> dict[PurePosixPath, DataFile]:
    """Zipping a folder puts everything inside one more."""
    tops = {name.parts[0] if len(name.parts) > 1 else "" for name in files}
    if len(tops) != 1 or "" in tops:
        return files
    inner = {PurePosixPath(*name.parts[1:]): file for name, file in files.items()}
    is_own_folder = tops.pop().lower() in (*TABLES, *FOLDERS)
    return files if is_own_folder and not set(map(kind_of, inner)) & {MANIFEST, *TABLES} else inner


def _unzipped(path: Path) -> dict[PurePosixPath, DataFile]:
    """Read into memory, so that a zip which is refused has written nothing."""
    try:
        with zipfile.ZipFile(path) as archive:
            files = {}
            for name, member in sorted(_members(archive, path), key=lambda m: str(m[0]).casefold()):
                with archive.open(member) as file:  # It gives no more than the size it states.
                    files[name] = DataFile(path / name, file.read(member.file_size + 1))
            return files
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or 'this zip is damaged'}") from error
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError) as error:
        raise InputError(f"{path}: this is not a zip, or it is damaged: {error}") from error


def _members(
    archive: zipfile.ZipFile, path: Path
) -> Iterator[tuple[PurePosixPath, zipfile.ZipInfo]]:
    members = archive.infolist()
    if len(members) > MAX_FILES:
        raise InputError(f"{path}: the zip is over the limit of {MAX_FILES:,} files")
    if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
        raise InputError(f"{path}: the zip is too large: over the limit of 64 MiB once unpacked")
    seen, folders = set[str](), set[str]()
    for member in members:
        name = PurePosixPath(member.filename.replace("\\", "/"))
        if fault := _fault_of(member, name):
            raise InputError(f"{path}: {member.filename[:100]!r} {fault}")
        is_folder = member.filename.endswith(("/", "\\")) or not name.parts
        if not is_folder and not any(is_hidden(Path(part)) for part in name.parts):
            if str(name).casefold() in seen:
                raise InputError(f"{path}: {member.filename[:100]!r} is in the zip twice")
            seen.add(str(name).casefold())
            folders.update(str(folder).casefold() for folder in name.parents)
            yield name, member
    if both := seen & folders:
        raise InputError(f"{path}: {min(both)!r} is both a file and a folder")


def name_fault(name: PurePosixPath) -> str:
    """Why a file in a mod could not have this name on every system, or "" if it could."""
    if len(str(name).encode(errors="replace")) > MAX_PATH_BYTES:
        return f"is a name over the limit of {MAX_PATH_BYTES} bytes"
    if any(map(UNSAFE_PART.fullmatch, name.parts)):
        return "is not a name that every system allows"
    return ""


def _fault_of(member: zipfile.ZipInfo, name: PurePosixPath) -> str:
    if name.is_absolute() or ".." in name.parts or ":" in member.filename:
        return "leads outside the zip"
    if stat.S_ISLNK(member.external_attr >> 16):
        return "is a link, which could lead outside the zip"
    if fault := name_fault(name):
        return fault
    if member.file_size > MAX_FILE_BYTES:
        return "is too large: over the limit of 16 MiB once unpacked"
    if member.flag_bits & 1:
        return "needs a password"
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return "is compressed in an unusual way; use `roguelike mod pack`"
    return ""
