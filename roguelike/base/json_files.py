"""Reading a JSON file that people may edit, so that a fault in it can be given its line."""

import json
import re
from pathlib import Path
from typing import TypeVar

import msgspec

from roguelike.base.errors import InputError, autocorrect_hint, fence_hint, in_plain_words

T = TypeVar("T")


def parse_json(text: str, path: Path, schema: type[T]) -> T:
    """The text as that type. Raises InputError."""
    try:
        json.loads(text)
        return msgspec.json.decode(text, type=schema)
    except json.JSONDecodeError as error:  # Unlike msgspec's, it knows the line.
        line = text.split("\n")[error.lineno - 1]
        hint = autocorrect_hint(line) or fence_hint(line) or _hint(text, error.pos)
        raise InputError(f"{path}:{error.lineno}: {error.msg}{hint}") from error
    except (ValueError, RecursionError) as error:
        key = re.search(r"(?:unknown field `|at `\$\.)(\w+)", str(error))
        number = _line_of(text, key[1] if key else "")
        raise InputError(f"{path}:{number}: {in_plain_words(str(error))}") from error


def _hint(text: str, at: int) -> str:
    """Words for the slips that JSON's own message does not name."""
    if not text.strip():
        return "; the file is empty"
    if text.startswith(("//", "/*", "#"), at):
        return "; JSON has no comments"
    if text[:at].rstrip().endswith(",") and text.startswith(("}", "]"), at):
        return "; JSON allows no comma after the last item"
    return ""


def _line_of(text: str, key: str) -> int:
    """The line on which a key is first given, or else 1."""
    found = re.search(rf'"{re.escape(key)}"\s*:', text)
    return text.count("\n", 0, found.start()) + 1 if found else 1
