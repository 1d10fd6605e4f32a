"""Which levers and plates work which gates and cages, and joining them by channels."""

from collections import defaultdict
from itertools import chain, count
from typing import NamedTuple

import numpy as np

from roguelike.base.appearance import Colour
from roguelike.content.terrain import TerrainKind
from roguelike_editor import painting
from roguelike_editor.document import MapDocument
from roguelike_editor.meanings import choices_of, things_in, with_things
from roguelike_editor.painting import Point

# A new channel is named after the colour that it is drawn in.
COLOURS: dict[str, Colour] = {
    "blue": (110, 170, 255), "green": (120, 230, 130),
    "yellow": (245, 225, 100), "pink": (255, 140, 220), "cyan": (100, 230, 230),
    "orange": (255, 170, 80), "red": (255, 110, 100),
}  # fmt: skip
MOST_ENDS = 200  # Of one glyph. More could not be told apart on the screen.


class Channel(NamedTuple):
    """The cells that signal a channel, and those that answer it."""

    senders: list[Point]
    receivers: list[Point]


def colour_of(channel: str) -> Colour:
    """The colour that a channel's links are drawn in."""
    return COLOURS.get(channel) or [*COLOURS.values()][sum(map(ord, channel)) % len(COLOURS)]


def sends(meaning: str) -> bool:
    """Whether it is a lever, a plate or the like."""
    return any(kind.signals for contents, _ in choices_of(meaning) for kind in contents.layers)


def receives(meaning: str) -> bool:
    """Whether it is a gate, a cage or the like."""
    return any(kind.signals_to for contents, _ in choices_of(meaning) for kind in contents.layers)


def channel_of(meaning: str) -> str:
    """Its channel, if it has one."""
    return next((contents.channel for contents, _ in choices_of(meaning) if contents.channel), "")


def channels(doc: MapDocument) -> dict[str, Channel]:
    """The map's channels. An event at a place, such as `enter`, sends from there."""
    found: dict[str, Channel] = defaultdict(lambda: Channel([], []))
    wired = {ord(glyph): meaning for glyph, meaning in doc.legend.items() if channel_of(meaning)}
    codes = doc.glyphs.view("<u4").ravel()
    cells = np.flatnonzero(np.isin(codes, list(wired)))
    for code, meaning in wired.items():
        where = cells[codes[cells] == code][:MOST_ENDS].tolist()
        points, ends = [divmod(cell, doc.width)[::-1] for cell in where], found[channel_of(meaning)]
        ends.senders.extend(points if sends(meaning) else ())
        ends.receivers.extend(points if receives(meaning) else ())
    for event in doc.events.lines:
        for action in event.actions:
            if action.verb == "signal" and event.trigger.point:
                found[action.name].senders.append(event.trigger.point)
    return dict(found)


def worked_unlinked(doc: MapDocument, point: Point) -> list[Point]:
    """What a lever or a plate with no channel works: those near it that have none either."""
    meaning, found = doc.meaning_at(*point), []
    layers = [] if channel_of(meaning) else choices_of(meaning)[0][0].layers
    for signal in (signal for kind in layers for signal in kind.signals):
        box = doc.grid.around(doc.grid.cell(*point), signal.radius)
        glyphs = [
            glyph
            for glyph, other in doc.meanings.items()
            if not channel_of(other)
            and any(kind.channel == signal.channel for kind in choices_of(other)[0][0].layers)
        ]
        for y, x in np.argwhere(np.isin(doc.glyphs[box], glyphs)).tolist():
            found.append((x + box[1].start, y + box[0].start))
    return found


def linked(doc: MapDocument, a: Point, b: Point) -> tuple[MapDocument, str]:
    """The map with two cells linked, or unlinked if they were, and what to tell the user."""
    if not (sends(doc.meaning_at(*a)) and receives(doc.meaning_at(*b))):
        a, b = b, a
    sender, receiver = doc.meaning_at(*a), doc.meaning_at(*b)
    if not (sends(sender) and receives(receiver)):
        return doc, "Drag from a lever or a plate to a gate or a cage."
    name = channel_of(sender) or channel_of(receiver) or _new_channel(doc)
    if channel_of(sender) == channel_of(receiver) == name:
        doc = _on_channel(doc, b, None)
        if not channels(doc)[name].receivers and name not in _named_by_events(doc):
            doc = _on_channel(doc, a, None)
        return doc, f"Unlinked from the channel {name}."
    doc = _on_channel(_on_channel(doc, a, name), b, name)
    return doc, f"Linked on the channel {name}. The same drag unlinks them."


def _on_channel(doc: MapDocument, point: Point, name: str | None) -> MapDocument:
    meaning = doc.meaning_at(*point)
    wired = [
        thing.with_option("channel", name)
        for thing in things_in(meaning)
        if isinstance(thing.kind, TerrainKind) and (thing.kind.signals or thing.kind.signals_to)
    ]
    return painting.with_meaning_at(doc, point, with_things(meaning, wired))


def _named_by_events(doc: MapDocument) -> set[str]:
    return {c.name for event in doc.events.lines for _, c in event.clauses if c.verb == "signal"}


def _new_channel(doc: MapDocument) -> str:
    drawn = {name for name, ends in channels(doc).items() if ends.senders or ends.receivers}
    names, taken = chain(COLOURS, (f"link{n}" for n in count(1))), drawn | _named_by_events(doc)
    return next(name for name in names if name not in taken)
