"""Checking an adventure's levels together, since keys, flags and stairs join them."""

from collections import Counter
from collections.abc import Iterable, Iterator

from roguelike.content.adventures import NO_CLASS
from roguelike.content.caching import content_cache
from roguelike.content.catalogue import Content
from roguelike.content.kinds import ItemKind
from roguelike.content.regions import LevelId
from roguelike.maps.adventures import level_map
from roguelike.maps.building import BuiltLevel, build_level
from roguelike.maps.check import CHOICE_SEEDS, MapFault, bypass_faults, kit_of, optional_cells
from roguelike.maps.dead_ends import shut_in_faults, why_stuck
from roguelike.maps.findings import Fault, Findings, goals_of, misplaced
from roguelike.maps.orientation import UPRIGHT, MapTransform
from roguelike.maps.route import Route
from roguelike.maps.walkthrough import Walkthrough, sure_ends
from roguelike.model.level import Level

MOST_NEEDS = 50  # Each is tried on each one-way passage.

LevelFaults = Iterator[tuple[Level, Fault]]


@content_cache()
def adventure_faults(content: Content) -> dict[LevelId, list[MapFault]]:
    """The faults of each hand-made level of the content's adventure. Raises InputError."""
    assert content.adventure
    maps = {name: level_map(content, name) for name in content.adventure.maps}
    found: dict[LevelId, dict[tuple[int, int, str], MapFault]] = {name: {} for name in maps}
    for seed in CHOICE_SEEDS if any(m.has_choices for m in maps.values()) else CHOICE_SEEDS[:1]:
        built = {name: build_level(m, seed, place=content.places[name]) for name, m in maps.items()}
        for level, (cell, cause) in _faults(content, built):
            fault = MapFault(*MapTransform(level.grid).point(cell), cause, seed, UPRIGHT)
            found[level.id].setdefault(fault[:3], fault)
    return {name: list(faults.values()) for name, faults in found.items()}


def _faults(content: Content, built: dict[LevelId, BuiltLevel]) -> LevelFaults:
    assert content.adventure
    rules, visited = content.adventure.rules, set[LevelId]()
    starts = (rules.start, *(built if rules.choose_level else ()))
    for start in () if rules.tricks else starts:  # Only playing can follow a trick.
        if start not in visited:
            findings = Findings(_route(content, built, start))
            fresh = [built[n].level for n in findings.possible.visited if n in built]
            yield from _route_faults(findings, [e for e in fresh if e.id not in visited])
            visited.update(findings.possible.visited)
    for level, *_ in built.values():
        yield from ((level, fault) for fault in bypass_faults(level))
        if level.id not in visited:  # Whatever is in the way has been named on another level.
            yield from ((level, fault) for fault in misplaced(level))


def _route(content: Content, built: dict[LevelId, BuiltLevel], start: LevelId) -> Route:
    adventure = content.adventure
    assert adventure
    levels = {name: each.level for name, each in built.items()}
    generated = [content.places[name] for name in adventure.levels if name not in built]
    starters = list(built) if adventure.rules.fresh_hero else [start]
    has_class = adventure.class_at(start) != NO_CLASS and adventure.kit_at(start) is None
    return Route(
        levels,
        {start: [levels[start].entrance] if start in levels else []},
        {name: _kit(content, name, built.get(name)) for name in starters},
        has_throwables=has_class or bool(generated),
        fresh_hero=adventure.rules.fresh_hero,
        generated={place.id: [to for to in (place.up, place.down) if to] for place in generated},
        prizes=tuple(place.id for place in generated if adventure.levels[place.id].prize),
    )


def _kit(content: Content, name: LevelId, built: BuiltLevel | None) -> Counter[ItemKind]:
    """What a hero who starts on a level is sure to have."""
    assert content.adventure
    hero_class = content.classes.get(content.adventure.class_at(name))
    kit = content.adventure.kit_at(name)
    held = Counter(kit if kit is not None else hero_class.kit if hero_class else ())
    held[content.items["gold"]] += hero_class.gold if hero_class else 0
    return held | kit_of(built.hero, content) if built else +held


def _route_faults(findings: Findings, levels: list[Level]) -> LevelFaults:
    stuck = next((end for end in findings.ends if not end.won), None)
    faults: list[tuple[Level, Fault]] = []
    for level in levels:
        optional = optional_cells(level, stuck is not None and level.id in stuck.visited)
        these = [*findings.faults(level, optional), *shut_in_faults(findings.ends[0], level)]
        for cell in level.grid.cells_where(level.terrain.where("stairs")):
            if level.terrain.at(cell).stairs > 0 and not level.exit_at(cell):
                these.append(Fault(cell, "these stairs lead nowhere; give them to=LEVEL"))
        faults += [(level, fault) for fault in these]
    yield from faults
    if stuck is None:
        yield from _points_of_no_return(findings.ends[0])
    elif stuck.choices.answers or not any(goals_of(at).item(f.cell) for at, f in faults):
        walked = [level for level in reversed(levels) if level.id in stuck.visited]
        reasons = ((level, fault) for level in walked if (fault := why_stuck(stuck, level)))
        cause = "nothing wins the adventure: it needs the prize, or a line with 'win'"
        for last in walked[:1]:
            yield next(reasons, (last, Fault(last.entrance, cause)))


def _points_of_no_return(walk: Walkthrough) -> LevelFaults:
    """One-way stairs and drops that can be taken without something that is needed beyond."""
    route = walk.route
    for (origin, cell), to in walk.passages.items():
        beyond = _levels_from(walk, to)
        if origin in beyond or origin not in route.levels:
            continue
        behind = frozenset(walk.visited.keys() - beyond)
        ahead = [route.levels[each] for each in beyond if each in route.levels]
        flags = _flags_set(route.levels[each] for each in behind if each in route.levels)
        for what, name in _needs(ahead, flags):
            ends = sure_ends(route._replace(withheld=(behind, what, name)))
            if any((origin, cell) in end.passages and not end.won for end in ends):
                cause = (
                    f"there is no way back from here, and the {what} {name!r} may be left behind"
                )
                yield route.levels[origin], Fault(cell, cause)


def _levels_from(walk: Walkthrough, start: LevelId) -> list[LevelId]:
    found = [start]
    for level in found:
        onward = [to for (origin, _), to in walk.passages.items() if origin == level]
        found += [to for to in dict.fromkeys(onward) if to not in found]
    return found


def _flags_set(levels: Iterable[Level]) -> set[str]:
    clauses = (clause for level in levels for each in level.wirings for clause in each.clauses)
    return {clause.name for clause in clauses if clause.verb == "set"}


def _needs(levels: Iterable[Level], flags: set[str]) -> list[tuple[str, str]]:
    """What these levels' locks and conditions ask for: any item, and any flag in `flags`."""
    needs = set()
    for level in levels:
        locks = map(level.terrain.at, level.grid.cells_where(level.terrain.where("key")))
        needs |= {("item", lock.key.id) for lock in locks if lock.key}
        for wiring in level.wirings:
            for clause in wiring.clauses:
                if clause.verb == "has" and not clause.negated:
                    needs.add(("item", clause.name))
                elif clause.verb == "flag" and not clause.negated and clause.name in flags:
                    needs.add(("flag", clause.name))
    return sorted(needs)[:MOST_NEEDS]
