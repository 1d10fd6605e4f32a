"""The manual has a row for each TOML key, with the type and the default that its definition has."""

import json
import re
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, ClassVar, Literal, Union, get_args, get_origin, get_type_hints

import msgspec
import pytest
from msgspec import NODEFAULT, Struct, structs

from roguelike.base.appearance import Colour
from roguelike.base.grammar import counted, listed
from roguelike.base.rng import Dice
from roguelike.content.abilities import Ability, Habits
from roguelike.content.catalogue import KIND_TYPES
from roguelike.content.challenges import Challenge
from roguelike.content.effects import Effect
from roguelike.content.feats import Feat
from roguelike.content.kind import Kind, Light
from roguelike.content.kinds import ActorKind, Family, HeroClass, ItemKind, Phase
from roguelike.content.mutations import Mutation
from roguelike.content.omens import Cover, Omen
from roguelike.content.regions import Find, Patch, Prop, Region
from roguelike.content.side_levels import SideLevel
from roguelike.content.squads import Squad
from roguelike.content.story import EndingKind, Piece
from roguelike.content.terrain import TerrainKind
from roguelike.content.traits import Path as HeroPath
from roguelike.content.traits import Perk, Rune, StatusKind, Talent, Traits
from roguelike.content.visuals import Visual

DOCS = Path(__file__).parents[1] / "docs"
SECTIONS = {
    Kind: ("content.md", "Every entry"),
    Traits: ("content.md", "Traits"),
    Light: ("content.md", "Lights"),
    ActorKind: ("content.md", "Monsters"),
    Phase: ("content.md", "Phases"),
    Ability: ("content.md", "Abilities"),
    Habits: ("content.md", "Habits"),
    ItemKind: ("content.md", "Items"),
    Family: ("content.md", "Families"),
    Perk: ("content.md", "Perks"),
    Rune: ("content.md", "Runes"),
    StatusKind: ("content.md", "Statuses"),
    Visual: ("content.md", "Looks"),
    HeroClass: ("content.md", "Classes"),
    Talent: ("content.md", "Talents"),
    HeroPath: ("content.md", "Paths"),
    TerrainKind: ("terrain.md", "Keys"),
    Region: ("levels.md", "Region keys"),
    Squad: ("levels.md", "Squads"),
    Mutation: ("features.md", "Mutation keys"),
    Piece: ("features.md", "Piece keys"),
    EndingKind: ("features.md", "Ending keys"),
    Omen: ("features.md", "Omen keys"),
    Feat: ("features.md", "Feat keys"),
    Challenge: ("features.md", "Challenge keys"),
    Cover: ("features.md", "Covers"),
    SideLevel: ("features.md", "Side level keys"),
    Patch: ("levels.md", "Patches"),
    Find: ("levels.md", "Finds"),
    Prop: ("levels.md", "Props"),
}
SINGULARS = {"abilities": "ability", "families": "family", "statuses": "status"}


def type_words(hint):
    """A type, as the manual puts it."""
    origin, parts = get_origin(hint), get_args(hint)
    if hint in (Colour, Dice, Effect, bool, str):
        words = {Colour: "colour", Dice: "range", Effect: "effect", bool: "true or false"}
        return words.get(hint, "text")
    if origin is Annotated:
        return limited_words(*parts)
    if origin in (Union, UnionType):
        [kept] = [part for part in parts if part is not NoneType]
        return type_words(kept)
    if origin is Literal:
        return listed([f"`{word}`" for word in parts], "or")
    if origin is tuple:
        return f"list of {plural_words(parts[0])}"
    if issubclass(hint, Kind):
        return f"id of {counted(1, SINGULARS.get(hint.table, hint.table.removesuffix('s')))}"
    if hint.__struct_config__.array_like:
        return f"`[{', '.join(hint.__struct_fields__)}]`"
    assert hint in SECTIONS, f"give {hint.__name__} a section"
    return hint.__name__.lower()


