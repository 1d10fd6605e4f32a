"""What a class offers over a run."""

import pytest

from roguelike.content.loading import standard_content
from roguelike.content.synergy import all_effects, links
from roguelike.loop.new_game import new_world
from roguelike.rules import growth

CLASSES = standard_content().classes


def talents_of(hero_class):
    return {*hero_class.talents, *(each for path in hero_class.paths for each in path.talents)}


@pytest.mark.parametrize("name", CLASSES)
def test_a_class_has_three_paths_and_few_talents_that_are_only_numbers(name):
    paths, talents = CLASSES[name].paths, talents_of(CLASSES[name])
    assert len({path.abilities[0] for path in paths}) == 3
    assert len(talents) >= 18
    plain = [t for t in talents if not (all_effects(t) or t.styles or t.immune or t.steadfast)]
    assert len(plain) * 4 <= len(talents)


@pytest.mark.parametrize("seed", range(8))
def test_a_run_takes_seven_talents_and_is_offered_none_of_another_path(content, seed):
    hero_class = list(CLASSES.values())[seed % 4]
    world, path = new_world(content, seed, hero_class=hero_class), hero_class.paths[seed % 3]
    for depth in range(1, content.deepest + 1):
        world.level.depth = depth
        world.hero.path = path if depth > 4 else None
        growth.reach_depth(world)
        if world.choices:
            offered = world.choices.pop().talents
            own = set(path.talents if depth > 4 else ()) - set(world.hero.talents)
            assert len(set(offered) - set(world.hero.talents)) == 3
            assert set(offered) <= own.union(hero_class.talents)
            assert not own or own & set(offered)
            growth.learn(world, offered[seed % 3])
    assert len(world.hero.talents) - len(hero_class.gifts) == 7


def test_the_warden_is_the_toughest():
    warden = CLASSES["warden"]
    for other in (each for each in CLASSES.values() if each is not warden):
        assert warden.hp > other.hp
        assert warden.growth >= other.growth


def test_what_works_with_what(content):
    talents, items = content.talents, content.items
    assert links(talents["barbs"], items["short_bow"]) == ["missiles"]
    assert "burning" in links(talents["fanned_flames"], items["fire_flask"])
    assert links(talents["barbs"], items["maul"]) == []
