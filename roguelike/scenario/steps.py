"""What a script can do. A new step is one function here.

Each reads its arguments and returns a deed. A deed yields after every command or key, so that
whoever drives it can let the game settle, or show it happening.
"""

import re
from collections.abc import Callable, Iterator
from itertools import takewhile
from typing import NamedTuple, TypeAlias, get_args

from roguelike.base.errors import unknown
from roguelike.base.geometry import DIRECTIONS
from roguelike.content.abilities import Ability
from roguelike.content.kinds import ItemKind
from roguelike.content.traits import Talent
from roguelike.control.intents import Activity, Explore, Rest, RunAhead, Travel
from roguelike.engine.font import save_screenshot
from roguelike.engine.input import KEY_NAMES, MOVES, Click, Key, Release, is_key
from roguelike.engine.state import Pop
from roguelike.maps.legend_parser import parse_item
from roguelike.model import commands
from roguelike.model.commands import Command
from roguelike.rules.choices import options, pending
from roguelike.scenario.driver import MAX_COMMANDS, Driver, OverLimitError, StepError
from roguelike.scenario.tokens import Tokens
from roguelike.ui.keys import same_key_for
from roguelike.ui.lists import ListScreen
from roguelike.ui.states.play import Play
from roguelike.ui.states.targeting import LookMode

LONGEST_HOLD = 1000
KEY_ALIASES = {"space": " ", "esc": "escape", "return": "enter"}


class StepAction(NamedTuple):
    do: Callable[[Driver], Iterator[None]]
    commands: int = 1


StepParser: TypeAlias = Callable[[Tokens], StepAction]
STEPS: dict[str, StepParser] = {}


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
            if not isinstance(
                driver.app.stack.states[-1], Play
            ):  # A shop opened, or the run ended.
                return

    return StepAction(do, times)


def _times(words: Tokens) -> int:
    if words.peek() in ("", "until"):
        return 1
    if words.peek().isdecimal() and (len(words.peek()) > 18 or int(words.peek()) > MAX_COMMANDS):
        raise OverLimitError
    return words.number("the count")


def _item_word(words: Tokens) -> tuple[ItemKind, str]:
    """`ID`, or `ID:WHICH` to pick among several."""
    name, _, which = words.word("an item's id").lower().partition(":")
    return words.map_file.content.find(ItemKind, name), which


def _held(words: Tokens) -> Callable[[Driver], str]:
    kind, letter = _item_word(words)

    def find(driver: Driver) -> str:
        stacks = [item for item in driver.world.hero.pack if item.kind is kind]
        return letter or (max(stacks, key=lambda item: item.lit).letter if stacks else "")

    return find


def _target(words: Tokens) -> tuple[int, int]:
    words.keyword("word", ["at"])
    return words.point()


def _activity(make: Callable[[Driver], Activity]) -> StepAction:
    return _once(lambda driver: driver.issue(make(driver)))


def _key(words: Tokens) -> str:
    word = words.word("a key")
    name = word if len(word) == 1 else KEY_ALIASES.get(word.lower(), word.lower())
    if not is_key(name):
        raise ValueError(unknown("key", name, [*KEY_NAMES, *KEY_ALIASES]))
    return name


def _press(names: list[str], turned: bool, held: bool = False) -> StepAction:
    def do(driver: Driver) -> Iterator[None]:
        for index, name in enumerate(names):
            top = driver.app.stack.states[-1:]
            if turned and name in MOVES and top and isinstance(top[0], Play | LookMode):
                name = same_key_for(name, driver.frame.orientation.direction(MOVES[name]))
            driver.app.stack.input(Key(name, repeat=held and index > 0))
            yield

    return StepAction(do, len(names))


@_step
def _get(words: Tokens) -> StepAction:
    return _command(lambda _: commands.Get())


@_step
def _close(words: Tokens) -> StepAction:
    return _command(lambda _: commands.Close())


@_step
def _descend(words: Tokens) -> StepAction:
    return _command(lambda _: commands.Climb(1))


@_step
def _ascend(words: Tokens) -> StepAction:
    return _command(lambda _: commands.Climb(-1))


@_step
def _move(words: Tokens) -> StepAction:
    way = words.keyword("direction", DIRECTIONS)
    return _command(lambda s: commands.STEPS[s.frame.orientation.direction(way)], _times(words))


@_step
def _wait(words: Tokens) -> StepAction:
    return _command(lambda _: commands.WAIT, _times(words))


@_step
def _drop(words: Tokens) -> StepAction:
    letter = _held(words)
    return _command(lambda driver: commands.Drop(letter(driver)))


