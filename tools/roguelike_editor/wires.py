"""Showing on the map what is wired: links, and the cells that events name."""

from itertools import islice, product

import numpy as np

from roguelike.base.appearance import Colour
from roguelike.ui import theme
from roguelike_editor import links
from roguelike_editor.canvas import Canvas
from roguelike_editor.state import EditorState

MOST_LINKS = 24  # In one frame. Those at the cursor come first.
NAMED_BY_EVENT: Colour = (170, 110, 255)


def draw_wires(canvas: Canvas, state: EditorState) -> None:
    """Draw them for the map as it was last committed."""
    doc, cursor = state.doc, state.cursor
    if places := doc.events.places:
        named = doc.blank()
        for _, clause in places:
            assert clause.point
            (left, top), (right, bottom) = clause.point, clause.corner or clause.point
            named[top : bottom + 1, left : right + 1] = True
        canvas.tint(np.ascontiguousarray(named[canvas.box]), NAMED_BY_EVENT, 0.3)
    found = [(cursor, end, theme.DIM) for end in links.worked_unlinked(doc, cursor)]
    for name, (senders, receivers) in links.channels(doc).items():
        if shown := {end for end in (*senders, *receivers) if canvas.shows(end)}:
            pairs, colour = product(senders, receivers), links.colour_of(name)
            found += islice(((a, b, colour) for a, b in pairs if {a, b} & shown), MOST_LINKS)
    for start, end, colour in sorted(found, key=lambda link: cursor not in link)[:MOST_LINKS]:
        canvas.line(start, end, colour)
    if state.tool == "pointer" and state.anchor:
        canvas.line(state.anchor, cursor, theme.TEXT)
