"""The palette of pictures, mods that change, and whole adventures."""

import gc
import weakref

import pytest
from editor.designer import ROOM, Designer

from roguelike.cli import main
from roguelike.engine.input import Click, Hover, Scroll
from roguelike.engine.large import FIRST_PIECE, PIECES
from roguelike.engine.tiles.scene import Picture
from roguelike.maps.legend import placeable_kinds
from roguelike.maps.orientation import MapTransform
from roguelike.ui.map.art import art_of
from roguelike_editor.mods import WATCH_EVERY, loaded_content
from roguelike_editor.shelves import SHELVES, brushes_on
from roguelike_editor.sidebar import Sidebar

CLOSET = "-- map --\n#######\n#.+...#\n###.L.#\n#######\n-- legend --\nL = lava\n"
IMP = '[imp]\nlike = "rat"\nname = "imp"\n'


@pytest.fixture
def belfry(edit, home, tmp_path):
    assert main(["mod", "new", str(tmp_path / "belfry"), "--adventure"]) == 0
    designer = Designer(home, tmp_path / "belfry")
    yield designer
    designer.app.autosave(closing=True)


def watch(designer):
    designer.app.stack.update(WATCH_EVERY)
    designer.settle()


def hero_at(designer):
    world = designer.app.world
    return MapTransform(world.level.grid).point(world.hero.cell)


