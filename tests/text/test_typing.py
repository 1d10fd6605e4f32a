"""What typed lines do."""

import random

import pytest

from roguelike.loop.new_game import new_world
from roguelike.rules.trade import IDENTIFY_FEE, UNBIND_FEE
from roguelike.scenario import Playtest
from roguelike.text.verbs.table import GROUPS, VERBS

ROOM = """
    #########
    #.......#
    #.......#
    #..@....#
    #.......#
    #########
"""
KIT = "@ = hero class=lamplighter"


def place(shell):
    world = shell.session.world
    x, y = world.level.grid.xy(world.hero.cell)
    return x - 1, y - 1  # A map is given a border of rock.


@pytest.mark.parametrize(
    ("line", "end"),
    [
        ("n", (3, 2)), ("  NORTH ", (3, 2)), ("3e", (6, 3)), ("east 3", (6, 3)),
        ("north-east 2", (5, 1)), ("go 2 north and 1 west", (2, 1)), ("2n1w", (2, 1)),
        ("n2 w1", (2, 1)), ("walk se", (4, 4)), ("e 50", (7, 3)), ("run west", (1, 3)),
    ],
)  # fmt: skip
def test_ways_of_saying_where_to_go(on_map, line, end):
    shell = on_map(ROOM)
    shell.obey(line)
    assert place(shell) == end


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("explor", "did you mean 'explore'"), ("wiat", "did you mean 'wait'"),
        ("n 0", "Give a number"), ("wait forever", "Give a number"), ("yes", "Nothing is waiting"),
        ("drink", "Drink what"), ("drop to", "Which do you mean: lit torch or torch?"),
        ("wear coat", "nothing to equip"), ("throw flask", "At what?"), ("buy torch", "not beside"),
        ("use potion at 2 n", "not aimed"), ("rewind", "Only Explorer"), ("light", "already"),
        ("get sword", "Nothing lies"), ("go moon", "nothing called moon"), ("drop z", "letter z"),
    ],
)  # fmt: skip
def test_what_cannot_be_done_says_why_and_takes_no_time(on_map, line, reply):
    shell = on_map(ROOM, KIT)
    assert reply in shell.obey(line)
    assert shell.session.world.commands == 0


@pytest.mark.parametrize("answer", ["n", "no", "look"])
def test_a_deadly_step_needs_a_yes_on_the_very_next_line(on_map, answer):
    shell = on_map("####\n#..#\n#@L#\n####", "L = lava")
    assert shell.obey("e").endswith("Step into the lava? Yes or no?")
    shell.obey(answer)
    shell.obey("yes")
    assert shell.session.world.commands == 0
    shell.obey("e")
    assert "You have died" in shell.obey("y")


def test_counted_steps_stop_short_of_a_hazard_and_for_a_new_foe(on_map):
    shell = on_map("#######\n#@..L.#\n#######", "L = lava")
    assert "barred by the lava" in shell.obey("e 5")
    assert place(shell) == (3, 1)
    shell = on_map(
        "##########\n#@.......#\n#####.####\n#####g####\n##########", "g = goblin asleep"
    )
    assert "goblin" in shell.obey("e 7")
    assert place(shell)[0] <= 5


@pytest.mark.parametrize(("target", "victim"), [("goblin", "you"), ("jackal", "your cellar rat")])
def test_a_blast_that_would_catch_a_friend_asks_first(on_map, target, victim):
    legend = (KIT, "g = goblin asleep", "j = jackal asleep", "r = rat ally")
    shell = on_map("##########\n#g@.....j#\n#.......r#\n##########", *legend)
    assert f"That would hurt {victim}!" in shell.obey(f"throw flask at {target}")
    assert shell.session.world.commands == 0
    assert "You throw a flask of fire" in shell.obey("yes")


@pytest.mark.parametrize("line", ["zap wand at gob 2", "z sparks goblin 2", "use g east", "z g 4e"])
def test_ways_of_aiming(on_map, line):
    shell = on_map("#########\n#g.@...g#\n#########", KIT, "g = goblin asleep hp=99")
    shell.obey(line)
    assert [each.hp < 99 for each in shell.session.world.level.monsters] == [False, True]


def test_a_shot_that_would_fall_short_asks_first(on_map):
    shell = on_map("########\n#@.g..j#\n########", KIT, "g = goblin asleep", "j = jackal asleep")
    assert "stop at the goblin, short of the jackal" in shell.obey("throw cudgel at jackal")


