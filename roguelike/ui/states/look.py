"""A cursor on the map, to ask what things are."""

from tcod.console import Console

from roguelike.base.geometry import DELTAS, Cell
from roguelike.control.threats import by_urgency
from roguelike.describe.cells import cell_in_full
from roguelike.engine.input import Click, Hover, Input, Key
from roguelike.engine.state import Pop, Push, Transition
from roguelike.model.world import World
from roguelike.rules.perception import visible_monsters
from roguelike.ui.app import App, Screen
from roguelike.ui.frames.details import Details
from roguelike.ui.hud.play_screen import draw_play_screen

# The keys that begin a look or an aim also finish it.
CONFIRMING = ("wait", "throw", "zap", "look", "shoot", "abilities")


class Look(Screen):
    cursor: Cell

    @classmethod
    def at_nearest(cls, world: World) -> "Look":
        look = cls(world.hero.cell)
        look.cursor = [*look.stops(world), world.hero.cell][0]
        return look

    def stops(self, world: World) -> list[Cell]:
        """Where Tab goes: to foes, the most pressing first, and only then to friends."""
        others = sorted(visible_monsters(world), key=lambda m: not world.hero.opposes(m))
        return list(dict.fromkeys(monster.cell for monster in by_urgency(world) + others))

    def confirm(self, app: App) -> Transition | None:
        return Push(Details(*cell_in_full(app.world, self.cursor)))

    def input(self, app: App, event: Input) -> Transition | None:
        grid = app.world.level.grid
        match event:
            case Key("escape") | Click(right=True):
                return Pop()
            case Key(name) if name == "enter" or app.keys.action(name) in CONFIRMING:
                return self.confirm(app)
            case Key("tab"):
                cells = self.stops(app.world)
                following = cells.index(self.cursor) + 1 if self.cursor in cells else 0
                self.cursor = cells[following % len(cells)] if cells else self.cursor
            case Key(name) if way := app.keys.direction(name):
                (x, y), (dx, dy) = grid.xy(self.cursor), DELTAS[way]
                if grid.contains(x + dx, y + dy):
                    self.cursor = grid.cell(x + dx, y + dy)
            case Key(" "):
                return self.confirm(app)
            case Hover(x, y) | Click(x, y):
                if (cell := app.camera.to_cell(grid, x, y, app.size)) is not None:
                    self.cursor = cell
                    return self.confirm(app) if isinstance(event, Click) else None
        return None

    def draw(self, app: App, console: Console) -> None:
        hints = [("Enter", "details"), ("Tab", "next"), ("Esc", "back"), ("Arrows", "look")]
        draw_play_screen(app, console, hints, self.cursor, steered=True)
