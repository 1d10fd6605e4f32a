"""The end of a run in death, and the ways back from it."""

from typing import Any, ClassVar

from roguelike.base.appearance import Colour
from roguelike.describe.events import message_text
from roguelike.describe.hero import hero_title
from roguelike.engine.input import Input, Key
from roguelike.engine.state import Pop, Push, Replace, State, Transition
from roguelike.ui import theme
from roguelike.ui.app import App
from roguelike.ui.frames.lists import Entry
from roguelike.ui.states.ending import EndOfRun
from roguelike.ui.states.menu import save_and_leave
from roguelike.ui.states.notice import Notice
from roguelike.ui.states.review import Review

LAST_MESSAGES = 5


class Death(EndOfRun):
    picture: ClassVar[str] = "death"
    glow: ClassVar[Colour] = (34, 40, 72)
    play: State[Any]  # What a rewind or a retry goes on in.

    def music(self, app: App) -> str:
        return ""

    def heading(self, app: App) -> str:
        return "You have died"

    def story(self, app: App, cause: str) -> str:
        world = app.world
        return f"Here lies {hero_title(world)},\nkilled by {cause} at depth {world.level.depth}."

    def afterword(self, app: App) -> list[tuple[str, Colour]]:
        last = app.world.log[-LAST_MESSAGES:]
        return [
            *((f"· {message_text(m)}", theme.scaled(theme.TONES[m.tone], 85)) for m in last),
            ("\nIn Tallow, they leave the door unbarred\none more night.", theme.DIM),
        ]

    def entries(self, app: App) -> list[Entry]:
        about = "Step back through what happened, and try again from any turn."
        review = Entry("Review the last turns", lambda: Push(Review(self.play)), about=about)
        if app.run.mode != "explorer":
            return [review, *self.leaving(app)]
        return [
            Entry("Rewind", lambda: self._rewind(app), about="Take back your last move."),
            review,
            Entry("Save and leave", lambda: save_and_leave(app)),
            Entry("End this run", lambda: self._give_up(app), about="Its save is deleted."),
        ]

    def cancel(self, app: App) -> Transition | None:
        return save_and_leave(app) if app.run.mode == "explorer" else Pop()

    def input(self, app: App, event: Input) -> Transition | None:
        if isinstance(event, Key) and app.keys.action(event.name) == "rewind":
            return self._rewind(app) if app.run.mode == "explorer" else None
        return super().input(app, event)

    def _rewind(self, app: App) -> Transition | None:
        remark = app.control.rewind()
        if app.world.ending:
            return Push(Notice("No way back", remark))
        app.stack.apply(Replace(self.play))
        return Push(Notice("A long way back", remark)) if remark else None

    def _give_up(self, app: App) -> Transition:
        app.run.given_up = True
        return Pop()
