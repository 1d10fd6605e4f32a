"""Naming actors by their glyphs, however the world is remade."""

from pathlib import Path

import pytest

from roguelike.scenario import Playtest

LEVELS = {
    "porch": "#@K#\n#>g#\n-- legend --\nK = villager\n"
    "g = goblin hp=1 status=stunned\n> = stairs_down to=cellar",
    "cellar": "#<g.B.rr#\n-- legend --\ng = goblin hp=7 status=stunned\n"
    "B = goblin status=stunned\nr = rat status=stunned",
}


@pytest.fixture
def adventure(command):
    """Runs a script from the start of an adventure of two levels."""
    Path("two/levels").mkdir(parents=True)
    manifest = '[adventure]\nstart = "porch"\nclass = "none"\nrestart = true\n'
    Path("two/mod.toml").write_text(manifest, "utf-8")
    for name, text in LEVELS.items():
        Path(f"two/levels/{name}.map").write_text(f"-- map --\n{text}\n", "utf-8")

    def run(*steps):
        text = "\n".join(["start: adventure", "-- script --", *steps])
        Path("two/s.scenario").write_text(text, "utf-8")
        return command("scenario", "two/s.scenario")

    return run


def test_a_glyph_is_that_of_the_level_that_the_hero_is_on(adventure):
    result = adventure(
        "expect at K 2,0", "move se until not alive g", "expect event died g",
        "restart", "expect alive g", "move se until not alive g",
        "move s", "descend", "expect hp g = 7", "saveload", "move e until hp g < 7",
        "ascend", "expect not alive g", "expect alive K",
    )  # fmt: skip
    assert result.status == 0, result


def test_another_levels_glyph_cannot_pass_for_dead(adventure):
    result = adventure("expect not alive B")
    assert result.status == 1
    assert "'B' names no one actor on the hero's level, porch" in result.out + result.err


def test_every_bad_step_is_reported_at_once(adventure):
    result = adventure("expect alive Z", "wait", "expect alive r", "mvoe e")
    first, second, third = result.err.splitlines()[:3]
    assert result.status == 2
    assert ":3: unknown actor 'Z'" in first and ":5: 'r' is on the map 2 times" in second
    assert ":6: unknown step 'mvoe'" in third


def test_a_glyph_follows_its_actor_through_a_rewind_and_back_up_the_stairs():
    game = Playtest(
        "-- map --\n#@g#\n-- legend --\n@ = stairs_down, hero\ng = goblin hp=50 status=stunned"
    )
    game.driver.app.run.mode = "explorer"
    game.run("descend", "wait", "keys backspace", "ascend", "expect hp g = 50")
    game.run("move e until hp g < 50 within 20", "keys backspace", "expect hp g = 50")
