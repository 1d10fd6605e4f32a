from pathlib import Path

import pytest

TEXT = """\
# A comment.\x20\x20
orientations: all
-- first --
{}

# After the first step.
-- map --
#@..#
-- script --
  Move E
expect map first
# Another.
move e
expect map second
expect not map map
-- second --
{}"""


def written():
    return Path("s.scenario").read_bytes().decode()


@pytest.mark.parametrize(
    "saved_as",
    [
        lambda text: text,
        lambda text: "\ufeff" + text.replace("\n", "\r\n") + "\r\n",
        lambda text: text.replace("\n", "\n    "),
    ],
)
def test_only_the_grids_change(saved_as, run):
    assert run(saved_as(TEXT.format("#@..#\n#####", "#")), "--update").status == 0
    assert written() == saved_as(TEXT.format("#.@.#", "#..@#"))


def test_an_empty_grid_is_filled_in(run):
    assert run(TEXT.format("#.@.#", ""), "--update").status == 0
    assert written() == TEXT.format("#.@.#", "#..@#\n")


def test_the_starting_map_and_other_expectations_are_left_to_fail(run):
    text = TEXT.format("#.@.#", "#..@#").replace("not map map", "map map")
    assert run(text, "--update").status == 1
    assert written() == text


def test_nothing_is_written_if_the_runs_disagree(run):
    text = (
        "orientations: all\n" + '-- map --\n@.\n-- end --\n-- script --\ntype "l"\nexpect map end'
    )
    status, _, err = run(text, "--update")
    assert (status, written()) == (1, text)
    assert "not updated" in err


@pytest.mark.parametrize("start", ["start: depth 1", "-- map --\n@\nr\n.\n-- legend --\nr = wall"])
def test_what_is_written_passes(start, run):
    text = f"{start}\n-- end --\n-- script --\nwait\nexpect map end"
    assert run(text, "--update").status == 0
    assert run(written()).status == 0


def test_rows_of_solid_rock_need_no_line(run):
    grids = "-- map --\n@.\nrr\n..\n-- end --\n@.\n\n..\n-- legend --\nr = rock | rock\n"
    assert run(grids + "-- script --\nexpect map end").status == 0


STEP = "-- map --\n#@..#\n-- script --\nmove e\nexpect map end\n-- end --\n"


def test_comments_beside_a_grid_are_no_rows_and_are_kept(run):
    text = STEP + "# First a step\n{}\n# and no more\n\n# The end.\n"
    assert run(text.format("#.@.#")).status == 0
    assert run(text.format("#@.r#"), "--update").status == 0
    assert written() == text.format("#.@.#")


@pytest.mark.parametrize(
    "line", ["expect alive @", "Wait", "expct at @ 3,1", "g = goblin", "#todo", "# 2", "# a note"]
)
def test_a_line_that_is_no_row_is_never_replaced(line, run):
    text = f"{STEP}#@..#\n{line}\n#####\n"
    status, _, err = run(text, "--update")
    assert (status, written()) == (2, text)
    assert "s.scenario:8: " in err


def test_a_step_in_a_grid_that_is_never_expected_is_not_lost(run):
    text = STEP.replace("map end", "alive @").replace("end", "after")
    status, _, err = run(text + "#.@.#\nexpect map after")
    assert status == 2 and "s.scenario:8: this step is in the grid 'after'" in err


@pytest.mark.parametrize(
    "steps",
    [
        "expect at @ 3,0\nexpect map end",
        "expect map end\nexpect at @ 3,0",
        "expect map end\nexpect alive @ in 0% of runs",
    ],
)
def test_nothing_is_written_from_a_run_that_fails(steps, run):
    text = STEP.replace("expect map end", steps)
    assert (run(text, "--update").status, written()) == (1, text)


def test_an_edit_made_during_the_run_is_kept(run, monkeypatch):
    edited = "# Mine.\n" + STEP
    monkeypatch.setattr(
        "roguelike.scenario.update.run", lambda _: Path("s.scenario").write_bytes(edited.encode())
    )
    status, _, err = run(STEP, "--update")
    assert (status, written()) == (2, edited)
    assert "changed since it was read" in err


def test_a_row_in_the_games_own_glyphs_is_replaced(run):
    assert run(STEP + "#···rrr···#\n", "--update").status == 0
    assert written() == STEP + "#.@.#\n"
