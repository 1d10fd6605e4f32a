"""Reading a scenario with the content that it is to run with."""

import re
from pathlib import Path
from typing import NamedTuple

from roguelike.base.errors import unknown
from roguelike.base.files import read_text
from roguelike.content.catalogue import Content
from roguelike.content.regions import LevelId
from roguelike.maps.document import Document, SourceLine, parse_document
from roguelike.maps.reading import MapFile, is_plain_text
from roguelike.scenario.borrowing import parse_borrowing
from roguelike.storage.home import Home
from roguelike.storage.mod_folders import with_mod_around
from roguelike.storage.mods import adventures, new_run_content, tool_content

ADVENTURE = re.compile(
    r"(snapshot of )?adventure(?:\s+(?!level\s)(.+?))?(?:\s+level\s+(.+))?", re.IGNORECASE
)


class AdventureStart(NamedTuple):
    """A header `start: adventure ID level LEVEL`."""

    line: SourceLine
    id: str | None  # Without one, it is the adventure that the scenario lies in.
    level: LevelId | None
    is_snapshot: bool  # As in a bug report: `start: snapshot of adventure ID`.


def adventure_start(document: Document) -> AdventureStart | None:
    """The adventure that a scenario starts, if it does."""
    line = document.header.get("start")
    if line and (found := ADVENTURE.fullmatch(line.text)):
        return AdventureStart(line, found[2], found[3] and found[3].lower(), bool(found[1]))
    return None


def read_scenario(path: Path) -> MapFile:
    """Read a scenario's file, with the player's mods and the one that it lies in."""
    home = with_mod_around(Home.of_user(), path)
    return parse_with_mods(read_text(path), str(path), home, is_plain_text(path))


def parse_with_mods(text: str, source: str, home: Home, blank_rows: bool = False) -> MapFile:
    """Parse a scenario with the content that a game would have. Raises InputError."""
    document = parse_document(text, source)
    return parse_borrowing(document, _content(document, home), blank_rows)


def _content(document: Document, home: Home) -> Content:
    if not (start := adventure_start(document)):
        return tool_content(home)
    if start.id and start.id.lower() not in (offered := [n.lower() for n in adventures(home)]):
        raise start.line.error(unknown("adventure", start.id, offered))
    content = new_run_content(home, start.id) if start.id else tool_content(home)
    if not content.adventure:
        raise start.line.error("this file lies in no adventure, so name one: start: adventure ID")
    if start.level and start.level not in content.adventure.levels:
        raise start.line.error(unknown("level", start.level, content.adventure.levels))
    return content
