"""The triggers, conditions and actions of `-- events --`: the form of each, and reading one."""

import re
from collections.abc import Callable, Collection
from typing import Any, NamedTuple, TypeAlias

from roguelike.base.errors import unknown
from roguelike.content.abilities import Ability
from roguelike.content.catalogue import Content
from roguelike.content.kinds import ActorKind, ItemKind
from roguelike.content.regions import Region
from roguelike.content.story import EndingKind, Piece
from roguelike.content.terrain import TerrainKind
from roguelike.content.traits import StatusKind
from roguelike.describe.hints import KEY, TYPED
from roguelike.maps.document import parse_number
from roguelike.maps.legend import ActorSpec, Legend
from roguelike.maps.legend_parser import parse_item, parse_meaning
from roguelike.maps.words import QUOTED, Words, masked, parse_label
from roguelike.model.actor import Actor
from roguelike.model.wiring import Clause, Point

# A word in capitals is an argument, which `READERS` reads. One in brackets may be left out.
TRIGGERS = {
    "start": "", "ready": "", "turn": "[N]", "enter": "AREA", "open": "X,Y", "read": "X,Y",
    "see": "WHO", "talk": "WHO", "death": "WHO", "hurt": "WHO", "windup": "WHO",
    "wake": "WHO", "phase": "WHO",
    "signal": "CHANNEL", "take": "[ID]", "drop": "[ID]", "use": "[ID]", "throw": "[ID]",
    "equip": "[ID]", "light": "[ID]", "douse": "[ID]", "invoke": "[ABILITY]",
}  # fmt: skip
CONDITIONS = {
    "flag": "FLAG", "has": "[N] ID", "alive": "WHO", "sees": "SIGHT", "hero": "STATE",
    "at": "AREA", "terrain": "X,Y TERRAIN", "near": "[N] WHO", "wounded": "[N] WHO",
    "slain": "MONSTER", "lamps": "N", "fuel": "N", "reached": "N", "region": "REGION",
    "route": "REGION", "chance": "N FLAG", "forebear": "FATE", "upon": "TERRAIN",
}  # fmt: skip
ACTIONS = {
    "say": "[WHO] TEXTS", "ask": "[WHO] TEXTS", "hint": "HINT", "set": "FLAG", "clear": "FLAG",
    "signal": "CHANNEL", "spawn": "THING", "terrain": "X,Y TERRAIN", "give": "ITEM",
    "pay": "[N] ID", "make": "WHO STANCE", "remove": "WHO", "hurt": "N [TEXT]", "heal": "N",
    "inflict": "STATUS N", "reveal": "", "stop": "", "win": "TEXT",
    "after": "N CHANNEL", "cure": "STATUS", "burn": "N", "lamps": "N",
    "quest": "TITLE TEXT", "finish": "TITLE TEXT", "piece": "PIECE", "ending": "ENDING",
}  # fmt: skip
HERO_STATES = ("lit", "hurt", "wounded", "marked")
FATES = ("fell", "won", "here")
LONGEST_TITLE = 40
MADE_STANCES = ("hostile", "peaceful", "ally")
AREA = re.compile(r"\s*(-?\d+)\s*,\s*(-?\d+)(?:\s*\.\.\s*(-?\d+)\s*,\s*(-?\d+))?(?!\S)")
SPEAKER = re.compile(r'\s*[^\s"“]+\s+["“]')
SPAWNED_AT = re.compile(r"\sat\s+(?=-?\d+\s*,\s*-?\d+\s*$)", re.IGNORECASE)


class Scope(NamedTuple):
    """What a map's events may name."""

    content: Content
    legend: Legend
    width: int
    height: int
    labels: Collection[str] = ()  # Every `as=` of the legend and of `spawn`.


Fields: TypeAlias = dict[str, Any]


def read_clause(words: Words, what: str, forms: dict[str, str], scope: Scope) -> Clause:
    """Read a verb of `forms` and its arguments. Raises ValueError."""
    verb = words.keyword(what, forms)
    fields: Fields = {}
    for argument in forms[verb].split():
        if argument.startswith("[") and not _is_given(argument, words):
            continue
        fields |= READERS[argument.strip("[]")](words, scope)
    return Clause(verb, **fields)


def _is_given(argument: str, words: Words) -> bool:
    if argument == "[N]":
        return words.peek().lstrip("-").isdecimal()
    if argument == "[WHO]":
        return words.at(SPEAKER)
    return words.peek() not in ("", "if")


def _area(words: Words, scope: Scope) -> Fields:
    found = words.need(AREA, "a place such as 2,1, or an area such as 2,1..5,3")
    x, y = _on_map(parse_number(found[1], "X"), parse_number(found[2], "Y"), scope)
    if found[3] is None:
        return {"point": (x, y)}
    x2, y2 = _on_map(parse_number(found[3], "X"), parse_number(found[4], "Y"), scope)
    return {"point": (min(x, x2), min(y, y2)), "corner": (max(x, x2), max(y, y2))}


def _on_map(x: int, y: int, scope: Scope) -> Point:
    if not (0 <= x < scope.width and 0 <= y < scope.height):
        raise ValueError(f"{x},{y} is outside the map, which is {scope.width}x{scope.height}")
    return x, y


def _who(words: Words, scope: Scope) -> Fields:
    return {"who": _role(words.word("an actor's glyph, label or id"), scope)}


