"""What a script can do. A new step is one function here.

Each reads its arguments and returns an action. That yields after every command or key, so that
whoever runs it can let the game settle, or show it happening.
"""

import re
from collections.abc import Callable, Iterator
from itertools import takewhile
from typing import NamedTuple, TypeAlias, get_args

from roguelike.base.errors import unknown
from roguelike.content.abilities import Ability
from roguelike.content.kinds import ItemKind
from roguelike.control.intents import Explore, Rest, RunAhead, Travel
from roguelike.engine.input import KEY_NAMES, MOVES, Click, Key, Release, is_key
from roguelike.engine.pad.pads import pad_state
from roguelike.engine.screenshots import save_screenshot
from roguelike.engine.state import Pop
from roguelike.maps.legend_parser import parse_item
from roguelike.model import commands
from roguelike.model.commands import Command
from roguelike.rules.choices import DECLINE, on_offer, options, pending
from roguelike.rules.talking import answers
from roguelike.scenario.driver import MAX_COMMANDS, Driver, OverLimitError, StepError
from roguelike.scenario.tokens import Tokens
from roguelike.ui.keys import same_key_for
from roguelike.ui.lists import ListScreen
from roguelike.ui.states.conversation import Conversation
from roguelike.ui.states.play import Play
from roguelike.ui.states.targeting import LookMode

LONGEST_HOLD = 1000
KEY_ALIASES = {"space": " ", "esc": "escape", "return": "enter"}


class StepAction(NamedTuple):
    """What a step does, and the most commands that doing it once can take."""

    do: Callable[[Driver], Iterator[None]]
    commands: int = 1


StepParser: TypeAlias = Callable[[Tokens], StepAction]

# These are one line each. The rest are the functions below, which add themselves.
STEPS: dict[str, StepParser] = {
    "get": lambda tokens: _command(lambda _: commands.Get()),
    "close": lambda tokens: _command(lambda _: commands.Close()),
    "descend": lambda tokens: _command(lambda _: commands.Climb(1)),
    "ascend": lambda tokens: _command(lambda _: commands.Climb(-1)),
    "wait": lambda tokens: _command(lambda _: commands.WAIT, _times(tokens)),
    "explore": lambda tokens: _once(lambda driver: driver.issue(Explore())),
    "rest": lambda tokens: _once(lambda driver: driver.issue(Rest())),
    "bot": lambda tokens: _once(Driver.let_bot_act),
    "skip": lambda tokens: _once(lambda driver: driver.control.play(commands.Skip())),
    "restart": lambda tokens: _once(lambda driver: driver.control.play(commands.Restart())),
    "reveal": lambda tokens: _once(lambda driver: driver.control.play(commands.Reveal())),
    "saveload": lambda tokens: _once(Driver.saveload),
}


def _step(parse: StepParser) -> StepParser:
    STEPS[parse.__name__.strip("_")] = parse
    return parse


def _once(action: Callable[[Driver], object]) -> StepAction:
    def do(driver: Driver) -> Iterator[None]:
        action(driver)
        yield

    return StepAction(do)


def _command(make: Callable[[Driver], Command], times: int = 1) -> StepAction:
    def do(driver: Driver) -> Iterator[None]:
        for _ in range(times):
            driver.issue(make(driver))
            yield
            if not isinstance(driver.app.stack.states[-1], Play):
                return  # A shop opened, or the run ended.

    return StepAction(do, times)


def _times(tokens: Tokens) -> int:
    if tokens.peek() in ("", "until"):
        return 1
    if tokens.peek().isdecimal() and (len(tokens.peek()) > 18 or int(tokens.peek()) > MAX_COMMANDS):
        raise OverLimitError
    return tokens.number("the count")


def _item_word(tokens: Tokens) -> tuple[ItemKind, str]:
    """`ID`, or `ID:WHICH` to pick among several."""
    name, _, which = tokens.word("an item's id").lower().partition(":")
    return tokens.map_file.content.find(ItemKind, name), which


