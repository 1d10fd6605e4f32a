"""A run has two shrines, and meets no relic twice."""

from collections import Counter

import pytest

from roguelike.bot.games import new_game
from roguelike.content.shrines import SHRINE_DEPTHS, shrine_relics
from roguelike.mapgen.generate import generate_level
from roguelike.mapgen.roster import absent
from roguelike.mapgen.shrines import choose_shrine
from roguelike.mapgen.vault_choice import choose_vaults
from roguelike.mapgen.vaults import vaults_for
from roguelike.rules.growth import reward_boss


def test_there_are_enough_relics_and_shrines(content):
    assert len(content.relics) >= 26
    for depth in {depth for seed in range(60) for depth in shrine_relics(content, seed)}:
        assert sum(vault.is_shrine for vault in vaults_for(content, depth)) >= 2, depth


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_each_dealt_relic_lies_on_a_plinth(content, seed):
    assert len(shrine_relics(content, seed)) == len(SHRINE_DEPTHS)
    for depth, relic in shrine_relics(content, seed).items():
        level = generate_level(content, seed, depth)
        found = [(c, i.kind) for c, pile in level.items.items() for i in pile if i.kind.relic]
        assert [(level.terrain.at(cell).id, kind) for cell, kind in found] == [("plinth", relic)]


def test_every_shrine_comes_up_and_is_guarded_by_monsters_that_were_dealt(content):
    drawn = Counter()
    for seed in range(54):
        for place in map(content.place_at, shrine_relics(content, seed)):
            [shrine] = choose_shrine(content, seed, place)
            drawn[shrine.name] += 1
            actors = (each.actor for each in shrine.map_file.possible_contents)
            guards = [actor.kind for actor in actors if actor]
            assert bool(guards) == bool(shrine.monsters)
            assert absent(content, seed, place).isdisjoint(guards)
    assert len(drawn) >= 7
    assert max(drawn.values()) <= drawn.total() / 3


def test_no_shrine_is_built_as_an_ordinary_vault(content):
    for seed in range(10):
        assert not any(v.is_shrine for v in choose_vaults(content, seed, content.place_at(3)))


def test_bosses_offer_neither_what_was_refused_nor_what_lies_in_a_shrine(content):
    world = new_game(content, 5, "warden").world
    met = list(shrine_relics(content, 5).values())
    for _ in content.relics:
        reward_boss(world)
        met += [relic for choice in world.choices for relic in choice.relics]
        world.choices.clear()
    assert sorted(relic.id for relic in met) == sorted(content.relics)
