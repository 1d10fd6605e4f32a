"""Every wound is in the log, lingering harm keeps to one message, and a dodge is a miss."""

from roguelike.describe.log import message_text
from roguelike.scenario import Playtest


def log_of(game):
    return [message_text(message) for message in game.world.log]


def test_two_afflictions_keep_to_a_message_each():
    game = Playtest("-- map --\n@\n-- legend --\n@ = hero hp=90 status=poisoned:9 status=burning:9")
    game.run(*["wait"] * 5)
    told = [text for text in log_of(game) if "damage" in text]
    assert told == ["You take 1 damage from poison (×5).", "You take 2 damage from fire (×5)."]
    assert game.world.hero.hp == 90 - 15


def landing(*moves):
    """What is said of a wind-up, if the hero answers it with these."""
    game = Playtest(
        "-- map --\n...\n...\n.@m\n-- legend --\n@ = hero hp=500\nm = goblin_cooper hunting"
    )
    [monster] = game.world.level.monsters
    while not monster.windup:
        game.run("wait")
    verb = monster.windup.ability.verb.split()[0]
    game.run(*moves)
    while monster.windup:
        game.run("wait")
    return next(text for text in reversed(log_of(game)) if verb in text)


def test_a_dodged_wind_up_is_a_miss():
    assert landing("move nw").endswith(", and misses you.")


def test_a_wind_up_that_lands_is_no_miss():
    assert "misses" not in landing("wait")
