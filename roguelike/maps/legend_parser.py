"""Parsing a legend's lines: `GLYPH = WEIGHT*ID OPTION..., ID | ID`."""

import re
from typing import TypeAlias

from roguelike.base.errors import Faults, unknown
from roguelike.content.caching import content_cache
from roguelike.content.catalogue import Content, K
from roguelike.content.kind import MAX_SPEED, Kind
from roguelike.content.kinds import ActorKind, HeroClass, ItemKind
from roguelike.content.mutations import Mutation, mutated
from roguelike.content.terrain import TerrainKind
from roguelike.content.traits import Path, Rune, StatusKind, Talent
from roguelike.maps.document import MAX_NUMBER, Section, parse_number
from roguelike.maps.legend import (
    DEFAULT_LEGEND,
    STANCES,
    ActorSpec,
    Choices,
    Contents,
    Legend,
    placeable_kinds,
)
from roguelike.maps.words import MAX_TEXT, QUOTED, Words, masked, parse_label, split_outside_quotes
from roguelike.model.item import Item

# Each option's lowest and highest value, or None for one that takes no number.
Options: TypeAlias = dict[str, tuple[int, int] | None]
ACTOR_OPTIONS: Options = {
    "hp": (1, MAX_NUMBER), "speed": (1, MAX_SPEED), "invulnerable": None, "status": None,
}  # fmt: skip
MONSTER_OPTIONS: Options = ACTOR_OPTIONS | dict.fromkeys(STANCES) | {
    "squad": (1, MAX_NUMBER), "name": None, "as": None, "mutation": None,
}  # fmt: skip
HERO_OPTIONS: Options = ACTOR_OPTIONS | {
    "class": None, "talent": None, "gold": (0, MAX_NUMBER), "food": (0, MAX_NUMBER),
    "gloom": (0, 100), "path": None, "relic": None,
}  # fmt: skip
ITEM_OPTIONS: Options = {
    "lit": None, "fuel": (1, MAX_NUMBER), "count": (1, MAX_NUMBER), "charges": (0, 999),
    "bonus": (0, 999), "rune": None, "veiled": None,
}  # fmt: skip

NAMING_OPTIONS = (
    "class",
    "talent",
    "path",
    "relic",
    "rune",
    "status",
    "mutation",
    "name",
    "as",
    "channel",
    "text",
    "to",
)
PROSE_OPTIONS = ("name", "text")  # Their values are in quotes.
REPEATABLE_OPTIONS = ("talent", "relic", "status")
TERRAIN_OPTIONS: Options = {"channel": None, "text": None, "to": None}
LABELLED = re.compile(r"\bas\s*=\s*([\w-]+)", re.IGNORECASE)
LONGEST_NAME = 40
STATUS_TURNS = 9999  # The turns of a `status=ID` that names none.


def parse_legend(section: Section | None, content: Content, faults: Faults) -> Legend:
    """A map's legend, with the default glyphs added, and a stand-in for each line at fault."""
    legend: Legend = {}
    defined_at: dict[str, int] = {}
    for line in section.lines if section else ():
        try:
            if entry := legend_entry(line.text):
                glyph, meaning = entry
                if defined_at.setdefault(glyph, line.number) != line.number:
                    raise ValueError(f"{glyph!r} is already defined, at line {defined_at[glyph]}")
                legend[glyph] = parse_meaning(meaning, content)
            elif not line.text.strip().startswith("#"):
                raise ValueError(
                    "expected 'GLYPH = ID OPTION...', where the glyph is one character"
                )
        except ValueError as error:
            faults.add(str(line.error(error)))
            legend.setdefault(line.text.strip()[:1], _stand_in(line.text, content))
    for glyph, name in DEFAULT_LEGEND.items():
        legend.setdefault(glyph, [_default_choice(content, name)])
    return legend


@content_cache()
def _default_choice(content: Content, name: str) -> tuple[Contents, int]:
    return _parse_choice(name, content)


def _stand_in(line: str, content: Content) -> Choices:
    """A monster, so that the grid and the events may name a glyph and not repeat its fault."""
    label = next(iter(LABELLED.findall(line)), "").lower()
    kind = next(kind for kind in content.monsters.values() if kind.id != "hero")
    return [(Contents(actor=ActorSpec(kind, {}, label=label)), 1)]


