"""Gear is for good, so its figures leave out the statuses that will pass."""

import pytest

from roguelike.describe.gear import comparison, enchantment
from roguelike.model.item import Item
from roguelike.scenario import Playtest


@pytest.mark.parametrize("tell", [comparison, lambda hero, item: enchantment(item, hero)])
def test_a_status_changes_no_figure(content, tell):
    plain, frenzied = (
        Playtest(f"-- map --\n@\n-- legend --\n@ = hero class=warden {status}").world.hero
        for status in ("", "status=frenzied")
    )
    item = Item.new(content.items["dagger"])
    assert "damage" in tell(plain, item)
    assert tell(frenzied, item) == tell(plain, item)
