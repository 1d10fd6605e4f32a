"""The files of `people/` and `quests/`: who may be met in a run, and where."""

from collections.abc import Container
from typing import NamedTuple

from roguelike.base.errors import InputError
from roguelike.content.adventures import Source
from roguelike.content.caching import content_cache
from roguelike.content.catalogue import Content
from roguelike.content.regions import Place
from roguelike.content.terrain import TerrainKind
from roguelike.maps.clauses import Scope
from roguelike.maps.events import parse_conditions
from roguelike.maps.reading import MapFile, parse_map
from roguelike.maps.vaults import parse_vault
from roguelike.model.wiring import Clause


class Person(NamedTuple):
    """Somebody who is put on a generated level, with their events."""

    map_file: MapFile
    by: TerrainKind | None  # What they stand by. With none, it is where the hero arrives.
    conditions: tuple[Clause, ...]
    met: str  # On any level on the way `down`, only at a `camp`, or on the climb `home`.

    def suits(self, place: Place) -> bool:
        """Whether their headers allow this level."""
        depths, region = self.map_file.depths or (), self.map_file.region
        has_camp = place.region.camp and place.depth == place.region.depths.low
        if self.met == "camp" and not has_camp:
            return False
        on_the_way = not place.side and bool(place.climb) == (self.met == "home")
        return on_the_way and place.depth in depths and region in (None, place.region)


@content_cache(maxsize=1024)
def person(content: Content, name: str) -> Person:
    """One file of `people/`. Raises InputError."""
    path, text = content.people_files[name]
    map_file = parse_map(text, path, content)
    if not map_file.is_person:
        raise InputError(f"{path}:1: a person needs a 'depths:' line, and a map of one actor")
    by, conditions = None, tuple[Clause, ...]()
    for key, line in map_file.document.header.items():
        try:
            if key == "by":
                by = content.find(TerrainKind, line.text)
            elif key == "if":
                conditions = parse_conditions(line.text, Scope(content, map_file.legend, 1, 1))
        except ValueError as error:
            raise line.error(error) from error
    return Person(map_file, by, conditions, map_file.document.choice("met", "down", "camp", "home"))


@content_cache(maxsize=1024)
def quest_map(content: Content, name: str) -> MapFile:
    """One file of `quests/`, which is a vault. Raises InputError."""
    path, text = content.quest_files[name]
    return parse_vault(text, path, content)


def story_maps(content: Content, only: Container[Source] | None = None) -> list[MapFile]:
    """The maps of every person and quest, or `only` of some files. Raises InputError."""
    people = [n for n, file in content.people_files.items() if only is None or file in only]
    quests = [n for n, file in content.quest_files.items() if only is None or file in only]
    return [person(content, n).map_file for n in people] + [quest_map(content, n) for n in quests]
