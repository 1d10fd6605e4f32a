"""Reading `mod.toml`: what a mod calls itself, what it needs, and its adventure."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Annotated, Any, TypeVar

from msgspec import Meta, Struct, structs

from roguelike.base.errors import Faults, InputError, unknown
from roguelike.base.text import printable, printable_lines
from roguelike.content.adventures import NO_CLASS, Adventure, AdventureRules, LevelRules, Source
from roguelike.content.catalogue import Content
from roguelike.content.packages import MANIFEST, Package
from roguelike.content.toml_files import MAX_NESTING, Fields, TomlFile, nesting
from roguelike.content.values import Finder, convert

S = TypeVar("S", bound=Struct)
LONGEST_NAME = 60
Short = Annotated[str, Meta(max_length=LONGEST_NAME)]
MAX_LEVELS = 500


class About(Struct, frozen=True):
    """The keys at the top of `mod.toml`."""

    name: Short = ""
    version: Short = ""
    author: Short = ""
    about: Annotated[str, Meta(max_length=500)] = ""
    needs: tuple[str, ...] = ()


class Manifest:
    """A mod's `mod.toml`, or the defaults if it has none. Its faults wait until it is loaded."""

    def __init__(self, package: Package) -> None:
        self.package, self.faults = package, Faults()
        self.about, self.is_adventure = About(), False
        self._file: TomlFile | None = None
        for file in package.of_kind(MANIFEST)[:1]:
            self._file = TomlFile(file, self.faults)
            if nesting(self._file.values) > MAX_NESTING:
                self.faults.add(f"{file.path}:1: a value is too deeply nested")
                self._file.values = {}
            self.about = self._read(About, "", self.faults, besides="adventure")
            self.is_adventure = "adventure" in self._file.values
            with suppress(InputError):  # One that is broken must still leave ordinary runs alone.
                self.is_adventure |= bool(re.search(rb"(?mi)^\W*\[\s*adventure", file.read()))

    @property
    def name(self) -> str:
        """What to call the mod on the screen."""
        return printable(self.about.name or self.package.id)

    def where(self, heading: str, key: str = "") -> str:
        """`file:line` of a key."""
        return self._file.where(heading, key) if self._file else f"{self.package.path}:1"

    def table(self, *names: str) -> Fields:
        """The keys under a heading, as they are written."""
        table: Any = self._file.values if self._file else {}
        for name in names:
            table = table.get(name) if isinstance(table, dict) else None
        return table if isinstance(table, dict) else {}

    def adventure(self, content: Content, maps: dict[str, Source], faults: Faults) -> Adventure:
        """The adventure, with as much of it as is sound."""
        rules = self._read(AdventureRules, "adventure", faults, content.find, besides="levels")
        tables = [name.lower() for name in self.table("adventure", "levels")]
        levels = dict.fromkeys([*tables, *sorted(maps)], LevelRules())
        headings: dict[str, AdventureRules | LevelRules] = {"adventure": rules}
        for name in self.table("adventure", "levels"):
            heading = f"adventure.levels.{name}"
            level = self._read(LevelRules, heading, faults, content.find)
            levels[name.lower()] = headings[heading] = level
            if name.lower() not in maps and "region" not in self.table("adventure", "levels", name):
                cause = f'there is no levels/{name}.map; to generate it, add region = "undercroft"'
                faults.add(f"{self.where(heading)}: [{heading}] {cause}")

        def check(heading: str, key: str, what: str, name: str | None, ids: Iterable[str]) -> None:
            if name and name not in ids:
                cause = unknown(what, name, ids)
                faults.add(f"{self.where(heading, key)}: [{heading}] {key}: {cause}")

        if "start" not in self.table("adventure") or self.table("adventure")["start"] == "":
            cause = f'this key is required; write it like start = "{next(iter(levels), "porch")}"'
            faults.add(f"{self.where('adventure')}: [adventure] start: {cause}")
        if len(levels) > MAX_LEVELS:
            faults.add(f"{self.where('adventure')}: over the limit of {MAX_LEVELS} levels")
        check("adventure", "start", "level", rules.start, levels)
        for heading, each in headings.items():
            check(heading, "class", "class", each.hero_class, [*content.classes, NO_CLASS])
            check(heading, "music", "tune", each.music, content.music_files)
            if isinstance(each, LevelRules):
                check(heading, "up", "level", each.up, levels)
                check(heading, "down", "level", each.down, levels)
        where = {name: self.where(f"adventure.levels.{name}") for name in levels}
        where |= {name: f"{source.path}:1" for name, source in maps.items()}
        mods = (self.package.id, *self.about.needs)
        return Adventure(self.package.id, self.name, mods, rules, levels, maps, where)

    def _read(
        self,
        schema: type[S],
        heading: str,
        faults: Faults,
        find: Finder | None = None,
        besides: str = "",
    ) -> S:
        """A table as a Struct, with the default for each key that is at fault."""
        fields = {field.encode_name: field for field in structs.fields(schema)}
        values, label = {}, f"[{heading}] " if heading else ""
        for key, value in self.table(*heading.split(".", 2) if heading else ()).items():
            try:
                if key in fields:
                    value = convert(key, _tidied(key, value), fields[key].type, find)
                    values[fields[key].name] = value
                elif key != besides:
                    raise ValueError(f"{key}: {unknown('key', key, [*fields, *besides.split()])}")
                elif not isinstance(value, dict):
                    raise ValueError(f"{key}: this must be a heading in square brackets")
            except ValueError as error:
                faults.add(f"{self.where(heading, key)}: {label}{error}")
        return schema(**values)


def _tidied(key: str, value: object) -> object:
    """Ids are in any case, as files' names are, and prose must be fit to show."""
    if not isinstance(value, str):
        return value
    is_id = key in ("start", "up", "down", "class", "music")
    return value.strip().lower() if is_id else printable_lines(value).strip()
