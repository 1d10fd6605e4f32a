"""Each item is used and thrown, and each monster fought. Saving in the middle changes nothing."""

import re

import pytest

from roguelike.base.geometry import DIRECTION_OF, sign
from roguelike.base.grammar import third_person
from roguelike.content.loading import standard_content
from roguelike.model.codec import encode
from roguelike.rules.choices import pending
from roguelike.rules.health import hurt
from roguelike.scenario import Playtest

ITEMS = standard_content().items
MONSTERS = {name: kind for name, kind in standard_content().monsters.items() if name != "hero"}
ROOM = """
-- map --
.""..~~..
.@..m..g.
.t...~~..
-- legend --
t = torch lit
"""
TURNS_PER_WOUND = 5
BAD_ENGLISH = {
    "no capital": r"^[^A-Z0-9]",
    "no full stop": r"[^.!?]$",
    "stray space or stop": r"\s\s|\s[.,!?]|\.\.|,[a-z]",
    "two articles": r"(?i)\b(a|an|the|your|its) (a|an|the|your|its)\b",
    "a for an": r"\b[Aa] (?!one|uni|use)[aeiouAEIOU]",
    "an for a": r"\b[Aa]n (?!hour|honest)[^aeiouAEIOU]",
    "you, in the third person": r"^You (is|has|\w+[^su\W]s)\b",
    "it, in the second person": r"^It (are|have)\b|itsself|^(The|It|Your) .*\byourself",
    "a modal verb with an s": r"\b(cans|musts|mays)\b",
    "a plural of one": r"\b1 \w+[^s\W]s\b",
    "an id or a repr": r"[_<>{}]|\bNone\b",
}


def faults(text):
    return [fault for fault, pattern in BAD_ENGLISH.items() if re.search(pattern, text)]


def play_twice(text, play):
    """`play` yields at each moment to save at. Returns the game that was saved and loaded."""
    unbroken, broken = Playtest(text), Playtest(text)
    list(play(unbroken))
    for _ in play(broken):
        broken.run("saveload")
    assert encode(broken.world) == encode(unbroken.world)
    said = broken.driver.transcript.texts
    assert said
    assert {text: faults(text) for text in said if faults(text)} == {}
    secrets = [kind.name for kind in broken.world.unknown]
    assert [text for text in said for name in secrets if name in text] == []
    return broken


@pytest.mark.parametrize(
    ("name", "knowledge", "first"),
    [(name, "known", "use") for name in ITEMS if not (ITEMS[name].money or ITEMS[name].tells_story)]
    + [(name, "unknown", way) for name in ITEMS if ITEMS[name].family for way in ("use", "throw")],
)
def test_each_item(name, knowledge, first):
    def play(game):
        game.run("give dagger", "use dagger", "give cudgel rune=embers veiled")
        for deed in (first, "throw" if first == "use" else "use"):
            x, y = game.driver.transform.point(game.driver.actor("m").cell)
            game.run(f"give {name}", f"{deed} {name} at {x},{y}")
            if deed == first:
                yield
            if pending(game.world):
                game.run("pick cudgel")
            game.run("wait 2")

    legend = "@ = hero hp=500 food=900\nm = goblin hp=90 status=stuck\ng = goblin hunting hp=90"
    game = play_twice(f"gloom: on\nitems: {knowledge}\n{ROOM}{legend}", play)
    thrown = "refused wont_part" if ITEMS[name].homeward else "threw @"
    game.run(f"expect event {thrown}", f"expect identified {name}")


@pytest.mark.parametrize(
    ("name", "side"),
    [(name, "hunting") for name in MONSTERS]
    + [(name, "ally") for name in MONSTERS if not MONSTERS[name].boss],
)
def test_each_monster(name, side):
    kind = MONSTERS[name]
    # It is wounded by steps, so that it shows each phase, and what it does when hurt and dying.
    shares = [phase.below for phase in kind.phases] or [30]

    def play(game):
        game.run("give torch lit", "give haste_potion", "give spark_wand")
        for share in (*shares, 0):
            for turn in range(TURNS_PER_WOUND * (1 + kind.boss)):
                game.run(_step_towards(game, "m") if turn > 1 and side != "ally" else "wait")
            if share == shares[0]:
                yield
            monster = game.driver.actor("m")
            wound = max(monster.hp - monster.max_hp * share // 100, 0)
            hurt(game.world, monster, wound, "a test", game.world.hero)
        game.run("wait 2")

    ground = f"{kind.at_home[0].id}, " if kind.confined else ""
    legend = f"@ = hero invulnerable gold=99 food=900\nm = {ground}{name} {side} hp={kind.hp + 60}"
    game = play_twice(f"items: unknown\n{ROOM}{legend}\ng = goblin hunting hp=90", play)
    game.run("expect actions m > 0", "expect not alive m")
    assert game.driver.actor("m").phase == len(kind.phases)


def test_what_statuses_say_can_be_said_of_anyone(content):
    phrases = [text for kind in content.statuses.values() for text in (kind.begins, kind.ends)]
    said = [line for text in phrases for line in (f"You {text}.", f"It {third_person(text)}.")]
    assert [line for line in said if faults(line)] == []


def _step_towards(game, glyph):
    world = game.world
    dx, dy = world.level.grid.delta(world.hero.cell, game.driver.actor(glyph).cell)
    return f"move {DIRECTION_OF[sign(dx), sign(dy)]}" if dx or dy else "wait"


@pytest.mark.parametrize(
    "text",
    [
        "you hit it.", "You hit it", "You hit  it.", "You take the a torch.", "You see a axe.",
        "You see an torch.", "You hits it.", "It are stunned.", "The rat licks itsself.",
        "You drop 1 darts.", "You see fire_flask.", "It cans see.", "It blink,s.",
    ],
)  # fmt: skip
def test_bad_english_is_caught(text):
    assert len(faults(text)) == 1
