"""The one kind of error that is shown to people rather than to programmers."""

import difflib
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

AUTOCORRECTIONS = {
    "“": '"', "”": '"', "„": '"', "«": '"', "»": '"', "‘": "'", "’": "'", "‚": "'", "—": "--",
    "–": "-", "…": "...",
}  # fmt: skip
TYPE_WORDS = {
    "int": "a whole number", "float": "a number with a point", "str": "text", "array": "a list",
    "bool": "true or false", "object": "a table of keys", "null": "nothing",
}  # fmt: skip
BOUND_WORDS = {">=": "at least", "<=": "at most", ">": "more than", "<": "less than"}
MISFIT = re.compile(
    r"^Expected `(?P<wanted>[^`]+)`"
    r"(?:, got `(?P<got>[^`]+)`| (?P<of>of length)? ?(?P<bound>[<>]=?))?"
)
MAX_FAULTS = 500
MAX_LISTED = 14


class InputError(Exception):
    """Something a user gave us is unusable. The text says where and why."""


class Faults:
    """Gathers what is wrong with an input, so that all of it can be reported at once."""

    def __init__(self) -> None:
        self.lines: dict[str, None] = {}  # In order, and each once.

    def add(self, *lines: str) -> None:
        """Note these faults. Past the limit, raise those that there are."""
        self.lines.update(dict.fromkeys(lines))
        if len(self.lines) > MAX_FAULTS:
            shown = list(self.lines)[:MAX_FAULTS]
            raise InputError("\n".join([*shown, f"Stopped after {MAX_FAULTS} faults."]))

    @contextmanager
    def noting(self) -> Iterator[None]:
        """Note an InputError that the block raises, and carry on after it."""
        try:
            yield
        except InputError as error:
            self.add(*str(error).split("\n"))

    def raise_any(self) -> None:
        """Raise one InputError, with a line for each fault, if there are any."""
        if self.lines:
            raise InputError("\n".join(in_order(self.lines)))


def in_order(faults: Iterable[str]) -> list[str]:
    """Messages that start `file:line:`, with each file's together and from the top down."""
    files: dict[str, list[tuple[int, str]]] = {}
    for fault in faults:
        found = re.match(r"(.*?):(\d+): ", fault)
        files.setdefault(found[1] if found else fault, []).append(
            (int(found[2]) if found else 0, fault)
        )
    return [fault for each in files.values() for _, fault in sorted(each, key=lambda f: f[0])]


def unknown(what: str, name: str, valid: Iterable[str], most: int = MAX_LISTED) -> str:
    """Say that `name` is no known `what`. Suggest one that is near, or else list them if few."""
    name, valid = name[:60], list(valid)
    if near := nearest(name, valid):
        return f"unknown {what} {name!r}; did you mean {near!r}?"
    choices = f"; the choices are {', '.join(valid)}" if 0 < len(valid) <= most else ""
    return f"unknown {what} {name!r}{choices}"


def nearest(name: str, valid: Sequence[str]) -> str | None:
    """The valid name that this could be a slip for, if any. A far one would only mislead."""
    name = name.lower()
    for other in difflib.get_close_matches(name, valid, n=5, cutoff=0.5):
        likeness = difflib.SequenceMatcher(None, name, other).ratio()
        enough = 0.8 if name[0] != other[0] else 0.66 if len(name) <= 4 else 0.72
        if likeness >= enough or sorted(name) == sorted(other):
            return other
    return next((other for other in valid if name in (other.lower(), *other.split("_"))), None)


def in_plain_words(message: str) -> str:
    """msgspec's complaint about a value, for somebody who does not know Python's types."""

    def reworded(found: re.Match[str]) -> str:
        wanted, got = (
            " or ".join(TYPE_WORDS.get(name, name) for name in names.split(" | ") if name)
            for names in (found["wanted"].removesuffix(" | null"), found["got"] or "")
        )
        bound = f" {found['of'] or 'of'} {BOUND_WORDS[found['bound']]}" if found["bound"] else ""
        return f"expected {wanted}{bound}{got and f', not {got}'}"

    return MISFIT.sub(reworded, message, count=1)


def autocorrect_hint(text: str) -> str:
    """Words to add to an error about `text`, if it has smart punctuation, which is hard to see.

    Inside straight double quotes such punctuation is only prose.
    """
    if text.count('"') % 2 == 0:
        text = re.sub(r'"[^"]*"', "", text)
    for smart, plain in AUTOCORRECTIONS.items():
        if smart in text:
            return f" (autocorrect may have put {smart} for {plain}; turn it off and retype that)"
    return ""


def fence_hint(line: str) -> str:
    """Words to add to an error about a line that was copied along with an example."""
    is_fence = re.fullmatch(r"```\w*", line.strip())
    return "; a line of ``` only frames an example, so delete it" if is_fence else ""
