from editor.designer import Designer

from roguelike.engine.atlas import load_atlas
from roguelike.engine.input import Key


def test_the_key_switches_between_glyphs_and_tiles(home):
    designer, floor = Designer(home), load_atlas().codes["terrain", "floor"]
    for tiles in (True, False):
        designer.send(Key("f3"))
        assert (floor in designer.draw().ch) == tiles
