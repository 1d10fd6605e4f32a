"""The pack, and what is done with the things in it."""

from collections.abc import Callable
from itertools import groupby

from roguelike.content.abilities import Ability
from roguelike.model.commands import Choose, Drop, Get, Use
from roguelike.model.item import Item
from roguelike.text.naming import CannotError, Words, find, is_number, pick
from roguelike.text.offers import choice_text, choices
from roguelike.text.session import Session
from roguelike.text.verbs.aiming import invoke_ability, split, zap_item
from roguelike.text.verbs.finding import abilities, carried, from_pack
from roguelike.text.wording import clauses
from roguelike.ui.descriptions.items import item_label, item_note, sort_of
from roguelike.ui.descriptions.phrases import lines
from roguelike.ui.states.inventory import sorted_pack


def pack(session: Session, words: Words) -> str:
    """A line for each sort of thing. Words narrow it to a sort or a name."""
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
    world = session.world
    for _ in range(len(world.level.items.get(world.hero.cell, [])) - 1 if "all" in words else 0):
        hp, here = world.hero.hp, world.hero.cell
        session.play(Get())
        if world.hero.hp < hp or world.hero.cell != here or world.ending:
            return ""
    session.play(Get())
    return ""


def drop(session: Session, words: Words) -> str:
    session.play(Drop(from_pack(session.world, words, "drop").letter))
    return ""


def use(session: Session, words: Words) -> str:
    """An item or an ability, whichever is named."""
    world = session.world

    def choose(name: Words) -> Item | Ability:
        if len("".join(name)) > 1 and (found := find(name, [*carried(world), *abilities(world)])):
            assert isinstance(found.thing, Item | Ability)
            return found.thing
        return from_pack(world, name, "use")

    chosen, target = split(words, choose)
    if isinstance(chosen, Ability):
        return invoke_ability(session, chosen, target)
    if chosen.kind.aimed:
        return zap_item(session, chosen, target)
    if target:  # Or 'use potion at rat' would drink it.
        raise CannotError(f"The {chosen.kind.name} is not aimed. Use it alone, or throw it.")
    session.play(Use(chosen.letter))
    return ""


def using(verb: str, fits: Callable[[Item], object]) -> Callable[[Session, Words], str]:
    """A narrower `use`, so that 'wear coat' never takes it off."""

    def do(session: Session, words: Words) -> str:
        session.play(Use(from_pack(session.world, words, verb, fits).letter))
        return ""

    return do


def choose(session: Session, words: Words) -> str:
    offered = choices(session.world)
    if not offered or not words:
        return choice_text(session.world) or "You have no choice waiting."
    if len(words) == 1 and is_number(words[0]):
        if not 1 <= int(words[0]) <= len(offered):
            raise CannotError(f"Choose from 1 to {len(offered)}.")
        option = offered[int(words[0]) - 1].thing
    elif len("".join(words)) == 1:
        option = words[0]  # A letter of the pack.
    else:
        option = pick(words, offered, "Nothing is on offer")
    session.play(Choose(option))
    return ""
