"""The actors that a script names by their glyphs."""

from collections.abc import Iterable, Iterator
from itertools import chain

from roguelike.content.regions import LevelId
from roguelike.loop.adventures import adventure_level
from roguelike.maps.adventures import level_map
from roguelike.maps.orientation import UPRIGHT, MapTransform
from roguelike.maps.reading import MapFile
from roguelike.model.actor import Actor
from roguelike.model.level import Level
from roguelike.model.world import World
from roguelike.storage.scenario_files import adventure_start


def _plays_adventure(map_file: MapFile) -> bool:
    start = adventure_start(map_file.document)
    return bool(start and not start.is_snapshot)


def maps_played(map_file: MapFile) -> list[MapFile]:
    """Those whose glyphs a scenario may name: its own, or the levels of its adventure."""
    content = map_file.content
    if content.adventure and _plays_adventure(map_file):
        return [level_map(content, level) for level in content.adventure.maps]
    return [map_file]


class Cast:
    """Knows the actor that each glyph placed, and remembers a dead one as it fell."""

    def __init__(self, map_file: MapFile) -> None:
        self.placed: dict[str, Actor] = {}
        self.glyph_of: dict[int, str] = {}  # By id, for those of the scenario's own map.
        self._map_file, self.in_adventure = map_file, _plays_adventure(map_file)
        self._drawn: dict[LevelId, dict[str, Actor]] = {}  # An adventure's, as last seen.
        self._level: Level | None = None

    def name_actors(self, world: World, transform: MapTransform) -> None:
        """Learn those of the scenario's own map, before any has moved."""
        actors = (world.hero, *world.level.monsters)
        for glyph, actor in _with_glyphs(actors, self._map_file, transform):
            self.glyph_of[actor.id], self.placed[glyph] = glyph, actor

    def follow(self, world: World) -> None:
        """Keep up with the world. Loading, rewinding and restarting all make the actors anew."""
        if world.level is self._level:
            return
        self._level = world.level
        if self.in_adventure:
            self.placed = self._on_level(world)
        places = [level.monsters for level in world.levels.values()]
        places += [fallen.monsters for fallen in world.fallen.values()]
        places.append([pursuer.monster for pursuer in world.pursuers])
        now = {actor.id: actor for actor in chain([world.hero], *places)}
        for placed in self._drawn.values() if self.in_adventure else [self.placed]:
            placed.update({glyph: now[old.id] for glyph, old in placed.items() if old.id in now})

    def absence(self, glyph: str) -> str:
        """What to say of a glyph that is not among those placed."""
        if self.in_adventure and self._level:
            return f"{glyph!r} names no one actor on the hero's level, {self._level.id}"
        return f"{glyph!r} placed no actor in this run"

    def _on_level(self, world: World) -> dict[str, Actor]:
        """The level is made again, as its actors may have moved since the hero came."""
        name, content = world.level.id, world.content
        if not (world.adventure and name in world.adventure.maps):
            return {}
        if name not in self._drawn:
            level, map_file = adventure_level(content, world.seed, name), level_map(content, name)
            here = {actor.id for actor in world.level.monsters}
            drawn = _with_glyphs(level.monsters, map_file, MapTransform(level.grid, UPRIGHT))
            self._drawn[name] = {
                glyph: actor
                for glyph, actor in drawn
                if actor.id in here and map_file.counts[glyph] == 1
            }
        return self._drawn[name]


def _with_glyphs(
    actors: Iterable[Actor], map_file: MapFile, transform: MapTransform
) -> Iterator[tuple[str, Actor]]:
    height, width = map_file.glyphs.shape
    for actor in actors:
        x, y = transform.point(actor.cell)
        if x < width and y < height:
            glyph = str(map_file.glyphs[y, x])
            if any(contents.actor for contents, _ in map_file.legend[glyph]):
                yield glyph, actor
