"""What can follow `expect` or `until`. A new condition is one function here."""

import re
from collections.abc import Callable
from operator import eq, ge, gt, le, lt
from typing import NamedTuple, TypeAlias

from roguelike.base.errors import unknown
from roguelike.content.feats import Feat
from roguelike.content.kinds import ItemKind
from roguelike.content.terrain import TerrainKind
from roguelike.content.traits import StatusKind
from roguelike.engine.state import state_types
from roguelike.loop.history import checksum
from roguelike.maps.document import MAX_NUMBER, TEXT_SECTIONS
from roguelike.maps.reading import Glyphs, parse_grid
from roguelike.maps.words import parse_label
from roguelike.model.actor import STANCES, Actor
from roguelike.model.events import Event
from roguelike.rules.beat import pressed_cells
from roguelike.rules.fire import fuel_carried
from roguelike.rules.gloom import gloom
from roguelike.rules.perception import can_see, is_seen
from roguelike.scenario import grids
from roguelike.scenario.driver import Driver
from roguelike.scenario.tokens import Tokens
from roguelike.scenario.transcript import EVENT_TYPES, Detail, possible_details


class Verdict(NamedTuple):
    """Whether a condition holds, and what to report if it should have been otherwise."""

    holds: bool
    actual: str
    marks: tuple[tuple[int, int], ...] = ()  # Places to point at on the map.
    expected: Glyphs | None = None


Condition: TypeAlias = Callable[[Driver], Verdict]
ConditionParser: TypeAlias = Callable[[Tokens], Condition]

# These are one line each. The rest are the functions below, which add themselves.
CONDITIONS: dict[str, ConditionParser] = {
    "alive": lambda tokens: _about_actor(lambda _, actor: actor.alive, _who(tokens)),
    "hp": lambda tokens: _actor_number(tokens, "hp"),
    "actions": lambda tokens: _actor_number(tokens, "actions"),
    "speed": lambda tokens: _actor_number(tokens, "speed"),
    "depth": lambda tokens: _compared(tokens, "the depth", lambda d: d.world.level.depth),
    "food": lambda tokens: _compared(tokens, "the hero's food", lambda d: d.world.hero.food or 0),
    "gloom": lambda tokens: _compared(tokens, "the Gloom", lambda d: gloom(d.world)),
    "fuel": lambda tokens: _compared(
        tokens, "the hero's fuel", lambda d: fuel_carried(d.world.hero)
    ),
    "gold": lambda tokens: _compared(tokens, "the hero's gold", lambda d: d.world.hero.gold),
    "monsters": lambda tokens: _compared(
        tokens, "the count of monsters", lambda d: len(d.world.level.monsters)
    ),
}
OPERATORS = {"=": eq, "<": lt, "<=": le, ">": gt, ">=": ge}
EVENT_SPELLINGS = {name.replace("_", ""): event for name, event in EVENT_TYPES.items()}
ENDS = ("", "or", "in", "within")  # What can follow a condition.
COMPARISON = re.compile(r"\s*(<=|>=|=|<|>)")
GLYPH = re.compile(r"\s*(\S)(?![^\s<=>])")


def parse_condition(tokens: Tokens) -> Condition:
    """Read `[not] CONDITION`, or several joined by `or`."""
    parts: list[tuple[bool, Condition]] = []
    while not parts or tokens.skip("or"):
        negated = tokens.skip("not")
        parts.append((negated, CONDITIONS[tokens.keyword("expectation", CONDITIONS)](tokens)))

    def judge(driver: Driver) -> Verdict:
        verdicts = [(negated, condition(driver)) for negated, condition in parts]
        return verdicts[0][1]._replace(
            holds=any(verdict.holds != negated for negated, verdict in verdicts),
            actual="; ".join(verdict.actual for _, verdict in verdicts),
        )

    return judge


def _condition(parse: ConditionParser) -> ConditionParser:
    CONDITIONS[parse.__name__.strip("_")] = parse
    return parse


def _who(tokens: Tokens) -> str:
    glyph, map_file = tokens.need(GLYPH, "an actor's glyph")[1], tokens.map_file
    if glyph != "@":
        actors = [g for g, choices in map_file.legend.items() if any(c.actor for c, _ in choices)]
        if glyph not in actors:
            nearest = [glyph.swapcase()] if glyph.swapcase() in actors else actors
            raise ValueError(unknown("actor", glyph, nearest))
        if (count := map_file.counts[glyph]) != 1:
            raise ValueError(f"{glyph!r} is on the map {count} times, so it names no one actor")
    return glyph


def _compared(tokens: Tokens, what: str, measure: Callable[[Driver], int]) -> Condition:
    compare = OPERATORS[tokens.need(COMPARISON, "one of = < <= > >=")[1]]
    wanted = tokens.number("the number", -MAX_NUMBER)
    return lambda driver: Verdict(compare(value := measure(driver), wanted), f"{what} is {value}")


def _actor_number(tokens: Tokens, key: str) -> Condition:
    who = _who(tokens)
    return _compared(tokens, f"{key} of {who}", lambda driver: getattr(driver.actor(who), key))


