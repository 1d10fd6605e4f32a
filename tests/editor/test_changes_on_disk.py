"""The open file is changed by a text editor or a second editor, or since a draft was kept."""

import pytest
from editor.designer import ROOM, Designer

from roguelike_editor import recovery

SCRIPT = "-- script --\n# Mine.\nwait\n"
GOBLIN = "-- legend --\ng = goblin\n"
PAINTED = ROOM.replace("#@....#", "#@.#..#")
# As version 0.1.0 wrote it: ROOM, in room.map, has become PAINTED.
OLD_DRAFT = bytes.fromhex(
    "74616c6c6f776465657020647261667420310a78016b59999699931a9f97989b7a84a3283f3f572f37b16071527e"
    "eea115f94599e999798939378d74751580a20ababa5cca10c0a5eca00704ca5cca200a9986ca2f2dce484d2d6959"
    "5a9e995292c1be34393527a7f8488f320303033eec0094d783aa01d13036480f8c8f4cc3cc421683b16172b8e865"
    "39a9e9a979290dcb32521353528b1a00f1f82f0b"
)


def below(text, glyph):
    """With `glyph` at 1,2."""
    return text.replace("#.....#", f"#{glyph}....#", 1)


@pytest.fixture
def painted(edit):
    designer = edit()
    designer.drag((3, 1))
    return designer


CHANGES = {
    "a script": lambda text: text + SCRIPT,
    "a header": lambda text: "# A note.\ntitle: Den\n" + text,
    "a cell": lambda text: below(text, "~"),
    "a monster": lambda text: below(text, "g") + GOBLIN,
    "an unused entry": lambda text: text + GOBLIN,
    "the same cell alike": lambda text: PAINTED + SCRIPT,
    "line endings": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
}


@pytest.mark.parametrize("name", CHANGES)
def test_a_change_that_does_not_clash_is_kept_by_every_later_save(painted, name):
    change = CHANGES[name]
    painted.path.write_bytes(change(ROOM).encode())
    assert painted.saved().decode() == change(PAINTED)
    assert not painted.state.unsaved
    painted.drag((5, 1))
    assert painted.saved().decode() == change(PAINTED).replace("#@.#..#", "#@.#.##")


def test_a_resized_map_is_picked_up_if_nothing_was_painted(edit):
    designer = edit()
    designer.hover((6, 4))
    designer.path.write_bytes(b"#@#\n")
    assert (designer.saved(), designer.rows, designer.state.cursor) == (b"#@#\n", ["#@#"], (2, 0))


@pytest.mark.parametrize("glyph", ["g", "~"])
def test_undo_goes_back_through_a_merge(edit, glyph):
    designer = edit(text := ROOM.replace("#@....#", "#@...~#"))
    designer.drag((3, 1))
    designer.path.write_bytes(f"{below(text, glyph)}-- legend --\n{glyph} = rat\n{SCRIPT}".encode())
    merged = designer.saved()
    designer.keys("ctrl+z", "ctrl+z")
    designer.saved()
    reopened = edit(designer.path.read_text(), "copy.map")
    assert (reopened.rows, reopened.at(5, 1)) == (text.split()[3:], designer.at(5, 1))
    designer.keys("ctrl+y", "ctrl+y")
    assert designer.saved() == merged


def test_two_editors_take_turns(painted, home):
    other = Designer(home, painted.path)
    other.drag((1, 2))
    painted.saved()
    assert other.saved().decode() == below(PAINTED, "#")
    painted.drag((3, 1))
    assert painted.saved().decode() == below(PAINTED, "#")


@pytest.mark.parametrize(
    ("brush", "theirs", "cause"),
    [
        ("wall", ROOM.replace("#@....#", "#@.~..#"), "the cell at 3,1"),
        ("wall", ROOM + "#######\n", "size"),
        ("goblin", below(ROOM, "g") + "-- legend --\ng = rat\n", "legend's 'g'"),
        ("hero", below(ROOM, "@").replace("@", ".", 1), "two heroes"),
        ("wall", ROOM + "-- legend --\ng = gobl\n", "room.map:8: unknown"),
    ],
)
def test_a_clash_asks_and_changes_nothing(edit, brush, theirs, cause):
    designer = edit()
    designer.brush(brush)
    designer.drag((3, 1))
    designer.path.write_text(theirs)
    rows = designer.rows
    for _ in range(2):
        designer.keys("ctrl+s")
        assert cause in designer.top.intro(designer.app)
        designer.keys("enter")
    assert (designer.path.read_text(), designer.rows, designer.state.unsaved) == (
        theirs,
        rows,
        True,
    )


