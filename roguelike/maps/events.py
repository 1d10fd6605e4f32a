"""The `-- events --` section: reading its lines, and moving their coordinates."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeAlias

from msgspec import structs

from roguelike.content.catalogue import Content
from roguelike.maps.clauses import ACTIONS, CONDITIONS, READERS, TRIGGERS, Scope, read_clause
from roguelike.maps.document import SourceLine
from roguelike.maps.legend import Legend
from roguelike.maps.legend_parser import LABELLED
from roguelike.maps.words import MAX_LINE, Words, masked, split_outside_quotes
from roguelike.model.wiring import Clause, EventLine, Point

MAX_EVENTS = 10_000
MAX_ANSWERS = 9
LONGEST_ANSWER = 60
EXAMPLE = 'on enter 4,1: say "Mind the step."'
AFTER_COMMA = re.compile(rf",\s*({'|'.join(ACTIONS)})\b", re.IGNORECASE)
LONE_WORD = re.compile(r"\s*\S+\s*(?:$|and\s)", re.IGNORECASE)
PLACE = re.compile(
    r"(?<=\s)(-?\d{1,9})\s*,\s*(-?\d{1,9})(?:\s*\.\.\s*(-?\d{1,9})\s*,\s*(-?\d{1,9}))?"
)

ParsedLines: TypeAlias = dict[frozenset[str], dict[str, EventLine]]  # By labels, and then by text.


class LineFault(NamedTuple):
    """Something wrong with a line of a file."""

    line: SourceLine
    cause: str

    def __str__(self) -> str:
        return str(self.line.error(self.cause))


def parse_events(
    lines: Iterable[SourceLine],
    content: Content,
    legend: Legend,
    size: tuple[int, int],
    parsed: ParsedLines | None = None,
) -> tuple[tuple[EventLine, ...], list[LineFault]]:
    """The events of a map of this width and height, and a fault for each line that is unusable.

    Blank lines and comments are passed over. An editor keeps `parsed` for as long as only the
    lines change, so that each is read once.
    """
    lines = [line for line in lines if line.text.strip()[:1] not in ("", "#")]
    if len(lines) > MAX_EVENTS:
        return (), [LineFault(lines[MAX_EVENTS], f"over the limit of {MAX_EVENTS:,} events")]
    labels = {c.actor.label for choices in legend.values() for c, _ in choices if c.actor}
    labels |= {label.lower() for line in lines for label in LABELLED.findall(line.text)}
    scope, events, faults = Scope(content, legend, *size, labels), list[EventLine](), []
    known = {} if parsed is None else parsed.setdefault(frozenset(labels), {})
    follows_fault = False
    for line in lines:
        try:
            if line.text not in known:
                known[line.text] = _parse_line(line, scope)
            event = structs.replace(known[line.text], number=line.number)
            if event.trigger.verb != "answer":
                events.append(event)
                follows_fault = False
            elif not follows_fault:
                _add_answer(events, event)
        except ValueError as error:
            faults.append(LineFault(line, str(error)))
            follows_fault = True
    by_number, faulty = {line.number: line for line in lines}, [f.line.number for f in faults]
    following = dict(zip(by_number, list(by_number)[1:], strict=False))
    for event in events:
        if event.question and not event.answers and following.get(event.number) not in faulty:
            cause = 'this question needs lines under it, such as: answer "Yes": set agreed'
            faults.append(LineFault(by_number[event.number], cause))
    return tuple(events), sorted(faults)


def _add_answer(events: list[EventLine], answer: EventLine) -> None:
    if not (events and events[-1].question):
        raise ValueError("an answer must follow a line with 'ask', or another answer")
    if len(events[-1].answers) == MAX_ANSWERS:
        raise ValueError(f"a question can have at most {MAX_ANSWERS} answers")
    if answer.question:
        raise ValueError("an answer cannot ask; 'signal more' here, and 'every signal more: ask'")
    events[-1] = structs.replace(events[-1], answers=(*events[-1].answers, answer))


def _parse_line(line: SourceLine, scope: Scope) -> EventLine:
    if len(line.text) > MAX_LINE:
        raise ValueError(f"the line is over the limit of {MAX_LINE:,} characters")
    if '"' in masked(line.text) or "“" in masked(line.text):
        raise ValueError('a quote is not closed; inside text, write \\" for one')
    head, *body = split_outside_quotes(line.text, ":", 1)
    words = Words(head)
    opening = words.peek()
    if opening not in ("on", "every", "answer") or not (body or opening == "answer"):
        raise ValueError(f"expected 'on' or 'every', a trigger and a colon, as in: {EXAMPLE}")
    words.skip(opening)
    if opening == "answer":
        trigger = Clause("answer", text=words.prose(LONGEST_ANSWER))
        if not trigger.text:
            raise ValueError("the text is empty")
    else:
        trigger = read_clause(words, "trigger", TRIGGERS, scope)
    conditions: list[Clause] = []
    while words.skip("and" if conditions else "if"):
        conditions.append(_condition(words, scope))
    words.end("condition" if conditions else "trigger")
    parts = split_outside_quotes(body[0], ";") if body else []
    actions = tuple(_action(part, scope) for part in parts if part.strip())
    if not actions and opening != "answer":
        raise ValueError(f"expected an action after the colon, as in: {EXAMPLE}")
    if sum(action.verb == "ask" for action in actions) > 1:
        raise ValueError("a line can ask only one question")
    if trigger.verb == "turn" and not trigger.number and opening == "on":
        raise ValueError("expected which turn, as in 'on turn 10'")
    return EventLine(line.number, trigger, tuple(conditions), actions, opening == "every")


def parse_conditions(text: str, scope: Scope) -> tuple[Clause, ...]:
    """Conditions joined by `and`, as in a header. Raises ValueError."""
    words = Words(text)
    conditions = [_condition(words, scope)]
    while words.skip("and"):
        conditions.append(_condition(words, scope))
    words.end("condition")
    return tuple(conditions)


def _condition(words: Words, scope: Scope) -> Clause:
    """A word on its own is always a flag, so a flag may be called 'alive' or 'hero'."""
    negated = words.skip("not")
    if words.at(LONE_WORD) or not words.peek():
        return Clause("flag", negated=negated, **READERS["FLAG"](words, scope))
    if words.peek() not in CONDITIONS:
        forms = ", ".join(f"'{verb} {form}'" for verb, form in CONDITIONS.items() if verb != "flag")
        raise ValueError(f"expected flags joined by 'and', or one of {forms}")
    return structs.replace(read_clause(words, "condition", CONDITIONS, scope), negated=negated)


def _action(text: str, scope: Scope) -> Clause:
    if joined := AFTER_COMMA.search(masked(text)):
        raise ValueError(f"put ';' between two actions, and not the comma before {joined[1]!r}")
    words = Words(text)
    action = read_clause(words, "action", ACTIONS, scope)
    words.end("action (put ';' between two)")
    return action


def move_points(line: str, move: Callable[[Point], Point]) -> str:
    """A line of events with `move` applied to each X,Y, and every other character as written.

    A point that leaves the map stays in the text, where reading it again reports it.
    """
    if line.lstrip().startswith("#") or len(line) > MAX_LINE:
        return line
    for found in reversed(list(PLACE.finditer(masked(line)))):
        x, y = move((int(found[1]), int(found[2])))
        text = f"{x},{y}"
        if found[3]:
            x2, y2 = move((int(found[3]), int(found[4])))
            text = f"{min(x, x2)},{min(y, y2)}..{max(x, x2)},{max(y, y2)}"
        line = line[: found.start()] + text + line[found.end() :]
    return line
