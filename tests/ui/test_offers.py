"""Offers tell the truth, fit the window, and are never picked by accident."""

import re

import pytest

from roguelike.content.loading import standard_content
from roguelike.describe.cells import things_at
from roguelike.describe.journal import character_sheet
from roguelike.describe.offers import appraisal, gain_about, offers
from roguelike.engine.display import fitting_font
from roguelike.engine.font import load_font
from roguelike.engine.input import Click, Key
from roguelike.loop.new_game import new_world
from roguelike.model import events
from roguelike.model.world import Choice, Ending
from roguelike.rules import growth, odds
from roguelike.rules.awareness import noticed_from
from roguelike.scenario import Playtest
from roguelike.storage.morgue import morgue_text
from roguelike.storage.scores import Score
from roguelike.ui.offer_cards import lay_out

CONTENT = standard_content()
GAINS = CONTENT.talents | CONTENT.paths | CONTENT.relics
DUMMY = "-- map --\n@g.\n-- legend --\n@ = hero class={} invulnerable\ng = rat hp=9000 hunting"
BOSS = "-- map --\n@B\n-- legend --\n@ = hero class=warden invulnerable\nB = {} hp=1 asleep"


def told(world, name, role):
    return appraisal(world, GAINS[name]).get(role, "")


def at_a_boss_s_end():
    game = Playtest(BOSS.format(next(k.id for k in CONTENT.monsters.values() if k.boss)))
    game.driver.app.settings.animation = "normal"
    game.run("move e", settle=False)
    game.driver.app.stack.states[-1].skip_animation(game.driver.app)
    return game, game.driver.app


@pytest.mark.parametrize(
    ("hero_class", "name", "gear"),
    [("warden", "headlong", "war_hammer"), ("distiller", "cold_draught", "sword")],
)
def test_the_damage_on_offer_is_the_damage_done(hero_class, name, gear):
    game = Playtest(DUMMY.format(hero_class))
    game.run(f"give {gear} bonus=2", f"use {gear}")
    world, talent = game.world, GAINS[name]
    low, high = map(int, re.search(r"(\d+)-(\d+)", told(world, name, "rules")).groups())
    growth.learn(world, talent)
    rat, done = world.level.monsters[0], set()
    assert odds.armour(rat) == 0
    for _ in range(60):
        world.hero.ready_at.clear()
        game.run(f"invoke {talent.abilities[0].id} at 1,0")
        hurts = (each for each in game.driver.app.game.events if isinstance(each, events.Damaged))
        done.add(next(each.amount for each in hurts if each.actor.id == rat.id))
    assert (min(done), max(done)) == (low, high)


def test_the_figures_on_offer_are_those_that_the_rules_then_use():
    rules = {
        "blow time": lambda w: f"{odds.blow_time(w.hero) / 100:g}",
        "armour": lambda w: odds.armour(w.hero),
        "dodge": lambda w: w.hero.traits.dodge,
        "health": lambda w: w.hero.max_hp,
        "noticed in light from": noticed_from,
    }
    changed = set()
    for name in ("drill", "bulwark", "sidestep", "iron_lungs", "old_cheese", "brand"):
        game = Playtest("-- map --\n@.\n-- legend --\n@ = hero class=warden")
        world = game.world
        promised, before = told(world, name, "figures"), {k: f(world) for k, f in rules.items()}
        (growth.take_relic if name in CONTENT.relics else growth.learn)(world, GAINS[name])
        game.run("wait")
        for key, rule in rules.items():
            differs = rule(world) != before[key]
            assert (f"{key} {before[key]} → {rule(world)}" in promised) == differs, (name, key)
            changed |= {key} if differs else set()
    assert changed == set(rules)


def test_an_offer_names_only_what_the_hero_knows():
    game = Playtest("items: unknown\n-- map --\n@")
    game.run("give fire_wand")
    world, wand = game.world, game.world.hero.pack[0].kind
    assert wand in world.unknown
    blind = gain_about(world, GAINS["fanned_flames"]) + gain_about(world, GAINS["wandwright"])
    assert wand.name not in blind
    assert "no known source of burning" in blind
    del world.unknown[wand]
    assert f"{wand.name} (source of burning)" in told(world, "fanned_flames", "with")
    assert not told(world, "fanned_flames", "against")


def test_a_cost_is_told_as_one():
    world = Playtest(DUMMY.format("lamplighter")).world
    assert "Lampcraft (needs light)" in told(world, "widows_veil", "against")
    assert "Lampcraft" in told(world, "almanac", "against")
    assert not told(world, "almanac", "with")