def _about_actor(test: Callable[[Driver, Actor], bool], who: str) -> Condition:
    def judge(driver: Driver) -> Verdict:
        if who != "@" and driver.lacks(who):
            return Verdict(False, f"{who!r} placed no actor in this run")
        actor = driver.actor(who)
        if not actor.alive or not driver.is_here(actor):
            where = "on another level" if actor.alive else "dead"
            return Verdict(test(driver, actor), f"{who} is {where}")
        x, y = driver.transform.point(actor.cell)
        facts = [f"at {x},{y}", f"with {actor.hp} hp", *(status.id for status in actor.statuses)]
        if actor is not driver.world.hero:
            facts += [actor.stance, "seen" if can_see(driver.world, actor) else "unseen"]
        return Verdict(test(driver, actor), f"{who} is {', '.join(facts)}", ((x, y),))

    return judge


@_condition
def _at(tokens: Tokens) -> Condition:
    who, point = _who(tokens), tokens.point()
    about = _about_actor(lambda d, actor: actor.cell == d.cell(point) and d.is_here(actor), who)

    def judge(driver: Driver) -> Verdict:
        verdict = about(driver)
        return verdict._replace(marks=(*verdict.marks, point))

    return judge


@_condition
def _status(tokens: Tokens) -> Condition:
    who = _who(tokens)
    if tokens.peek() in STANCES:
        stance = tokens.word("a status").lower()
        return _about_actor(lambda _, actor: actor.alive and actor.stance == stance, who)
    status = tokens.kind(StatusKind)
    return _about_actor(lambda _, actor: actor.alive and status in actor.statuses, who)


@_condition
def _visible(tokens: Tokens) -> Condition:
    if not tokens.at_point():
        return _about_actor(lambda d, a: d.is_here(a) and can_see(d.world, a), _who(tokens))
    point = tokens.point()

    def judge(driver: Driver) -> Verdict:
        seen = is_seen(driver.world, driver.cell(point))
        return Verdict(seen, "it is visible" if seen else "it is not visible", (point,))

    return judge


@_condition
def _known(tokens: Tokens) -> Condition:
    point = tokens.point()

    def judge(driver: Driver) -> Verdict:
        known = bool(driver.world.level.known.flat[driver.cell(point)])
        return Verdict(known, "it is known" if known else "it is unknown", (point,))

    return judge


@_condition
def _marked(tokens: Tokens) -> Condition:
    point = tokens.point()

    def judge(driver: Driver) -> Verdict:
        windups = [monster.windup for monster in driver.world.level.monsters if monster.windup]
        names = [each.ability.id for each in windups if driver.cell(point) in each.cells]
        if driver.cell(point) in pressed_cells(driver.world):
            names.append("the beat")
        return Verdict(bool(names), f"it is marked by {', '.join(names) or 'nothing'}", (point,))

    return judge


@_condition
def _identified(tokens: Tokens) -> Condition:
    kind = tokens.kind(ItemKind)
    return lambda driver: Verdict(
        kind not in driver.world.unknown,
        f"it is known as {driver.world.apparent_kind(kind).name!r}",
    )


@_condition
def _distance(tokens: Tokens) -> Condition:
    a, b = _who(tokens), _who(tokens)

    def measure(driver: Driver) -> int:
        return driver.world.level.grid.distance(driver.actor(a).cell, driver.actor(b).cell)

    return _compared(tokens, "the distance", measure)


@_condition
def _count(tokens: Tokens) -> Condition:
    kind = tokens.kind(ItemKind)
    return _compared(
        tokens, "the count", lambda d: sum(i.count for i in d.world.hero.pack if i.kind is kind)
    )


@_condition
def _terrain(tokens: Tokens) -> Condition:
    point, kind = tokens.point(), tokens.kind(TerrainKind)

    def judge(driver: Driver) -> Verdict:
        terrain, cell = driver.world.level.terrain, driver.cell(point)
        # Ground that is covered doesn't count, or grass would pass for plain floor.
        showing = [
            k for k in terrain.stack_at(cell) if k.layer != "ground" or k is terrain.at(cell)
        ]
        turned = driver.transform.orientation.terrain(kind)
        return Verdict(turned in showing, f"it is {', '.join(k.id for k in showing)}", (point,))

    return judge


@_condition
def _item(tokens: Tokens) -> Condition:
    point, kind = tokens.point(), tokens.kind(ItemKind)

    def judge(driver: Driver) -> Verdict:
        pile = [item.kind for item in driver.world.level.items.get(driver.cell(point), [])]
        names = ", ".join(each.id for each in pile) or "nothing"
        return Verdict(kind in pile, f"{names} lies there", (point,))

    return judge


@_condition
def _carrying(tokens: Tokens) -> Condition:
    kind = tokens.kind(ItemKind)
    state = tokens.word("a state").lower() if tokens.peek() in ("lit", "worn") else ""

    def judge(driver: Driver) -> Verdict:
        pack = driver.world.hero.pack
        holds = any(item.kind is kind and (not state or getattr(item, state)) for item in pack)
        return Verdict(holds, f"the pack holds {', '.join(i.name for i in pack) or 'nothing'}")

    return judge