@_step
def _use(words: Tokens) -> StepAction:
    letter, point = _held(words), words.point() if words.skip("at") else None
    return _command(lambda s: commands.Use(letter(s), None if point is None else s.target(point)))


@_step
def _throw(words: Tokens) -> StepAction:
    letter, point = _held(words), _target(words)
    return _command(lambda driver: commands.Throw(letter(driver), driver.target(point)))


@_step
def _buy(words: Tokens) -> StepAction:
    (kind, which), point = _item_word(words), _target(words)

    def buy(driver: Driver) -> None:
        stock = driver.world.level.shops.get(driver.cell(point), [])
        shelves = [i for i, item in enumerate(stock) if item.kind is kind and which in ("", str(i))]
        driver.control.play(commands.Buy(driver.cell(point), shelves[0] if shelves else -1))

    return _once(buy)


@_step
def _sell(words: Tokens) -> StepAction:
    letter, point = _held(words), _target(words)
    return _once(lambda s: s.control.play(commands.Sell(s.cell(point), letter(s))))


@_step
def _hire(words: Tokens) -> StepAction:
    service = words.keyword("service", get_args(commands.Service))
    letter, point = _held(words), _target(words)
    return _once(lambda s: s.control.play(commands.Hire(s.cell(point), service, letter(s))))


@_step
def _invoke(words: Tokens) -> StepAction:
    ability, point = words.kind(Ability).id, words.point() if words.skip("at") else None
    return _command(lambda s: commands.Invoke(ability, None if point is None else s.target(point)))


@_step
def _pick(words: Tokens) -> StepAction:
    content, name = words.map_file.content, words.peek().partition(":")[0]
    if name and name not in content.talents and name not in content.items:
        raise ValueError(unknown("talent or item", name, [*content.talents, *content.items]))
    letter = _held(words) if name in content.items else None
    talent = name if letter else words.kind(Talent).id

    def pick(driver: Driver) -> None:
        world, stack = driver.world, driver.app.stack
        choice = pending(world)
        if choice is None:
            raise StepError("no choice is waiting")
        option = letter(driver) if letter and choice.what != "talent" else talent
        if option not in (offered := options(world, choice)):
            raise StepError(f"the {choice.what} choice offers only {', '.join(offered)}")
        driver.control.play(commands.Choose(option))
        for _ in list(takewhile(lambda state: not isinstance(state, Play), stack.states[::-1])):
            stack.apply(Pop())

    return _once(pick)


@_step
def _travel(words: Tokens) -> StepAction:
    point = words.point()
    return _activity(lambda driver: Travel(driver.target(point)))


@_step
def _explore(words: Tokens) -> StepAction:
    return _activity(lambda _: Explore())


@_step
def _run(words: Tokens) -> StepAction:
    way = words.keyword("direction", DIRECTIONS)
    return _activity(lambda driver: RunAhead(driver.frame.orientation.direction(way)))


@_step
def _rest(words: Tokens) -> StepAction:
    return _activity(lambda _: Rest())


@_step
def _give(words: Tokens) -> StepAction:
    item = parse_item(words.rest(), words.map_file.content)

    def give(driver: Driver) -> None:
        if not driver.world.hero.has_room_for(item):
            raise StepError("the pack is full")
        driver.control.play(commands.Give(item))

    return _once(give)


@_step
def _reveal(words: Tokens) -> StepAction:
    return _once(lambda driver: driver.control.play(commands.Reveal()))


@_step
def _keys(words: Tokens) -> StepAction:
    names: list[str] = []
    while not names or words.peek() not in ("", "until"):
        names.append(_key(words))
    return _press(names, turned=True)


@_step
def _hold(words: Tokens) -> StepAction:
    name, times = _key(words), _times(words)
    if times > LONGEST_HOLD:
        raise ValueError(f"a key can be held for at most {LONGEST_HOLD} presses")
    return _press([name] * times, turned=True, held=True)


@_step
def _type(words: Tokens) -> StepAction:
    return _press(list(words.text()), turned=False)


@_step
def _click(words: Tokens) -> StepAction:
    point = words.point()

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
def _choose(words: Tokens) -> StepAction:
    label = words.text().lower()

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
def _saveload(words: Tokens) -> StepAction:
    return _once(Driver.saveload)


@_step
def _screenshot(words: Tokens) -> StepAction:
    name = words.word("a name")
    if not re.fullmatch(r"\w[\w.-]{0,99}", name):
        raise ValueError("a screenshot's name is made of letters, digits, '_', '-' and '.'")

    def shoot(driver: Driver) -> None:
        if driver.out:
            save_screenshot(driver.draw(), driver.out / f"{name}.png")

    return _once(shoot)
