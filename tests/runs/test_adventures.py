import json
import re
import shutil
from pathlib import Path

import pytest

from roguelike import api
from roguelike.base.errors import InputError
from roguelike.bot.player import Bot
from roguelike.content.loading import standard_content
from roguelike.loop.game import Game
from roguelike.model.commands import STEPS, WAIT, Climb, Restart
from roguelike.storage.mods import new_run_content
from roguelike.storage.runs import players_world
from roguelike.ui.sound.speaker import tune_for

TESTS = Path(__file__).parents[1]
DOC = (TESTS.parent / "docs" / "adventures.md").read_text("utf-8")
BELFRY = dict(re.findall(r"^`belfry/(\S+)`.*\n\n```\w+\n((?s:.*?))```", DOC, re.M))
CRYPT, PUZZLES = re.findall(r"```toml\n(.*?)```", DOC, re.S)[2:]
TO_THE_LOFT = [*(STEPS[way] for way in ("s", "se", *"eeeee")), Climb(-1)]
ROOM = "-- map --\n#####\n#@.>#\n#####\n-- legend --\n"


@pytest.fixture
def belfry(home, write_mod):
    return write_mod(home.mods / "belfry", BELFRY)


def begun(home, name="belfry", **options):
    return Game(players_world(home, new_run_content(home, name), 1, **options))


def test_the_manuals_adventure_is_checked_packed_and_installed(write_mod, command, tmp_path):
    assert len(BELFRY) == 5
    folder = write_mod(tmp_path / "belfry", BELFRY)
    assert command("mod", "check", folder) == (0, "belfry: no faults; 1 of 1 test passed\n", "")
    assert command("mod", "pack", folder, packed := tmp_path / "belfry.zip")[0] == 0
    shutil.rmtree(folder)
    assert command("mod", "install", packed)[0] == 0
    assert "belfry" in json.loads(command("content", "--json")[1])["adventures"]


@pytest.mark.parametrize("broken", ["", "\nstart = = 1"])
def test_an_adventure_leaves_ordinary_runs_alone(home, belfry, broken):
    (belfry / "mod.toml").write_text(BELFRY["mod.toml"] + broken)
    assert new_run_content(home) is standard_content()
    assert new_run_content(home.adding(belfry)) is standard_content()


def test_it_has_what_it_needs_and_no_other_mod(home, belfry, write_mod):
    for name in ("wanted", "other"):
        write_mod(home.mods / name, {"monsters.toml": f'[{name}]\nlike = "rat"'})
    (belfry / "mod.toml").write_text('needs = ["wanted"]\n' + BELFRY["mod.toml"])
    assert new_run_content(home, "belfry").mods == ("wanted", "belfry")


def test_it_is_played_from_the_title_saved_scored_and_replayed(belfry, player, home, command):
    you = player().click("Adventures").click("The Belfry")
    assert "has not rung" in you.screen
    you.click("Begin").play(*TO_THE_LOFT).app.autosave(closing=True)
    you.app.run.release()
    you = player()
    assert "Wren, The Belfry, turn" in you.screen
    you.press("enter")
    assert "The Loft" in you.screen
    while not you.app.world.ending:
        you.play(STEPS["e"])
    assert "You knot the rope" in you.screen
    assert "At dawn" in you.screen
    assert "Scores: belfry" in you.click("Scores").screen
    assert "Wren" not in you.press("left").screen.partition("Scores")[2].partition("Close")[0]
    [score] = json.loads(command("scores", "--json", "--adventure", "belfry")[1])
    assert (score["adventure"], score["won"], score["modded"]) == ("belfry", True, False)
    [recording] = home.recordings.iterdir()
    assert "replays exactly" in command("replay", recording, "--verify")[1]


def test_the_bot_pulls_the_lever_and_goes_up(belfry, command, tmp_path):
    words = "bot", "--seeds", "1..2", "--adventure", "belfry", "--record", tmp_path / "rec"
    assert command(*words, "--jobs", 2)[1].endswith("2 won\n")
    assert command("replay", tmp_path / "rec" / "warden-1.rec", "--verify")[0] == 0


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["--adventure", "belfy"], "unknown adventure 'belfy'; did you mean 'belfry'?"),
        (["--adventure", "belfry", "--level", "lfot"], "did you mean 'loft'?"),
        (["--adventure", "belfry", "--class", "prowler"], "has a hero of its own"),
    ],
)
def test_a_wrong_start_is_refused(belfry, command, words, said):
    status, _, error = command("bot", "--seeds", 1, *words)
    assert (status, said in error) == (2, True)


def test_a_generated_level_joins_two_drawn_ones(home, belfry):
    (belfry / "mod.toml").write_text(BELFRY["mod.toml"] + CRYPT)
    porch = BELFRY["levels/porch.map"].replace("stairs_up to=loft", "stairs_down to=crypt")
    (belfry / "levels" / "porch.map").write_text(porch)
    level = begun(home, level="crypt").world.level
    assert [level.exit_at(level.stairs(way)) for way in (-1, 1)] == ["porch", "loft"]
    assert (level.depth, level.title, bool(level.monsters)) == (2, "The Undercroft", True)


