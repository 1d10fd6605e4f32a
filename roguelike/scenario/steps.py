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
from roguelike.engine.input import KEY_NAMES, Click, Key, Release, is_key
from roguelike.engine.screenshot import save_screenshot
from roguelike.engine.state import Pop
from roguelike.maps.legend import parse_item
from roguelike.model import commands
from roguelike.model.commands import Command
from roguelike.rules.choices import options, pending
from roguelike.scenario.failure import MAX_COMMANDS, OverLimitError, Unmet
from roguelike.scenario.stage import Stage
from roguelike.scenario.words import Words
from roguelike.ui.frames.lists import ListScreen
from roguelike.ui.keys import MOVES, same_key_for
from roguelike.ui.states.look import Look
from roguelike.ui.states.play import Play

LONGEST_HOLD = 1000
KEY_ALIASES = {"space": " ", "esc": "escape", "return": "enter"}


class Deed(NamedTuple):
    do: Callable[[Stage], Iterator[None]]
    commands: int = 1


StepParser: TypeAlias = Callable[[Words], Deed]
STEPS: dict[str, StepParser] = {}


def _step(parse: StepParser) -> StepParser:
    STEPS[parse.__name__.strip("_")] = parse
    return parse


def _once(action: Callable[[Stage], object]) -> Deed:
    def do(stage: Stage) -> Iterator[None]:
        action(stage)
        yield

    return Deed(do)


def _command(make: Callable[[Stage], Command], times: int = 1) -> Deed:
    def do(stage: Stage) -> Iterator[None]:
        for _ in range(times):
            stage.issue(make(stage))
            yield
            if not isinstance(stage.app.stack.states[-1], Play):  # A shop opened, or the run ended.
                return

    return Deed(do, times)


def _times(words: Words) -> int:
    if words.peek() in ("", "until"):
        return 1
    if words.peek().isdecimal() and (len(words.peek()) > 18 or int(words.peek()) > MAX_COMMANDS):
        raise OverLimitError
    return words.number("the count")


def _item_word(words: Words) -> tuple[ItemKind, str]:
    """`ID`, or `ID:WHICH` to pick among several."""
    name, _, which = words.word("an item's id").lower().partition(":")
    return words.found.content.find(ItemKind, name), which


def _held(words: Words) -> Callable[[Stage], str]:
    kind, letter = _item_word(words)

    def find(stage: Stage) -> str:
        stacks = [item for item in stage.world.hero.pack if item.kind is kind]
        return letter or (max(stacks, key=lambda item: item.lit).letter if stacks else "")

    return find


def _target(words: Words) -> tuple[int, int]:
    words.keyword("word", ["at"])
    return words.point()


def _activity(make: Callable[[Stage], Activity]) -> Deed:
    return _once(lambda stage: stage.issue(make(stage)))


def _key(words: Words) -> str:
    word = words.word("a key")
    name = word if len(word) == 1 else KEY_ALIASES.get(word.lower(), word.lower())
    if not is_key(name):
        raise ValueError(unknown("key", name, [*KEY_NAMES, *KEY_ALIASES]))
    return name


def _press(names: list[str], turned: bool, held: bool = False) -> Deed:
    def do(stage: Stage) -> Iterator[None]:
        for index, name in enumerate(names):
            top = stage.app.stack.states[-1:]
            if turned and name in MOVES and top and isinstance(top[0], Play | Look):
                name = same_key_for(name, stage.frame.orientation.direction(MOVES[name]))
            stage.app.stack.input(Key(name, repeat=held and index > 0))
            yield

    return Deed(do, len(names))


@_step
def _get(words: Words) -> Deed:
    return _command(lambda _: commands.Get())


@_step
def _close(words: Words) -> Deed:
    return _command(lambda _: commands.Close())


@_step
def _descend(words: Words) -> Deed:
    return _command(lambda _: commands.Climb(1))


@_step
def _ascend(words: Words) -> Deed:
    return _command(lambda _: commands.Climb(-1))


@_step
def _move(words: Words) -> Deed:
    way = words.keyword("direction", DIRECTIONS)
    return _command(lambda s: commands.STEPS[s.frame.orientation.direction(way)], _times(words))


@_step
def _wait(words: Words) -> Deed:
    return _command(lambda _: commands.WAIT, _times(words))


@_step
def _drop(words: Words) -> Deed:
    letter = _held(words)
    return _command(lambda stage: commands.Drop(letter(stage)))


@_step
def _use(words: Words) -> Deed:
    letter, point = _held(words), words.point() if words.skip("at") else None
    return _command(lambda s: commands.Use(letter(s), None if point is None else s.target(point)))


@_step
def _throw(words: Words) -> Deed:
    letter, point = _held(words), _target(words)
    return _command(lambda stage: commands.Throw(letter(stage), stage.target(point)))


@_step
def _buy(words: Words) -> Deed:
    (kind, which), point = _item_word(words), _target(words)

    def buy(stage: Stage) -> None:
        stock = stage.world.level.shops.get(stage.cell(point), [])
        shelves = [i for i, item in enumerate(stock) if item.kind is kind and which in ("", str(i))]
        stage.control.play(commands.Buy(stage.cell(point), shelves[0] if shelves else -1))

    return _once(buy)


