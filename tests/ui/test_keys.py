"""The table of actions, rebinding, the palette and zoom."""

import random

import pytest

from roguelike.engine.input import Key, is_key, key_label, keys_labelled
from roguelike.scenario import Playtest
from roguelike.storage.settings import Settings
from roguelike.ui.keys import ACTIONS, Keymap
from roguelike.ui.states.conversation import Conversation
from roguelike.ui.states.dialogs import ConfirmStep

DEFAULTS = [key for action in ACTIONS.values() for key in action.keys]


def rebinding(label):
    game = Playtest("-- map --\n...\n.@.\n...")
    game.run("keys f2", 'choose "Keys"', f'choose "{label}"')
    return game


def back_to_play(game):
    game.run("keys escape escape escape", "expect stack play")


def test_default_keys_are_real_distinct_and_clickable_in_a_hint():
    assert len(set(DEFAULTS)) == len(DEFAULTS)
    for key in DEFAULTS:
        assert is_key(key)
        assert keys_labelled(key_label(key)) == (key,)


def test_a_laptop_reaches_every_action_by_a_key_that_types_or_by_the_palette():
    lacking = [a.name for a in ACTIONS.values() if not any(len(key) == 1 for key in a.keys)]
    assert not [name for name in lacking if ACTIONS[name].group in ("Move", "Run")]
    assert "palette" not in lacking


def test_a_bound_russian_letter_comes_before_the_us_key_beneath_it():
    game = Playtest("-- map --\n...\n.@.\n...")
    game.driver.app.stack.input(Key("i", native="ш"))
    game.run("expect stack play inventory", "keys escape")
    game.driver.app.keys.bind("help", "ш")
    game.driver.app.stack.input(Key("i", native="ш"))
    game.run("expect stack play help")


def test_text_is_wanted_only_while_searching():
    game = Playtest("-- map --\n...\n.@.\n...")
    wanted = []
    for key in (":", "escape", "m", "/", "enter"):
        game.driver.app.stack.input(Key(key))
        wanted.append(game.driver.app.stack.states[-1].wants_text())
    assert wanted == [True, False, False, True, False]


def test_a_new_key_works_and_is_shown_and_the_old_one_is_dead():
    game = rebinding("Open your pack")
    game.run('choose "Change i"', "keys é")
    back_to_play(game)
    game.run('expect screen "é pack"', "keys i", "expect stack play", "keys ?")
    game.run('expect screen "é open your pack"', "keys escape é", "expect stack play inventory")


def test_a_rebound_step_also_steers_the_cursor():
    game = rebinding("Step south-west")
    game.run('choose "Change b"', "keys z", 'expect screen "Zap a wand"')
    game.run('choose "Swap"')
    back_to_play(game)
    game.run("keys x z")
    assert game.driver.app.stack.states[-1].cursor == game.driver.cell((0, 2))
    game.run("keys escape z")
    assert game.world.hero.cell == game.driver.cell((0, 2))
    game.run("keys b", 'expect screen "nothing to zap"')


def test_an_action_that_loses_its_key_is_flagged_and_stays_in_the_palette():
    game = rebinding("Drop")
    game.run('choose "Add a key"', "keys t", 'expect screen "no key"', 'choose "Take it"')
    game.run("keys escape", 'expect screen "Actions with no key: 1"', "keys escape escape :")
    game.run('type "throw"', "keys enter", 'expect screen "nothing to throw"')


def test_cancelling_a_conflict_changes_nothing_and_a_reset_undoes_everything():
    game = rebinding("Drop")
    game.run('choose "Change d"', "keys t", 'choose "Cancel"')
    assert game.driver.app.settings.keys == {}
    game.run('choose "Remove d"', "keys escape", 'choose "Reset"', 'choose "Reset them"')
    assert game.driver.app.keys.of("drop") == ("d",)


def test_escape_and_enter_cannot_be_taken():
    game = rebinding("Open the menu")
    assert "Remove" not in game.screen
    game.run('choose "Add a key"', "keys enter", 'expect screen "cannot be changed"', "keys escape")
    assert game.driver.app.settings.keys == {}


def test_no_series_of_changes_gives_a_key_two_meanings():
    keys, chance = Keymap(Settings()), random.Random(1)
    free = [key for key in DEFAULTS if key != "escape"]
    for _ in range(200):
        action = chance.choice(list(ACTIONS))
        keys.bind(action, chance.choice(free), chance.choice(["", *free]))
        keys.remove(chance.choice(free))
        assert all(keys.action(key) == name for name in ACTIONS for key in keys.of(name))
    assert (keys.action("escape"), keys.fault()) == ("menu", "")


def test_the_palette_finds_by_parts_of_words_and_does_nothing_for_nonsense():
    game = Playtest("@")
    game.run("keys :", 'type "qqq"', "keys enter", 'expect screen "No action matches"')
    game.run("keys escape :", 'type "TURN wai"', "keys enter", "expect actions @ = 1")


def test_zoom_steps_from_the_size_shown_and_its_chords_work_on_any_screen():
    game = Playtest("@")
    app = game.driver.app
    app.font_size = 24
    game.run("keys +")
    assert app.settings.text_size == 28
    game.run("keys : ctrl+- ctrl+- - f11", 'expect screen ": -_"')
    assert (app.settings.text_size, app.settings.fullscreen) == (20, True)
    app.stack.input(Key("f11", repeat=True))
    assert app.settings.fullscreen


@pytest.mark.parametrize("screen", [ConfirmStep("e", "Step in?", ""), Conversation()])
def test_a_question_ignores_a_key_that_is_still_held(screen):
    game = Playtest(
        '-- map --\n@.\n-- events --\non start: ask "Well?"\n'
        '    answer "Yes": set yes\n    answer "No": set no'
    )
    app = game.driver.app
    assert screen.input(app, Key("enter", repeat=True)) is None
    screen.input(app, Key("down", repeat=True))
    assert screen.cursor == 0
    screen.input(app, Key("down"))
    assert screen.cursor == 1
