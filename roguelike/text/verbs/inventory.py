"""The pack, and what is done with the things in it."""

from functools import partial
from itertools import groupby

from roguelike.base.geometry import Cell
from roguelike.base.grammar import lines
from roguelike.content.abilities import Ability
from roguelike.control.intents import HandleItem, TendFlame
from roguelike.control.travel import travel_to
from roguelike.describe.items import item_label, item_note, sort_of, sorted_pack
from roguelike.model.commands import Choose, Drop, Get, Use
from roguelike.model.world import World
from roguelike.text.known import items_at, named_item, places
from roguelike.text.offers import choice_text, choices
from roguelike.text.parsing import CommandError, Words, find, is_number, pick, words_of
from roguelike.text.session import Session
from roguelike.text.verbs.aiming import invoke_ability, split, zap_item
from roguelike.text.verbs.arguments import ItemTest, carried, from_pack, usable, without
from roguelike.text.verbs.talking import answer
from roguelike.text.wording import clauses


def pack(session: Session, words: Words) -> str:
    """List the pack, a line for each sort of thing. Words narrow it to a sort or a name."""
    world, told = session.world, []
    named = {each.thing.letter: each for each in carried(world)}
    items = [i for i in sorted_pack(world) if not words or find(words, [named[i.letter]])]
    for sort, group in groupby(items, lambda item: sort_of(item.kind)):
        entries = [clauses(f"{i.letter}, {item_label(i)}", item_note(i)) for i in group]
        told.append(" ".join([f"{sort}:", *(e[0].lower() + e[1:] for e in entries)]))
    if words:
        return lines(*told) or f"You carry nothing called {' '.join(words)}."
    return lines(*told, f"{world.hero.gold} gold.")


def get(session: Session, words: Words) -> str:
    """Pick up the top item, all of them, or a pile's items down to the one that is named."""
    world, words = session.world, without(words, "up")
    hp, here, count = world.hero.hp, world.hero.cell, 1
    things = map(named_item, items_at(world, here))
    pile = [each.meaning(index) for index, each in enumerate(things)]
    if list(words) == ["all"]:
        count = len(pile) or 1
    elif words:
        count += pick(words, pile, "Nothing lies at your feet")
    for _ in range(count):
        if warning := session.act(HandleItem(Get())):
            return warning
        if world.hero.hp < hp or world.hero.cell != here or world.ending:
            break
    return ""


def drop(session: Session, words: Words) -> str:
    """Drop the named item."""
    return session.act(HandleItem(Drop(from_pack(session.world, words, "drop").letter)))


def use(session: Session, words: Words) -> str:
    """Use an item or an ability, whichever is named."""
    chosen, target = split(words, partial(usable, session.world))
    if isinstance(chosen, Ability):
        return invoke_ability(session, chosen, target)
    if chosen.kind.aimed:
        return zap_item(session, chosen, target)
    if target:  # Or 'use potion at rat' would drink it.
        raise CommandError(f"The {chosen.kind.name} is not aimed. Use it alone, or throw it.")
    return session.act(HandleItem(Use(chosen.letter)))


def use_as(verb: str, fits: ItemTest, session: Session, words: Words) -> str:
    """Use an item only if the verb fits it, so that 'wear coat' never takes it off."""
    return session.act(HandleItem(Use(from_pack(session.world, words, verb, fits).letter)))


def set_flame(lit: bool, session: Session, words: Words) -> str:
    """Light or douse a flame. Unlike `flame`, it never does the opposite of what was asked."""
    world, words = session.world, without(words)
    if lit and (cell := _lamp_named(world, words)) is not None:
        return session.act(travel_to(world, cell))
    if world.hero.ember:
        raise CommandError(
            "The Ember is your flame, and nothing puts it out. Type feed to feed it."
        )
    if words:
        verb = "light" if lit else "douse"
        return use_as(verb, lambda item: item.kind.fuel and item.lit != lit, session, words)
    if bool(session.world.hero.flame) == lit:
        raise CommandError("You already have a flame." if lit else "You have no flame.")
    return session.act(TendFlame())


def _lamp_named(world: World, words: Words) -> Cell | None:
    """The cold lamp or hearth that is meant. A light in the pack goes by a shorter name too."""
    cold = places(world, lambda kind: kind.lights_to)
    if any(words_of(each.name)[-1] in words for each in cold) and (found := find(words, cold)):
        return found.thing
    if list(words) in (["lamp"], ["hearth"]) and not find(words, carried(world)):
        raise CommandError(f"You know of no cold {words[0]} on this level.")
    return None


def feed(session: Session, words: Words) -> str:
    """Feed the Ember the named light, or the one that is nearest to being used up."""
    if not session.world.hero.ember:
        raise CommandError("Only the First Ember is fed, and you do not have it.")
    if words := [word for word in words if word not in ("the", "to", "ember", "it")]:
        return use_as("feed it", lambda item: item.fuel and not item.lit, session, words)
    return session.act(TendFlame())


def choose(session: Session, words: Words) -> str:
    """Answer the waiting choice by number, letter or name, or read it out."""
    if session.control.has_question:  # Nothing else can be chosen until it is answered.
        return answer(session, words)
    offered = choices(session.world)
    if not offered or not words:
        return choice_text(session.world) or "You have no choice waiting."
    if len(words) == 1 and is_number(words[0]):
        if not 1 <= int(words[0]) <= len(offered):
            raise CommandError(f"Choose from 1 to {len(offered)}.")
        option = offered[int(words[0]) - 1].thing
    elif len("".join(words)) == 1:
        option = words[0]  # A letter of the pack.
    else:
        option = pick(words, offered, "Nothing is on offer")
    return session.act(Choose(option))
