from tcod.console import Console

from roguelike.engine.font import console_text
from roguelike.engine.input import Key
from roguelike.engine.screens import BAR_WIDTH, Loader
from roguelike.engine.stack import Stack
from roguelike.engine.state import Push, State


class Assets(list):
    load = list.append


def shown(stack):
    console = Console(80, 28)
    stack.draw(console)
    return console_text(console)


def test_the_bar_moves_with_each_asset_and_then_the_loader_gives_way():
    stack, then = Stack(Assets()), State()
    names = ["one", "two", "three"]
    stack.apply(Push(Loader(names, then)))
    for done, name in enumerate(names):
        assert stack.app == names[:done]
        assert f"Loading {name}" in shown(stack)
        assert shown(stack).count("█") == BAR_WIDTH * done // 3
        stack.update(0)
    assert (stack.app, stack.states) == (names, [then])


def test_nothing_to_load():
    stack, then = Stack(Assets()), State()
    stack.apply(Push(Loader([], then)))
    assert "Loading" in shown(stack)
    stack.settle()
    assert stack.states == [then]


def test_the_credits_use_the_loader_again(start_app):
    stack = start_app().stack
    for key in ("end", "up", "enter"):
        stack.input(Key(key))
    assert "Loading credits" in shown(stack)
    stack.settle()
    assert [state.name for state in stack.states] == ["title", "credits"]
