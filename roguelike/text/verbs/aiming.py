"""Throwing, shooting, zapping and abilities."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from roguelike.base.geometry import DIRECTION_OF, Cell
from roguelike.base.grammar import lines
from roguelike.content.abilities import Ability
from roguelike.control.intents import Question, TakeAim
from roguelike.control.preview import Aimed, preview_of
from roguelike.control.shots import aim_question, best_missile
from roguelike.control.shoving import NOTHING_TO_SHOVE, shove_targets, shove_text
from roguelike.control.threats import by_urgency
from roguelike.describe.events import text_of, the
from roguelike.describe.glossary import ability_about
from roguelike.describe.hero import readiness
from roguelike.describe.strength import you
from roguelike.model.commands import Invoke, Shove, Throw, Use
from roguelike.model.item import Item
from roguelike.rules.abilities import why_unusable
from roguelike.rules.perception import seen_at, visible_monsters
from roguelike.text.parsing import CommandError, Words, find, parse_direction, parse_legs, pick
from roguelike.text.session import Session
from roguelike.text.surroundings import line_from_hero
from roguelike.text.verbs.arguments import abilities, from_pack, pick_cell, without
from roguelike.text.wording import clauses, paragraph, where

T = TypeVar("T")


def throw(session: Session, words: Words) -> str:
    """Throw the named item."""
    item, target = split(words, lambda name: from_pack(session.world, name, "throw"))
    return _fire(session, Throw(item.letter, aim(session, target)))


def shoot(session: Session, words: Words) -> str:
    """Shoot or throw the best missile."""
    if not (missile := best_missile(session.world)):
        raise CommandError("You have nothing to shoot, and no missiles to throw.")
    return _fire(session, Throw(missile.letter, aim(session, without(words, "at"))))


def zap(session: Session, words: Words) -> str:
    """Zap the named wand or staff."""
    world = session.world
    item, target = split(words, lambda name: from_pack(world, name, "zap", lambda i: i.kind.aimed))
    return zap_item(session, item, target)


def shove(session: Session, words: Words) -> str:
    """Shove what is named, or what is in a direction, or else the likeliest thing."""
    world = session.world
    if not (words := without(words)) and not shove_targets(world):
        raise CommandError(NOTHING_TO_SHOVE)
    if not (way := parse_direction(words) if words else None):
        cell = aim(session, words) if words else shove_targets(world)[0]
        way = DIRECTION_OF.get(world.level.grid.delta(world.hero.cell, cell))
    if way is None:
        raise CommandError("You can shove only what is beside you.")
    reply = session.act(TakeAim(Shove(way)))
    asked = isinstance(session.reply, Question)
    return paragraph(shove_text(world, way), reply) if asked else reply


def invoke(session: Session, words: Words) -> str:
    """Use the named ability, or list them all."""
    world = session.world
    if not words:
        told = [
            paragraph(
                clauses(each.name, readiness(world, each.thing)),
                ability_about(each.thing, you(world.hero)),
            )
            for each in abilities(world)
        ]
        return lines(*told) or "You have no abilities."
    ability, target = split(words, lambda name: pick(name, abilities(world), "You have no ability"))
    return invoke_ability(session, ability, target)


def zap_item(session: Session, item: Item, target: Words) -> str:
    """Zap an item at whatever the words name."""
    if item.kind.charges and not item.charges:
        return session.act(Use(item.letter))  # The rules say why not.
    return _fire(session, Use(item.letter, aim(session, target)))


def invoke_ability(session: Session, ability: Ability, target: Words) -> str:
    """Use an ability on whatever the words name."""
    world = session.world
    if refusal := why_unusable(world, world.hero, ability):
        raise CommandError(text_of(refusal))
    cell = None if ability.aim == "self" else aim(session, target, ability.aim == "friend")
    return _fire(session, Invoke(ability.id, cell))


def split(words: Words, choose: Callable[[Words], T]) -> tuple[T, Words]:
    """Part a thing from its target: 'dart at rat' and 'dart rat' both give the dart, and 'rat'."""
    for index, word in enumerate(words):
        if word in ("at", "on") and index:
            return choose(words[:index]), words[index + 1 :]
    for length in range(len(words), 1, -1):
        with suppress(CommandError):
            return choose(words[:length]), words[length:]
    return choose(words[:1]), words[1:]


def aim(session: Session, words: Words, at_friend: bool = False) -> Cell:
    """The cell to aim at: by default the most pressing foe, and in a direction the first seen."""
    world = session.world
    if not words:
        friends = [monster for monster in visible_monsters(world) if monster.ally]
        if targets := friends if at_friend else by_urgency(world):
            return targets[0].cell
        raise CommandError("At what? Add a name, a direction, or an offset such as 3 north 1 east.")
    if way := parse_direction(words):
        line = line_from_hero(world, way)
        return next((cell for cell in line if seen_at(world, cell)), line[-1])
    if not parse_legs(words) and (monster := find(words, session.monsters())):
        return monster.thing.cell
    if (cell := pick_cell(session, words)) == world.hero.cell:
        raise CommandError("Aim at something other than yourself.")
    return cell


def _fire(session: Session, command: Aimed) -> str:
    """Play an aimed command, asking first if the preview shows anything wrong with the aim."""
    world, preview = session.world, preview_of(session.world, command)
    cell = world.hero.cell if command.target is None else command.target
    victim = seen_at(world, cell)
    if not (victim and preview.path and cell not in preview.path + preview.area):
        return session.act(TakeAim(command))
    blocker = seen_at(world, preview.path[-1])
    stop = f"at {the(world, blocker)}" if blocker else where(world, preview.path[-1])
    short = f"It would stop {stop}, short of {the(world, victim)}."
    hurts = aim_question(world, command)
    return session.ask(Question("Go ahead?", lines(hurts.about if hurts else "", short), command))
