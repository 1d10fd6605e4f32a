"""The screen on which a question is answered."""

from functools import partial

from roguelike.base.grammar import capitalised, paragraphs
from roguelike.engine import widgets
from roguelike.engine.lists import MenuEntry
from roguelike.engine.state import Pop, Push, Transition
from roguelike.engine.widgets import Rect
from roguelike.model.commands import Respond
from roguelike.rules.talking import answers, question_text
from roguelike.ui.app import App
from roguelike.ui.lists import ListScreen
from roguelike.ui.states.menu import Menu

MOST_RECALLED = 3
MARGINS = 8  # Rows of the screen that are neither words nor answers.


class Conversation(ListScreen):
    """What has just been said, the question, and its answers."""

    key_hints = [("Enter", "answer"), ("Esc", "menu")]
    width = 70
    ignores_held_keys = True
    lettered = True  # Digits answer, so that a letter still held for walking does nothing.

    def heading(self, app: App) -> str:
        questions = app.world.questions
        return capitalised(questions[0].speaker if questions else "") or app.world.level.title

    def intro(self, app: App) -> str:
        """The panel covers the log, so it repeats what led up to the question."""
        world, question = app.world, question_text(app.world)
        lately = [m.text for m in world.log if m.command == world.commands and m.tone != "plain"]
        before = [text for text in lately if question not in text][-MOST_RECALLED:]
        told = [*(text.removeprefix(f"{self.heading(app)}: ") for text in before), question]
        room = app.size[1] - len(answers(world)) - MARGINS
        while told[1:] and len(widgets.wrapped(paragraphs(*told), self.width - 6)) > room:
            del told[0]
        return paragraphs(*told)

    def frame(self, app: App, entries: list[MenuEntry]) -> Rect:
        """At the foot of the screen, so that the two who are talking stay in view."""
        frame = super().frame(app, entries)
        return frame._replace(y=max(app.size[1] - frame.height - 1, 0))

    def entries(self, app: App) -> list[MenuEntry]:
        return [
            MenuEntry(answer.trigger.text, partial(self._answer, app, number), str(number))
            for number, answer in enumerate(answers(app.world), 1)
        ]

    def cancel(self, app: App) -> Transition | None:
        """A question cannot be put off, but the game can be left. Play asks again afterwards."""
        app.stack.apply(Pop())
        return Push(Menu())

    def _answer(self, app: App, number: int) -> Transition:
        app.control.start(Respond(number))
        return Pop()