def test_a_glyph_that_has_left_the_legend_asks(edit):
    designer = edit(ROOM + GOBLIN)
    designer.brush("goblin")
    designer.drag((3, 1))
    designer.path.write_text(ROOM)
    designer.keys("ctrl+s")
    assert "'g'" in designer.top.cause
    designer.choose("Save my map")
    assert designer.path.read_text() == ROOM.replace("#@....#", "#@.g..#") + GOBLIN


@pytest.fixture
def clashing(painted):
    painted.path.write_text(ROOM.replace("#@....#", "#@.~..#") + SCRIPT, newline="")
    painted.keys("ctrl+s")
    return painted


def test_keeping_my_map_keeps_the_script_and_what_changes_during_the_question(clashing):
    clashing.path.write_text(clashing.path.read_text() + "wait 2\n")
    clashing.choose("Save my map")
    assert clashing.path.read_text() == PAINTED + SCRIPT + "wait 2\n"


def test_loading_the_files_map_can_be_undone(clashing):
    clashing.choose("Load")
    assert (clashing.rows[1], clashing.state.unsaved) == ("#@.~..#", False)
    clashing.keys("ctrl+z")
    assert clashing.saved().decode() == PAINTED + SCRIPT


def test_saving_as_keeps_both(clashing, tmp_path):
    theirs = clashing.path.read_text()
    clashing.choose("Save mine under")
    clashing.keys("enter")  # Its own name.
    clashing.choose("Save mine under")
    clashing.keys(*"mine", "enter")
    assert (clashing.path.read_text(), (tmp_path / "mine.map").read_text()) == (theirs, PAINTED)
    assert clashing.stack == ["editor"]


def test_a_broken_file_is_replaced_when_asked(painted):
    painted.path.write_bytes(b"\xff")
    painted.keys("ctrl+s")
    painted.choose("Replace")
    assert (painted.path.read_text(), painted.stack) == (PAINTED, ["editor"])


def test_a_clash_on_closing_keeps_the_editor_open(clashing):
    clashing.choose("Cancel")
    assert not clashing.app.stack.may_close()
    clashing.choose("Save")
    assert clashing.stack == ["editor", "saveclash"]


def test_a_deleted_file_is_written_again(painted):
    painted.path.unlink()
    assert painted.saved().decode() == PAINTED


def test_a_new_maps_name_may_have_been_taken_meanwhile(home, tmp_path):
    designer = Designer(home, tmp_path / "new.map")
    designer.path.write_text(ROOM)
    designer.keys("ctrl+s")
    assert (designer.stack[-1], designer.path.read_text()) == ("saveclash", ROOM)


def test_a_draft_is_merged_with_what_changed_since_its_last_save(painted, edit):
    painted.saved()
    painted.keys("ctrl+z")
    painted.app.autosave(closing=True)
    later = edit(below(PAINTED, "~") + SCRIPT)
    later.choose("Recover")
    assert later.saved().decode() == below(ROOM, "~") + SCRIPT


@pytest.mark.parametrize("name", CHANGES)
def test_so_is_a_draft_from_version_0_1_0(edit, home, tmp_path, name):
    (home.data / "drafts").mkdir()
    (home.data / "drafts" / "old.draft").write_bytes(OLD_DRAFT)
    later = edit(None)
    later.path = tmp_path / "room.map"
    later.path.write_bytes(CHANGES[name](ROOM).encode())
    later.choose("Recover")
    assert later.saved().decode() == CHANGES[name](PAINTED)


def test_a_draft_stays_if_its_new_copy_cannot_be_written(painted, edit, home, monkeypatch):
    def full(*_, **__):
        raise OSError(28, "No space left on device")

    painted.app.autosave(closing=True)
    drafts = list(home.data.glob("drafts/*"))
    monkeypatch.setattr(recovery, "write_atomically", full)
    edit().choose("Recover")
    assert list(home.data.glob("drafts/*")) == drafts != []


def test_a_trial_replaces_the_open_scenario_only_when_asked(edit):
    designer = edit(ROOM + SCRIPT, "room.scenario")
    designer.keys("f5", "escape")
    designer.choose("Leave the trial")
    designer.file("Save the trial", "")
    assert "script and comments would be lost" in designer.top.intro(designer.app)
    assert designer.path.read_text() == ROOM + SCRIPT
    designer.choose("Replace it")
    trial = designer.path.read_bytes()
    assert b"expect map after" in trial
    assert designer.saved() == trial


def test_a_broken_list_of_recent_maps_is_left_alone(edit, home):
    (recent := home.config / "recent-maps.json").write_text('["mine.map",')
    edit().saved()
    assert recent.read_text() == '["mine.map",'


def test_the_editor_says_when_its_settings_cannot_be_saved(edit, home):
    designer = edit()
    home.settings.write_text("{")
    designer.settle()
    assert "Cannot save the settings: settings.json:1" in designer.screen
