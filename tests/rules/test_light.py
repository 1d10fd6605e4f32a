"""The rules of light to the exact number, whatever the numbers are tuned to."""

import random

import pytest

from roguelike.loop.new_game import new_world
from roguelike.loop.travel import change_level
from roguelike.model.actor import FULL_GLOOM
from roguelike.model.commands import STEPS, WAIT, Use
from roguelike.rules import ember, gloom, lamps, odds, recovery
from roguelike.rules.fire import fuel_carried
from roguelike.rules.recharging import CELLS_PER_TURN
from roguelike.scenario import Playtest


def dark(rows, *legend, seed=1):
    return Playtest(
        "\n".join(["gloom: on\nlight: dark\n-- map --", rows, "-- legend --", *legend]), seed
    )


def test_it_rises_faster_deeper_down(content):
    rises = [gloom.rise_in_dark(new_world(content, 1, depth=depth)) for depth in (1, 10, 20)]
    assert 0 < rises[0] < rises[1] < rises[2]


def test_each_depth_has_something_to_come_out(content):
    world = new_world(content, 1)
    for world.deepest in range(content.deepest + 5):
        assert gloom.creatures(world)


@pytest.mark.parametrize("seed", range(6))
def test_the_meter_stays_in_range_and_only_a_lamp_lowers_it(seed):
    rng = random.Random(seed)
    hero = f"@ = hero invulnerable gloom={rng.randint(60, 100)}"
    test = dark("@....L....\n.......s..", hero, "L = cold_lamp", "s = lamp_snuffer", seed=seed)
    test.run("give lantern")
    game, hero = test.driver.control.game, test.world.hero
    for _ in range(300):
        before = hero.gloom
        game.play(rng.choice([WAIT, Use("a"), *STEPS.values()]))
        cleared = any(type(event).__name__ == "LampLit" for event in game.events)
        assert (0 if cleared else before) <= hero.gloom <= FULL_GLOOM


def test_a_lamp_costs_its_price_and_counts_once(content):
    game = dark("@Ls", "@ = hero invulnerable", "L = cold_lamp", "s = lamp_snuffer")
    game.run("give lantern lit", "move e", "expect event lamp_snuffed", "move e")
    spent = content.items["lantern"].fuel - fuel_carried(game.world.hero)
    assert (spent, lamps.lit_in(game.world)) == (2 * (content.terrain["cold_lamp"].fuel + 1), 1)


def test_a_thrifty_hero_pays_less_for_a_lamp(content):
    talent = next(each for each in content.talents.values() if each.fuel_use < 0)
    game = dark("@L", f"@ = hero talent={talent.id}", "L = cold_lamp")
    game.run("give lantern lit", "move e")
    price = content.terrain["cold_lamp"].fuel * (100 + talent.fuel_use) / 100
    spent = content.items["lantern"].fuel - fuel_carried(game.world.hero)
    assert spent == pytest.approx(price, abs=1.5)


def test_a_monsters_lamp_is_not_the_heros():
    game = dark("@#bL", "b = link_boy", "L = cold_lamp")
    game.run("wait until event lamp_lit within 5")
    assert lamps.lit_in(game.world) == 0


def test_charmed_creatures_do_not_keep_others_from_coming():
    game = dark("@" + "." * 15, "@ = hero invulnerable gloom=100")
    game.run(f"wait until monsters = {gloom.FEWEST_AT_ONCE}")
    for monster in game.world.level.monsters:
        monster.side, monster.invulnerable = "hero", True
    game.run(f"wait until monsters > {gloom.FEWEST_AT_ONCE} within 60")


def test_going_back_upstairs_does_not_shake_them_off():
    game = dark("@" + "." * 8, "@ = stairs_down, hero invulnerable")
    game.run("descend", "ascend")
    game.world.hero.gloom = FULL_GLOOM
    game.run("wait until event emerged", "descend", "wait until event followed gloomling within 30")


def test_a_new_depth_is_rid_of_them():
    game = dark("@" + "." * 8, "@ = stairs_down, hero invulnerable gloom=100")
    game.run(
        "wait until event emerged", "descend", f"expect gloom <= {102 - gloom.NEW_DEPTH_EASES}"
    )
    assert (game.world.pursuers, game.world.left_levels["1"].monsters) == ([], [])


