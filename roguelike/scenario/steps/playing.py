"""Steps for the hero's other commands and activities."""

from itertools import takewhile

from roguelike.base.errors import unknown
from roguelike.content.abilities import Ability
from roguelike.control.intents import Explore, Rest, RunAhead, Travel
from roguelike.engine.state import Pop
from roguelike.model import commands
from roguelike.rules.choices import DECLINE, on_offer, options, pending
from roguelike.rules.talking import answers
from roguelike.scenario.driver import Driver, StepError
from roguelike.scenario.steps.parsing import (
    STEPS,
    StepAction,
    issuing,
    once,
    read_count,
    read_letter,
    step,
)
from roguelike.scenario.tokens import Tokens
from roguelike.ui.states.conversation import Conversation
from roguelike.ui.states.play import Play


@step
def _shove(tokens: Tokens) -> StepAction:
    way = tokens.direction()
    return issuing(lambda d: commands.Shove(d.direction(way)))


@step
def _move(tokens: Tokens) -> StepAction:
    way = tokens.direction()
    return issuing(lambda d: commands.STEPS[d.direction(way)], read_count(tokens))


@step
def _invoke(tokens: Tokens) -> StepAction:
    ability, point = tokens.kind(Ability).id, tokens.point() if tokens.skip("at") else None
    return issuing(lambda d: commands.Invoke(ability, None if point is None else d.target(point)))


@step
def _pick(tokens: Tokens) -> StepAction:
    content, name = tokens.map_file.content, tokens.peek().partition(":")[0]
    valid = [*content.talents, *content.paths, *content.items, DECLINE]
    if name not in valid:
        raise ValueError(unknown("talent, path or item", name, valid))
    letter = read_letter(tokens) if name in content.items else None
    if not letter:
        tokens.skip(name)

    def pick(driver: Driver) -> None:
        world, stack = driver.world, driver.app.stack
        choice = pending(world)
        if choice is None:
            raise StepError("no choice is waiting")
        option = letter(driver) if letter and not on_offer(world, choice) else name
        if option not in (offered := options(world, choice)):
            raise StepError(f"the {choice.what} choice offers only {', '.join(offered)}")
        driver.control.play(commands.Choose(option))
        for _ in list(takewhile(lambda state: not isinstance(state, Play), stack.states[::-1])):
            stack.apply(Pop())

    return once(pick)


@step
def _answer(tokens: Tokens) -> StepAction:
    number = tokens.number("the answer", 1) if tokens.peek().isdecimal() else 0
    words = "" if number else tokens.text().lower()

    def answer(driver: Driver) -> None:
        texts = [each.trigger.text for each in answers(driver.world)]
        if not texts:
            raise StepError("no question is waiting")
        fitting = [n for n, text in enumerate(texts, 1) if text.lower().startswith(words)]
        fitting.sort(key=lambda n: texts[n - 1].lower() != words)
        if not fitting or number > len(texts):
            raise StepError(f"the answers are {', '.join(map(repr, texts))}")
        if isinstance(driver.app.stack.states[-1], Conversation):
            driver.app.stack.apply(Pop())
        driver.issue(commands.Respond(number or fitting[0]))

    return once(answer)


@step
def _travel(tokens: Tokens) -> StepAction:
    point = tokens.point()
    return once(lambda driver: driver.issue(Travel(driver.target(point))))


@step
def _run(tokens: Tokens) -> StepAction:
    way = tokens.direction()
    return once(lambda driver: driver.issue(RunAhead(driver.direction(way))))


STEPS.update(
    {
        "get": lambda tokens: issuing(lambda _: commands.Get()),
        "close": lambda tokens: issuing(lambda _: commands.Close()),
        "descend": lambda tokens: issuing(lambda _: commands.Climb(1)),
        "ascend": lambda tokens: issuing(lambda _: commands.Climb(-1)),
        "wait": lambda tokens: issuing(lambda _: commands.WAIT, read_count(tokens)),
        "explore": lambda tokens: once(lambda driver: driver.issue(Explore())),
        "rest": lambda tokens: once(lambda driver: driver.issue(Rest())),
        "bot": lambda tokens: once(Driver.let_bot_act),
        "skip": lambda tokens: once(lambda driver: driver.control.play(commands.Skip())),
        "restart": lambda tokens: once(lambda driver: driver.control.play(commands.Restart())),
        "reveal": lambda tokens: once(lambda driver: driver.control.play(commands.Reveal())),
        "saveload": lambda tokens: once(Driver.saveload),
    }
)
