"""Just enough English: plurals, lists and sentences."""

import re
from collections.abc import Iterable
from typing import NamedTuple


class Pronoun(NamedTuple):
    """The other forms of 'it', 'he' or 'she'."""

    object: str
    possessive: str
    reflexive: str


PRONOUNS = {
    "it": Pronoun("it", "its", "itself"),
    "he": Pronoun("him", "his", "himself"),
    "she": Pronoun("her", "her", "herself"),
}
IRREGULAR = {"are": "is", "have": "has", "go": "goes", "do": "does", "can": "can"}
PLURALS = ((r"(?<!talis)(?<!sha)(?<!hu)man$", "men"), ("wolf$", "wolves"), ("child$", "children"))


def with_s(word: str) -> str:
    """A noun's plural, or a verb's third person: the spelling rule is the same."""
    if word.endswith(("s", "sh", "ch", "x", "z")):
        return word + "es"
    if word.endswith("y") and word[-2:-1] not in "aeiou":
        return word[:-1] + "ies"
    return word + "s"


def third_person(phrase: str, pronoun: str = "it") -> str:
    """'raise your axe' becomes 'raises its axe', or his, or hers."""
    _, its, itself = PRONOUNS[pronoun]
    phrase = re.sub(r"\byour\b", its, phrase).replace("yourself", itself)
    verb, space, rest = phrase.partition(" ")
    return IRREGULAR.get(verb, with_s(verb)) + space + rest


def counted(count: int, noun: str) -> str:
    """'an oil flask', '3 potions of haste'."""
    if count == 1:
        return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"
    head = re.split(r' of | ["(]', noun)[0]
    plural = head if head.endswith("es") else with_s(head)  # 'rattlebones' is plural already.
    for ending, many in PLURALS:
        plural = re.sub(ending, many, head) if re.search(ending, head) else plural
    return f"{count} {plural}{noun[len(head) :]}"


def capitalised(text: str) -> str:
    """The text with its first letter in capitals, and the rest as it is."""
    return text[:1].upper() + text[1:]


def lines(*parts: str) -> str:
    """The parts that are not empty, each on a line."""
    return "\n".join(filter(None, parts))


def paragraphs(*parts: str) -> str:
    """The parts that are not empty, with a blank line between them."""
    return "\n\n".join(filter(None, parts))


def sentence(parts: Iterable[str], joint: str = ", ") -> str:
    """The parts that are not empty, joined, with a capital and a full stop."""
    text = joint.join(filter(None, parts))
    return capitalised(text) + "." if text else ""


def sentences(parts: Iterable[str]) -> str:
    """Each part as a sentence of its own, on one line."""
    return " ".join(sentence([part]) for part in parts if part)


def listed(words: Iterable[str], last: str = "and") -> str:
    """'a, b and c'."""
    *most, final = [*words] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def so_many(count: float, noun: str) -> str:
    """'1 turn', '2.5 turns'."""
    return f"{count:g} {noun}{'' if count == 1 else 's'}"


def duration(time: int) -> str:
    """A time in words: 'one turn', '1.5 turns'."""
    return "one turn" if time == 100 else so_many(time / 100, "turn")