def legend_entry(line: str) -> tuple[str, str] | None:
    """A line's glyph and meaning, or None. A comment's rule, such as `# =====`, is no entry."""
    entry = re.fullmatch(r"(?!#\s*==)(\S)\s*=(.*)", line.strip())
    return (entry[1], entry[2].strip()) if entry else None


def parse_meaning(text: str, content: Content) -> Choices:
    """The choices in all that follows a legend line's `=`. Raises ValueError."""
    if text.strip().lower() == "outside":
        return [(Contents([content.terrain["rock"]], outside=True), 1)]
    if unmapped := re.fullmatch(r"unmapped(\s.*)?", text.strip(), re.IGNORECASE):
        return [(Contents(unmapped=(unmapped[1] or "").strip()), 1)]
    return [_parse_choice(choice, content) for choice in split_outside_quotes(text, "|")]


def parse_item(text: str, content: Content) -> Item:
    """The item written as `ID OPTION...`. Raises ValueError."""
    name, words = _split(text)
    return _item(content.find(ItemKind, name), words, content)


def _parse_choice(text: str, content: Content) -> tuple[Contents, int]:
    star = masked(text).rfind("*") + 1
    weight, things = text[: max(star - 1, 0)], text[star:]
    contents = Contents()
    for thing in split_outside_quotes(things, ","):
        name, words = _split(thing)
        kind = _placeable(name, words, content)
        if isinstance(kind, ItemKind):
            contents.items.append(_item(kind, words, content))
        elif isinstance(kind, ActorKind):
            if contents.actor:
                raise ValueError("a cell holds only one actor")
            contents.actor = _actor(kind, words, content)
        elif isinstance(kind, TerrainKind):
            _wire(contents, kind, words)
            if any(other.layer == kind.layer for other in contents.layers):
                raise ValueError(f"a cell has only one terrain in its {kind.layer} layer")
            (contents.gases if kind.layer == "gas" else contents.layers).append(kind)
    contents.layers.sort(key=lambda kind: kind.height)
    return contents, parse_number(weight, "a weight", low=1) if star else 1


def _split(text: str) -> tuple[str, list[str]]:
    """An id and its options, in lower case but for what is in quotes."""
    text = "=".join(part.strip() for part in split_outside_quotes(text, "="))
    words = [text[slice(*found.span())] for found in re.finditer(r"\S+", masked(text))]
    words = [re.sub(r'^[^"“]*', lambda plain: plain[0].lower(), word) for word in words]
    if not words:
        raise ValueError("an id is missing")
    return words[0], words[1:]


def _placeable(name: str, words: list[str], content: Content) -> Kind:
    if name in ("outside", "unmapped"):
        raise ValueError(f"{name!r} must be a glyph's whole meaning, with no choices or stack")
    if name not in (kinds := placeable_kinds(content)):
        for count in (2, 1):
            if (joined := "_".join([name, *words[:count]])) in kinds:
                raise ValueError(f"an id has no spaces; did you mean {joined!r}?")
        raise ValueError(unknown("id", name, kinds))
    return kinds[name]


def _options(words: list[str], allowed: Options, kind: Kind) -> dict[str, int]:
    options: dict[str, int] = {}
    for word in words:
        key, equals, value = word.partition("=")
        if key not in allowed:
            raise ValueError(unknown(f"option for {kind.id}:", key, allowed))
        if key in options and key not in REPEATABLE_OPTIONS:
            raise ValueError(f"{key!r} is given twice")
        if bounds := allowed[key]:
            options[key] = parse_number(value, key, *bounds)
        elif equals and key not in NAMING_OPTIONS:
            raise ValueError(f"{key!r} takes no value")
        else:
            options[key] = 1
    return options


