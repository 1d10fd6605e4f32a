from editor.designer import Designer

from roguelike.engine.input import Key
from roguelike.engine.tiles.scene import HOLE, Fill, SceneConsole
from roguelike.engine.tiles.sprite_files import CELL


def test_the_key_switches_between_glyphs_and_tiles(home):
    designer = Designer(home)
    for tiles in (True, False):
        designer.send(Key("f3"))
        assert (HOLE in designer.draw().ch) == tiles


def test_the_cursor_the_selection_and_a_link_are_on_the_cells_that_the_mouse_is(edit):
    designer = edit("-- map --\n@.....\n.L..G.\n......\n-- legend --\nL = lever\nG = gate\n")
    designer.keys("f3", "a")
    console = SceneConsole(*designer.app.size)
    designer.app.stack.draw(console)
    designer.drag((1, 1), (4, 1))
    designer.keys("s")
    designer.drag((2, 0), (3, 2))
    designer.app.stack.draw(console)
    viewport, above = designer.state.viewport, console.scenes[0].above

    def cell(x, y):
        return x // CELL + viewport.x, y // CELL + viewport.y

    *_, selection, cursor = above
    assert cell(cursor.x + CELL // 2, cursor.y + CELL // 2) == (3, 2)
    assert (cell(selection.x, selection.y), selection.picture.pixels.shape[:2]) == ((2, 0), (3, 2))
    dots = {cell(each.x, each.y) for each in above if isinstance(each, Fill) and each.width == 2}
    assert dots == {(x, 1) for x in range(1, 5)}
