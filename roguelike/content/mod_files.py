"""The files beside the tables: vaults, levels, sprites and music, and those that are none."""

from collections.abc import Iterable, Sequence
from pathlib import Path, PurePosixPath

from roguelike.base.errors import Faults, unknown
from roguelike.base.files import visible
from roguelike.content.adventures import Source
from roguelike.content.catalogue import Content
from roguelike.content.manifest import Manifest
from roguelike.content.packages import FOLDERS, TABLES, DataFile, Package, is_toml, kind_of


def attach_files(content: Content, folder: Path, mods: Sequence[Manifest], faults: Faults) -> None:
    """Give the content the text of each such file. A later mod's replaces one of the same name."""
    content.vault_files = _by_id(map(DataFile, visible(folder.glob("vaults/*.map"))), faults)
    content.side_files = _by_id(map(DataFile, visible(folder.glob("sides/*.map"))), faults)
    content.people_files = _by_id(map(DataFile, visible(folder.glob("people/*.map"))), faults)
    content.quest_files = _by_id(map(DataFile, visible(folder.glob("quests/*.map"))), faults)
    content.music_files = _by_id(map(DataFile, visible(folder.glob("music/*.score"))), faults)
    for mod in mods:
        package = mod.package
        faults.add(*mod.faults.lines)
        vaults = _by_id(package.of_kind("vaults") + package.of_kind("arenas"), faults)
        content.vault_files |= vaults
        content.mod_vaults |= set(vaults)
        content.side_files |= _by_id(package.of_kind("sides"), faults)
        for kind, files in (("people", content.people_files), ("quests", content.quest_files)):
            files |= (added := _by_id(package.of_kind(kind), faults))
            content.mod_stories.update(added.values())
        content.music_files |= _by_id(package.of_kind("music"), faults)
        content.sprite_files += tuple(_sources(package.of_kind("sprites"), faults))
        _note_strays(package, content, faults)
        for file in (f for f in package.of_kind("sides") if f.id not in content.side_levels):
            content.ignored.append(f"{file.path}:1: add [{file.id}] to side_levels.toml to use it")
        if not mod.is_adventure:
            cause = 'a level is played only in an adventure; add [adventure] and start = "{}"'
            for file in package.of_kind("levels"):
                content.ignored.append(f"{file.path}:1: {cause.format(file.id)} to mod.toml")
    if mods and mods[-1].is_adventure:
        maps = _by_id(mods[-1].package.of_kind("levels"), faults)
        content.adventure = mods[-1].adventure(content, maps, faults)


def _sources(files: Iterable[DataFile], faults: Faults) -> list[Source]:
    sources = []
    for file in files:
        with faults.noting():
            sources.append(Source(str(file.path), file.text()))
    return sources


def _by_id(files: Iterable[DataFile], faults: Faults) -> dict[str, Source]:
    found: dict[str, Source] = {}
    for file in files:
        if file.id in found:
            faults.add(f"{file.path}:1: the id {file.id!r} is also that of {found[file.id].path}")
        for source in _sources([file], faults):
            found[file.id] = source
    return found


def _note_strays(package: Package, content: Content, faults: Faults) -> None:
    """Stray TOML is a fault, since it was surely meant to count. Anything else is only noted."""
    for name, file in package.files.items():
        if kind_of(name):
            continue
        if not is_toml(file.path):
            content.ignored.append(f"{file.path}:1: {_where_it_belongs(name)}")
        elif name.suffix.lower() != ".toml":
            faults.add(f"{file.path}:1: the name must end in .toml; take off the {name.suffix}")
        else:
            table = unknown("table", name.parts[0].lower().removesuffix(".toml"), [*TABLES, "mod"])
            layout = "A mod's tables are named TABLE.toml, or are in a folder TABLE"
            faults.add(f"{file.path}:1: {table}{'' if table.endswith('?') else '.'} {layout}")


def _where_it_belongs(name: PurePosixPath) -> str:
    cause, top = "this file is of no known kind, so it is not used", name.parts[0].lower()
    if len(name.parts) > 1 and top in (*FOLDERS, *TABLES):
        return f"{cause}; the files in {top}/ end in {FOLDERS.get(top, '.toml')}"
    if homes := [f"{folder}/" for folder, suffix in FOLDERS.items() if suffix == name.suffix]:
        return f"{cause}; if the game is to read it, put it in {' or '.join(homes)}"
    return cause