@pytest.mark.parametrize("tiles", [False, True])
def test_every_kind_can_be_seen_and_clicked_in_the_smallest_sidebar(edit, tiles):
    designer, taken = edit(), set()
    designer.app.size, designer.app.settings.tiles = (80, 28), tiles
    for shelf in range(len(SHELVES)):
        for _ in range(len(brushes_on(shelf)) // 7 + 1):
            codes = designer.draw().ch
            for x in range(51, 79, 4):
                if Sidebar((80, 28), designer.state).brush_at(x, 10):
                    assert not tiles or isinstance(PIECES[codes[10, x] - FIRST_PIECE].of, Picture)
                for y in range(10, 18, 2):
                    designer.send(Click(x, y))
                    taken.add(designer.state.brush)
            designer.send(Hover(60, 12), Scroll(1))
        designer.keys("tab")
    assert taken == set(placeable_kinds(loaded_content()))


def test_old_versions_of_a_mod_are_freed(belfry, tmp_path):
    belfry.app.settings.tiles, versions = True, []
    for number in range(7):
        (tmp_path / "belfry" / "monsters.toml").write_text(IMP + "#" * number)
        watch(belfry)
        belfry.draw()
        versions.append(weakref.ref(loaded_content()))
    gc.collect()
    assert [bool(version()) for version in versions[::6]] == [False, True]


def test_a_brush_that_was_used_comes_back_by_its_digit(edit):
    designer = edit()
    designer.brush("goblin asleep")
    designer.drag((3, 1))
    designer.keys("2")
    assert designer.state.brush == "wall"
    designer.keys("1")
    assert designer.state.brush == "goblin asleep"
    designer.keys("]", "]")
    assert designer.state.brush == brushes_on(0)[1]


def test_any_action_can_be_chosen_from_the_list(edit):
    designer = edit()
    designer.keys("?", *"rotate", "enter")
    assert designer.stack == ["editor"] and designer.state.doc.width == 5


@pytest.mark.parametrize(
    ("cursor", "start"), [((2, 1), (3, 1)), ((4, 2), (4, 1)), ((0, 1), (1, 1))]
)
def test_a_trial_starts_on_the_nearest_safe_cell_with_most_room(edit, cursor, start):
    designer = edit(CLOSET)
    designer.hover(cursor)
    designer.keys("f5")
    assert hero_at(designer) == start and designer.app.world.hero_class


def test_a_trials_class_can_be_chosen_and_is_kept(edit):
    designer = edit()
    designer.keys("u")
    designer.choose("Prowler")
    for _ in range(2):
        assert designer.app.world.hero_class.id == "prowler"
        designer.keys("escape")
        designer.choose("Leave the trial")
        designer.keys("f5")


def test_a_mod_reloads_and_a_broken_one_loses_no_work(edit, home):
    designer, table = edit(), home.mods / "imps" / "monsters.toml"
    table.parent.mkdir(parents=True)
    table.write_text(IMP)
    watch(designer)
    designer.brush("imp")
    designer.drag((3, 1))
    table.write_text(IMP + "hp = \n")
    watch(designer)
    designer.keys("f")
    assert any("monsters.toml:4" in label for label in designer.labels)
    designer.keys("escape")
    assert "A mod has faults" in designer.screen and b"= imp" in designer.saved()
    table.write_text(IMP.replace("[imp]", "[sprite]"))
    watch(designer)
    assert "unknown id 'imp'" in designer.screen and "A mod has faults" not in designer.screen
    designer.drag((4, 1))
    assert b"= imp" in designer.saved()
    designer.keys("e", "enter", *"sprite", "enter", "escape")
    assert b"= sprite" in designer.saved()


def test_sprites_reload_too(edit, home):
    designer, file = edit(), home.mods / "art" / "sprites" / "monsters.txt"
    file.parent.mkdir(parents=True)
    designer.keys("f3")
    for rows in (2, 3):
        file.write_text("== rat\n" + "33\n" * rows)
        watch(designer)
        assert art_of(loaded_content()).sprites["monsters", "rat"].frames.shape[1] == rows
    file.write_text("== rat\n3\n333€\n")
    watch(designer)
    assert "A mod has faults" in designer.screen


def test_stairs_are_followed_there_and_back(belfry):
    belfry.settle()
    assert "No faults" in belfry.screen
    belfry.keys(">")
    assert (
        belfry.state.path.endswith("cellar.map") and belfry.at(*belfry.state.cursor) == "stairs_up"
    )
    belfry.keys("<")
    assert belfry.state.path.endswith("porch.map") and belfry.state.cursor == (7, 2)


def test_the_list_opens_a_level_once_the_work_is_saved(belfry, tmp_path):
    belfry.drag((6, 1))
    belfry.keys("j")
    assert "↓cellar" in belfry.screen
    belfry.choose("cellar")
    belfry.choose("Save them")
    assert "#@..#.#.#" in (tmp_path / "belfry/levels/porch.map").read_text()
    assert belfry.state.path.endswith("cellar.map")


def test_a_trial_goes_from_the_unsaved_level_into_the_next(belfry):
    belfry.drag((5, 1))
    belfry.hover((7, 2))
    belfry.keys("f5")
    level = belfry.app.world.level
    assert level.terrain.at(MapTransform(level.grid).cell(5, 1)).id == "wall"
    belfry.keys(">")
    belfry.settle()
    assert belfry.app.world.level.id == "cellar"


def test_a_trial_can_start_with_another_levels_flag(belfry):
    belfry.keys("n", *"on start: set met", "escape", "ctrl+s", "j")
    belfry.choose("cellar")
    belfry.keys("u")
    belfry.choose("Flag met")
    belfry.choose("The map's own")
    assert (belfry.app.world.level.id, belfry.app.world.flags) == ("cellar", {"met": True})


def test_stairs_that_lead_nowhere_make_a_level(belfry, tmp_path):
    belfry.keys("j")
    belfry.choose("cellar")
    belfry.brush("stairs_down")
    belfry.drag((2, 3))
    belfry.keys(">")
    belfry.fill_in(Id="../crypt")
    assert "one word" in belfry.screen
    belfry.fill_in(Id="porch")
    assert "to lead there" in belfry.screen
    belfry.fill_in(Id="Crypt", Title="The Crypt")
    belfry.choose("Save them")
    assert belfry.at(*belfry.state.cursor) == "stairs_up to=cellar"
    assert "stairs_down to=crypt" in (tmp_path / "belfry/levels/cellar.map").read_text()
    assert loaded_content().places["crypt"].depth == 3


def test_an_adventure_with_a_broken_level_opens_and_says_so(belfry, home, tmp_path):
    (tmp_path / "belfry/levels/cellar.map").write_text(ROOM + "-- events --\non nothing: stop\n")
    designer = Designer(home, tmp_path / "belfry")
    assert "A mod has faults" in designer.screen
    designer.keys("f5")
    assert "cannot be played" in designer.screen
    designer.keys("escape", "j")
    designer.choose("cellar")
    assert designer.state.doc.lines("events") == ("on nothing: stop",)


@pytest.mark.parametrize("action", ['say "Hello."', 'win "Done."', "hurt 999"])
def test_however_an_adventures_trial_ends_it_leads_back_and_writes_nothing(belfry, home, action):
    belfry.keys("n", *f"on turn 1: {action}", "escape", "ctrl+s")
    belfry.settle()
    files = set(home.data.rglob("*"))
    belfry.keys("f5", ".")
    belfry.settle()
    if not belfry.app.world.ending:
        belfry.keys("escape")
    belfry.choose("Leave")
    belfry.settle()
    assert belfry.stack == ["editor"] and set(home.data.rglob("*")) == files


def test_an_adventures_first_level_can_be_drawn_from_nothing(edit, home, tmp_path):
    (tmp_path / "new").mkdir()
    (tmp_path / "new" / "mod.toml").write_text('[adventure]\nstart = "yard"\n')
    designer = Designer(home, tmp_path / "new" / "levels" / "yard.map")
    assert "unknown level 'yard'" in designer.screen and "loaded again" not in designer.screen
    designer.saved()
    watch(designer)
    assert "A mod has faults" not in designer.screen
