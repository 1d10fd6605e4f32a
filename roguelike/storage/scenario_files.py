"""Reading a scenario with the content that it is to run with, and making the world it starts in."""

import base64
import re
from pathlib import Path
from typing import NamedTuple

from roguelike.base.errors import unknown
from roguelike.base.files import read_text
from roguelike.content.catalogue import Content
from roguelike.content.regions import LevelId
from roguelike.loop.new_game import new_world, wants_gloom, world_of_map
from roguelike.loop.people import place_people
from roguelike.maps.document import MAX_SIDE, Document, SourceLine, parse_document, parse_number
from roguelike.maps.orientation import UPRIGHT, Orientation
from roguelike.maps.reading import MapFile, is_plain_text
from roguelike.model.codec import decode, inflate
from roguelike.model.world import World
from roguelike.rules.challenges import take_on
from roguelike.storage.borrowed_maps import parse_borrowing
from roguelike.storage.home import Home
from roguelike.storage.migration import migrate_snapshot
from roguelike.storage.mod_folders import with_mod_around
from roguelike.storage.mods import adventures, new_run_content, tool_content
from roguelike.storage.own_vaults import own_vaults
from roguelike.storage.playback import game_to_view
from roguelike.storage.runs import players_world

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


def start_of(map_file: MapFile) -> str | int:
    """Where the scenario starts: "map", "title", "editor", "snapshot", "adventure", or a depth."""
    line = map_file.document.header.get("start")
    if adventure := adventure_start(map_file.document):
        return "snapshot" if adventure.is_snapshot else "adventure"
    if line and line.text.lower().startswith("depth"):
        try:
            return parse_number(line.text[len("depth") :], "the depth", 0, map_file.content.deepest)
        except ValueError as error:
            raise line.error(error) from error
    starts = "map", "title", "editor", "snapshot", "depth N", "adventure ID"
    return map_file.document.choice("start", *starts)


def opening_world(map_file: MapFile, seed: int, turned: Orientation = UPRIGHT) -> World | None:
    """The world in which a scenario starts, or None if it starts at a screen."""
    world = _world_at(start_of(map_file), map_file, seed, turned)
    if world and not world.adventure:
        world.gloom_acts = wants_gloom(map_file)
        if map_file.document.choice("people", "off", "on") == "on":
            place_people(world, world.level)
    return world


def _world_at(start: str | int, map_file: MapFile, seed: int, turned: Orientation) -> World | None:
    if isinstance(start, int):
        vaults = own_vaults(Home.of_user(), map_file.content)
        world = new_world(map_file.content, seed, depth=start, outfitted=False, vaults=vaults)
        take_on(world, map_file.rung, map_file.challenge)
        return world
    if start == "adventure" and (adventure := adventure_start(map_file.document)):
        return players_world(None, map_file.content, seed, level=adventure.level)
    if start == "map":
        world = world_of_map(map_file, seed, turned)
        world.barren = True
        return world
    if start in ("title", "editor"):
        return None
    section = map_file.document.sections.get("snapshot")
    if section is None:
        raise map_file.document.header["start"].error("there is no '-- snapshot --' to start from")
    try:
        data = base64.b64decode("".join(line.text for line in section.statements()))
        world = decode(migrate_snapshot(inflate(data)), World, map_file.content)
        if max(world.level.grid.shape) > MAX_SIDE + 2:
            raise ValueError(f"its map is over the limit of {MAX_SIDE}x{MAX_SIDE} cells")
        game_to_view(world)
    except ValueError as error:
        raise section.marker.error(f"cannot read the snapshot: {error}") from error
    return world
