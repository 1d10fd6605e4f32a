"""The one kind of error that is shown to people rather than to programmers."""

import difflib
from collections.abc import Iterable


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
