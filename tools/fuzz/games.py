"""Whole games by the bot, each of which counts as one input."""

from fuzz.harness import Case, patience
from fuzz.invariants import check_dungeon, check_invariants
from fuzz.worlds import features_of
from roguelike.bot.games import commands
from roguelike.content.loading import standard_content
from roguelike.loop.game import Game
from roguelike.loop.new_game import new_world

CHECKED_EVERY = 25
GAME_PATIENCE = 120


def games(case: Case) -> None:
    content = standard_content()
    hero_class = list(content.classes.values())[case.seed % len(content.classes)]
    rung = case.rng.choice((0, 0, case.rng.choice(content.rungs)))
    world = new_world(content, case.seed, hero_class=hero_class, challenge=rung)
    world.counts_feats = True
    game = Game(world, recorded=False)
    with patience(GAME_PATIENCE):
        for command in commands(game):
            game.play(command)
            if world.commands % CHECKED_EVERY == 0:
                check_dungeon(world)
    check_invariants(world)
    assert world.ending, f"the bot is stuck on depth {world.level.depth}"
    case.reached.update(features_of(world))
    case.tally[f"{hero_class.id} {'won' if world.ending.won else 'died'}"] += 1
