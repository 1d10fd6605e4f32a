from editor.designer import Designer

from roguelike.engine.input import Key
from roguelike.engine.tiles.scene import HOLE


def test_the_key_switches_between_glyphs_and_tiles(home):
    designer = Designer(home)
    for tiles in (True, False):
        designer.send(Key("f3"))
        assert (HOLE in designer.draw().ch) == tiles
