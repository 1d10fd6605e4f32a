from roguelike.control.fighting import fight_step
from roguelike.control.intents import Stop
from roguelike.model.commands import STEPS
from roguelike.scenario import Playtest


def test_a_named_target_is_fought_though_another_is_nearer_and_the_hero_is_hurt():
    game = Playtest("-- map --\ng@..h\n-- legend --\ng = goblin\nh = goblin")
    world = game.world
    assert fight_step(world) == STEPS["w"]
    world.hero.hp = 1
    assert isinstance(fight_step(world), Stop)
    assert fight_step(world, game.driver.actor("h")) == STEPS["e"]
