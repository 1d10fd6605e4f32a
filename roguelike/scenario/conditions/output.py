"""Conditions on what the game has put out: messages, events and screens."""

from roguelike.base.errors import unknown
from roguelike.engine.state import state_types
from roguelike.model.events import Event
from roguelike.scenario.conditions.parsing import ENDS, Condition, Verdict, condition, read_actor
from roguelike.scenario.driver import Driver
from roguelike.scenario.tokens import Tokens
from roguelike.scenario.transcript import EVENT_TYPES, Detail, possible_details

EVENT_SPELLINGS = {name.replace("_", ""): event for name, event in EVENT_TYPES.items()}


@condition
def _message(tokens: Tokens) -> Condition:
    text = tokens.text()

    def judge(driver: Driver) -> Verdict:
        log = [message.text for message in driver.world.log]
        latest = reversed([*driver.transcript.texts, *log])
        said = next((line for line in latest if text in line), None)
        return Verdict(said is not None, f"the log has {said!r}" if said else "the log lacks it")

    return judge


@condition
def _event(tokens: Tokens) -> Condition:
    if (name := tokens.peek().replace("_", "")) not in EVENT_SPELLINGS:
        raise ValueError(unknown("event", tokens.word("an event"), EVENT_TYPES))
    tokens.word("an event")
    event, glyphs, details = EVENT_SPELLINGS[name], list[str](), set[Detail]()
    while tokens.peek() not in ENDS:
        if len(tokens.peek()) == 1 and not ((glyphs or details) and tokens.peek().isdecimal()):
            glyphs.append(read_actor(tokens))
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
            told.add(" ".join([driver.cast.glyph_of.get(who, "?"), *names]))
        return Verdict(holds, f"those so far: {'; '.join(sorted(told)[:8]) or 'none'}")

    return judge


def _detail(tokens: Tokens, event: type[Event]) -> str:
    """Read a detail that the event could have. A misspelt one would make `expect not` pass."""
    word, valid = tokens.word("a detail").lower(), possible_details(event, tokens.map_file.content)
    if not word.isdecimal() and word not in valid:
        raise ValueError(unknown("detail", word, valid))
    return word


@condition
def _screen(tokens: Tokens) -> Condition:
    text = tokens.text()

    def judge(driver: Driver) -> Verdict:
        screen = driver.screen_text()
        lines = [line.rstrip() for line in screen.splitlines() if line.strip()]
        return Verdict(text in screen, "\n".join(["the screen shows", *lines]))

    return judge


@condition
def _stack(tokens: Tokens) -> Condition:
    names: list[str] = []
    while not names or tokens.peek() not in ENDS:
        names.append(tokens.keyword("screen", [*state_types(), "editor"]))
    return lambda driver: Verdict(
        driver.stack_names.split()[-len(names) :] == names,
        f"the stack is {driver.stack_names or 'empty'}",
    )
