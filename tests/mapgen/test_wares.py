"""Finds and showpieces."""

from roguelike.rules.trade import asking_price


def test_the_first_depths_offer_other_weapons_and_armour_than_any_kit(content, runs):
    kits = [kind for each in content.classes.values() for kind in each.kit]
    for run in runs:
        lying = [item for level, *_ in run[:4] for pile in level.items.values() for item in pile]
        slots = [item.kind.slot for item in lying if item.bonus and item.kind not in kits]
        assert slots.count("weapon") >= 1
        assert "armour" in slots
        for level, *_ in run[:4]:
            here = [item.kind for pile in level.items.values() for item in pile]
            for find in (each for each in level.place.region.finds if each.depth == level.depth):
                assert any(kind in here for kind in find.items)


def test_every_camp_has_a_smith_a_relic_and_things_to_save_for(runs):
    camps = [level for run in runs for level, *_ in run if len(level.shops) > 1]
    assert len(camps) >= 4 * len(runs)
    for camp in camps:
        stock = [item for shelf in camp.shops.values() for item in shelf]
        assert camp.terrain.where("forges").any()
        assert any(item.kind.relic for item in stock)
        assert sum(asking_price(item) > 200 + 10 * camp.depth for item in stock) >= 3