@_condition
def _flag(tokens: Tokens) -> Condition:
    flag = parse_label(tokens.word("a flag"), "a flag")
    return lambda driver: Verdict(
        flag in driver.world.flags, f"the flags set are {', '.join(driver.world.flags) or 'none'}"
    )


@_condition
def _feat(tokens: Tokens) -> Condition:
    feat = tokens.kind(Feat)
    return lambda driver: Verdict(
        feat.id in driver.world.feats, f"the feats are {', '.join(driver.world.feats) or 'none'}"
    )


@_condition
def _won(tokens: Tokens) -> Condition:
    def judge(driver: Driver) -> Verdict:
        if (ending := driver.world.ending) is None:
            return Verdict(False, "the run goes on")
        return Verdict(ending.won, "it is won" if ending.won else f"killed by {ending.cause}")

    return judge


@_condition
def _ending(tokens: Tokens) -> Condition:
    name = tokens.word("an ending").lower()

    def judge(driver: Driver) -> Verdict:
        found = driver.world.ending.id if driver.world.ending else ""
        return Verdict(found == name, f"the ending is {found or 'none'}")

    return judge


@_condition
def _message(tokens: Tokens) -> Condition:
    text = tokens.text()

    def judge(driver: Driver) -> Verdict:
        log = [message.text for message in driver.world.log]
        latest = reversed([*driver.transcript.texts, *log])
        said = next((line for line in latest if text in line), None)
        return Verdict(said is not None, f"the log has {said!r}" if said else "the log lacks it")

    return judge


@_condition
def _event(tokens: Tokens) -> Condition:
    if (name := tokens.peek().replace("_", "")) not in EVENT_SPELLINGS:
        raise ValueError(unknown("event", tokens.word("an event"), EVENT_TYPES))
    tokens.word("an event")
    event, glyphs, details = EVENT_SPELLINGS[name], list[str](), set[Detail]()
    while tokens.peek() not in ENDS:
        if len(tokens.peek()) == 1 and not ((glyphs or details) and tokens.peek().isdecimal()):
            glyphs.append(_who(tokens))
        else:
            details.add(_detail(tokens, event))

    def judge(driver: Driver) -> Verdict:
        if absent := [glyph for glyph in glyphs if glyph != "@" and driver.lacks(glyph)]:
            return Verdict(False, f"{absent[0]!r} placed no actor in this run")
        ids = [driver.actor(glyph).id for glyph in glyphs]
        happened = driver.transcript.events[event]
        wanted = details.union(ids[1:])
        holds = any(ids[:1] in ([], [who]) and wanted <= named for who, named in happened)
        told = set()
        for who, named in happened:
            names = sorted(detail for detail in named if isinstance(detail, str))
            told.add(" ".join([driver.glyph_of.get(who, "?"), *names]))
        return Verdict(holds, f"those so far: {'; '.join(sorted(told)[:8]) or 'none'}")

    return judge


def _detail(tokens: Tokens, event: type[Event]) -> str:
    """Read a detail that the event could have. A misspelt one would make `expect not` pass."""
    word, valid = tokens.word("a detail").lower(), possible_details(event, tokens.map_file.content)
    if not word.isdecimal() and word not in valid:
        raise ValueError(unknown("detail", word, valid))
    return word


@_condition
def _screen(tokens: Tokens) -> Condition:
    text = tokens.text()

    def judge(driver: Driver) -> Verdict:
        screen = driver.screen_text()
        lines = [line.rstrip() for line in screen.splitlines() if line.strip()]
        return Verdict(text in screen, "\n".join(["the screen shows", *lines]))

    return judge


@_condition
def _stack(tokens: Tokens) -> Condition:
    names: list[str] = []
    while not names or tokens.peek() not in ENDS:
        names.append(tokens.keyword("screen", [*state_types(), "editor"]))
    return lambda driver: Verdict(
        driver.stack_names.split()[-len(names) :] == names,
        f"the stack is {driver.stack_names or 'empty'}",
    )


@_condition
def _map(tokens: Tokens) -> Condition:
    map_file = tokens.map_file
    sections, name = map_file.document.sections, tokens.word("a grid's name").lower()
    if name not in sections or name in TEXT_SECTIONS:
        raise ValueError(unknown("grid section", name, sorted(sections.keys() - {*TEXT_SECTIONS})))
    kinds = (map_file.content.terrain, map_file.content.monsters, map_file.content.items)
    drawn = {kind.glyph for table in kinds for kind in table.values()}
    expected = parse_grid(sections[name], [*map_file.legend, *sorted(drawn)])

    def judge(driver: Driver) -> Verdict:
        wanted, marks = grids.compare(driver, expected)
        differ = "1 cell differs" if len(marks) == 1 else f"{len(marks)} cells differ"
        return Verdict(not marks, differ, marks, wanted)

    return judge


@_condition
def _checksum(tokens: Tokens) -> Condition:
    wanted = tokens.number("the checksum", high=2**32)
    return lambda driver: Verdict((got := checksum(driver.world)) == wanted, f"it is {got}")
