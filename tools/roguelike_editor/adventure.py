"""The adventure that the open map is a level of: its other levels, and where stairs lead."""

import copy
import dataclasses
from pathlib import Path, PurePosixPath

from roguelike.base.errors import Faults
from roguelike.content.adventures import LevelRules, Source
from roguelike.content.catalogue import Content
from roguelike.content.packages import MANIFEST, DataFile, id_of, kind_of
from roguelike.maps.adventures import level_map, read_mod_maps
from roguelike_editor.document import MapDocument, distinct
from roguelike_editor.meanings import choices_of
from roguelike_editor.mods import loaded_content
from roguelike_editor.painting import Point


def level_of(path: str) -> str:
    """The id of the adventure's level that a file is, or "" if it is none."""
    folder = folder_of(path)
    inside = folder and kind_of(PurePosixPath(Path(path).relative_to(folder).as_posix()))
    return DataFile(Path(path)).id if inside == "levels" else ""


def folder_of(path: str) -> Path | None:
    """The adventure's folder, if the file is in it."""
    adventure = loaded_content().adventure
    named = (p for p in Path(path).parents if adventure and id_of(p) == adventure.id)
    return next((folder for folder in named if _has_manifest(folder)), None)


def _has_manifest(folder: Path) -> bool:
    return any(file.name.lower() == MANIFEST for file in folder.glob("*.*"))


def with_level(level: str, source: Source, faults: Faults) -> Content:
    """The content as it would be if this text were saved as that level."""
    content = copy.copy(loaded_content())
    adventure = content.adventure
    assert adventure
    content.adventure = dataclasses.replace(
        adventure,
        maps=adventure.maps | {level: source},
        levels=adventure.levels | {level: adventure.levels.get(level, LevelRules())},
        where=adventure.where | {level: f"{source.path}:1"},
    )
    content.places, content.ignored = dict(content.places), []
    read_mod_maps(content, faults)
    return content


def way_of(meaning: str) -> int:
    """1 for stairs down, -1 for stairs up, and otherwise 0."""
    return next((kind.stairs for kind in choices_of(meaning)[0][0].layers if kind.stairs), 0)


def destination(level: str, meaning: str) -> str:
    """Where such stairs lead from a level, or "" if nowhere."""
    way, place = way_of(meaning), loaded_content().places.get(level)
    plain = way and place and (place.down if way > 0 else place.up)
    return choices_of(meaning)[0][0].leads_to or plain or ""


def stairs_to(doc: MapDocument, level: str, other: str) -> Point | None:
    """Where a level's stairs to another are."""
    glyphs = [g for g, meaning in doc.meanings.items() if destination(level, meaning) == other]
    return doc.first_cell(*glyphs)


def exits_text(level: str) -> str:
    """Where a level's stairs lead, as it was last saved: '↑porch ↓crypt'. Raises InputError."""
    content = loaded_content()
    if not (content.adventure and level in content.adventure.maps):
        return ""
    doc = MapDocument.of(level_map(content, level))
    meanings = [doc.meanings[glyph] for glyph in distinct(doc.glyphs)]
    exits = {(way_of(meaning), destination(level, meaning)) for meaning in meanings}
    return " ".join(f"{'↓' if way > 0 else '↑'}{to}" for way, to in sorted(exits) if to)