def limited_words(hint, limits):
    if hint is int:
        return f"whole number, {limits.ge:,} to {limits.le:,}"
    if limits.max_length == 1:
        return "one character"
    if limits.max_length:
        span = f"list of {limits.min_length} to {limits.max_length} "
        return type_words(hint).replace("list of ", span)
    assert limits.min_length == 1
    return f"{type_words(hint)}, not empty"


def plural_words(hint):
    words = type_words(hint)
    if words.startswith("id of"):
        return f"ids of {hint.table}"
    if words.startswith("`"):
        return words
    return counted(2, words).removeprefix("2 ")


def default_words(value):
    if value is NODEFAULT:
        return "required"
    if value in (None, "", ()):
        return "none"
    return f"`{value}`" if isinstance(value, str) else f"`{json.dumps(msgspec.to_builtins(value))}`"


def keys_of(definition):
    """Each key's type and default, in words."""
    if issubclass(definition, Struct):
        found = {field.name: (field.type, field.default) for field in structs.fields(definition)}
    else:
        found = {
            key: (hint, getattr(definition, key, NODEFAULT))
            for key, hint in get_type_hints(definition, include_extras=True).items()
            if key != "id" and get_origin(hint) is not ClassVar
        }
    return {f"`{key}`": (type_words(hint), default_words(v)) for key, (hint, v) in found.items()}


def rows_for(definition):
    """Its section's rows, less their meanings. What the section of a base has is left out."""
    keys = keys_of(definition)
    if definition is Kind:  # The loader deals with these two itself.
        keys["`name`"] = (keys["`name`"][0], "its id, with spaces")
        keys["`like`"] = ("id in the same table", "none")
    bases = [base for base in definition.__mro__[1:] if base in SECTIONS]
    shared = [row for base in bases for row in keys_of(base).items()]
    return [(key, *words) for key, words in keys.items() if (key, words) not in shared]


def rows_for_effects():
    for effect in get_args(Effect):
        name = f"`{effect.__struct_config__.tag}`"
        yield name, "", "", ""
        yield from ((name, key, *words) for key, words in keys_of(effect).items())


def rows_in(text):
    """The rows of its tables, less the last cell, which must say something."""
    for line in re.findall(r"^\|(.*)\|$(?!\n\|-)", text, re.MULTILINE):
        *cells, meaning = (cell.strip() for cell in line.split("|"))
        assert meaning, f"no meaning is given: |{line}|"
        if meaning != "---":
            yield tuple(cells)


def faults(found, wanted):
    """What to do to the manual, a line for each row."""
    extra = list(found)
    lines = []
    for row in wanted:
        if row in extra:
            extra.remove(row)
        else:
            lines.append(f"add:    | {' | '.join(row)} | MEANING |")
    return lines + [f"remove: | {' | '.join(row)} | ... |" for row in extra]


@pytest.mark.parametrize("definition", SECTIONS, ids=lambda definition: definition.__name__)
def test_each_key_has_its_row(definition):
    page, heading = SECTIONS[definition]
    sections = re.split(r"^#+ (.*)\n", (DOCS / page).read_text("utf-8"), flags=re.MULTILINE)
    start = sections.index(heading) + 1
    text = "".join(sections[start::2]) if definition is TerrainKind else sections[start]
    lines = faults(rows_in(text), rows_for(definition))
    assert not lines, "\n".join([f"in docs/{page}, under {heading}:", *lines])


def test_each_effect_and_each_of_its_keys_has_its_row():
    lines = faults(rows_in((DOCS / "effects.md").read_text("utf-8")), rows_for_effects())
    assert not lines, "\n".join(["in docs/effects.md:", *lines])


def test_every_table_has_a_section():
    assert set(KIND_TYPES) <= SECTIONS.keys()


def test_wrong_missing_and_repeated_rows_are_found():
    table = "| Key | Type | Default | Meaning |\n|---|---|---|---|\n"
    table += "| `radius` | text | required | Its reach |\n" * 2
    assert faults(rows_in(table), rows_for(Light)) == [
        "add:    | `radius` | whole number, 1 to 12 | required | MEANING |",
        "add:    | `colour` | colour | required | MEANING |",
        *["remove: | `radius` | text | required | ... |"] * 2,
    ]
