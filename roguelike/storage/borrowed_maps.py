"""The header `map: FILE`, by which a scenario plays a map that is kept in a file of its own."""

import os
from dataclasses import replace
from pathlib import Path

from roguelike.base.errors import InputError
from roguelike.base.files import read_text
from roguelike.content.catalogue import Content
from roguelike.maps.document import Document, Section, SourceLine, parse_document
from roguelike.maps.legend_parser import legend_entry
from roguelike.maps.reading import MapFile, interpret
from roguelike.storage.home import Home
from roguelike.storage.mod_folders import mod_around

BORROWED_HEADERS = ("title", "light", "items", "gloom", "omen", "challenge", "foretells", "side")


def parse_borrowing(document: Document, content: Content, blank_rows: bool = False) -> MapFile:
    """Interpret a scenario, with the map, legend and events of any file that it names.

    Its own headers and legend lines take the place of that file's, and its own events come first.
    """
    line = document.header.get("map")
    if line is None:
        return interpret(document, content, blank_rows)
    if own_grid := document.sections.get("map"):
        raise own_grid.marker.error(f"the map comes from {line.text!r}, so there can be none here")
    path = _locate(line)
    try:
        lender = parse_document(read_text(path), str(path))
    except InputError as error:
        raise line.error(error) from error
    if "map" not in lender.sections:
        raise line.error(f"{path} has no map")
    header = {key: each for key, each in lender.header.items() if key in BORROWED_HEADERS}
    header |= {key: each for key, each in document.header.items() if key != "map"}
    sections = document.sections | {"map": lender.sections["map"]}
    if legend := lender.sections.get("legend"):
        sections["legend"] = _overlaid(legend, document.sections.get("legend"))
    merged = replace(document, header=header, sections=sections)
    map_file = interpret(merged, content)
    if events := lender.sections.get("events"):
        sections["events"] = events
        map_file.events += interpret(merged, content).events
    return map_file


def _overlaid(legend: Section, own: Section | None) -> Section:
    def glyph(line: SourceLine) -> str:
        return (legend_entry(line.text) or [""])[0]

    ours = own.lines if own else []
    redefined = set(map(glyph, ours))
    return Section(legend.marker, [e for e in legend.lines if glyph(e) not in redefined] + ours)


def _locate(line: SourceLine) -> Path:
    """The file, looked for from the scenario's folder and then from its mod's, and within them."""
    scenario, name = Path(line.source), line.text.strip('"').replace("\\", "/")
    mod = mod_around(Home.of_user(), scenario)
    folders = [scenario.parent, *([mod, mod / "levels"] if mod else [])]
    root = Path(os.path.realpath(mod or scenario.parent))
    places = [] if "\0" in name else [folder / name for folder in folders]
    inside = [each for each in places if Path(os.path.realpath(each)).is_relative_to(root)]
    where = f"the scenario's {'mod' if mod else 'folder'}"
    if not inside:
        raise line.error(f"{line.text[:80]!r} is outside {where}, and a map must be in it or below")
    for each in inside:
        if os.path.isfile(each):  # noqa: PTH113 - Path raises for a name that is too long.
            return each
    raise line.error(f"there is no file {line.text[:80]!r} in {where}")
