"""Wiring that can do nothing, found by reading maps: an unheard channel, a flag never set."""

from collections.abc import Iterable, Iterator
from graphlib import CycleError, TopologicalSorter
from typing import TypeAlias

from roguelike.base.errors import unknown
from roguelike.maps.document import SourceLine
from roguelike.maps.events import LineFault
from roguelike.maps.legend import Contents
from roguelike.maps.legend_parser import legend_entry
from roguelike.maps.reading import MapFile
from roguelike.model.wiring import Clause

MOST_SUGGESTIONS = 50  # A suggestion is slow to find among thousands of names.
Clauses: TypeAlias = list[tuple[SourceLine, Clause]]


def wiring_faults(maps: Iterable[MapFile], others: Iterable[MapFile] = ()) -> list[LineFault]:
    """The faults of maps that share their flags, such as an adventure's, by file and line.

    The `others` may set those flags too, and are not themselves judged.
    """
    judged = [(each, _clauses(each)) for each in maps]
    every = [*(clauses for _, clauses in judged), *map(_clauses, others)]
    flags = {clause.name for clauses in every for _, clause in clauses if clause.verb == "set"}
    faults: list[LineFault] = []
    for map_file, clauses in judged:
        these = [*_channel_faults(map_file), *_idle_lines(map_file, clauses)]
        these += _endless_signals(map_file)
        for line, clause in clauses:
            if clause.verb in ("flag", "clear") and clause.name not in flags:
                hint = _suggestion(clause.name, flags) if len(these) < MOST_SUGGESTIONS else ""
                these.append(LineFault(line, f"the flag {clause.name!r} is never set{hint}"))
        faults += sorted(set(these))
    return faults


def _suggestion(name: str, names: Iterable[str]) -> str:
    return "".join(unknown("name", name, names).partition(";")[1:])


def _event_lines(map_file: MapFile) -> dict[int, SourceLine]:
    section = map_file.document.sections.get("events")
    return {line.number: line for line in section.lines} if section else {}


def _line(map_file: MapFile, lines: dict[int, SourceLine], number: int) -> SourceLine:
    return lines.get(number) or SourceLine(map_file.document.source, number, "")


def _clauses(map_file: MapFile) -> Clauses:
    lines = _event_lines(map_file)
    return [(_line(map_file, lines, n), c) for event in map_file.events for n, c in event.clauses]


def _drawn(map_file: MapFile) -> list[tuple[SourceLine, Contents]]:
    """Each choice of each glyph that is on the map, with its line of the legend."""
    section, top = map_file.document.sections.get("legend"), _line(map_file, {}, 1)
    entries = ((legend_entry(line.text), line) for line in (section.lines if section else ()))
    lines = {entry[0]: line for entry, line in entries if entry}
    return [(lines.get(g, top), each) for g in map_file.counts for each, _ in map_file.legend[g]]


def _channel_faults(map_file: MapFile) -> Iterator[LineFault]:
    sent: dict[str, SourceLine] = {}
    heard: dict[str, SourceLine] = {}
    for line, contents in _drawn(map_file):
        for kind in contents.layers if contents.channel else ():
            if kind.signals:
                sent.setdefault(contents.channel, line)
            if kind.signals_to:
                heard.setdefault(contents.channel, line)
    lines = _event_lines(map_file)
    for event in map_file.events:
        if event.trigger.verb == "signal":
            heard.setdefault(event.trigger.name, _line(map_file, lines, event.number))
        for each in (event, *event.answers):
            for action in (action for action in each.actions if action.verb in ("signal", "after")):
                sent.setdefault(action.name, _line(map_file, lines, each.number))
    for verb, ours, theirs in (("hears", sent, heard), ("signals", heard, sent)):
        for count, name in enumerate(name for name in ours if name not in theirs):
            hint = (
                _suggestion(name, theirs.keys() - ours.keys()) if count < MOST_SUGGESTIONS else ""
            )
            yield LineFault(ours[name], f"nothing {verb} the channel {name!r}{hint}")


def _idle_lines(map_file: MapFile, clauses: Clauses) -> Iterator[LineFault]:
    """Lines that name an actor whom the map lacks, or wait at a cell where nothing can happen."""
    spawned = [clause for _, clause in clauses if clause.actor]
    cast = {each.who for each in spawned} | {e.actor.kind.id for e in spawned if e.actor}
    for glyph in map_file.counts:
        for spec in (contents.actor for contents, _ in map_file.legend[glyph] if contents.actor):
            cast |= {spec.label or glyph, spec.kind.id}
    changed = {clause.point for _, clause in clauses if clause.verb == "terrain"}
    for line, clause in clauses:
        # One that is named by its id may yet be summoned, or come by the stairs.
        is_vault = map_file.depths and not map_file.is_person
        may_come = clause.who in map_file.content.monsters and not is_vault
        if clause.who and clause.who not in cast and not may_come:
            yield LineFault(line, f"{clause.who!r} is not on the map, and no line spawns it")
        if clause.point and not clause.corner and clause.point not in changed:
            x, y = clause.point
            choices = [contents for contents, _ in map_file.legend[map_file.glyphs[y, x]]]
            if not any(_can_happen_at(clause.verb, contents) for contents in choices):
                name = choices[0].terrain.id if choices[0].terrain else "floor"
                yield LineFault(line, f"the hero cannot {clause.verb} the {name} at {x},{y}")


def _can_happen_at(verb: str, contents: Contents) -> bool:
    kind = contents.terrain
    match verb:
        case "enter" if kind and not kind.walkable:
            changes = (kind.opens_to, kind.signals_to, kind.burns_to, kind.melts_to, kind.breaks_to)
            return any(changes) or kind.id == "rock"  # Outside a vault there may be floor.
        case "open":
            return bool(kind and (kind.opens_to or kind.closes_to))
        case "read":
            return bool(contents.text or (kind and kind.readable))
    return True


def _endless_signals(map_file: MapFile) -> Iterator[LineFault]:
    """A circle of `every signal` lines with no condition, which play would have to stop."""
    wakes: dict[str, list[str]] = {}
    numbers: dict[tuple[str, str], int] = {}
    for event in map_file.events:
        if event.trigger.verb == "signal" and event.repeats and not event.conditions:
            for action in (action for action in event.actions if action.verb == "signal"):
                wakes.setdefault(action.name, []).append(event.trigger.name)
                numbers.setdefault((event.trigger.name, action.name), event.number)
    try:
        TopologicalSorter(wakes).prepare()
    except CycleError as error:
        circle = error.args[1]
        line = _line(map_file, _event_lines(map_file), numbers[circle[0], circle[1]])
        names = " signals ".join(map(repr, circle[:6]))
        yield LineFault(line, f"these set each other off without end: {names}")
