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
from roguelike.scenario.driver import Driver
from roguelike.scenario.tokens import Tokens
from roguelike.scenario.transcript import EVENT_TYPES, Detail, possible_details


class Verdict(NamedTuple):
    holds: bool
    actual: str
    marks: tuple[tuple[int, int], ...] = ()  # Places to point at on the map.
    expected: Glyphs | None = None


Condition: TypeAlias = Callable[[Driver], Verdict]
CONDITIONS: dict[str, Callable[[Tokens], Condition]] = {}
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


def parse_condition(words: Tokens) -> Condition:
    """`[not] CONDITION`, or several joined by `or`."""
    parts: list[tuple[bool, Condition]] = []
    while not parts or words.skip("or"):
        negated = words.skip("not")
        parts.append((negated, CONDITIONS[words.keyword("expectation", CONDITIONS)](words)))

    def find(driver: Driver) -> Verdict:
        verdicts = [(negated, condition(driver)) for negated, condition in parts]
        return verdicts[0][1]._replace(
            holds=any(verdict.holds != negated for negated, verdict in verdicts),
            actual="; ".join(verdict.actual for _, verdict in verdicts),
        )

    return find


def _condition(parse: Callable[[Tokens], Condition]) -> Callable[[Tokens], Condition]:
    CONDITIONS[parse.__name__.strip("_")] = parse
    return parse


def _who(words: Tokens) -> str:
    glyph, map_file = words.need(GLYPH, "an actor's glyph")[1], words.map_file
    if glyph != "@":
        actors = [g for g, choices in map_file.legend.items() if any(c.actor for c, _ in choices)]
        if glyph not in actors:
            nearest = [glyph.swapcase()] if glyph.swapcase() in actors else actors
            raise ValueError(unknown("actor", glyph, nearest))
        if (count := map_file.counts[glyph]) != 1:
            raise ValueError(f"{glyph!r} is on the map {count} times, so it names no one actor")
    return glyph


def _compared(words: Tokens, what: str, measure: Callable[[Driver], int]) -> Condition:
    compare = OPERATORS[words.need(COMPARISON, "one of = < <= > >=")[1]]
    wanted = words.number("the number", -MAX_NUMBER)
    return lambda driver: Verdict(compare(value := measure(driver), wanted), f"{what} is {value}")


def _actor_number(words: Tokens, key: str) -> Condition:
    who = _who(words)
    return _compared(words, f"{key} of {who}", lambda driver: getattr(driver.actor(who), key))


def _about_actor(test: Callable[[Driver, Actor], bool], who: str) -> Condition:
    def find(driver: Driver) -> Verdict:
        if who != "@" and driver.lacks(who):
            return Verdict(False, f"{who!r} placed no actor in this run")
        actor = driver.actor(who)
        if not actor.alive or not driver.is_here(actor):
            where = "on another level" if actor.alive else "dead"
            return Verdict(test(driver, actor), f"{who} is {where}")
        x, y = driver.frame.point(actor.cell)
        facts = [f"at {x},{y}", f"with {actor.hp} hp", *(status.id for status in actor.statuses)]
        if actor is not driver.world.hero:
            facts += [actor.stance, "seen" if can_see(driver.world, actor) else "unseen"]
        return Verdict(test(driver, actor), f"{who} is {', '.join(facts)}", ((x, y),))

    return find


def _names(items: list[Item]) -> str:
    return ", ".join(item.kind.id for item in items) or "nothing"


@_condition
def _at(words: Tokens) -> Condition:
    who, point = _who(words), words.point()
    about = _about_actor(lambda s, a: a.cell == s.cell(point) and s.is_here(a), who)
    return lambda driver: (found := about(driver))._replace(marks=(*found.marks, point))


@_condition
def _alive(words: Tokens) -> Condition:
    return _about_actor(lambda _, actor: actor.alive, _who(words))