def _letter(tokens: Tokens) -> Callable[[Driver], str]:
    kind, letter = _item_word(tokens)

    def find(driver: Driver) -> str:
        stacks = [item for item in driver.world.hero.pack if item.kind is kind]
        return letter or (max(stacks, key=lambda item: item.lit).letter if stacks else "")

    return find


def _target(tokens: Tokens) -> tuple[int, int]:
    tokens.keyword("word", ["at"])
    return tokens.point()


def _key(tokens: Tokens) -> str:
    word = tokens.word("a key")
    name = word if len(word) == 1 else KEY_ALIASES.get(word.lower(), word.lower())
    if not is_key(name):
        raise ValueError(unknown("key", name, [*KEY_NAMES, *KEY_ALIASES]))
    return name


def _press(names: list[str], turned: bool, held: bool = False) -> StepAction:
    def do(driver: Driver) -> Iterator[None]:
        for index, name in enumerate(names):
            top = driver.app.stack.states[-1:]
            if turned and name in MOVES and top and isinstance(top[0], Play | LookMode):
                name = same_key_for(name, driver.direction(MOVES[name]))
            driver.app.pads.put_down(driver.app.stack)
            driver.app.stack.input(Key(name, repeat=held and index > 0))
            yield

    return StepAction(do, len(names))


@_step
def _shove(tokens: Tokens) -> StepAction:
    way = tokens.direction()
    return _command(lambda d: commands.Shove(d.direction(way)))


@_step
def _move(tokens: Tokens) -> StepAction:
    way = tokens.direction()
    return _command(lambda d: commands.STEPS[d.direction(way)], _times(tokens))


@_step
def _drop(tokens: Tokens) -> StepAction:
    letter = _letter(tokens)
    return _command(lambda driver: commands.Drop(letter(driver)))


@_step
def _use(tokens: Tokens) -> StepAction:
    letter, point = _letter(tokens), tokens.point() if tokens.skip("at") else None
    return _command(lambda d: commands.Use(letter(d), None if point is None else d.target(point)))


@_step
def _throw(tokens: Tokens) -> StepAction:
    letter, point = _letter(tokens), _target(tokens)
    return _command(lambda driver: commands.Throw(letter(driver), driver.target(point)))


@_step
def _buy(tokens: Tokens) -> StepAction:
    (kind, which), point = _item_word(tokens), _target(tokens)

    def buy(driver: Driver) -> None:
        stock = driver.world.level.shops.get(driver.cell(point), [])
        shelves = [i for i, item in enumerate(stock) if item.kind is kind and which in ("", str(i))]
        driver.control.play(commands.Buy(driver.cell(point), shelves[0] if shelves else -1))

    return _once(buy)


@_step
def _sell(tokens: Tokens) -> StepAction:
    letter, point = _letter(tokens), _target(tokens)
    return _once(lambda d: d.control.play(commands.Sell(d.cell(point), letter(d))))


@_step
def _hire(tokens: Tokens) -> StepAction:
    service = tokens.keyword("service", get_args(commands.Service))
    letter, point = _letter(tokens), _target(tokens)
    return _once(lambda d: d.control.play(commands.Hire(d.cell(point), service, letter(d))))


@_step
def _reforge(tokens: Tokens) -> StepAction:
    source = _letter(tokens)
    tokens.keyword("word", ("into",))
    target, point = _letter(tokens), _target(tokens)
    return _once(lambda d: d.control.play(commands.Reforge(d.cell(point), source(d), target(d))))


@_step
def _invoke(tokens: Tokens) -> StepAction:
    ability, point = tokens.kind(Ability).id, tokens.point() if tokens.skip("at") else None
    return _command(lambda d: commands.Invoke(ability, None if point is None else d.target(point)))