def _wire(contents: Contents, kind: TerrainKind, words: list[str]) -> None:
    """Read a terrain's options."""
    if words and "=" not in words[0] and words[0] not in TERRAIN_OPTIONS:
        raise ValueError(f"terrain takes no such option; put a comma before {words[0]!r}?")
    for word in words:
        if word.startswith("text="):
            contents.text = _prose(word, "text")
    _options(words, TERRAIN_OPTIONS, kind)
    if channels := _values(words, "channel"):
        if not (kind.signals or kind.signals_to):
            raise ValueError(f"{kind.id} neither sends nor answers a signal, so it has no channel")
        contents.channel = parse_label(channels[0], "a channel")
    for level in _values(words, "to"):
        if not kind.stairs:
            raise ValueError(f"{kind.id} is not stairs, so it leads to no level")
        if not level:
            raise ValueError("to needs a level, as in to=cellar")
        contents.leads_to = level.strip('"').lower()
    if _values(words, "text") and not kind.can_bear_text:
        raise ValueError(f"{kind.id} cannot be read by walking into it, so it has no text")


def _prose(word: str, option: str, longest: int = MAX_TEXT) -> str:
    value = Words(word.removeprefix(f"{option}="))
    if not value.at(QUOTED):
        raise ValueError(f'{option} needs both its quotes, as in {option}="Old Tom"')
    text = value.prose(longest)
    value.end(option)
    return text


def _actor(kind: ActorKind, words: list[str], content: Content) -> ActorSpec:
    spec = ActorSpec(kind, {})
    for word in words:
        if word.startswith("name="):
            spec.name = _prose(word, "name", LONGEST_NAME)
    for label in _values(words, "as"):
        spec.label = parse_label(label, "a label")
        if len(label) == 1 or label in content.monsters:
            raise ValueError(f"the label {label!r} could be taken for a glyph or a monster's id")
    spec.options = _options(words, HERO_OPTIONS if spec.is_hero else MONSTER_OPTIONS, kind)
    if len(stances := [stance for stance in STANCES if stance in spec.options]) > 1:
        raise ValueError(f"a monster cannot be both {stances[0]} and {stances[1]}")
    if kind.peaceful and "asleep" in spec.options:
        raise ValueError(f"{kind.id} is peaceful, and only a foe can be asleep")
    if mutation := _named(words, "mutation", Mutation, content):
        if misfit := mutation.misfit(kind):
            raise ValueError(f"{kind.id} cannot be {mutation.id}, as it {misfit}")
        spec.kind = mutated(kind, mutation)
    spec.hero_class = _named(words, "class", HeroClass, content)
    spec.talents = [content.find(Talent, name) for name in dict.fromkeys(_values(words, "talent"))]
    spec.path = _named(words, "path", Path, content)
    spec.relics = [content.find(ItemKind, name) for name in dict.fromkeys(_values(words, "relic"))]
    if plain := [each.id for each in spec.relics if not each.relic]:
        raise ValueError(f"{plain[0]} is not a relic")
    for value in _values(words, "status"):
        name, colon, turns = value.partition(":")
        status = content.find(StatusKind, name)
        spec.statuses[status] = (
            parse_number(turns, "a status's turns", 1) if colon else STATUS_TURNS
        )
    return spec


def _values(words: list[str], option: str) -> list[str]:
    return [value for key, _, value in (word.partition("=") for word in words) if key == option]


def _named(words: list[str], option: str, kind_type: type[K], content: Content) -> K | None:
    names = _values(words, option)
    return content.find(kind_type, names[0]) if names else None


def _item(kind: ItemKind, words: list[str], content: Content) -> Item:
    options = _options(words, ITEM_OPTIONS, kind)
    if not kind.fuel and {"lit", "fuel"} & options.keys():
        raise ValueError(f"{kind.id} does not burn, so it cannot be lit or have fuel")
    if not kind.stacks and options.get("count", 1) > 1:
        raise ValueError(f"{kind.id} does not stack, so it cannot have a count")
    rune = _named(words, "rune", Rune, content)
    if rune and rune.slot != kind.slot:
        raise ValueError(f"the rune {rune.id} goes only on {rune.slot}, and {kind.id} is not that")
    if "veiled" in options and not rune:
        raise ValueError("only a rune can be veiled")
    return Item(
        kind,
        count=options.get("count", 1),
        fuel=options.get("fuel", kind.fuel),
        charges=options.get("charges", kind.charges),
        bonus=options.get("bonus", 0),
        lit="lit" in options,
        rune=rune,
        veiled="veiled" in options,
    )
