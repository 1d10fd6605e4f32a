"""Text mode tells of offers and forks as the window does."""

from roguelike.loop.new_game import new_world
from roguelike.loop.travel import change_level
from roguelike.model.world import Choice
from roguelike.rules.sight import reveal
from roguelike.scenario import Playtest


def test_an_offer_is_read_out_in_the_hero_s_own_numbers(content, shell_in):
    world = new_world(content, 1, hero_class=content.classes["prowler"])
    world.choices.append(Choice("talent", (content.talents["deadeye"],)))
    told = shell_in(world).obey("choose")
    assert "For you: arrow 3 to 7 becomes" in told
    assert "Works with: short bow (missiles)" in told


def test_the_question_at_a_fork_says_how_to_reach_the_other_way(shell_in):
    world = Playtest("@>").world
    change_level(world, "4")
    reveal(world.level)
    world.hero.invulnerable = True
    shell = shell_in(world)
    asked = next(told for _ in range(9) if "Yes or no" in (told := shell.obey("down")))
    there = next(region for cell, region in world.level.forks.items() if cell != world.hero.cell)
    command = f"go to {there.name.lower()}"
    assert f"type {command}" in asked
    for line in (command, "down", "yes"):
        shell.obey(line)
    assert world.level.place.region is there
