"""Talking to people, reading signs, and answering questions."""

from roguelike.control.travel import travel_to
from roguelike.describe.hints import typed_hint
from roguelike.model.actor import PEACEFUL
from roguelike.model.commands import Respond
from roguelike.model.world import World
from roguelike.rules.talking import answers
from roguelike.text import known
from roguelike.text.offers import question_prompt
from roguelike.text.parsing import CommandError, Named, Words, is_number, pick, words_of
from roguelike.text.session import Session
from roguelike.text.verbs.arguments import without


def talk(session: Session, words: Words) -> str:
    """Walk into the named person or sign, or the nearest."""
    world, words = session.world, without(words, "to")
    people = [e.meaning(e.thing.cell) for e in session.monsters() if e.thing.mind is PEACEFUL]
    if not (both := people + known.places(world, lambda kind: kind.readable)):
        raise CommandError("You see nobody to talk to, and know of no sign.")
    cell = pick(words, both, "You see no person or sign") if words else both[0].thing
    return session.act(travel_to(world, cell))


def is_answer(world: World, words: Words) -> bool:
    """Whether a line is only a number, or an answer's own words, or a yes or no that starts one."""
    texts = [words_of(each.trigger.text) for each in answers(world)]
    if words in (["yes"], ["no"]):
        return any(text[:1] == words for text in texts)
    return words in texts or (len(words) == 1 and is_number(words[0]))


def answer(session: Session, words: Words) -> str:
    """Answer the waiting question by number or by words, or read it out."""
    offered = answers(session.world)
    if not offered or not words:
        return question_prompt(session.world) or "No question is waiting."
    if len(words) == 1 and is_number(words[0]):
        if not 1 <= int(words[0]) <= len(offered):
            raise CommandError(f"Answer from 1 to {len(offered)}.")
        return session.act(Respond(int(words[0])))
    named = [Named(each.trigger.text, number) for number, each in enumerate(offered, 1)]
    return session.act(Respond(pick(words, named, "There is no answer")))


def hint(session: Session, words: Words) -> str:
    """Repeat the level's standing advice."""
    advice = session.world.level.hint
    return typed_hint(advice[1]) if advice else "There is no hint here."
