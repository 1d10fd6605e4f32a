"""A whole game on the engine: a menu, a map, a gem to find, and a save."""

from pathlib import Path

from tcod.console import Console

from roguelike.engine import widgets
from roguelike.engine.host import Host
from roguelike.engine.input import Input, Key
from roguelike.engine.lists import ListMenu, MenuEntry
from roguelike.engine.saving import load_stack, save_stack
from roguelike.engine.screens import Details
from roguelike.engine.state import Pop, Push, Replace, SavedState, Transition
from roguelike.engine.window import run_in_window

SAVE = Path("tiny_game.save")
MAP = ["###########", "#...#...#*#", "#.#...#...#", "###########"]


class Cave(SavedState[Host]):
    x: int = 1  # A state's fields are all that it remembers, so it needs no code to be saved.
    y: int = 1

    def input(self, app: Host, event: Input) -> Transition | None:
        match event:
            case Key("escape"):  # Save every screen, and go back to the menu unless that fails.
                return save_stack(app.stack.states, SAVE) or Pop()
            case Key(name):
                dx, dy = app.delta(name)  # The arrows, the numpad and the vi keys.
                if MAP[self.y + dy][self.x + dx] != "#":
                    self.x, self.y = self.x + dx, self.y + dy
        if MAP[self.y][self.x] == "*":
            return Replace(Details("You win", "The gem is yours."))
        return None

    def draw(self, app: Host, console: Console) -> None:
        left, top, _, height = widgets.centred(app.size, len(MAP[0]), len(MAP))
        console.print(left, top, "\n".join(MAP), fg=widgets.DIM)
        console.print(left + self.x, top + self.y, "@", fg=widgets.GOLD)
        widgets.hints(console, left, top + height + 1, 20, [("Esc", "save")])  # Also a button.


class MainMenu(ListMenu[Host]):
    caption = "Find the gem"

    def entries(self, app: Host) -> list[MenuEntry]:
        return [
            MenuEntry("New game", lambda: Push(Cave())),
            MenuEntry("Continue", lambda: load_stack(SAVE), muted=not SAVE.exists()),
            MenuEntry("Quit", Pop),  # The window closes when the stack is empty.
        ]


if __name__ == "__main__":
    host = Host()
    host.stack.apply(Push(MainMenu()))
    run_in_window("Tiny game", host)
