"""Steps that go through the screens: keys, the gamepad, the mouse and screenshots."""

import re
from collections.abc import Iterator

from roguelike.base.errors import unknown
from roguelike.engine.input import KEY_NAMES, MOVES, Click, Key, Release, is_key
from roguelike.engine.pad.pads import pad_state
from roguelike.engine.screenshots import save_screenshot
from roguelike.scenario.driver import Driver, StepError
from roguelike.scenario.steps.parsing import StepAction, once, read_count, step
from roguelike.scenario.tokens import Tokens
from roguelike.ui.keys import same_key_for
from roguelike.ui.lists import ListScreen
from roguelike.ui.states.play import Play
from roguelike.ui.states.targeting import LookMode

LONGEST_HOLD = 1000
KEY_ALIASES = {"space": " ", "esc": "escape", "return": "enter"}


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


@step
def _keys(tokens: Tokens) -> StepAction:
    names: list[str] = []
    while not names or tokens.peek() not in ("", "until"):
        names.append(_key(tokens))
    return _press(names, turned=True)


@step
def _hold(tokens: Tokens) -> StepAction:
    name, times = _key(tokens), read_count(tokens)
    if times > LONGEST_HOLD:
        raise ValueError(f"a key can be held for at most {LONGEST_HOLD} presses")
    return _press([name] * times, turned=True, held=True)


@step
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


@step
def _type(tokens: Tokens) -> StepAction:
    return _press(list(tokens.text()), turned=False)


@step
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

    return once(click)


@step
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

    return once(choose)


@step
def _screenshot(tokens: Tokens) -> StepAction:
    name = tokens.word("a name")
    if not re.fullmatch(r"\w[\w.-]{0,99}", name):
        raise ValueError("a screenshot's name is made of letters, digits, '_', '-' and '.'")

    def shoot(driver: Driver) -> None:
        if driver.out:
            save_screenshot(driver.draw(), driver.out / f"{name}.png")

    return once(shoot)