def test_each_puzzle_has_a_fresh_hero(home, write_mod):
    files = {
        "mod.toml": PUZZLES + '[adventure.levels.second]\nclass = "warden"\nmusic = "air"',
        "levels/first.map": ROOM + "> = stairs_down to=second\n. = jackal ally",
        "levels/second.map": ROOM + "@ = hero hp=3",
        "music/air.score": "tempo 60",
    }
    write_mod(home.mods / "puzzles", files)
    game = begun(home, "puzzles")
    hero = game.world.hero
    assert [item.kind.id for item in hero.pack] == ["torch", "fire_flask"]
    assert (game.world.hero_class, tune_for(game.world)) == (None, "undercroft")
    for command in (STEPS["e"], STEPS["e"], Climb(1)):
        game.play(command)
    assert (game.world.hero_class.id, hero.hp, hero.pack[0].kind.id) == ("warden", 3, "maul")
    assert (game.world.level.monsters, tune_for(game.world), hero.actions) == ([], "air", 3)


def test_the_same_moves_after_a_restart_give_the_same_game(home, belfry):
    (belfry / "mod.toml").write_text(BELFRY["mod.toml"] + "restart = true")
    game, tries = begun(home, level="loft"), []
    for _ in range(2):
        for _ in range(12):
            game.play(WAIT)
        tries.append(game.history.last_check)
        assert game.world.hero.hp < game.world.hero.max_hp
        game.play(Restart())
    assert tries[0] == tries[1]


def test_a_death_before_any_command_is_final(home, write_mod):
    files = {
        "mod.toml": '[adventure]\nstart = "a"\nclass = "none"\ndeath = "restarts"',
        "levels/a.map": ROOM + "@ = hero hp=1 status=stunned\n. = goblin hunting",
    }
    write_mod(home.mods / "doom", files)
    assert not begun(home, "doom").world.ending.won


def test_restarts_are_recorded_and_can_be_rewound(home, player, command):
    shutil.copytree(TESTS / "scenarios" / "adventures" / "tower", home.mods / "tower")
    you = player(players_world(home, new_run_content(home, "tower"), 1), "explorer")
    you.press("right R right right").play(Climb(1), STEPS["w"], STEPS["w"])
    assert "You begin again." in you.screen
    you.press("backspace").app.autosave(closing=True)
    assert you.app.world.level.grid.xy(you.app.world.hero.cell) == (3, 2)
    assert command("replay", *home.recordings.iterdir(), "--verify")[0] == 0


def test_all_of_its_faults_are_reported_at_once(home, belfry):
    keys = 'deth = "ends"\nkit = ["torhc"]\nmusic = "jig"\n[adventure.levels.attic]\ndown = "lfot"'
    (belfry / "mod.toml").write_text(BELFRY["mod.toml"] + keys)
    porch = belfry / "levels" / "porch.map"
    porch.write_text(BELFRY["levels/porch.map"].replace("to=loft", "to=lofty"))
    with pytest.raises(InputError) as raised:
        new_run_content(home, "belfry")
    assert [line.partition(": ")[0] for line in str(raised.value).splitlines()] == [
        *(f"{belfry / 'mod.toml'}:{line}" for line in range(10, 15)),
        f"{porch}:14",
    ]


def test_a_level_that_nothing_leads_to(belfry, command):
    shutil.copy(belfry / "levels" / "loft.map", attic := belfry / "levels" / "attic.map")
    status, _, error = command("mod", "check", belfry)
    assert (status, f"{attic}:1: nothing leads to the level 'attic'" in error) == (1, True)


def test_a_bug_report_names_its_adventure(home, belfry, player, command):
    (belfry / "mod.toml").write_text(BELFRY["mod.toml"] + "restart = true")
    you = player(players_world(home, new_run_content(home, "belfry"), 1))
    you.play(*TO_THE_LOFT, WAIT, Restart()).press("f12")
    assert command("scenario", home.reports) == (0, "1 passed, 0 failed\n", "")


def test_a_save_outlives_a_change_to_the_adventure(home, belfry, player):
    you = player(players_world(home, new_run_content(home, "belfry"), 1)).play(*TO_THE_LOFT)
    you.app.autosave(closing=True)
    you.app.run.release()
    (belfry / "mod.toml").write_text(BELFRY["mod.toml"] + "[adventure.levels.loft]\ndepth = 7")
    assert player().press("enter").app.world.level.id == "loft"


def test_the_bot_turns_back_from_a_dead_end(home, write_mod, command):
    files = {
        "mod.toml": '[adventure]\nstart = "a"',
        "levels/a.map": "-- map --\n@>..<\n-- legend --\n> = stairs_down to=b\n< = stairs_up to=c",
        "levels/b.map": "-- map --\n<..",
        "levels/c.map": "-- map --\n>.*\n-- legend --\n* = first_ember",
    }
    write_mod(home.mods / "fork", files)
    assert command("bot", "--seeds", 1, "--adventure", "fork")[1].endswith("1 won\n")


def test_the_bot_goes_back_down_to_a_boss_that_it_has_fled(home, write_mod):
    files = {
        "mod.toml": '[adventure]\nstart = "a"\nclass = "none"',
        "monsters.toml": '[king]\nlike = "rat"\nboss = true',
        "levels/a.map": "-- map --\n@>.<\n-- legend --\n> = stairs_down to=b\n< = stairs_up to=c",
        "levels/b.map": "-- map --\n<.....K\n-- legend --\nK = king status=stunned",
        "levels/c.map": "-- map --\n>..",
    }
    write_mod(home.mods / "lair", files)
    game = begun(home, "lair")
    game.play(STEPS["e"])
    game.play(Climb(1))
    bot, seen = Bot(), api.Game.around(game)
    bot.decide(seen)
    game.play(Climb(-1))
    assert bot.decide(seen) == Climb(1)


def test_content_checks_an_adventure_that_it_is_given(belfry, command):
    (belfry / "monsters.toml").write_text("[rat]\nhp = 0")
    assert [command("content", *words)[0] for words in ([], ["--mod", belfry])] == [0, 2]
