"""The ladder in words."""

from roguelike.base.grammar import capitalised, lines, listed, so_many
from roguelike.content.catalogue import Content
from roguelike.content.challenges import GENTLE, NO_CHALLENGE, Challenge
from roguelike.content.wording import BEARER
from roguelike.describe.glossary import definition
from roguelike.describe.traits import traits_text
from roguelike.model.actor import Actor
from roguelike.rules.challenges import reprieve_of


def rung_mark(rung: int) -> str:
    """'Gentle', 'Challenge 3', or nothing."""
    return {GENTLE: "Gentle", NO_CHALLENGE: ""}.get(rung, f"Challenge {rung}")


def rung_name(content: Content, rung: int) -> str:
    """'Gentle', 'None' or '3: Last words'."""
    if rung <= NO_CHALLENGE:
        return rung_mark(rung) or "None"
    return f"{rung}: {capitalised(listed([each.name for each in _own(content, rung)]))}"


def rung_about(content: Content, rung: int) -> str:
    """What a rung adds to those below it, and what it does to the score."""
    if rung == NO_CHALLENGE:
        return "The dungeon as it is."
    held, own = content.challenges_at(rung), _own(content, rung)
    below = "With every rule below it. " if len(held) > len(own) else ""
    return lines(*(each.rule for each in own), f"{below}Score {sum(c.score for c in held):+}%.")


def opened_by(content: Content, rung: int) -> str:
    """What a shut rung waits for."""
    below = max(each for each in content.rungs if each < rung)
    which = f"on challenge {below}" if below else "that is not Gentle"
    return f"To open it, win a Classic run {which}."


def _own(content: Content, rung: int) -> list[Challenge]:
    return [each for each in content.challenges_at(rung) if each.rung == rung]


def challenges_on(foe: Actor) -> list[str]:
    """What the run's rules do for a monster."""
    told = ((each.name, traits_text(each, BEARER)) for each in foe.challenges if not foe.ally)
    return [definition(f"{name} (challenge)", rules) for name, rules in told if rules]


def reprieve_label(hero: Actor) -> str:
    """'Reprieve in hand' or 'Reprieve in 2 levels', if the run has reprieves."""
    if not reprieve_of(hero):
        return ""
    return f"Reprieve in {so_many(hero.reprieve_in, 'level') if hero.reprieve_in else 'hand'}"