@_step
def _sell(words: Words) -> Deed:
    letter, point = _held(words), _target(words)
    return _once(lambda s: s.control.play(commands.Sell(s.cell(point), letter(s))))


@_step
def _hire(words: Words) -> Deed:
    service = words.keyword("service", get_args(commands.Service))
    letter, point = _held(words), _target(words)
    return _once(lambda s: s.control.play(commands.Hire(s.cell(point), service, letter(s))))


@_step
def _invoke(words: Words) -> Deed:
    ability, point = words.kind(Ability).id, words.point() if words.skip("at") else None
    return _command(lambda s: commands.Invoke(ability, None if point is None else s.target(point)))


@_step
def _pick(words: Words) -> Deed:
    content, name = words.found.content, words.peek().partition(":")[0]
    if name and name not in content.talents and name not in content.items:
        raise ValueError(unknown("talent or item", name, [*content.talents, *content.items]))
    letter = _held(words) if name in content.items else None
    talent = name if letter else words.kind(Talent).id

    def pick(stage: Stage) -> None:
        world, stack = stage.world, stage.app.stack
        choice = pending(world)
        if choice is None:
            raise Unmet("no choice is waiting")
        option = letter(stage) if letter and choice.what != "talent" else talent
        if option not in (offered := options(world, choice)):
            raise Unmet(f"the {choice.what} choice offers only {', '.join(offered)}")
        stage.control.play(commands.Choose(option))
        for _ in list(takewhile(lambda state: not isinstance(state, Play), stack.states[::-1])):
            stack.apply(Pop())

    return _once(pick)


@_step
def _travel(words: Words) -> Deed:
    point = words.point()
    return _activity(lambda stage: Travel(stage.target(point)))


@_step
def _explore(words: Words) -> Deed:
    return _activity(lambda _: Explore())


@_step
def _run(words: Words) -> Deed:
    way = words.keyword("direction", DIRECTIONS)
    return _activity(lambda stage: RunAhead(stage.frame.orientation.direction(way)))


@_step
def _rest(words: Words) -> Deed:
    return _activity(lambda _: Rest())


@_step
def _give(words: Words) -> Deed:
    item = parse_item(words.rest(), words.found.content)

    def give(stage: Stage) -> None:
        if not stage.world.hero.has_room_for(item):
            raise Unmet("the pack is full")
        stage.control.play(commands.Give(item))

    return _once(give)


@_step
def _reveal(words: Words) -> Deed:
    return _once(lambda stage: stage.control.play(commands.Reveal()))


@_step
def _keys(words: Words) -> Deed:
    names: list[str] = []
    while not names or words.peek() not in ("", "until"):
        names.append(_key(words))
    return _press(names, turned=True)


@_step
def _hold(words: Words) -> Deed:
    name, times = _key(words), _times(words)
    if times > LONGEST_HOLD:
        raise ValueError(f"a key can be held for at most {LONGEST_HOLD} presses")
    return _press([name] * times, turned=True, held=True)


@_step
def _type(words: Words) -> Deed:
    return _press(list(words.text()), turned=False)


@_step
def _click(words: Words) -> Deed:
    point = words.point()

    def click(stage: Stage) -> None:
        cell, app = stage.cell(point), stage.app
        stage.draw()  # As a player's would have, this places the camera.
        if screen := stage.map_screen:
            at = screen.place_of(app, *point)
        else:
            app.camera.follow(app.world.level.grid, cell, app.size, margin=0)
            at = app.camera.to_screen(app.world.level.grid, cell, app.size) or (0, 0)
        app.stack.input(Click(*at))
        app.stack.input(Release())

    return _once(click)


@_step
def _choose(words: Words) -> Deed:
    label = words.text().lower()

    def choose(stage: Stage) -> None:
        app = stage.app
        top = app.stack.states[-1] if app.stack.states else None
        if not isinstance(top, ListScreen):
            raise Unmet(f"no menu is open: the stack is {stage.stack_names or 'empty'}")
        labels = [entry.label for entry in top.entries(app)]
        for index, text in enumerate(labels):
            uncounted = text.lstrip("0123456789 ")  # "3 darts" is also "darts".
            if text.lower().startswith(label) or uncounted.lower().startswith(label):
                top.cursor = index
                return app.stack.input(Key("enter"))
        raise Unmet(f"the entries are {', '.join(map(repr, labels))}")

    return _once(choose)


@_step
def _saveload(words: Words) -> Deed:
    return _once(Stage.saveload)


@_step
def _screenshot(words: Words) -> Deed:
    name = words.word("a name")
    if not re.fullmatch(r"\w[\w.-]{0,99}", name):
        raise ValueError("a screenshot's name is made of letters, digits, '_', '-' and '.'")

    def shoot(stage: Stage) -> None:
        if stage.out:
            save_screenshot(stage.draw(), stage.out / f"{name}.png")

    return _once(shoot)
