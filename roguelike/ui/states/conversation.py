"""The screen on which a question is answered."""

from functools import partial

from roguelike.base.grammar import capitalised, paragraphs
from roguelike.engine.input import Input, Key
from roguelike.engine.lists import MenuEntry
from roguelike.engine.state import Pop, Push, Transition
from roguelike.model.commands import Respond
from roguelike.rules.talking import answers, question_text
from roguelike.ui.app import App
from roguelike.ui.lists import ListScreen
from roguelike.ui.states.menu import Menu

MOST_RECALLED = 3


class Conversation(ListScreen):
    """What has just been said, the question, and its answers."""

    key_hints = [("Enter", "answer"), ("Esc", "menu")]
    width = 70
    lettered = True  # Digits answer, so that a letter still held for walking does nothing.

    def heading(self, app: App) -> str:
        questions = app.world.questions
        return capitalised(questions[0].speaker if questions else "") or app.world.level.title

    def intro(self, app: App) -> str:
        """The panel may cover the log, so it repeats what led up to the question."""
        world, question = app.world, question_text(app.world)
        lately = [m.text for m in world.log if m.command == world.commands and m.tone != "plain"]
        before = [text for text in lately if question not in text][-MOST_RECALLED:]
        own = f"{self.heading(app)}: "
        return paragraphs(*(text.removeprefix(own) for text in before), question)

    def entries(self, app: App) -> list[MenuEntry]:
        return [
            MenuEntry(answer.trigger.text, partial(self._answer, app, number), str(number))
            for number, answer in enumerate(answers(app.world), 1)
        ]

    def input(self, app: App, event: Input) -> Transition | None:
        """The key that led here may still be held, and must neither move the cursor nor answer."""
        return None if isinstance(event, Key) and event.repeat else super().input(app, event)

    def cancel(self, app: App) -> Transition | None:
        """A question cannot be put off, but the game can be left. Play asks again afterwards."""
        app.stack.apply(Pop())
        return Push(Menu())

    def _answer(self, app: App, number: int) -> Transition:
        app.control.start(Respond(number))
        return Pop()
