"""Terrain that faces some way turns with its map."""

from roguelike_editor.turning import CLOCKWISE, MIRROR, turned


def test_a_draught_turns_with_the_map(edit):
    text = "-- map --\n@ab\n-- legend --\na = draught_e\nb = draught_n, goblin asleep\n"
    doc = edit(text).state.doc
    assert turned(doc, CLOCKWISE).legend == {"a": "draught_s", "b": "draught_e, goblin asleep"}
    assert turned(doc, MIRROR).legend == {"a": "draught_w", "b": "draught_n, goblin asleep"}
