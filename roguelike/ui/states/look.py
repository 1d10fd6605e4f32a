"""A cursor on the map, to ask what things are."""

from tcod.console import Console

from roguelike.base.geometry import DELTAS, Cell
from roguelike.engine.input import Click, Hover, Input, Key
from roguelike.engine.state import Pop, Transition
from roguelike.rules.perception import visible_monsters
from roguelike.ui.app import App, Screen
from roguelike.ui.keys import MOVES
from roguelike.ui.play_screen import draw_play_screen


class Look(Screen):
    cursor: Cell

    def confirm(self, app: App) -> Transition | None:
        return Pop()

    def input(self, app: App, event: Input) -> Transition | None:
        grid = app.world.level.grid
        match event:
            case Key("escape") | Click(right=True):
                return Pop()
            case Key("enter" | " " | "." | "kp5" | "t" | "z" | "x"):
                return self.confirm(app)
            case Key("tab"):
                cells = [monster.cell for monster in visible_monsters(app.world)]
                following = cells.index(self.cursor) + 1 if self.cursor in cells else 0
                self.cursor = cells[following % len(cells)] if cells else self.cursor
            case Key(name) if name in MOVES:
                (x, y), (dx, dy) = grid.xy(self.cursor), DELTAS[MOVES[name]]
                if grid.contains(x + dx, y + dy):
                    self.cursor = grid.cell(x + dx, y + dy)
            case Hover(x, y) | Click(x, y):
                if (cell := app.run.camera.to_cell(grid, x, y, app.size)) is not None:
                    self.cursor = cell
                    return self.confirm(app) if isinstance(event, Click) else None
        return None

    def draw(self, app: App, console: Console) -> None:
        hints = [("Looking:", "move the cursor"), ("Tab", "next monster"), ("Esc", "back")]
        draw_play_screen(app, console, hints, self.cursor, steered=True)
