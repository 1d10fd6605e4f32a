"""What holds for every item that can be enchanted."""

import shutil
from itertools import pairwise
from pathlib import Path

import pytest

from roguelike.content.loading import standard_content
from roguelike.describe.items import item_about
from roguelike.model.actor import Actor
from roguelike.model.enchantment import added_armour, damage_of, perks_of
from roguelike.model.item import Item
from roguelike.rules import odds, trade
from roguelike.storage.saves import load_run

ITEMS = standard_content().items
GEAR = [kind for kind in ITEMS.values() if kind.enchantable]
WEAPONS = [kind for kind in GEAR if kind.slot in ("weapon", "bow")]
RINGS = [kind for kind in GEAR if kind.slot == "ring"]


def wearing(*items):
    hero = Actor.new(0, standard_content().monsters["hero"], 0)
    hero.pack = list(items)
    hero.refresh()
    return hero


def rate(item):
    dice = damage_of(item)
    return (dice.low + dice.high) * 50 / item.kind.time


def test_no_point_is_ever_a_loss():
    for kind in WEAPONS:
        for old in (None, 4):
            steps = [damage_of(Item(kind, bonus=n, old_bonus=old)) for n in range(4, 30)]
            assert all(a.low <= b.low <= b.high >= a.high for a, b in pairwise(steps)), kind


def test_a_better_find_beats_a_starting_weapon_with_every_scroll():
    cudgel = Item(ITEMS["cudgel"], bonus=15)
    deep = [kind for kind in WEAPONS if kind.slot == "weapon" and kind.depths.low > 10]
    assert deep
    for kind in deep:
        assert rate(Item(kind, bonus=5)) > rate(cudgel)
        assert rate(trade.reforged(cudgel, Item(kind))[1]) > 1.4 * rate(cudgel)


def test_better_armour_gains_more():
    coat, plate = (Item(ITEMS[name], bonus=7) for name in ("leather_coat", "kiln_plate"))
    assert 7 == added_armour(coat) < added_armour(plate)


def test_all_gear_has_perks_and_tells_of_them_beforehand():
    for kind in GEAR:
        wanted = [3] if kind.slot in ("ring", None) else [3, 7]
        assert [each.bonus for each in kind.perks] == wanted, kind
        assert len(set(perks_of(Item(kind, bonus=7)))) == len(wanted)
        for each in kind.perks:
            assert f"at +{each.bonus} it gains {each.perk.name}" in item_about(Item(kind)).lower()


@pytest.mark.parametrize("first", RINGS, ids=lambda kind: kind.id)
def test_no_two_rings_win_alone(first):
    goblin = Actor.new(1, standard_content().monsters["goblin"], 1)
    for second in RINGS:
        hero = wearing(Item(first, bonus=13, worn=True), Item(second, bonus=13, worn=True))
        traits = hero.traits
        assert odds.hit_chance(goblin, hero) >= 35
        assert traits.leech < 50
        assert traits.step_time > -50
        assert traits.fuel_use > -80
        assert traits.stealth <= 8
        assert traits.ambush <= 8
        assert odds.armour(hero) <= 8


def test_a_smith_never_makes_enchantment_or_gold():
    for high in range(1, 25):
        for low in range(high):
            before = Item(ITEMS["sword"], bonus=high), Item(ITEMS["sword"], bonus=low)
            source, target = trade.reforged(*before)
            assert source.bonus == low < target.bonus <= high
            assert sum(map(trade.asking_price, (source, target))) <= sum(
                map(trade.asking_price, before)
            )


def test_what_was_enchanted_in_0_1_0_is_no_weaker():
    for bonus in range(20):
        for kind in WEAPONS:
            then = kind.damage.plus((bonus * kind.time + 50) // 100)
            now = damage_of(Item(kind, bonus=bonus, old_bonus=bonus))
            assert now.low >= then.low
            assert now.high >= then.high
        rings = [Item(ITEMS["evasion_ring"], bonus=bonus, old_bonus=bonus, worn=True) for _ in "ab"]
        assert wearing(*rings).traits.dodge == 8 * (2 + bonus)


def test_an_old_save_is_marked_as_old_work(home):
    shutil.copytree(
        Path(__file__).parents[1] / "specimens" / "0.1.0", home.data, dirs_exist_ok=True
    )
    weapon = load_run(home, home.save_of("late")).game.world.hero.wearing("weapon")
    assert weapon.old_bonus == weapon.bonus > 0
    assert "Old work" in item_about(weapon)
