"""Reading a TOML file so that each fault in it can be given its line."""

import re
import unicodedata
from functools import cached_property, lru_cache
from typing import Any

import tomli

from roguelike.base.errors import Faults, InputError, autocorrect_hint, fence_hint
from roguelike.content.packages import DataFile

Fields = dict[str, Any]
MAX_NESTING = 40
HEADING = re.compile(r"[ \t]*\[+([\w\"'. \t-]+)\]+\s*(#.*)?")
MAX_SYNTAX_FAULTS = 20


class TomlFile:
    """A file's values. A line that cannot be parsed is a fault, and the rest are still read."""

    def __init__(self, file: DataFile, faults: Faults) -> None:
        self.path, self.values, self._lines = file.path, Fields(), list[str]()
        self.lost: set[str] = set()  # Headings that have lost a line, and so may lack a key.
        with faults.noting():
            self._lines = re.split(r"\r\n?|\n", unicodedata.normalize("NFC", file.text()))
            self.values = self._parse(faults)

    def _parse(self, faults: Faults) -> Fields:
        lines = list(self._lines)
        for _ in range(MAX_SYNTAX_FAULTS):
            try:
                return _copied(_parsed("\n".join(lines)))
            except tomli.TOMLDecodeError as error:
                found = re.search(r"at line (\d+)", str(error))
                number = int(found[1]) if found else "\n".join(lines).rstrip().count("\n") + 1
                line = lines[number - 1]
                faults.add(f"{self.path}:{number}: {error}{autocorrect_hint(line) or _hint(line)}")
                self._drop_statement(lines, number - 1)
            except (ValueError, RecursionError) as error:
                cause = "a value is too long, or too deeply nested"
                raise InputError(f"{self.path}:1: {cause}") from error
        return {}

    def _drop_statement(self, lines: list[str], index: int) -> None:
        """Blank the key and value that a line is part of, or all that is under a bad heading."""
        is_heading = re.match(r"\[[^\]\n,]*\]*\s*$", lines[index])
        starts = re.compile(r"\[" if is_heading else r"\[|[ \t]*[\w\"'-]+\s*=")
        first = next((n for n in range(index, -1, -1) if starts.match(lines[n])), 0)
        end = next((n for n in range(index + 1, len(lines)) if starts.match(lines[n])), len(lines))
        above = [name for name, start in self._headings.items() if start <= first]
        self.lost.update(name.partition(".")[0] for name in above[-1:])
        lines[first:end] = [""] * (end - first)

    @cached_property
    def _headings(self) -> dict[str, int]:
        headings: dict[str, int] = {}
        for index, line in enumerate(self._lines):
            if found := HEADING.fullmatch(line):
                headings.setdefault(re.sub(r"[\"'\s]", "", found[1]), index)
        return headings

    def where(self, heading: str, key: str = "") -> str:
        """`file:line` of a key under a heading, or else of the heading. "" is the file's top."""
        if (inner := f"{heading}.{key}".lstrip(".")) in self._headings:
            return f"{self.path}:{self._headings[inner] + 1}"
        if heading and heading not in self._headings:  # It is written inline, or with dots.
            return self.where(*heading.rpartition(".")[::2])
        start = self._headings.get(heading, -1)
        for index in range(start + 1, len(self._lines)):
            if HEADING.fullmatch(self._lines[index]):
                break
            if re.match(rf"[ \t]*\"?{re.escape(key)}\"?\s*[=.]", self._lines[index]):
                return f"{self.path}:{index + 1}"
        return f"{self.path}:{max(start, 0) + 1}"


@lru_cache(maxsize=256)
def _parsed(text: str) -> Fields:
    """Parsing is half of a load, and the game's own files are loaded again with each mod."""
    return tomli.loads(text)


def _copied(values: Fields) -> Fields:
    """A copy whose headings and their keys may be changed. Anything deeper is shared."""
    return {name: dict(v) if isinstance(v, dict) else v for name, v in values.items()}


def _hint(line: str) -> str:
    if "\xa0" in re.sub(r'"[^"]*"', "", line):
        return "; this line has a no-break space, which looks like a space and is not one"
    if found := re.fullmatch(r"\s*(\w+)\s*=\s*([A-Za-z][\w ]*?)\s*", line):
        word = found[2].lower() if found[2].lower() in ("true", "false") else f'"{found[2]}"'
        return f"; write {found[1]} = {word}"
    return fence_hint(line)


def nesting(entry: Fields) -> int:
    """How deep its values go. Without recursion, since it is there to keep later recursion safe."""
    depth, layer = 0, list[Any]([entry])
    while layer := [each for each in layer if isinstance(each, dict | list)]:
        layer = [v for each in layer for v in (each.values() if isinstance(each, dict) else each)]
        depth += 1
    return depth
