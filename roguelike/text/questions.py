"""Questions that are asked outside a run."""

from collections.abc import Sequence
from typing import TypeVar

from roguelike.text.parsing import CommandError, Named, pick, words_of
from roguelike.text.terminal import Terminal
from roguelike.text.wording import paragraph

T = TypeVar("T")


def ask(terminal: Terminal, question: str, options: Sequence[Named[T]]) -> T:
    """Ask for one of a list. An option's `also` is read out after its name."""
    numbers = {str(number): option for number, option in enumerate(options, 1)}
    for number, option in numbers.items():
        terminal.say(paragraph(f"{number}, {option.name}", option.also))
    while True:
        terminal.say(f"{question} Give a number or a name. Enter alone gives the first.")
        answer = terminal.read() or "1"
        if answer in numbers:
            return numbers[answer].thing
        if answer.lower() == "quit":
            raise EOFError
        try:
            names = [option._replace(also="") for option in options]
            return pick(words_of(answer) or [answer], names, "There is none")
        except CommandError as refusal:
            terminal.say(str(refusal))


def confirm(terminal: Terminal, question: str) -> bool:
    """Ask a question to which anything but a yes is a no."""
    terminal.say(f"{question} Yes or no?")
    return terminal.read().lower() in ("yes", "y")