def _role(word: str, scope: Scope) -> str:
    if len(word) == 1:
        return _specs(word, scope)[0].label or word
    known = [*scope.labels, *(name for name in scope.content.monsters if name != "hero")]
    if word.lower() not in known:
        raise ValueError(unknown("actor", word, known))
    return word.lower()


def _specs(glyph: str, scope: Scope) -> list[ActorSpec]:
    """The monsters that a glyph may stand for."""
    specs = [each.actor for each, _ in scope.legend.get(glyph, ()) if each.actor]
    if any(spec.is_hero for spec in specs):
        raise ValueError(f"{glyph!r} is the hero, and this takes a monster or a person")
    if not specs:
        raise ValueError(f"{glyph!r} stands for no actor in the legend")
    if len({spec.label for spec in specs}) > 1:
        raise ValueError(f"the choices of {glyph!r} differ in 'as=', so name one of those")
    return specs


def _thing(words: Words, scope: Scope) -> Fields:
    """`ID OPTION... at X,Y`, or a glyph of the legend in place of the id and options."""
    text = words.rest()
    if not (at := SPAWNED_AT.search(masked(text))):
        raise ValueError("expected what and where, as in 'spawn goblin at 6,1'")
    thing, point = text[: at.start()].strip(), _on_map(*Words(text[at.end() :]).point(), scope)
    choices = scope.legend.get(thing) or parse_meaning(thing, scope.content)
    contents = choices[0][0]
    if len(choices) > 1 or len(contents.items) + bool(contents.actor) != 1 or contents.has_hero:
        raise ValueError("'spawn' takes one monster or one item; 'terrain' changes the ground")
    if spec := contents.actor:
        pattern = Actor.new(1, spec.kind, 0)
        spec.apply_to(pattern)
        who = spec.label or (thing if len(thing) == 1 else "")
        return {"point": point, "actor": pattern, "who": who}
    return {"point": point, "item": contents.items[0]}


def _sight(words: Words, scope: Scope) -> Fields:
    if (word := words.word("an actor or a terrain")).lower() in scope.content.terrain:
        return {"terrain": scope.content.terrain[word.lower()]}
    return {"who": _role(word, scope)}


def _text(words: Words, scope: Scope) -> Fields:
    if not (text := words.prose()):
        raise ValueError("the text is empty")
    return {"text": text}


def _texts(words: Words, scope: Scope) -> Fields:
    first, others = _text(words, scope), []
    while words.skip("or"):
        others.append(_text(words, scope)["text"])
    return first | {"others": tuple(others)}


def _title(words: Words, scope: Scope) -> Fields:
    if not (title := words.prose(LONGEST_TITLE)):
        raise ValueError("the title is empty")
    return {"name": title}


def _hint(words: Words, scope: Scope) -> Fields:
    texts = [words.prose(), words.prose() if words.skip("or") and words.at(QUOTED) else ""]
    for key in KEY.findall(" ".join(texts)):
        if key not in TYPED:
            raise ValueError(unknown("key", key, TYPED))
    return {"text": texts[0], "typed": texts[1]}


def _flag(words: Words, scope: Scope) -> Fields:
    if (flag := parse_label(words.word("a flag"), "a flag")) in ("not", "and", "if"):
        raise ValueError(f"expected a flag, not {flag!r}")
    return {"name": flag}


def _state(words: Words, scope: Scope) -> Fields:
    content = scope.content
    relics = [name for name, kind in content.items.items() if kind.relic]
    known = [*HERO_STATES, *content.classes, *content.statuses, *content.paths, *relics]
    return {"name": words.keyword("state", known)}


def _id(words: Words) -> str:
    return words.word("an id").lower()


READERS: dict[str, Callable[[Words, Scope], Fields]] = {
    "N": lambda w, s: {"number": w.number("the number", low=1)},
    "X,Y": lambda w, s: {"point": _on_map(*w.point(), s)},
    "AREA": _area,
    "WHO": _who,
    "TEXT": _text,
    "TEXTS": _texts,
    "TITLE": _title,
    "HINT": _hint,
    "MONSTER": lambda w, s: {"name": s.content.find(ActorKind, _id(w)).id},
    "REGION": lambda w, s: {"name": s.content.find(Region, _id(w)).id},
    "PIECE": lambda w, s: {"name": s.content.find(Piece, _id(w)).id},
    "ENDING": lambda w, s: {"name": s.content.find(EndingKind, _id(w)).id},
    "FATE": lambda w, s: {"name": w.keyword("fate", FATES)},
    "FLAG": _flag,
    "CHANNEL": lambda w, s: {"name": parse_label(w.word("a channel"), "a channel")},
    "ID": lambda w, s: {"name": s.content.find(ItemKind, _id(w)).id},
    "ABILITY": lambda w, s: {"name": s.content.find(Ability, _id(w)).id},
    "TERRAIN": lambda w, s: {"terrain": s.content.find(TerrainKind, _id(w))},
    "STATUS": lambda w, s: {"status": s.content.find(StatusKind, _id(w))},
    "ITEM": lambda w, s: {"item": parse_item(w.rest(), s.content)},
    "STANCE": lambda w, s: {"name": w.keyword("stance", MADE_STANCES)},
    "STATE": _state,
    "SIGHT": _sight,
    "THING": _thing,
}
