"""Meeting the player's dead heroes where they fell."""

import pytest

from roguelike.loop.game import Game
from roguelike.loop.new_game import new_world
from roguelike.loop.travel import change_level
from roguelike.mapgen.ghosts import deal_ghosts, killer_of
from roguelike.model.codec import decode, encode
from roguelike.model.commands import WAIT, Respond, step_between
from roguelike.model.past import Forebear, Past
from roguelike.model.world import World
from roguelike.rules.talking import answers

ADA = Forebear("Ada", "Warden", 1, "undercroft", "a hulking goblin", run="one")


def fell(depth, **changes):
    return Forebear(f"Of {depth}", "Warden", depth, "undercroft", "fire", **changes)


def ghost_on(world):
    return next((each for each in world.level.monsters if "ghost of" in each.name), None)


def arrive(content, forebear, depth=1):
    world = new_world(content, 5)
    world.past = Past((forebear,))
    change_level(world, str(depth))
    return world


def meet(content, forebear=ADA):
    """A hero who cannot be hurt, alone with the ghost, and being asked its question."""
    world = arrive(content, forebear)
    ghost, level = ghost_on(world), world.level
    for other in [each for each in level.monsters if each is not ghost]:
        level.dismiss(other)
    level.move(world.hero, ghost.cell - 1)
    world.hero.invulnerable = world.counts_feats = True
    game = Game(decode(encode(world), World, content))  # As a save or a recording would have it.
    game.play(step_between(level.grid, world.hero.cell, ghost.cell))
    return game


def answer(game, words):
    offered = [each.trigger.text for each in answers(game.world)]
    game.play(Respond(next(n for n, text in enumerate(offered, 1) if words in text)))


def fight(game, foe):
    for _ in range(200):
        if not foe.alive:
            return
        grid, hero = game.world.level.grid, game.world.hero
        beside = grid.distance(hero.cell, foe.cell) == 1
        game.play(step_between(grid, hero.cell, foe.cell) if beside else WAIT)


def told(game):
    return " ".join(message.text for message in game.world.log)


def test_a_run_is_dealt_the_last_to_die_and_one_from_another_depth():
    past = Past((fell(9, won=True), fell(2, at_rest=True), fell(3), fell(3), fell(4), fell(7)))
    deals = [[each.depth for each in deal_ghosts(past, seed)] for seed in range(20)]
    assert {tuple(each) for each in deals} == {(3, 4), (3, 7)}
    assert deal_ghosts(Past((fell(0),)), 1) == deal_ghosts(Past(), 1) == []


def test_a_ghost_keeps_to_its_depth_and_region(content):
    drowned = Forebear("Bo", "Prowler", 9, "cisterns", "drowning")
    assert ghost_on(arrive(content, drowned, 9)).kind.id == "cold_ghost"
    assert not ghost_on(arrive(content, drowned, 10))
    assert not ghost_on(arrive(content, Forebear("Bo", "Prowler", 9, "flues", "fire"), 9))


def test_it_is_near_the_stairs_and_stops_an_explorer_by_calling_out(content):
    world = arrive(content, ADA)
    assert world.level.grid.distance(ghost_on(world).cell, world.level.entrance) <= 8
    game = Game(world)
    game.play(WAIT)
    assert any(message.text.lower().startswith("the ghost of ada: ") for message in world.log)


def test_it_is_announced_and_says_who_it_was_and_may_be_left(content):
    game = meet(content, Forebear('"; win "<cause>', "Warden", 1, "undercroft", "fire"))
    assert '"; win "<cause> the Warden fell on this depth' in told(game)
    assert "It was fire, just here" in told(game)
    assert not any("what killed" in each.trigger.text for each in answers(game.world))
    answer(game, "Not now")
    game.play(WAIT)
    assert ghost_on(game.world).stance == "peaceful"
    assert not (game.world.flags or game.world.ending)


@pytest.mark.parametrize(
    ("words", "foe", "flag"),
    [
        ("torch", None, "lit_home"),
        ("what killed", "goblin", "avenged"),
        ("death", "ghost", "bested"),
    ],
)
def test_each_way_lays_it_to_rest_and_none_leaves_the_hero_richer(content, words, foe, flag):
    game = meet(content)
    world = game.world
    items, carried = dict(world.level.items), sum(item.count for item in world.hero.pack)
    answer(game, words)
    if foe:
        fight(game, next(each for each in world.level.monsters if each.kind.id == foe))
    assert list(world.flags) == [flag, ADA.rest_flag]
    feats = {"lit_home": ["something_to_go_home_by"], "avenged": ["settled"]}
    assert world.feats == feats.get(flag, [])
    assert not ghost_on(world)
    assert sum(item.count for item in world.hero.pack) == carried - (foe is None)
    piles = [pile for cell, pile in world.level.items.items() if cell not in items]
    left = [item.kind.id for pile in piles for item in pile]
    assert (left, world.kills) == (["writing"], 0)


@pytest.mark.parametrize(
    ("cause", "killer"),
    [("a goblin slinger", "goblin_slinger"), ("the Cellarer", None), ("Old Nibs", None)],
)
def test_only_a_common_killer_comes_back(content, cause, killer):
    found = killer_of(content, Forebear("Ada", "Warden", 4, "undercroft", cause))
    assert (found and found.id) == killer