def test_what_is_summoned_or_spilled_is_explained():
    world, wickling = Playtest("@").world, CONTENT.monsters["wickling"]
    assert f"Wickling: health {wickling.hp}" in told(world, "wickherd", "boons")
    assert "Rime: " in told(world, "ice_skate", "terms")


def test_a_relic_on_the_floor_is_appraised():
    game = Playtest("-- map --\n@*\n-- legend --\n@ = hero class=prowler\n* = clay_pipe")
    (pipe, *_) = things_at(game.world, game.world.hero.cell + 1)
    assert "For you: ambush multiple" in pipe.text
    assert "short bow (is for missiles)" in pipe.text


@pytest.mark.parametrize("name", CONTENT.classes)
def test_all_that_a_class_is_offered_is_well_told_and_fits_the_smallest_window(name):
    hero_class, letters = CONTENT.classes[name], set()
    world = Playtest(DUMMY.format(name)).world
    talents = [*hero_class.talents, *(t for path in hero_class.paths for t in path.talents)]
    relics = list(CONTENT.relics.values())
    choices = [Choice("path", paths=hero_class.paths)]
    choices += [Choice("talent", tuple(talents[n : n + 3])) for n in range(0, len(talents), 3)]
    choices += [Choice("relic", relics=tuple(relics[n : n + 3])) for n in range(0, len(relics), 3)]
    for choice in choices:
        shown = offers(world, choice)
        for offer in shown:
            assert not any(slip in offer.about for slip in ("{", "None", " .", "..", "  "))
            letters |= set(offer.about) - {"\n"}
        for size in ((80, 28), (130, 36)):
            frame, cards, _ = lay_out(size, shown, tiles=True)
            for card in cards:
                assert frame.y < card.area.y <= frame.y + frame.height - 2 - card.area.height
                assert not any(line.text.endswith("…") for line in card.lines), card.lines
    font = load_font(16)
    assert all(ord(letter) in font for letter in letters)


@pytest.mark.parametrize(("width", "height"), [(1280, 800), (1254, 732)])
def test_a_handheld_s_screen_or_a_window_on_it_has_readable_text_and_whole_paths(width, height):
    assert fitting_font(width, height, 0) == 20
    for hero_class in CONTENT.classes.values():
        world = new_world(CONTENT, 1, hero_class=hero_class)
        shown = offers(world, Choice("path", paths=tuple(hero_class.paths)))
        assert not lay_out((width // 10, height // 20), shown, tiles=True).abridged


def test_a_reward_waits_for_the_boss_to_fall_and_no_leftover_input_takes_it():
    game, app = at_a_boss_s_end()
    app.stack.update(0.2)
    app.stack.update(0.2)
    assert game.driver.stack_names.endswith("play")
    app.clock = 10
    app.stack.settle()
    card = app.stack.states[-1].layout(app).cards[1].area
    strays = [Key(name) for name in ("tab", " ", "kp2", "l", "right")]
    for event in (*strays, Key("enter", repeat=True), Key("1", repeat=True), Click(card.x, card.y)):
        app.stack.input(event)
    assert game.world.hero.path is None
    app.clock += 1
    app.stack.input(Click(card.x, card.y))
    assert game.world.hero.path is CONTENT.paths["bailiff"]
    app.stack.input(Click(card.x, card.y))  # The second half of a double click.
    game.run("saveload", 'expect screen "Choose a relic"')
    assert not game.world.hero.relics


def test_the_journal_has_the_paths_from_the_start_and_the_morgue_the_whole_build():
    world = new_world(CONTENT, 1, hero_class=CONTENT.classes["warden"])
    topics = {topic.label: topic for topic in character_sheet(world)}
    for path in world.hero_class.paths:
        text = topics[path.name].explain().lower()
        assert all(f"{each.name}:" in text for each in (*path.abilities, *path.talents))
    growth.take_path(world, CONTENT.paths["bailiff"])
    growth.learn(world, GAINS["knock_on"])
    growth.take_relic(world, GAINS["teapot"])
    topics = {topic.label: topic for topic in character_sheet(world)}
    assert (topics["Bailiff"].note, topics["Doorkeeper"].muted) == ("yours", True)
    assert "(taken)" in topics["Bailiff"].explain()
    world.deepest, world.route = 5, [CONTENT.regions["waxworks"]]
    world.ending = Ending(False, "a rat")
    morgue = morgue_text(world, Score.of(world, "run"), "classic")
    assert all(part in morgue for part in ("Bailiff: Clear out", "Teapot: ", "→ Waxworks"))
