"""What a step is, and the arguments that several share.

A step reads its arguments and returns an action. That yields after every command or key, so that
whoever runs it can let the game settle, or show it happening.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

from roguelike.content.kinds import ItemKind
from roguelike.model.commands import Command
from roguelike.scenario.driver import MAX_COMMANDS, Driver, OverLimitError
from roguelike.scenario.tokens import Tokens
from roguelike.ui.states.play import Play


class StepAction(NamedTuple):
    """What a step does, and the most commands that doing it once can take."""

    do: Callable[[Driver], Iterator[None]]
    commands: int = 1


StepParser: TypeAlias = Callable[[Tokens], StepAction]
STEPS: dict[str, StepParser] = {}


def step(parse: StepParser) -> StepParser:
    """Register a step, under the name of the function that reads it."""
    STEPS[parse.__name__.strip("_")] = parse
    return parse


def once(action: Callable[[Driver], object]) -> StepAction:
    """A step that does one thing."""

    def do(driver: Driver) -> Iterator[None]:
        action(driver)
        yield

    return StepAction(do)


def issuing(make: Callable[[Driver], Command], times: int = 1) -> StepAction:
    """A step that gives a command so many times, as a key in play would."""

    def do(driver: Driver) -> Iterator[None]:
        for _ in range(times):
            driver.issue(make(driver))
            yield
            if not isinstance(driver.app.stack.states[-1], Play):
                return  # A shop opened, or the run ended.

    return StepAction(do, times)


def read_count(tokens: Tokens) -> int:
    """Take the count that may follow a step. With none, it is 1."""
    if tokens.peek() in ("", "until"):
        return 1
    if tokens.peek().isdecimal() and (len(tokens.peek()) > 18 or int(tokens.peek()) > MAX_COMMANDS):
        raise OverLimitError
    return tokens.number("the count")


def read_item(tokens: Tokens) -> tuple[ItemKind, str]:
    """Take `ID`, or `ID:WHICH` to pick among several."""
    name, _, which = tokens.word("an item's id").lower().partition(":")
    return tokens.map_file.content.find(ItemKind, name), which


def read_letter(tokens: Tokens) -> Callable[[Driver], str]:
    """Take an item's id, and return what finds its letter in the pack."""
    kind, letter = read_item(tokens)

    def find(driver: Driver) -> str:
        stacks = [item for item in driver.world.hero.pack if item.kind is kind]
        return letter or (max(stacks, key=lambda item: item.lit).letter if stacks else "")

    return find


def read_target(tokens: Tokens) -> tuple[int, int]:
    """Take `at X,Y`."""
    tokens.keyword("word", ["at"])
    return tokens.point()
