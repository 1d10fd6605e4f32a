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
