"""What to tell a player of each mod: whether it is on, and what it changes."""

from pathlib import PurePath
from typing import NamedTuple

from roguelike.base.errors import Faults, InputError
from roguelike.base.grammar import so_many
from roguelike.base.text import printable, printable_lines, readable
from roguelike.content.loading import standard_content
from roguelike.content.manifest import Manifest
from roguelike.content.packages import TABLES, id_of
from roguelike.content.toml_files import TomlFile
from roguelike.storage.autosave import cannot
from roguelike.storage.home import Home
from roguelike.storage.mods import (
    available_mods,
    distinct_names,
    mods_on,
    switch_mod,
    trouble_with,
    with_needs,
)

MOST_NAMED = 8
FILES = {
    "levels": "level", "vaults": "vault", "arenas": "arena", "sprites": "sprite file",
    "music": "tune",
}  # fmt: skip


class ModSummary(NamedTuple):
    """One line of the list of mods."""

    id: str
    title: str
    is_adventure: bool
    on: bool
    held_on: str  # Why it cannot be turned off, if it cannot.
    lines: list[str]
    broken: bool = False

    @property
    def state(self) -> str:
        """'on', 'off', or 'adventure', with any warning."""
        state = "adventure" if self.is_adventure else "on" if self.on else "off"
        return f"{state}, broken" if self.broken else state


def summaries(home: Home) -> list[ModSummary]:
    """Every mod that there is. Raises InputError if they cannot even be listed."""
    return [checked(home, mod) for mod in unchecked_summaries(home)]


def checked(home: Home, mod: ModSummary) -> ModSummary:
    """With its faults, and its files that are ignored. Finding them loads the content with it."""
    fault, ignored = trouble_with(home, mod.id)
    lines = [_fit_to_show(line) for line in (fault, *mod.lines, *ignored) if line]
    return mod._replace(broken=bool(fault), lines=lines)


def _fit_to_show(line: str) -> str:
    return printable_lines(readable(line))


def unchecked_summaries(home: Home) -> list[ModSummary]:
    """As `summaries`, but at once, and with none yet known to be broken."""
    mods, found = available_mods(home), []
    on = {mod.package.id: mod for mod in with_needs(mods_on(home), mods, Faults())}
    names = distinct_names(mods)
    for name, mod in mods.items():
        needing = [other.name for other in on.values() if name in other.about.needs]
        held_on = f"{needing[0]} needs it." if needing else ""
        held_on = "It was given by --mod." if name in map(id_of, home.added_mods) else held_on
        lines = [mod.about.about, *changes(mod)]
        lines.append(f"Needs {', '.join(mod.about.needs)}." if mod.about.needs else "")
        lines.append(f"By {mod.about.author}." if mod.about.author else "")
        lines = [_fit_to_show(line) for line in lines if line]
        title = printable(f"{names[name]} {mod.about.version}").strip()
        found.append(ModSummary(name, title, mod.is_adventure, name in on, held_on, lines))
    return found


def changes(mod: Manifest) -> list[str]:
    """Sentences such as 'Adds monsters: bog imp.' and 'Changes monsters: goblin (hp).'"""
    package, said = mod.package, []
    for table in TABLES:
        standard, added, changed = standard_content().tables[table], [], []
        for file in package.of_kind(table):
            for name, entry in TomlFile(file, Faults()).values.items():
                if isinstance(entry, dict) and name in standard:
                    changed.append(f"{standard[name].name} ({', '.join(entry)})")
                elif isinstance(entry, dict):
                    added.append(str(entry.get("name", name.replace("_", " "))))
        said += [f"Adds {table}: {_some(added)}."] if added else []
        said += [f"Changes {table}: {_some(changed)}."] if changed else []
    counts = {noun: len(package.of_kind(folder)) for folder, noun in FILES.items()}
    generated = {name.lower() for name in mod.table("adventure", "levels")}
    generated -= {PurePath(file.path).stem.lower() for file in package.of_kind("levels")}
    counts["level"] += len(generated)
    if files := [so_many(count, noun) for noun, count in counts.items() if count]:
        said.append(f"Has {', '.join(files)}.")
    return said


def _some(names: list[str]) -> str:
    more = f" and {len(names) - MOST_NAMED} more" if names[MOST_NAMED:] else ""
    return ", ".join(names[:MOST_NAMED]) + more


def toggle(home: Home, mod: ModSummary) -> str:
    """Turn a mod on if it is off, and off if it is on. Returns why not, if that cannot be."""
    if mod.held_on:
        return f"{mod.title} stays on. {mod.held_on}"
    try:
        switch_mod(home, mod.id, not mod.on)
    except (OSError, InputError) as error:
        return cannot("save that choice", error)
    return ""
