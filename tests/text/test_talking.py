"""People, signs, questions and hints in text mode."""

import pytest

EVENTS = """\
K = watchman name="Old Tom"
S = sign text="No credit."
-- events --
on start: hint "Press {descend} to leave."
every talk K: say K "Halt."; ask K "Friend?"
    answer "Yes, a friend": win "He stands aside."
    answer "Not now"
on enter 0,1: say "A board creaks."
"""


@pytest.fixture
def shell(on_map):
    return on_map("@....K\n......\n.....S", EVENTS)


def test_a_hint_names_the_command(shell):
    assert 'Type "down" to leave.' in shell.opening
    assert "leave" not in shell.obey("wait")
    assert shell.obey("hint") == 'Type "down" to leave.'


def test_a_person_goes_by_name_and_is_no_foe(shell):
    assert "Old Tom" in shell.obey("monsters")
    assert "a Old" not in shell.opening
    assert "Walk into them to talk" in shell.obey("look tom")


@pytest.mark.parametrize("line", ["talk sign", "go sign", "read sign"])
def test_a_sign_is_read(shell, line):
    assert shell.obey(line).count("No credit.") == 1


def test_what_stops_a_walk_is_told_once(shell):
    assert shell.obey("go 2 south").count("A board creaks.") == 1


@pytest.mark.parametrize("line", ["1", "yes", "answer 1", "answer friend", "Yes, a friend"])
def test_a_question_is_answered_by_number_or_words(shell, line):
    said = shell.obey("talk to tom")
    assert said.count("Friend?") == 1
    assert said.endswith("1, Yes, a friend\n2, Not now\nType the number of your answer.")
    assert "He stands aside." in shell.obey(line)


def test_nothing_else_is_done_until_it_is_answered(shell):
    shell.obey("talk")
    turns = shell.session.world.hero.actions
    for line in ("west", "wait 3", "explore"):
        assert shell.obey(line).startswith("Answer first.\nFriend?\n1,")
    assert shell.obey("3") == "Answer from 1 to 2."
    assert shell.session.world.hero.actions == turns
    assert "Not now" in shell.obey("2")
    assert shell.obey("answer") == "No question is waiting."


def test_a_resumed_run_asks_again(shell, shell_in):
    shell.obey("talk")
    assert "2, Not now" in shell_in(shell.session.world).opening


def test_a_wired_lever_is_not_said_to_work_every_gate(on_map):
    shell = on_map("@.L", "L = lever channel=red")
    assert "works something on this level" in shell.obey("look lever")


def test_going_to_a_lever_says_how_to_pull_it(on_map):
    shell = on_map("@..L", "L = lever")
    assert "Type east to pull it." in shell.obey("go lever")
    assert "You pull the lever." in shell.obey("east")


@pytest.mark.parametrize("row", ["@L", "@...L"])
def test_a_lever_is_pulled_by_name_from_near_or_far(on_map, row):
    assert "You pull the lever." in on_map(row, "L = lever").obey("pull lever")


def test_there_may_be_nothing_to_pull(on_map):
    assert "nothing here to pull" in on_map("@..").obey("pull")


def test_two_adventures_of_one_name_are_told_apart(typing, home):
    for name in ("east", "west"):
        (levels := home.mods / name / "levels").mkdir(parents=True)
        (levels / "a.map").write_text("-- map --\n@.")
        manifest = f'name = "Tower"\n[adventure]\nstart = "a"\nopening = "Go {name}."'
        (levels.parent / "mod.toml").write_text(manifest)
    said = typing(["adventures", "west", "", ""]).said
    assert "Tower (east)" in said
    assert "Go west." in said


def test_a_run_with_a_mod_that_is_not_installed_says_how_to_go_on(typing, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bog").mkdir()
    (tmp_path / "bog" / "monsters.toml").write_text("[rat]\nhp = 9")
    said = typing(["quit"], "--seed", 1, "--mod", "bog").said
    assert "Run roguelike text --mod bog to go on." in said
    assert "has no [adventure]" in typing([], "--adventure", "./bog").complaint
