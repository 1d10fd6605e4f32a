"""An adventure: a mod that is a game of its own. docs/adventures.md explains each key."""

from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct, field

from roguelike.content.kinds import ItemKind
from roguelike.content.regions import MAX_DEPTH, LevelId, Region

Prose = Annotated[str, Meta(max_length=1000)]
NO_CLASS = "none"
TUTORIAL = "tutorial"  # The id of the one that is offered to newcomers.


class Source(NamedTuple):
    """A file's text, for the layer that understands it."""

    path: str  # For messages.
    text: str


class HeroRules(Struct, frozen=True):
    """The keys that make a hero, which an adventure and each of its levels may have."""

    hero_class: str = field(default="", name="class")
    kit: tuple[ItemKind, ...] | None = None


class LevelRules(HeroRules, frozen=True):
    """A table `[adventure.levels.ID]`."""

    title: Annotated[str, Meta(max_length=80)] = ""
    region: Region | None = None
    depth: Annotated[int, Meta(ge=1, le=MAX_DEPTH)] | None = None
    up: LevelId | None = None
    down: LevelId | None = None
    prize: ItemKind | None = None
    music: str = ""


class AdventureRules(HeroRules, frozen=True):
    """The table `[adventure]`."""

    start: LevelId = ""
    opening: Prose = ""
    ending: Prose = ""
    epitaph: Prose = ""
    hero: Annotated[str, Meta(max_length=24)] = ""
    items: Literal["known", "unknown"] = "known"
    death: Literal["ends", "restarts"] = "ends"
    gloom: bool = False
    restart: bool = False
    fresh_hero: bool = False
    choose_level: bool = False
    skip: bool = False
    tricks: bool = False
    scored: bool = True
    saved: bool = True
    music: str = ""


@dataclass(frozen=True)
class Adventure:
    """An adventure's rules and levels. `Content.places` says how the levels are joined."""

    id: str
    name: str
    mods: tuple[str, ...]  # Itself, and those that it says it needs.
    rules: AdventureRules
    levels: dict[LevelId, LevelRules]  # Every one, whether or not it has a table.
    maps: dict[LevelId, Source]  # A level that has none is generated.
    where: dict[LevelId, str]  # `file:line` of each level, for messages.

    def class_at(self, level: LevelId) -> str:
        """The id of the class that a hero who starts there has, `NO_CLASS`, or "" for any."""
        return self.levels[level].hero_class or self.rules.hero_class

    def kit_at(self, level: LevelId) -> tuple[ItemKind, ...] | None:
        """What a hero who starts there carries, if not the class's own kit."""
        own = self.levels[level].kit
        return self.rules.kit if own is None else own
