"""Turning the window's compact descriptions into sentences that can be read aloud."""

import re

from roguelike.base.grammar import capitalised

SPELLED_OUT = (
    (r" \(×2\)", ", twice"),
    (r" \(×(\d+)\)", r", \1 times"),
    (r"(\d)×", r"\1 times"),
    (r" ?· ?", ", "),
    (r" ?→ ?", " becomes "),
    (r"(\d)/(\d)", r"\1 of \2"),
    (r"(\d)(?:-|–|\.\.)(\d)", r"\1 to \2"),
    (r"(kills?) in 1\+", r"\1 in 1 blow at the least"),
    (r"(kills?) in (\d+)\+", r"\1 in \2 blows at the least"),
    (r"  +", " "),
)


def spoken(text: str) -> str:
    for symbol, words in SPELLED_OUT:
        text = re.sub(symbol, words, text)
    return text


def stopped(text: str) -> str:
    """As a sentence: with a capital and a full stop."""
    text = capitalised(spoken(text).strip())
    return text if not text or text[-1] in ".!?:" else f"{text}."


def paragraph(*parts: str) -> str:
    """Each line of each part becomes a sentence."""
    return " ".join(stopped(line) for part in parts for line in part.split("\n") if line.strip())


def clauses(*parts: str) -> str:
    return stopped(", ".join(filter(None, parts)))
