from collections import Counter

import numpy as np
import pytest

from roguelike.base.rng import Stream
from roguelike.content.catalogue import Content
from roguelike.mapgen.generate import DUNGEON_GRID, generate_level
from roguelike.mapgen.plan import LevelPlan
from roguelike.mapgen.population import make_item
from roguelike.maps.writing import level_text


def many(content, name, depth, for_sale=False):
    plan = LevelPlan(content, content.place_at(depth), DUNGEON_GRID, Stream(1, "test"))
    return [make_item(plan, content.items[name], for_sale) for _ in range(600)]


def finds(run, in_vaults):
    return [
        item
        for level, plan, _ in run
        for cell, pile in level.items.items()
        for item in pile
        if plan.reserved.item(cell) == in_vaults
    ]


@pytest.mark.parametrize("name", ["sword", "mail_shirt"])
def test_a_third_of_gear_has_a_veiled_rune_of_its_slot_and_depth(content, name):
    runed = [item for item in many(content, name, 2) if item.rune]
    assert 160 < len(runed) < 240
    assert all(i.veiled and i.rune.slot == i.kind.slot and i.rune.depths.low <= 2 for i in runed)
    assert any(item.rune.cursed for item in runed)


def test_bonuses_and_gold_grow_with_depth(content):
    def mean(name, key, depth):
        return np.mean([getattr(item, key) for item in many(content, name, depth)])

    assert 0 < 3 * mean("sword", "bonus", 1) < mean("sword", "bonus", 18)
    assert 2 * mean("gold", "count", 1) < mean("gold", "count", 18)


def test_runed_gear_lies_on_the_floor(sample):
    assert any(item.veiled and item.bonus for item in finds(sample, in_vaults=False))


def test_a_run_meters_its_lasting_gains(runs):
    for run in runs:
        counts = Counter(item.kind.id for item in finds(run, in_vaults=False))
        assert (counts["enchanting_scroll"], counts["vigour_potion"]) == (15, 6)
        for supply in set(run[0].plan.region.supplies):
            assert counts[supply.id] >= sum(each.plan.region.supplies.count(supply) for each in run)
        assert counts["identify_scroll"] >= 10


def test_vaults_add_few_enchantments(runs):
    scrolls = ("enchanting_scroll", "whetting_scroll", "warding_scroll")
    found = [i.count for run in runs for i in finds(run, in_vaults=True) if i.kind.id in scrolls]
    assert 0 < sum(found) <= 3.5 * len(runs)


def test_a_runed_ware_is_named_and_never_cursed(content):
    runed = [item for item in many(content, "sword", 9, for_sale=True) if item.rune]
    assert runed
    assert not any(item.veiled or item.rune.cursed for item in runed)


def test_every_shop_has_a_few_more_wares_of_its_trade(content, sample):
    towns = [generate_level(content, seed, 0) for seed in range(5)]
    for level in towns + [level for level, _, _ in sample]:
        for cell, stock in level.shops.items():
            staples = level.terrain.at(cell).sells
            shown = level.terrain.at(cell).showpieces
            usual = stock[: len(stock) - len(shown)]
            assert tuple(item.kind.slot or "relic" for item in stock[len(usual) :]) == shown
            extra = Counter(i.kind for i in usual) - Counter(staples)
            swaps, kinds = level.terrain.at(cell).swaps, [item.kind for item in usual]
            swapped = [each for each in swaps if each[0] in staples and each[0] not in kinds]
            assert 3 <= extra.total() <= 5 + len(swapped)
            extra -= Counter(kind for each in swapped for kind in each)
            assert all(kind.weight for kind in extra)
            assert {k.slot for k in extra} <= {k.slot for k in staples}
            assert {k.family for k in extra} <= {k.family for k in staples}
            assert not any(item.veiled for item in stock)


def test_the_order_of_the_data_changes_nothing(content):
    tables = {
        name: dict(reversed(table.items())) if name in ("items", "runes", "monsters") else table
        for name, table in content.tables.items()
    }
    backwards = Content(tables)
    backwards.vault_files = content.vault_files
    for depth in (0, 5, 10, 13, 19):
        ours, theirs = (generate_level(each, 3, depth) for each in (content, backwards))
        assert level_text(ours, "") == level_text(theirs, "")
        assert repr(ours.shops) == repr(theirs.shops)
