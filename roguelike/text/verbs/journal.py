"""The hero's condition, the journal, and past messages."""

from collections.abc import Callable
from itertools import groupby

from roguelike.base.grammar import lines
from roguelike.control import record_pages
from roguelike.describe import hero as hero_words
from roguelike.describe.challenges import reprieve_label
from roguelike.describe.journal import Topic, level_summary, visited
from roguelike.describe.light import fuel_text, gloom_label, gloom_outlook
from roguelike.describe.log import message_text, messages_about
from roguelike.describe.omens import omen_label
from roguelike.describe.side_levels import count_label
from roguelike.describe.statuses import status_label
from roguelike.model.world import World
from roguelike.rules.choices import pending
from roguelike.storage.record import read_record
from roguelike.text.parsing import Named, Words, is_number, pick
from roguelike.text.record import feats_text
from roguelike.text.session import Session
from roguelike.text.verbs.arguments import count_of
from roguelike.text.wording import as_sentence, clauses, paragraph

RECENT = 10
MORE_OF_HERO = "For more, type character and any of these names."
Topics = Callable[[World], list[Topic]]


def status(session: Session, words: Words) -> str:
    """Give the hero's health, statuses, light, Gloom, food and place."""
    return status_text(session.world)


def status_text(world: World) -> str:
    """What `status` says."""
    hero = world.hero
    return paragraph(
        f"Health {hero.hp} of {hero.max_hp}",
        *(status_label(each, turns) for each, turns in hero.statuses.items()),
        reprieve_label(hero),
        fuel_text(hero),
        *((gloom_label(world), gloom_outlook(world)) if world.gloom_acts else ()),
        hero_words.visibility_text(world),
        hero_words.noise_text(world.hero),
        *(f"{each.name}: {hero_words.readiness(world, each)}" for each in hero.abilities),
        "" if hero.food is None else hero_words.hunger(hero.food),
        f"{hero.gold} gold",
        hero_words.place(world),
        count_label(world),
        *((omen_label(omen), omen.terms) if (omen := world.level.omen) else ()),
        f"Turn {hero.actions}",
        "A choice is waiting: type choose" if pending(world) else "",
    )


def page(topics_of: Topics, empty: str, session: Session, words: Words, intro: bool = False) -> str:
    """List a page of the journal, or read the named entry. An `intro` is always read in full."""
    topics = topics_of(session.world)
    if words:
        topic = pick(words, [Named(t.label, t) for t in topics], "There is no entry")
        return paragraph(topic.label, _without_capitals(topic.explain()))
    told = [paragraph(topics.pop(0).explain()), MORE_OF_HERO] if intro else []
    for group, members in groupby(topics, lambda topic: topic.group):
        entries = [clauses(t.label, t.note) for t in members if not t.muted]
        told.append(" ".join([as_sentence(group), *entries]))
    return lines(*told) or empty


def feats(session: Session, words: Words) -> str:
    """List the feats, with those of the record and of this run."""
    world, control = session.world, session.control
    counted = world if control.run.mode == "classic" else None
    return feats_text(record_pages.feats(read_record(control.home), world.content, counted))


def levels(session: Session, words: Words) -> str:
    """Say what was found on each level."""
    world = session.world
    told = [paragraph(hero_words.level_name(v), level_summary(world, v)) for v in visited(world)]
    return lines(*told)


def messages(session: Session, words: Words) -> str:
    """Read the last few messages, or so many, or the last few that hold some words."""
    counting = not words or is_number(words[0])
    found = messages_about(session.world, "" if counting else " ".join(words))
    latest = found[-(count_of(words, RECENT) if counting else RECENT) :]
    told = [as_sentence(message_text(each)) for each in latest]
    return lines(*told) or "There are no such messages."


def _without_capitals(text: str) -> str:
    """A screen reader may spell out a heading that is in capitals."""
    return lines(*(f"{line.lower()}:" if line.isupper() else line for line in text.split("\n")))