def test_the_prowler_gains_from_it_and_the_famished_lose(content):
    game = dark("@", "@ = hero class=prowler")
    game.run("give maul bonus=40", "use maul")
    hero = game.world.hero
    usual, hero.gloom = odds.blow(hero).high, FULL_GLOOM
    assert odds.blow(hero).high == pytest.approx(usual * (1 + hero.traits.gloom_might / 100), abs=1)
    assert odds.blow(hero).high > usual
    hero.gloom, hero.statuses[content.statuses["famished"]] = 0, 9
    hero.refresh()
    assert odds.blow(hero).high < usual


def test_mending_costs_its_share_of_food():
    game = Playtest("-- map --\n@\n-- legend --\n@ = hero hp=100 food=2000")
    hero = game.world.hero
    hero.hp = 50
    game.run("wait until hp @ = 100")
    assert 2000 - hero.food - hero.actions == pytest.approx(
        recovery.FOOD_FOR_FULL_HEALTH / 2, abs=20
    )


def test_only_new_ground_recharges(content):
    game = dark("\n".join(["@" + "." * 120] + ["." * 121] * 8), "@ = hero talent=pocket_still")
    game.run("give lantern lit", "wait", "give grappling_hook charges=0", "invoke brew")
    hero = game.world.hero
    hook, start = hero.item("b"), hero.covered
    game.run("move e 5", "move w 5")
    paced = hero.covered
    game.run(*["move e 5", "move w 5"] * 30)
    assert (hero.covered, hook.charges) == (paced, 0)
    for _ in range(120):
        game.run("move e")
        assert hook.charges == min(hero.covered // (CELLS_PER_TURN * hook.kind.recharges), 1)
    assert hero.covered - start >= CELLS_PER_TURN * content.abilities["brew"].cooldown
    game.run("invoke brew", "expect not event refused not_ready")


def on_the_climb(lit):
    game = dark("@", "@ = stairs_up, hero invulnerable gloom=90")
    game.world.level.lamps_granted = lit
    game.run("give first_ember fuel=100", "ascend")
    return game, game.world


def test_each_lamp_on_the_climb_feeds_and_eases_once():
    game, world = on_the_climb(1)
    (lamp,), hero = world.level.lamps_waiting, world.hero
    world.level.move(hero, world.level.nearest_free(lamp) or world.level.shelf_near(lamp))
    life, meter = hero.ember.fuel, hero.gloom
    game.run("wait 3")
    assert hero.ember.fuel == life + ember.LAMP_FEEDS - 3
    assert hero.gloom == meter - ember.LAMP_EASES * gloom.POINT + 3 * gloom.RISE_ON_CLIMB


def test_a_lamp_that_is_put_out_feeds_nothing_and_relit_counts_for_nothing(content):
    _, world = on_the_climb(1)
    (lamp,) = world.level.lamps_waiting
    lamps.put_out(world, world.hero, lamp)
    world.hero.ember.fuel = content.items["first_ember"].fuel
    lamps.light(world, world.hero, lamp)
    assert (world.level.lamps_waiting, lamps.lit_in(world), world.hero.gloom) == ([], 1, 0)


def test_the_lamps_of_each_region_wait_in_that_region(content):
    world = new_world(content, 3, depth=3)
    world.hero.pack[:] = []
    for depth, count in (("4", 2), ("5", 1), ("6", 3)):
        change_level(world, depth)
        cold = world.level.grid.cells_where(world.level.terrain.where("is_cold_lamp"))
        world.level.lamps_lit = cold[:count]
    wanted = [sum(len(level.lamps_lit) for level in (world.level, world.left_levels["5"])), 2, 0]
    for region, count in zip(("rootways", "undercroft", "kiln"), wanted, strict=True):
        change_level(world, f"{region} climb")
        assert len(world.level.lamps_waiting) == count


def test_the_climb_is_no_new_depth():
    _, world = on_the_climb(0)
    assert (world.level.depth, world.deepest) == (4, 1)
