"""Whatever the bot does can be typed. Set TEXT_DEPTH=21 to follow it to the end of its games."""

import os
from collections import Counter

import pytest

from roguelike.base.geometry import COMPASS
from roguelike.bot.games import commands, new_game
from roguelike.model import commands as c
from roguelike.model.codec import pack
from roguelike.text.offers import choices, stock
from roguelike.text.verbs.arguments import carried
from roguelike.text.wording import offset_text

DEPTH = int(os.environ.get("TEXT_DEPTH", 4))


def line_for(command, shell):
    """By names wherever the thing has one, as a player would type it."""
    world = shell.session.world

    def item(letter):
        return next(each.label for each in carried(world) if each.thing.letter == letter)

    def at(cell):
        if cell in (None, world.hero.cell):
            return ""
        names = {
            each.thing.cell: each.label for each in shell.session.narrator.labels.in_view(world)
        }
        offset = offset_text(*world.level.grid.delta(world.hero.cell, cell))
        return f" at {names.get(cell, offset)}"

    match command:
        case c.Step(direction):
            return COMPASS[direction]
        case c.Shove(direction):
            return f"shove {COMPASS[direction]}"
        case c.Wait() | c.Get() | c.Close():
            return type(command).__name__
        case c.Climb(way):
            return "down" if way > 0 else "up"
        case c.Drop(letter) | c.Sell(_, letter):
            return f"{type(command).__name__} {item(letter)}"
        case c.Use(letter, target) | c.Throw(letter, target):
            return f"{type(command).__name__} {item(letter)}{at(target)}"
        case c.Invoke(ability, target):
            return world.content.abilities[ability].name + at(target)
        case c.Choose(option):
            return "choose " + next(each.label for each in choices(world) if each.thing == option)
        case c.Buy(shop, index):
            return f"buy {stock(world, shop)[index].label}"
        case c.Hire(_, service, letter):
            return f"{service} {item(letter)}"
        case c.Reforge(_, source, target):
            return f"reforge {item(source)} into {item(target)}"
    raise AssertionError(command)


def follow_bot(shell_in, content, seed, hero_class):
    played = new_game(content, seed, hero_class)
    shell = shell_in(new_game(content, seed, hero_class).world)
    shell.session.control.settings.pickup = False  # The bot picks things up for itself.
    typed, kinds = shell.session.control.game, Counter()
    for command in commands(played):
        line = line_for(command, shell)
        said = shell.obey(line)
        if shell.session.if_yes:
            said = shell.obey("yes")
        played.play(command)
        assert typed.history.length == played.history.length, (line, said)
        assert typed.history.last_check == played.history.last_check, (line, said)
        assert said.isascii() and said, (line, said)
        kinds[type(command)] += 1
        if played.world.level.depth == DEPTH:
            break
    assert pack(typed.world) == pack(played.world)
    return kinds, typed.world


@pytest.mark.parametrize("pair", [("lamplighter", "distiller"), ("warden", "prowler")])
def test_typed_lines_give_the_same_world_as_the_bots_commands(shell_in, content, pair):
    kinds = Counter()
    for seed, hero_class in enumerate(pair, 1):
        kinds += follow_bot(shell_in, content, seed, hero_class)[0]
    assert set(kinds) >= {c.Step, c.Get, c.Climb, c.Use, c.Invoke, c.Choose, c.Buy}
