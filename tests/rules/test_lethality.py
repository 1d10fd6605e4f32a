"""'Kills in N' is never more than the blows that it takes."""

import pytest

from roguelike.content.loading import standard_content
from roguelike.model import events
from roguelike.model.commands import STEPS, WAIT
from roguelike.rules import odds
from roguelike.rules.lethality import blows_to_kill
from roguelike.scenario import Playtest

CONTENT = standard_content()
RIDERS = [kind.id for kind in CONTENT.monsters.values() if kind.on_hit and not kind.abilities]


def duel(legend, ground="#@m#", seed=1):
    game = Playtest(f"-- map --\n{ground}\n-- legend --\n{legend}", seed)
    return game, game.world, game.world.hero, game.world.level.monsters[0]


@pytest.mark.parametrize("monster", RIDERS)
def test_no_monster_kills_in_fewer_blows_than_is_shown(monster):
    for seed in range(8):
        game, world, hero, foe = duel(f"@ = hero hp=40\nm = {monster} hunting", seed=seed)
        shown, blows, played = blows_to_kill(world, foe, hero), 0, game.driver.control.game
        for _ in range(60):
            if not world.ending:
                played.play(WAIT)
                blows += sum(isinstance(event, events.Hit) for event in played.events)
        assert not world.ending or blows >= shown


def test_the_heros_lunge_is_counted():
    game, world, hero, foe = duel("m = goblin hunting speed=1", "#@.m#")
    game.run("give rapier")
    hero.pack[-1].worn = True
    hero.refresh()
    foe.hp = foe.max_hp = odds.wound(2 * odds.blow(hero).high, hero, foe)
    assert blows_to_kill(world, hero, foe) == 1
    foe.hp += 1
    assert blows_to_kill(world, hero, foe) == 2
    game.driver.control.game.play(STEPS["e"])
    assert foe.alive


@pytest.mark.parametrize(("status", "blows"), [("", 1), ("status=fireproof:9", 2)])
def test_a_runes_fire_is_counted_unless_the_foe_is_immune(status, blows):
    game, world, hero, foe = duel(f"m = goblin hunting {status}")
    game.run("give maul rune=embers")
    hero.pack[-1].worn = True
    hero.refresh()
    foe.hp = odds.wound(odds.blow(hero).high, hero, foe) + 5
    assert blows_to_kill(world, hero, foe) == blows