@_condition
def _status(words: Tokens) -> Condition:
    who = _who(words)
    if words.peek() in (*(mind.value for mind in AiState), "fleeing", "ally"):
        stance = words.word("a status").lower()
        return _about_actor(lambda _, actor: actor.alive and actor.stance == stance, who)
    status = words.kind(StatusKind)
    return _about_actor(lambda _, actor: actor.alive and status in actor.statuses, who)


@_condition
def _visible(words: Tokens) -> Condition:
    if not words.at_point():
        return _about_actor(lambda s, a: s.is_here(a) and can_see(s.world, a), _who(words))
    point = words.point()

    def find(driver: Driver) -> Verdict:
        seen = is_seen(driver.world, driver.cell(point))
        return Verdict(seen, "it is visible" if seen else "it is not visible", (point,))

    return find


@_condition
def _known(words: Tokens) -> Condition:
    point = words.point()

    def find(driver: Driver) -> Verdict:
        known = bool(driver.world.level.known.flat[driver.cell(point)])
        return Verdict(known, "it is known" if known else "it is unknown", (point,))

    return find


@_condition
def _marked(words: Tokens) -> Condition:
    point = words.point()

    def find(driver: Driver) -> Verdict:
        windups = [monster.windup for monster in driver.world.level.monsters if monster.windup]
        names = [each.ability.id for each in windups if driver.cell(point) in each.cells]
        return Verdict(bool(names), f"it is marked by {', '.join(names) or 'nothing'}", (point,))

    return find


@_condition
def _identified(words: Tokens) -> Condition:
    kind = words.kind(ItemKind)
    return lambda driver: Verdict(
        kind not in driver.world.unknown,
        f"it is known as {driver.world.apparent_kind(kind).name!r}",
    )


@_condition
def _food(words: Tokens) -> Condition:
    return _compared(words, "the hero's food", lambda driver: driver.world.hero.food or 0)


@_condition
def _hp(words: Tokens) -> Condition:
    return _actor_number(words, "hp")


@_condition
def _actions(words: Tokens) -> Condition:
    return _actor_number(words, "actions")


@_condition
def _speed(words: Tokens) -> Condition:
    return _actor_number(words, "speed")


@_condition
def _distance(words: Tokens) -> Condition:
    a, b = _who(words), _who(words)
    return _compared(
        words,
        "the distance",
        lambda s: s.world.level.grid.distance(s.actor(a).cell, s.actor(b).cell),
    )


@_condition
def _depth(words: Tokens) -> Condition:
    return _compared(words, "the depth", lambda driver: driver.world.level.depth)


@_condition
def _gold(words: Tokens) -> Condition:
    return _compared(words, "the hero's gold", lambda driver: driver.world.hero.gold)


@_condition
def _monsters(words: Tokens) -> Condition:
    return _compared(words, "the count of monsters", lambda s: len(s.world.level.monsters))


@_condition
def _count(words: Tokens) -> Condition:
    kind = words.kind(ItemKind)
    return _compared(
        words, "the count", lambda s: sum(i.count for i in s.world.hero.pack if i.kind is kind)
    )


@_condition
def _terrain(words: Tokens) -> Condition:
    point, kind = words.point(), words.kind(TerrainKind)

    def find(driver: Driver) -> Verdict:
        terrain, cell = driver.world.level.terrain, driver.cell(point)
        # Ground that is covered doesn't count, or grass would pass for plain floor.
        showing = [
            k for k in terrain.stack_at(cell) if k.layer != "ground" or k is terrain.at(cell)
        ]
        return Verdict(kind in showing, f"it is {', '.join(k.id for k in showing)}", (point,))

    return find


@_condition
def _item(words: Tokens) -> Condition:
    point, kind = words.point(), words.kind(ItemKind)

    def find(driver: Driver) -> Verdict:
        pile = driver.world.level.items.get(driver.cell(point), [])
        return Verdict(any(i.kind is kind for i in pile), f"{_names(pile)} lies there", (point,))

    return find


@_condition
def _carrying(words: Tokens) -> Condition:
    kind = words.kind(ItemKind)
    state = words.word("a state").lower() if words.peek() in ("lit", "worn") else "count"

    def find(driver: Driver) -> Verdict:
        pack = driver.world.hero.pack
        holds = any(item.kind is kind and getattr(item, state) for item in pack)
        return Verdict(holds, f"the pack holds {', '.join(i.name for i in pack) or 'nothing'}")

    return find


