"""The one kind of error that is shown to people rather than to programmers."""

import difflib
import re
from collections.abc import Iterable

AUTOCORRECTIONS = {
    "“": '"', "”": '"', "„": '"', "«": '"', "»": '"', "‘": "'", "’": "'", "‚": "'", "—": "--",
    "–": "-", "…": "...",
}  # fmt: skip


class InputError(Exception):
    """Something a user gave us is unusable. The text says where and why."""


def unknown(what: str, name: str, valid: Iterable[str]) -> str:
    """Say that `name` is no known `what`, and suggest the nearest valid one."""
    name = name[:60]
    nearest = difflib.get_close_matches(
        name if len(name) == 1 else name.lower(), list(valid), n=1, cutoff=0
    )
    hint = f"; did you mean {nearest[0]!r}?" if nearest else ""
    return f"unknown {what} {name!r}{hint}"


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
