from roguelike.engine.display import cell_at


def test_the_pointer_finds_its_cell_inside_the_margin():
    def at(x, y):
        return cell_at((x, y), (1290, 910), (80, 28), 32)  # Margins of 5 and 7 pixels.

    assert [at(4, 6), at(5, 7), at(20, 38), at(21, 39)] == [(-1, -1), (0, 0), (0, 0), (1, 1)]