@_condition
def _message(words: Tokens) -> Condition:
    text = words.text()

    def find(driver: Driver) -> Verdict:
        log = [message.text for message in driver.world.log]
        said = next(
            (line for line in reversed([*driver.transcript.texts, *log]) if text in line), None
        )
        return Verdict(said is not None, f"the log has {said!r}" if said else "the log lacks it")

    return find


@_condition
def _event(words: Tokens) -> Condition:
    if (name := words.peek().replace("_", "")) not in EVENT_SPELLINGS:
        raise ValueError(unknown("event", words.word("an event"), EVENT_TYPES))
    words.word("an event")
    event, glyphs, details = EVENT_SPELLINGS[name], list[str](), set[Detail]()
    while words.peek() not in ("", "or", "in", "within"):
        if len(words.peek()) == 1 and not ((glyphs or details) and words.peek().isdecimal()):
            glyphs.append(_who(words))
        else:
            details.add(_detail(words, event))

    def find(driver: Driver) -> Verdict:
        if absent := [glyph for glyph in glyphs if glyph != "@" and driver.lacks(glyph)]:
            return Verdict(False, f"{absent[0]!r} placed no actor in this run")
        ids, happened = (
            [driver.actor(glyph).id for glyph in glyphs],
            driver.transcript.events[event],
        )
        wanted = details.union(ids[1:])
        holds = any(ids[:1] in ([], [who]) and wanted <= named for who, named in happened)
        told = {
            " ".join(
                [driver.glyph_of.get(who, "?"), *sorted(d for d in named if isinstance(d, str))]
            )
            for who, named in happened
        }
        return Verdict(holds, f"those so far: {'; '.join(sorted(told)[:8]) or 'none'}")

    return find


def _detail(words: Tokens, event: type[Event]) -> str:
    """A misspelt one would make `expect not event` pass, so it must be one that could be named."""
    word, valid = words.word("a detail").lower(), possible_details(event, words.map_file.content)
    if not word.isdecimal() and word not in valid:
        raise ValueError(unknown("detail", word, valid))
    return word


@_condition
def _screen(words: Tokens) -> Condition:
    text = words.text()

    def find(driver: Driver) -> Verdict:
        screen = driver.screen_text()
        lines = [line.rstrip() for line in screen.splitlines() if line.strip()]
        return Verdict(text in screen, "\n".join(["the screen shows", *lines]))

    return find


@_condition
def _stack(words: Tokens) -> Condition:
    names: list[str] = []
    while not names or words.peek() not in ("", "or", "in", "within"):
        names.append(words.keyword("screen", [*state_types(), "editor"]))
    return lambda driver: Verdict(
        driver.stack_names.split()[-len(names) :] == names,
        f"the stack is {driver.stack_names or 'empty'}",
    )


@_condition
def _map(words: Tokens) -> Condition:
    map_file = words.map_file
    sections, name = map_file.document.sections, words.word("a grid's name").lower()
    if name not in sections or name in TEXT_SECTIONS:
        raise ValueError(unknown("grid section", name, sorted(sections.keys() - {*TEXT_SECTIONS})))
    kinds = (map_file.content.terrain, map_file.content.monsters, map_file.content.items)
    drawn = {kind.glyph for table in kinds for kind in table.values()}
    expected = parse_grid(sections[name], [*map_file.legend, *sorted(drawn)])

    def find(driver: Driver) -> Verdict:
        wanted, marks = grids.compare(driver, expected)
        differ = "1 cell differs" if len(marks) == 1 else f"{len(marks)} cells differ"
        return Verdict(not marks, differ, marks, wanted)

    return find


@_condition
def _checksum(words: Tokens) -> Condition:
    wanted = words.number("the checksum", high=2**32)
    return lambda driver: Verdict((sum_ := checksum(driver.world)) == wanted, f"it is {sum_}")