@_step
def _pick(tokens: Tokens) -> StepAction:
    content, name = tokens.map_file.content, tokens.peek().partition(":")[0]
    valid = [*content.talents, *content.paths, *content.items, DECLINE]
    if name not in valid:
        raise ValueError(unknown("talent, path or item", name, valid))
    letter = _letter(tokens) if name in content.items else None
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

    return _once(pick)


@_step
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

    return _once(answer)


@_step
def _travel(tokens: Tokens) -> StepAction:
    point = tokens.point()
    return _once(lambda driver: driver.issue(Travel(driver.target(point))))


@_step
def _run(tokens: Tokens) -> StepAction:
    way = tokens.direction()
    return _once(lambda driver: driver.issue(RunAhead(driver.direction(way))))


@_step
def _give(tokens: Tokens) -> StepAction:
    item = parse_item(tokens.rest(), tokens.map_file.content)

    def give(driver: Driver) -> None:
        if not driver.world.hero.has_room_for(item):
            raise StepError("the pack is full")
        driver.control.play(commands.Give(item))

    return _once(give)


@_step
def _keys(tokens: Tokens) -> StepAction:
    names: list[str] = []
    while not names or tokens.peek() not in ("", "until"):
        names.append(_key(tokens))
    return _press(names, turned=True)


@_step
def _hold(tokens: Tokens) -> StepAction:
    name, times = _key(tokens), _times(tokens)
    if times > LONGEST_HOLD:
        raise ValueError(f"a key can be held for at most {LONGEST_HOLD} presses")
    return _press([name] * times, turned=True, held=True)


@_step
def _pad(tokens: Tokens) -> StepAction:
    chords: list[str] = []
    while not chords or tokens.peek() not in ("", "until"):
        chords.append(tokens.word("a pad control").lower())
        pad_state(chords[-1])  # So that an unknown one is refused as the file is read.

    def do(driver: Driver) -> Iterator[None]:
        for chord in chords:
            driver.app.pads.tap(driver.app.stack, chord)
            yield

    return StepAction(do, len(chords))


@_step
def _type(tokens: Tokens) -> StepAction:
    return _press(list(tokens.text()), turned=False)


@_step
def _click(tokens: Tokens) -> StepAction:
    point = tokens.point()

    def click(driver: Driver) -> None:
        cell, app = driver.cell(point), driver.app
        driver.draw()  # As a player's would have, this places the camera.
        if screen := driver.map_screen:
            at = screen.place_of(app, *point)
        else:
            app.camera.follow(app.world.level.grid, cell, app.size, margin=0)
            at = app.camera.to_screen(app.world.level.grid, cell, app.size) or (0, 0)
        app.stack.input(Click(*at))
        app.stack.input(Release())

    return _once(click)


@_step
def _choose(tokens: Tokens) -> StepAction:
    label = tokens.text().lower()

    def choose(driver: Driver) -> None:
        app = driver.app
        top = app.stack.states[-1] if app.stack.states else None
        if not isinstance(top, ListScreen):
            raise StepError(f"no menu is open: the stack is {driver.stack_names or 'empty'}")
        labels = [entry.label for entry in top.entries(app)]
        for index, text in enumerate(labels):
            uncounted = text.lstrip("0123456789 ")  # "3 darts" is also "darts".
            if text.lower().startswith(label) or uncounted.lower().startswith(label):
                top.cursor = index
                return app.stack.input(Key("enter"))
        raise StepError(f"the entries are {', '.join(map(repr, labels))}")

    return _once(choose)


@_step
def _screenshot(tokens: Tokens) -> StepAction:
    name = tokens.word("a name")
    if not re.fullmatch(r"\w[\w.-]{0,99}", name):
        raise ValueError("a screenshot's name is made of letters, digits, '_', '-' and '.'")

    def shoot(driver: Driver) -> None:
        if driver.out:
            save_screenshot(driver.draw(), driver.out / f"{name}.png")

    return _once(shoot)
