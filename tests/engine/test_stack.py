import pytest
from tcod.console import Console

from roguelike.engine.input import Key
from roguelike.engine.stack import Stack
from roguelike.engine.state import Pop, Push, Replace, Restore, State


class Probe(State):
    """Notes each call in the app, which is a list."""

    def __init__(self, label, overlay=False, answer=None):
        self.label, self.overlay, self.answer = label, overlay, answer

    def enter(self, app):
        app.append(f"enter {self.label}")

    def leave(self, app):
        app.append(f"leave {self.label}")

    def cover(self, app):
        app.append(f"cover {self.label}")

    def uncover(self, app):
        app.append(f"uncover {self.label}")

    def input(self, app, event):
        app.append(f"input {self.label} {event.name}")
        return self.answer

    def update(self, app, seconds):
        app.append(f"update {self.label} {seconds}")
        return self.answer

    def draw(self, app, console):
        app.append(f"draw {self.label}")


def stack_of(*states):
    stack = Stack([])
    for state in states:
        stack.apply(Push(state))
    stack.app.clear()
    return stack


@pytest.mark.parametrize(
    ("transition", "calls", "left"),
    [
        (None, [], "abc"),
        (Push(Probe("d")), ["cover c", "enter d"], "abcd"),
        (Replace(Probe("d")), ["leave c", "enter d"], "abd"),
        (Pop(), ["leave c", "uncover b"], "ab"),
        (Pop(2), ["leave c", "leave b", "uncover a"], "a"),
        (Pop(9), ["leave c", "leave b", "leave a"], ""),
        (Restore([Probe("x"), Probe("y")]), ["leave c", "leave b", "leave a", "uncover y"], "xy"),
        (Restore([]), ["leave c", "leave b", "leave a"], ""),
    ],
)
def test_hooks_and_their_order(transition, calls, left):
    stack = stack_of(*map(Probe, "abc"))
    stack.apply(transition)
    assert stack.app == calls
    assert [state.label for state in stack.states] == list(left)


def test_only_the_top_state_gets_input_and_time_and_its_answer_is_applied():
    stack = stack_of(Probe("a"), Probe("b", answer=Pop()), Probe("c", True, answer=Pop()))
    stack.input(Key("x"))
    stack.update(0.5)
    assert stack.app == [
        "input c x", "leave c", "uncover b", "update b 0.5", "leave b", "uncover a",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("overlays", "drawn"), [("", "d"), ("d", "cd"), ("cd", "bcd"), ("bc", "d"), ("abcd", "abcd")]
)
def test_overlays_show_what_is_beneath(overlays, drawn):
    stack = stack_of(*(Probe(label, label in overlays) for label in "abcd"))
    stack.draw(Console(1, 1))
    assert stack.app == [f"draw {label}" for label in drawn]


def test_an_empty_stack_ignores_everything_and_draws_a_blank():
    stack, console = stack_of(), Console(1, 1)
    console.print(0, 0, "x")
    stack.input(Key("x"))
    stack.update(1)
    stack.apply(Pop())
    stack.draw(console)
    assert (stack.states, stack.due_in(), chr(console.ch[0, 0])) == ([], None, " ")


def test_settling_runs_until_a_state_waits_for_input():
    class Timed(Probe):
        def due_in(self, app):
            return 2

    stack = stack_of(Probe("a"), Timed("b", answer=Pop()))
    stack.settle()
    assert stack.app == ["update b 2", "leave b", "uncover a"]
