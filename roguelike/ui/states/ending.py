"""The two ways in which a run ends."""

from typing import ClassVar

from tcod.console import Console

from roguelike.engine.input import Input, Key
from roguelike.engine.state import Pop, Transition
from roguelike.ui.app import App
from roguelike.ui.descriptions import hero_title, origin
from roguelike.ui.keys import ACTIONS
from roguelike.ui.log import message_text
from roguelike.ui.menus import Entry, ListScreen
from roguelike.ui.play_screen import draw_play_screen
from roguelike.ui.states.notice import report_bug

LAST_MESSAGES = 5


class EndOfRun(ListScreen):
    overlay: ClassVar[bool] = False
    width: ClassVar[int] = 56

    def story(self, app: App, cause: str) -> str:
        raise NotImplementedError

    def intro(self, app: App) -> str:
        world = app.world
        story = self.story(app, world.ending.cause if world.ending else "")
        tally = f"Turns {world.hero.actions} · Kills {world.kills} · Gold {world.hero.gold}"
        return f"{story}\n\n{tally}\n{origin(world)}"

    def entries(self, app: App) -> list[Entry]:
        return [Entry("Leave", Pop)]

    def hints(self) -> list[tuple[str, str]]:
        return [("Enter", "leave")]

    def input(self, app: App, event: Input) -> Transition | None:
        if isinstance(event, Key) and ACTIONS.get(event.name) == "report":
            return report_bug(app)
        # A key left over from the last fight should not sweep the screen away.
        return None if event == Key(" ") else super().input(app, event)

    def draw(self, app: App, console: Console) -> None:
        draw_play_screen(app, console, [])
        super().draw(app, console)


class Death(EndOfRun):
    def heading(self, app: App) -> str:
        return "You have died"

    def story(self, app: App, cause: str) -> str:
        level = app.world.level
        last = "\n".join(f"· {message_text(m)}" for m in app.world.log[-LAST_MESSAGES:])
        return (
            f"{hero_title(app.world)} was killed by {cause}, at depth {level.depth}.\n\n"
            f"{last}\n\n"
            "In Tallow, they leave the door unbarred one more night."
        )


class Victory(EndOfRun):
    def heading(self, app: App) -> str:
        return "You have won"

    def story(self, app: App, cause: str) -> str:
        return (
            f"{hero_title(app.world)} has taken back {cause}.\n\n"
            "It knows the way home. You rise with its smoke, and by morning every chimney in "
            "Tallow is warm."
        )
