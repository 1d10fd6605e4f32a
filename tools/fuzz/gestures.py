"""Random input, weighted by the screen on top so that it gets somewhere."""

from random import Random

from roguelike.engine.input import (
    KEY_NAMES,
    MOVES,
    SHIFTABLE,
    Click,
    Hover,
    Input,
    Key,
    Release,
    Scroll,
)
from roguelike.engine.pad.pads import CONTROLS, STICK_WAYS
from roguelike.engine.pad_layout import SHIFT
from roguelike.ui.app import App
from roguelike.ui.keys import ACTIONS, button_for
from roguelike.ui.lists import ListScreen
from roguelike.ui.states.play import Play
from roguelike_editor import actions
from roguelike_editor.editor import Editor

LETTERS = [*map(chr, range(32, 127)), *"éß字²٣İ\N{COMBINING ACUTE ACCENT}\N{CANDLE}"]
ANY_KEY = [
    *LETTERS, *KEY_NAMES, *KEY_NAMES, *(f"shift+{key}" for key in SHIFTABLE),
    *(f"ctrl+{key}" for key in (*"acnoprsvxyz+-0", "up", "left", "enter", "f1")),
]  # fmt: skip
WORDS = ("0", "1", "7", "40", "-3", "9" * 20, "1..4", "{0}%s", "../a", "CON", "a.map", "gob", "=,|")
COMMON = ("enter", "enter", "tab", "up", "down", "left", "right", " ", "backspace", "escape")


def gesture(rng: Random, app: App) -> list[Input]:
    top, luck = app.stack.states[-1], rng.random()
    if luck < 0.2:
        return [Key(rng.choice(ANY_KEY), repeat=rng.random() < 0.1)]
    if luck < 0.35:
        return _mouse(rng, app.size)
    if luck < 0.42 and app.stack.buttons:
        button = rng.choice(app.stack.buttons)
        return [Click(button.x, button.y)]
    if isinstance(top, Play):
        return _in_play(rng, app)
    if isinstance(top, Editor):
        return _stroke(rng, app) if luck < 0.7 else _keys(rng.choice(list(actions.BY_KEY)))
    if luck < 0.46:
        return _keys(*rng.choice(WORDS))
    if isinstance(top, ListScreen) and luck < 0.75:
        entries = top.entries(app)
        rows = top.rows(app, entries)[0]
        click = Click(rows.x + 1, rows.y + rng.randrange(max(rows.height, 1)))
        return [click] if luck < 0.55 else [Scroll(rng.randint(-9, 9)), Key("enter")]
    return _keys(rng.choice(COMMON))


def pad_gesture(rng: Random) -> list[str]:
    """Return a few of a gamepad's chords, as `Pads.tap` takes them."""
    one, other = rng.choices(CONTROLS, k=2)
    stepping = f"{rng.choice(list(STICK_WAYS))}+a"
    chords = (one, other, f"{one}+{other}", f"{SHIFT}+{one}", stepping, "a", "down", "b", "y")
    return rng.choices(chords, k=rng.randint(1, 6))


def _keys(*names: str) -> list[Input]:
    return [Key(name) for name in names]


def _mouse(rng: Random, size: tuple[int, int]) -> list[Input]:
    """The pointer may be in the window's margin, just off the console."""
    x, y = rng.randint(-2, size[0] + 1), rng.randint(-2, size[1] + 1)
    if rng.random() < 0.5:  # Lists, and the hero, are near the middle.
        x, y = size[0] // 2 + rng.randint(-24, 12), size[1] // 2 + rng.randint(-8, 8)
    events: list[Input] = [Click(x, y), Click(x, y, True), Release(), Scroll(rng.choice((-1, 1)))]
    return [Hover(x, y), rng.choice(events)][rng.randrange(2) :]


def _in_play(rng: Random, app: App) -> list[Input]:
    luck, pack = rng.random(), app.world.hero.pack
    if luck < 0.3:
        key = rng.choice(list(MOVES))
        return [Key(key, repeat=bool(held)) for held in range(rng.randint(1, 5))]
    if luck < 0.45 and pack:
        verb = rng.choice(("use", "use", "throw", "zap", "drop"))
        return _keys(_key_for(app, verb), rng.choice(pack).letter)
    if luck < 0.6:
        name = rng.choice(("fight", "fight", "explore", "get", "descend", "rewind"))
    else:
        name = rng.choice([name for name, action in ACTIONS.items() if not action.direction])
    return _keys(_key_for(app, name))


def _key_for(app: App, action: str) -> str:
    return next(iter(app.keys.of(action)), button_for(action))


def _stroke(rng: Random, app: App) -> list[Input]:
    editor = app.stack.states[-1]
    assert isinstance(editor, Editor)
    doc, viewport = editor.state.doc, editor.state.viewport
    points = [(rng.randrange(doc.width), rng.randrange(doc.height)) for _ in range(3)]
    first, *rest = (viewport.to_screen(point, app.size) or (0, 0) for point in points)
    drag: list[Input] = [Click(*first), *(Hover(*place) for place in rest), Release()]
    return drag[: rng.randint(2, 9)]
