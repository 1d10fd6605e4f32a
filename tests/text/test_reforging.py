"""The smith, in words."""

from roguelike.model.item import Item


def test_offers_are_told_and_one_is_taken(on_map, content):
    shell = on_map("@S", "@ = hero gold=200", "S = smithy")
    hero = shell.session.world.hero
    assert "nothing to reforge" in shell.obey("reforge")
    hero.receive(Item(content.items["cudgel"], bonus=5))
    sword = hero.receive(Item(content.items["sword"]))
    assert "Type reforge" in shell.obey("services")
    offers = shell.obey("reforge cudgel")
    assert "120 gold" in offers
    assert "Riposte" in offers
    assert (sword.bonus, hero.gold) == (0, 200)
    assert "You have 80 gold" in shell.obey("reforge cudgel into sword")
    assert sword.bonus == 4


def test_only_a_smith_will(on_map):
    assert "Only a smith" in on_map("@S", "S = shop").obey("reforge")
