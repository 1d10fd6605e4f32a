"""A meaning is the right-hand side of a legend line. This reads one, and edits its options."""

import re
from typing import NamedTuple

from roguelike.content.caching import content_cache
from roguelike.content.catalogue import Content
from roguelike.content.kinds import Drawn
from roguelike.maps.legend import Choices, Contents, placeable_kinds
from roguelike.maps.legend_parser import parse_meaning
from roguelike.maps.words import masked
from roguelike_editor.mods import loaded_content

OUTSIDE_ID = "outside"
OPTION = re.compile(r"\s+([^\s=]+)(?:\s*=\s*(\S+))?")


def choices_of(meaning: str) -> Choices:
    """A meaning, parsed. One that a mod's change has spoilt is taken as unmapped."""
    return _parsed(loaded_content(), meaning)[0]


def fault_of(meaning: str) -> str:
    """Why a meaning could not stand in a legend, or "" if it could."""
    return _parsed(loaded_content(), meaning.strip())[1]


@content_cache(maxsize=4096)
def _parsed(content: Content, meaning: str) -> tuple[Choices, str]:
    try:
        return parse_meaning(meaning, content), ""
    except ValueError as error:
        return [(Contents(unmapped=meaning), 1)], str(error)


def is_unmapped(meaning: str) -> bool:
    """Whether a meaning is only a note of what the cell was."""
    return choices_of(meaning)[0][0].unmapped is not None


def has_hero(meaning: str) -> bool:
    """Whether any of a meaning's choices is the hero."""
    return any(contents.has_hero for contents, _ in choices_of(meaning))


def topmost(meaning: str) -> Drawn:
    """What a cell with this meaning shows, in its first choice."""
    contents = choices_of(meaning)[0][0]
    if contents.actor:
        return contents.actor.kind
    if contents.items:
        return contents.items[-1].kind
    return [loaded_content().terrain["floor"], *contents.layers, *contents.gases][-1]


class Thing(NamedTuple):
    """One id of a meaning with its options, as written."""

    kind: Drawn
    text: str
    start: int  # In the meaning.

    @property
    def options(self) -> dict[str, str]:
        """Each option's value, with any quotes. One that takes none has ""."""
        found = OPTION.finditer(masked(self.text))
        return {each[1].lower(): self.text[slice(*each.span(2))] for each in found}

    def with_option(self, key: str, value: str | None) -> "Thing":
        """The thing with an option set, or with None removed. The others stay as written."""
        written = "" if value is None else f" {key}={value}" if value else f" {key}"
        same = [each for each in OPTION.finditer(masked(self.text)) if each[1].lower() == key]
        start, end = same[-1].span() if same else (len(self.text), len(self.text))
        return self._replace(text=self.text[:start] + written + self.text[end:])


def things_in(meaning: str) -> list[Thing]:
    """Every thing of every choice, in the order written."""
    kinds, things = placeable_kinds(loaded_content()), []
    for found in re.finditer(r"([^\s|,*]+)(?:[^|,*]*[^\s|,*])?", masked(meaning)):
        if kind := kinds.get(found[1].lower()):
            things.append(Thing(kind, meaning[slice(*found.span())], found.start()))
    return [] if is_unmapped(meaning) else things


def with_things(meaning: str, changed: list[Thing]) -> str:
    """The meaning with some of its things changed."""
    texts = {thing.start: thing.text for thing in changed}
    for _, text, start in reversed(things_in(meaning)):
        meaning = meaning[:start] + texts.get(start, text) + meaning[start + len(text) :]
    return meaning