def test_fighting_a_named_foe_passes_over_a_nearer_one(on_map):
    legend = ("@ = hero invulnerable", "g = goblin asleep hp=99", "j = jackal asleep hp=99")
    shell = on_map("########\n#g@..j.#\n########", *legend)
    for line in ("fight jack", "again", "again"):
        shell.obey(line)
    assert [each.hp < 99 for each in shell.session.world.level.monsters] == [False, True]


def test_shopping(on_map):
    shell = on_map("#######\n#@...S#\n#######", KIT, "S = chandler", header="items: unknown")
    hero = shell.session.world.hero
    hero.gold = 500
    assert "The chandlery sells:" in shell.obey("go shop")
    before = sum(item.count for item in hero.pack)
    assert shell.obey("buy 2 torches").endswith(f"You have {hero.gold} gold.")
    assert sum(item.count for item in hero.pack) == before + 2
    assert "You sell a flask of fire" in shell.obey("sell flask")
    hero.item("g").charges = 0
    assert "Recharge wand of sparks" in shell.obey("services")
    shell.obey("recharge wand")
    assert hero.item("g").charges


def test_travel_crosses_levels(shell_in, content):
    shell = shell_in(new_world(content, 7))
    assert "down again" in shell.obey("down")
    assert "Depth 1" in shell.obey("down")
    assert "The smithy sells:" in shell.obey("go smithy")


def test_an_explorer_takes_back_a_death_or_accepts_it(on_map):
    shell = on_map("####\n#@L#\n####", "L = lava", mode="explorer")
    for line in ("e", "y"):
        shell.obey(line)
    assert shell.obey("wait").startswith("You are dead")
    assert "You take back 1 command" in shell.obey("rewind")
    assert shell.session.world.hero.alive
    for line in ("e", "y", "abandon"):
        shell.obey(line)
    assert not shell.session.control.run.over
    shell.obey("yes")
    assert shell.session.control.run.over


def test_no_two_commands_share_a_name_and_each_is_in_the_manual(pytestconfig):
    names = [verb.names.split() for group in GROUPS.values() for verb in group]
    assert sum(map(len, names)) == len(VERBS)
    manual = (pytestconfig.rootpath / "docs" / "text-mode.md").read_text(encoding="utf-8")
    assert [name for name, *_ in names if f"`{name}" not in manual] == []


@pytest.mark.parametrize("seed", range(3))
def test_any_jumble_of_words_gets_an_answer(shell_in, content, seed):
    chance = random.Random(seed)
    shell = shell_in(new_world(content, seed, depth=seed * 5), "explorer")
    verbs = [*(name for name in VERBS if VERBS[name] is not VERBS["quit"]), "n", "se", "3w", "yes"]
    words = "a b e g at on the all 0 1 2 9999 +1 n w north door stairs exit torch me ² é %s {0} ."
    for _ in range(500):
        line = " ".join([chance.choice(verbs), *chance.sample(words.split(), chance.randrange(4))])
        assert shell.obey(line), line


def test_a_shop_identifies_and_unbinds_for_a_fee(shell_in, content):
    curse = next(
        rune.id for rune in content.runes.values() if rune.cursed and rune.slot == "weapon"
    )
    game = Playtest("items: unknown\n-- map --\n@S\n-- legend --\n@ = hero gold=900\nS = chandler")
    game.run("give might_potion", f"give cudgel rune={curse}", "use cudgel")
    shell, hero = shell_in(game.world), game.world.hero
    potion, cudgel = hero.pack
    assert cudgel.bound
    assert potion.kind in game.world.unknown
    assert all(service in shell.obey("services") for service in ("Identify", "Unbind"))
    assert shell.obey("identify potion").endswith(f"You have {900 - IDENTIFY_FEE} gold.")
    assert potion.kind not in game.world.unknown
    shell.obey("unbind cudgel")
    assert not cudgel.bound
    for needless in ("identify potion", "unbind cudgel"):
        shell.obey(needless)
    assert hero.gold == 900 - IDENTIFY_FEE - UNBIND_FEE


def test_the_first_wait_at_deaths_door_is_refused(on_map):
    shell = on_map("####\n#@g#\n####", "@ = hero hp=90", "g = goblin hunting")
    shell.session.world.hero.hp = 30
    assert "could let the goblin kill you" in shell.obey("wait")
    assert shell.session.world.hero.actions == 0
    assert "You wait" in shell.obey("wait")
