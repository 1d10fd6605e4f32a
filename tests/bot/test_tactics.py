"""What the bot does in set pieces, against monsters that it has never been told of."""

import textwrap

import pytest

from roguelike.api import Game
from roguelike.bot import games
from roguelike.bot.player import Bot
from roguelike.model.commands import WAIT, Climb, Invoke, Shove, Step, Throw, Use
from roguelike.scenario.api import Playtest

MONSTERS = """
[brute]
like = "dummy"
name = "brute"
hp = 60
damage = [5, 7]

[caster]
like = "brute"
name = "caster"
abilities = ["spell"]

[mender]
like = "dummy"
name = "mender"
hp = 10
abilities = ["mend"]

[shade]
like = "brute"
name = "shade"
on_turn = [{ do = "when", target = "dark", effects = [
    { do = "inflict", status = "mighty", turns = 2 }] }]
"""
ABILITIES = """
[mend]
name = "mend"
verb = "mend"
aim = "friend"
range = 5
below = 50
cooldown = 2
effects = [{ do = "heal", percent = 40 }]

[spell]
name = "spell"
verb = "cast"
warning = "mutter"
range = 6
cooldown = 50
effects = [{ do = "harm", amount = [%d, %d] }]
"""
LEGEND = {
    "B": "brute hunting", "C": "caster hunting", "M": "mender hunting", "S": "shade hunting",
    "L": "lava", "K": "powder_keg", "F": "hot_coals", "W": "deep_water", "O": "oil, brute hunting",
    "Y": "copper_lever", "V": "shallow_water, brute hunting", "k": "lit_keg",
}  # fmt: skip


@pytest.fixture
def arena(sparring):
    def build(rows, *steps, spell="windup = 100", harm=14, hero="hero hp=40", header=""):
        sparring(MONSTERS, ABILITIES % (harm, harm) + spell)
        rows = textwrap.dedent(rows).strip()
        legend = [f"{glyph} = {what}" for glyph, what in LEGEND.items() if glyph in rows]
        lines = [header, "-- map --", rows, "-- legend --", f"@ = {hero}", *legend]
        test = Playtest("\n".join(lines))
        test.run(*steps)
        return test

    return build


def decision(test, habit=None):
    return Bot(habit).decide(Game.around(test.driver.control))


def item_used(test, habit=None):
    command = decision(test, habit)
    return isinstance(command, Use | Throw) and test.world.hero.item(command.letter).kind.id


def play(test, count, habit=None):
    game = test.driver.app.game
    for _, command in zip(range(count), games.commands(game, habit), strict=False):
        game.play(command)


def test_it_shoves_a_foe_into_lava_where_sidestep_only_strikes(arena):
    test = arena("@BL")
    assert (decision(test), decision(test, "sidestep")) == (Shove("e"), Step("e"))


def test_it_steps_round_a_foe_to_get_the_lava_behind_it(arena):
    test = arena(".@..\n.BL.\n....")
    play(test, 2)
    assert not test.world.level.monsters


@pytest.mark.parametrize(("row", "rolls"), [("@K....B", True), ("@KB", False)])
def test_it_rolls_a_keg_only_if_the_blast_would_spare_it(arena, row, rolls):
    assert (decision(arena(row)) == Shove("e")) == rolls


def test_it_gets_away_from_a_lit_fuse(arena):
    assert decision(arena("....@..k")) == Step("w")


def test_it_walks_to_a_lever_that_would_hurt_a_foe(arena):
    test = arena("Y..@......V")
    assert decision(test) == Step("w")


def test_it_strikes_to_spoil_a_fragile_windup_where_sidestep_steps_off(arena):
    test = arena("....\n.@C.\n....", "wait", spell="windup = 100\nfragile = true", harm=6)
    assert decision(test) == Step("e")
    assert decision(test, "sidestep") in map(Step, ("n", "ne", "s", "se"))


def test_it_steps_off_a_mark_that_a_blow_would_not_stop(arena):
    test = arena("....\n.@C.\n....", "wait")
    play(test, 1)
    assert test.world.hero.hp == 40


def test_it_strikes_while_there_is_still_time_to_step(arena):
    test = arena("....\n.@C.\n....", "wait", spell="windup = 200")
    assert decision(test) == Step("e")
    play(test, 2)
    assert test.world.hero.hp == 40


def test_it_shoves_to_spoil_a_mark_that_follows(arena):
    test = arena("....\n.@C.\n....", "wait", spell="windup = 100\nfollows = true")
    assert decision(test) == Shove("e")


def test_it_breaks_the_line_of_a_mark_that_follows(arena):
    test = arena("..####\n.#####\n.@...C", "wait", spell="windup = 200\nfollows = true")
    play(test, 2)
    assert test.world.hero.hp == 40


def test_it_stays_hidden_until_a_mark_that_follows_has_landed(arena):
    test = arena("..####\n.#####\n.@...C", "wait", spell="windup = 400\nfollows = true")
    play(test, 5)
    assert test.world.hero.hp == 40


def test_it_takes_a_weak_mark_sooner_than_step_into_fire(arena):
    test = arena("F@F..C", "wait", harm=2)
    assert decision(test) == WAIT


