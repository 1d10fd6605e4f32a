"""What can follow `expect` or `until`. A new condition is one function here."""

import operator
import re
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from roguelike.base.errors import unknown
from roguelike.content.kinds import ItemKind
from roguelike.content.terrain import TerrainKind
from roguelike.content.traits import StatusKind
from roguelike.engine.state import state_types
from roguelike.loop.history import checksum
from roguelike.maps.document import MAX_NUMBER, TEXT_SECTIONS
from roguelike.maps.reading import Glyphs, parse_grid
from roguelike.model.actor import Actor, AiState
from roguelike.model.events import Event
from roguelike.model.item import Item
from roguelike.rules.perception import can_see, is_seen
from roguelike.scenario import grids
from roguelike.scenario.stage import Stage
from roguelike.scenario.transcript import EVENT_TYPES, Detail, possible_details
from roguelike.scenario.words import Words


class Finding(NamedTuple):
    holds: bool
    actual: str
    marks: tuple[tuple[int, int], ...] = ()  # Places to point at on the map.
    expected: Glyphs | None = None


Condition: TypeAlias = Callable[[Stage], Finding]
CONDITIONS: dict[str, Callable[[Words], Condition]] = {}
OPERATORS = {
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
EVENT_SPELLINGS = {name.replace("_", ""): event for name, event in EVENT_TYPES.items()}
COMPARISON = re.compile(r"\s*(<=|>=|=|<|>)")
GLYPH = re.compile(r"\s*(\S)(?![^\s<=>])")


def parse_condition(words: Words) -> Condition:
    """`[not] CONDITION`, or several joined by `or`."""
    parts: list[tuple[bool, Condition]] = []
    while not parts or words.skip("or"):
        negated = words.skip("not")
        parts.append((negated, CONDITIONS[words.keyword("expectation", CONDITIONS)](words)))

    def find(stage: Stage) -> Finding:
        findings = [(negated, condition(stage)) for negated, condition in parts]
        return findings[0][1]._replace(
            holds=any(finding.holds != negated for negated, finding in findings),
            actual="; ".join(finding.actual for _, finding in findings),
        )

    return find


def _condition(parse: Callable[[Words], Condition]) -> Callable[[Words], Condition]:
    CONDITIONS[parse.__name__.strip("_")] = parse
    return parse


def _who(words: Words) -> str:
    glyph, found = words.need(GLYPH, "an actor's glyph")[1], words.found
    if glyph != "@":
        cast = [g for g, choices in found.legend.items() if any(c.actor for c, _ in choices)]
        if glyph not in cast:
            nearest = [glyph.swapcase()] if glyph.swapcase() in cast else cast
            raise ValueError(unknown("actor", glyph, nearest))
        if (count := found.counts[glyph]) != 1:
            raise ValueError(f"{glyph!r} is on the map {count} times, so it names no one actor")
    return glyph


def _compared(words: Words, what: str, measure: Callable[[Stage], int]) -> Condition:
    compare = OPERATORS[words.need(COMPARISON, "one of = < <= > >=")[1]]
    wanted = words.number("the number", -MAX_NUMBER)
    return lambda stage: Finding(compare(value := measure(stage), wanted), f"{what} is {value}")


def _actor_number(words: Words, key: str) -> Condition:
    who = _who(words)
    return _compared(words, f"{key} of {who}", lambda stage: getattr(stage.actor(who), key))


def _about_actor(test: Callable[[Stage, Actor], bool], who: str) -> Condition:
    def find(stage: Stage) -> Finding:
        if who != "@" and stage.lacks(who):
            return Finding(False, f"{who!r} placed no actor in this run")
        actor = stage.actor(who)
        if not actor.alive or not stage.is_here(actor):
            where = "on another level" if actor.alive else "dead"
            return Finding(test(stage, actor), f"{who} is {where}")
        x, y = stage.frame.point(actor.cell)
        facts = [f"at {x},{y}", f"with {actor.hp} hp", *(status.id for status in actor.statuses)]
        if actor is not stage.world.hero:
            facts += [actor.stance, "seen" if can_see(stage.world, actor) else "unseen"]
        return Finding(test(stage, actor), f"{who} is {', '.join(facts)}", ((x, y),))

    return find


def _names(items: list[Item]) -> str:
    return ", ".join(item.kind.id for item in items) or "nothing"


@_condition
def _at(words: Words) -> Condition:
    who, point = _who(words), words.point()
    about = _about_actor(lambda s, a: a.cell == s.cell(point) and s.is_here(a), who)
    return lambda stage: (found := about(stage))._replace(marks=(*found.marks, point))


@_condition
def _alive(words: Words) -> Condition:
    return _about_actor(lambda _, actor: actor.alive, _who(words))


@_condition
def _status(words: Words) -> Condition:
    who = _who(words)
    if words.peek() in (*(mind.value for mind in AiState), "fleeing", "ally"):
        stance = words.word("a status").lower()
        return _about_actor(lambda _, actor: actor.alive and actor.stance == stance, who)
    status = words.kind(StatusKind)
    return _about_actor(lambda _, actor: actor.alive and status in actor.statuses, who)


@_condition
def _visible(words: Words) -> Condition:
    if not words.at_point():
        return _about_actor(lambda s, a: s.is_here(a) and can_see(s.world, a), _who(words))
    point = words.point()

    def find(stage: Stage) -> Finding:
        seen = is_seen(stage.world, stage.cell(point))
        return Finding(seen, "it is visible" if seen else "it is not visible", (point,))

    return find


@_condition
def _known(words: Words) -> Condition:
    point = words.point()

    def find(stage: Stage) -> Finding:
        known = bool(stage.world.level.known.flat[stage.cell(point)])
        return Finding(known, "it is known" if known else "it is unknown", (point,))

    return find


@_condition
def _marked(words: Words) -> Condition:
    point = words.point()

    def find(stage: Stage) -> Finding:
        windups = [monster.windup for monster in stage.world.level.monsters if monster.windup]
        names = [each.ability.id for each in windups if stage.cell(point) in each.cells]
        return Finding(bool(names), f"it is marked by {', '.join(names) or 'nothing'}", (point,))

    return find


@_condition
def _identified(words: Words) -> Condition:
    kind = words.kind(ItemKind)
    return lambda stage: Finding(
        kind not in stage.world.unknown, f"it is known as {stage.world.apparent_kind(kind).name!r}"
    )


@_condition
def _food(words: Words) -> Condition:
    return _compared(words, "the hero's food", lambda stage: stage.world.hero.food or 0)


@_condition
def _hp(words: Words) -> Condition:
    return _actor_number(words, "hp")


@_condition
def _actions(words: Words) -> Condition:
    return _actor_number(words, "actions")


@_condition
def _speed(words: Words) -> Condition:
    return _actor_number(words, "speed")


@_condition
def _distance(words: Words) -> Condition:
    a, b = _who(words), _who(words)
    return _compared(
        words,
        "the distance",
        lambda s: s.world.level.grid.distance(s.actor(a).cell, s.actor(b).cell),
    )


@_condition
def _depth(words: Words) -> Condition:
    return _compared(words, "the depth", lambda stage: stage.world.level.depth)


@_condition
def _gold(words: Words) -> Condition:
    return _compared(words, "the hero's gold", lambda stage: stage.world.hero.gold)


@_condition
def _monsters(words: Words) -> Condition:
    return _compared(words, "the count of monsters", lambda s: len(s.world.level.monsters))


@_condition
def _count(words: Words) -> Condition:
    kind = words.kind(ItemKind)
    return _compared(
        words, "the count", lambda s: sum(i.count for i in s.world.hero.pack if i.kind is kind)
    )


@_condition
def _terrain(words: Words) -> Condition:
    point, kind = words.point(), words.kind(TerrainKind)

    def find(stage: Stage) -> Finding:
        terrain, cell = stage.world.level.terrain, stage.cell(point)
        # Ground that is covered doesn't count, or grass would pass for plain floor.
        showing = [
            k for k in terrain.stack_at(cell) if k.layer != "ground" or k is terrain.at(cell)
        ]
        return Finding(kind in showing, f"it is {', '.join(k.id for k in showing)}", (point,))

    return find


@_condition
def _item(words: Words) -> Condition:
    point, kind = words.point(), words.kind(ItemKind)

    def find(stage: Stage) -> Finding:
        pile = stage.world.level.items.get(stage.cell(point), [])
        return Finding(any(i.kind is kind for i in pile), f"{_names(pile)} lies there", (point,))

    return find


@_condition
def _carrying(words: Words) -> Condition:
    kind = words.kind(ItemKind)
    state = words.word("a state").lower() if words.peek() in ("lit", "worn") else "count"

    def find(stage: Stage) -> Finding:
        pack = stage.world.hero.pack
        holds = any(item.kind is kind and getattr(item, state) for item in pack)
        return Finding(holds, f"the pack holds {', '.join(i.name for i in pack) or 'nothing'}")

    return find


@_condition
def _message(words: Words) -> Condition:
    text = words.text()

    def find(stage: Stage) -> Finding:
        log = [message.text for message in stage.world.log]
        said = next(
            (line for line in reversed([*stage.transcript.texts, *log]) if text in line), None
        )
        return Finding(said is not None, f"the log has {said!r}" if said else "the log lacks it")

    return find


@_condition
def _event(words: Words) -> Condition:
    if (name := words.peek().replace("_", "")) not in EVENT_SPELLINGS:
        raise ValueError(unknown("event", words.word("an event"), EVENT_TYPES))
    words.word("an event")
    event, glyphs, details = EVENT_SPELLINGS[name], list[str](), set[Detail]()
    while words.peek() not in ("", "or", "in", "within"):
        if len(words.peek()) == 1 and (not glyphs or not words.peek().isdecimal()):
            glyphs.append(_who(words))
        else:
            details.add(_detail(words, event))

    def find(stage: Stage) -> Finding:
        if absent := [glyph for glyph in glyphs if glyph != "@" and stage.lacks(glyph)]:
            return Finding(False, f"{absent[0]!r} placed no actor in this run")
        ids, happened = [stage.actor(glyph).id for glyph in glyphs], stage.transcript.events[event]
        wanted = details.union(ids[1:])
        holds = any(ids[:1] in ([], [who]) and wanted <= named for who, named in happened)
        told = {
            " ".join(
                [stage.glyph_of.get(who, "?"), *sorted(d for d in named if isinstance(d, str))]
            )
            for who, named in happened
        }
        return Finding(holds, f"those so far: {'; '.join(sorted(told)[:8]) or 'none'}")

    return find


def _detail(words: Words, event: type[Event]) -> str:
    """A misspelt one would make `expect not event` pass, so it must be one that could be named."""
    word, valid = words.word("a detail").lower(), possible_details(event, words.found.content)
    if not word.isdecimal() and word not in valid:
        raise ValueError(unknown("detail", word, valid))
    return word


@_condition
def _screen(words: Words) -> Condition:
    text = words.text()

    def find(stage: Stage) -> Finding:
        screen = stage.screen_text()
        lines = [line.rstrip() for line in screen.splitlines() if line.strip()]
        return Finding(text in screen, "\n".join(["the screen shows", *lines]))

    return find


@_condition
def _stack(words: Words) -> Condition:
    names: list[str] = []
    while not names or words.peek() not in ("", "or", "in", "within"):
        names.append(words.keyword("screen", [*state_types(), "editor"]))
    return lambda stage: Finding(
        stage.stack_names.split()[-len(names) :] == names,
        f"the stack is {stage.stack_names or 'empty'}",
    )


@_condition
def _map(words: Words) -> Condition:
    found = words.found
    sections, name = found.document.sections, words.word("a grid's name").lower()
    if name not in sections or name in TEXT_SECTIONS:
        raise ValueError(unknown("grid section", name, sorted(sections.keys() - {*TEXT_SECTIONS})))
    kinds = (found.content.terrain, found.content.monsters, found.content.items)
    drawn = {kind.glyph for table in kinds for kind in table.values()}
    expected = parse_grid(sections[name], [*found.legend, *sorted(drawn)])

    def find(stage: Stage) -> Finding:
        wanted, marks = grids.compare(stage, expected)
        differ = "1 cell differs" if len(marks) == 1 else f"{len(marks)} cells differ"
        return Finding(not marks, differ, marks, wanted)

    return find


@_condition
def _checksum(words: Words) -> Condition:
    wanted = words.number("the checksum", high=2**32)
    return lambda stage: Finding((sum_ := checksum(stage.world)) == wanted, f"it is {sum_}")
