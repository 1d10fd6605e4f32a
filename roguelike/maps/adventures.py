"""A mod's maps, and how an adventure's stairs join its levels."""

from collections import deque
from collections.abc import Iterator

from roguelike.base.errors import Faults, unknown
from roguelike.content.adventures import Adventure
from roguelike.content.caching import content_cache
from roguelike.content.catalogue import Content
from roguelike.content.regions import LevelId, Place
from roguelike.maps.document import SourceLine
from roguelike.maps.people import story_maps
from roguelike.maps.reading import MapFile, parse_map
from roguelike.maps.side_levels import side_map
from roguelike.maps.vaults import vault_map

UP, DOWN = -1, 1
Stairs = list[tuple[int, LevelId]]  # Which way each goes, and where to.


@content_cache(maxsize=512)
def level_map(content: Content, level: LevelId) -> MapFile:
    """The map of one of the adventure's hand-made levels. Raises InputError."""
    assert content.adventure
    path, text = content.adventure.maps[level]
    map_file = parse_map(text, path, content)
    map_file.require_map()
    return map_file


def mod_maps(content: Content) -> list[MapFile]:
    """The mods' vaults, and any adventure's levels. Raises InputError."""
    vaults = [vault_map(content, name) for name in sorted(content.mod_vaults)]
    levels = content.adventure.maps if content.adventure else ()
    return vaults + [level_map(content, level) for level in levels]


def read_mod_maps(content: Content, faults: Faults) -> None:
    """Note the faults of the mods' maps, and add any adventure's levels to `content.places`."""
    for name in sorted(content.mod_vaults):
        with faults.noting():
            content.ignored += _unused_parts(name, vault_map(content, name))
    for side in content.side_levels.values() if content.mods else ():
        with faults.noting():
            if side.id in content.side_files:
                side_map(content, side)
    for file in sorted(content.mod_stories):
        with faults.noting():
            story_maps(content, [file])
    if adventure := content.adventure:
        stairs = {level: _stairs(content, adventure, level, faults) for level in adventure.levels}
        _place_levels(content, adventure, stairs, all_read=not faults.lines)


def _unused_parts(name: str, vault: MapFile) -> Iterator[str]:
    content = vault.content
    assert vault.depths is not None
    is_set_piece = any(
        name in (each.camp, each.arena) or (each.arena and vault.instead_of == each.arena)
        for each in content.regions.values()
    )
    may_be_dealt = vault.weight and vault.depths.start <= content.deepest and vault.depths.stop > 1
    if not (is_set_piece or may_be_dealt):
        cause = f"it needs a weight and a depth from 1 to {content.deepest}, or to be an arena"
        yield str(vault.document.header["depths"].error(f"no level is built with this: {cause}"))
    for to in sorted({contents.leads_to for contents in vault.possible_contents} - {""}):
        if not (content.adventure and to in content.adventure.levels):
            cause = f"to={to}: there is no such level of an adventure, so these are plain stairs"
            yield str(_line_naming(vault, to).error(cause))


def _stairs(content: Content, adventure: Adventure, level: LevelId, faults: Faults) -> Stairs:
    """Those that say where they lead: first in `mod.toml`, and then in the map's legend."""
    rules = adventure.levels[level]
    stairs = [(way, to) for way, to in ((DOWN, rules.down), (UP, rules.up)) if to]
    if level in adventure.maps:
        with faults.noting():
            map_file = level_map(content, level)
            for contents in map_file.possible_contents:
                if (to := contents.leads_to) and to not in adventure.levels:
                    cause = f"to={to}: {unknown('level', to, adventure.levels)}"
                    faults.add(str(_line_naming(map_file, to).error(cause)))
                elif to:
                    stairs += [(kind.stairs, to) for kind in contents.layers if kind.stairs]
    return [(way, to) for way, to in stairs if to in adventure.levels]


def _line_naming(map_file: MapFile, level: LevelId) -> SourceLine:
    legend = map_file.document.sections["legend"]
    naming = (line for line in legend.lines if level in line.text.lower().partition("=")[2])
    return next(naming, legend.marker)


def _place_levels(
    content: Content, adventure: Adventure, stairs: dict[LevelId, Stairs], all_read: bool
) -> None:
    """Walk out from the start. Each step is a depth, and stairs that name no level lead back."""
    start = adventure.rules.start
    steps = {start: 1} if start in stairs else {}
    back: dict[tuple[LevelId, int], LevelId] = {}
    queue = deque(steps)
    while queue:
        level = queue.popleft()
        for way, to in stairs[level]:
            if to not in steps:
                steps[to], back[to, -way] = steps[level] + 1, level
                queue.append(to)
    for level, rules in adventure.levels.items():
        depth = rules.depth or min(steps.get(level, 1), content.deepest)
        if rules.region and not rules.depth:
            depth = max(rules.region.depths.low, 1)
        region = rules.region or content.region_at(min(depth, content.deepest))
        named = dict(reversed(stairs[level]))
        up = rules.up or back.get((level, UP)) or named.get(UP)
        down = rules.down or back.get((level, DOWN)) or named.get(DOWN)
        content.places[level] = Place(level, depth, region, up, down)
        if all_read and level not in steps and not adventure.rules.choose_level:
            content.ignored.append(
                f"{adventure.where[level]}: nothing leads to the level {level!r}; "
                f"give a level that can be reached `> = stairs_down to={level}`"
            )