def test_it_strikes_the_mender_first_where_sidestep_takes_what_comes(arena):
    test = arena(".B@M.")
    assert (decision(test), decision(test, "sidestep")) == (Step("e"), Step("w"))


@pytest.mark.parametrize("hero_class", ["lamplighter", "warden", "prowler", "distiller"])
def test_each_class_changes_the_order_of_turns(arena, hero_class):
    test = arena(".......\n..@B...\n.......", hero=f"hero class={hero_class}")
    test.world.hero.pack[:] = [item for item in test.world.hero.pack if item.worn or item.lit]
    game, used = test.driver.app.game, set()
    for _, command in zip(range(6), games.commands(game), strict=False):
        used.add(command.ability if isinstance(command, Invoke) else None)
        game.play(command)
    assert used & {"flare", "shove", "slip", "flick_gum"}


def test_it_does_not_take_a_fight_up_the_stairs(arena):
    test = arena("@B", hero="stairs_up, hero hp=40")
    test.world.hero.hp = 5
    assert decision(test) != Climb(-1)


def test_it_relights_against_what_thrives_in_the_dark(arena):
    test = arena("@S", "give torch", header="light: dark")
    assert item_used(test) == "torch"
    assert not item_used(test, "no-flame")


@pytest.mark.parametrize(
    ("item", "rows", "hero"),
    [
        ("charm_wand", "@..B", ""),
        ("caltrops", "@...BB", ""),
        ("tinderbox", "@.O", ""),
        ("fireproof_potion", "@B", "status=burning"),
        ("water_flask", ".@.", "status=burning"),
    ],
)
def test_it_finds_a_use_for(arena, item, rows, hero):
    assert item_used(arena(rows, f"give {item}", hero=f"hero hp=40 {hero}")) == item


@pytest.mark.parametrize(
    "item", ["blinking_staff", "grappling_hook", "exchange_wand", "hush_scroll"]
)
def test_it_escapes_a_mark_that_it_cannot_step_off_with(arena, item):
    spell = 'windup = 100\nshape = "burst"\nradius = 1'
    test = arena("....@....C", f"give {item}", "wait", spell=spell, harm=25)
    assert item_used(test) == item


@pytest.mark.parametrize("item", ["pick", "tunnelling_wand"])
def test_it_digs_a_niche_against_a_crowd(arena, item):
    rows = "#" * 20 + "\n" + "#" * 20 + "\n.......@.......B....\n" + "...............B....\n" * 3
    assert item_used(arena(rows, f"give {item}")) == item


def test_it_floats_out_of_deep_water(arena):
    test = arena("WW@WW.", "give floating_potion", hero="deep_water, hero hp=40")
    assert item_used(test) == "floating_potion"


def test_it_hides_in_smoke_from_a_caster_that_it_cannot_survive(arena):
    test = arena(".@.......C", "give smoke_flask")
    test.world.hero.hp = 6
    assert item_used(test) == "smoke_flask"


def test_no_flame_puts_its_torch_out_and_drinks_a_glow_instead(arena):
    test = arena("@....", "give torch", "use torch", "give glow_potion", header="light: dark")
    play(test, 5, "no-flame")
    assert not test.world.hero.flame
    assert "glowing" in {status.id for status in test.world.hero.statuses}


def test_careless_slips_about_once_in_ten(arena):
    test = arena("....\n.@B.\n....", "give sword", "use sword")
    bot, game = Bot("careless"), Game.around(test.driver.control)
    slips = 0
    for _ in range(400):
        test.world.level.monsters[0].hp ^= 1  # Wounds keep it from losing interest.
        slips += bot.decide(game) != Step("e")
    assert 20 <= slips <= 55


def test_it_leaves_oil_that_is_about_to_catch(arena):
    assert decision(arena("F@.", hero="oil, hero hp=40")) == Step("e")


def test_it_wastes_no_healing_on_a_doom_at_full_health(arena):
    test = arena("B@B", "give healing_potion", hero="hero hp=40 status=doomed")
    assert item_used(test) != "healing_potion"


def test_it_does_not_rest_under_blows_from_something_unseen():
    legend = "@ = hero invulnerable status=bleeding:20\nU = gloom_reacher hunting\n"
    test = Playtest(f"light: dark\n-- map --\n#U.@....>#\n-- legend --\n{legend}")
    start = test.world.hero.cell
    play(test, 3)
    assert test.world.hero.cell > start


def test_it_takes_the_prize_from_under_a_wand_with_a_full_pack():
    test = Playtest("-- map --\n@..x\n-- legend --\nx = floor, first_ember, spark_wand\n")
    test.run(*["give spark_wand"] * 26)
    play(test, 30)
    assert test.world.hero.ember


def test_it_gives_up_on_a_gift_that_is_forfeit():
    legend = "@ = altar, hero, maul\nA = altar, sword, goblin ally speed=1\n"
    test = Playtest(f"-- map --\n#A@..>#\n-- legend --\n{legend}")
    test.run("get", "move w")
    play(test, 30)
    assert test.world.level.depth == 2
