"""The whole of a level as it is remembered, and the other depths that have been visited."""

from math import dist

from tcod.console import Console

from roguelike.base.grammar import capitalised
from roguelike.content.kinds import ItemKind
from roguelike.content.regions import LevelId
from roguelike.content.terrain import TerrainKind
from roguelike.control.destinations import journey
from roguelike.describe.hero import level_name
from roguelike.describe.journal import Landmark, landmarks, level_summary, visited
from roguelike.describe.light import is_spent_lamp, place_name
from roguelike.engine import widgets
from roguelike.engine.input import Click, Hover, Input, Key, Scroll
from roguelike.engine.state import Pop, Transition
from roguelike.engine.widgets import Rect
from roguelike.model.level import Level
from roguelike.ui import theme
from roguelike.ui.app import App
from roguelike.ui.icons import icon_of
from roguelike.ui.map.minimap import Minimap
from roguelike.ui.states.journal import JournalPage


class Overview(JournalPage):
    largest = (200, 64)
    level: LevelId | None = None  # The hero's own, at first.
    chosen: int | None = None  # Which landmark is named.

    def hints(self, app: App) -> list[tuple[str, str]]:
        hints = [("PgUp/Dn", "depth")] if app.world.left_levels else []
        hints.append(("↑↓", "pick a mark"))
        return hints if self.chosen is None else [*hints, ("Enter", "go there")]

    def body_input(self, app: App, event: Input) -> Transition | None:
        marks = self._marks(app)
        match event:
            case Key(name) if name == "pageup" or app.keys.action(name) == "ascend":
                self._change_depth(app, -1)
            case Key(name) if name == "pagedown" or app.keys.action(name) == "descend":
                self._change_depth(app, 1)
            case Scroll(down):
                self._change_depth(app, 1 if down > 0 else -1)
            case Key("enter") if self.chosen is not None:
                return self._travel(app, marks[self.chosen])
            case Key(name) if marks and abs(step := app.lines_scrolled(name, 0)) == 1:
                index = min(step, 0) if self.chosen is None else self.chosen + step
                self.chosen = index % len(marks)
            case Hover(x, y) | Click(x, y):
                place_of = self._minimap(app).place_of
                gaps = [dist(place_of(mark.cell), (x, y)) for mark in marks]
                self.chosen = gaps.index(min(gaps)) if gaps and min(gaps) <= 1 else None
                if isinstance(event, Click) and self.chosen is not None:
                    return self._travel(app, marks[self.chosen])
        return None

    def draw_body(self, app: App, console: Console, body: Rect) -> None:
        world, level, minimap = app.world, self._level(app), self._minimap(app)
        widgets.fill(console, Rect(body.x - 1, body.y, body.width + 2, body.height), theme.VOID)
        minimap.draw(console)
        marks = self._marks(app)
        for mark in reversed(marks):  # Where they share a place, the first matters most.
            _draw_mark(app, console, minimap, mark, is_spent_lamp(level, mark.cell))
        about = level_summary(world, level)
        if self.chosen is not None:
            cell, kind = marks[self.chosen]
            x, y = minimap.place_of(cell)
            name = place_name(level, cell) if isinstance(kind, TerrainKind) else kind.name
            about = "You" if kind is world.hero.kind else capitalised(name)
            if app.settings.tiles:
                widgets.card(console, x - 1, y - 1, icon_of(world, kind), 2, theme.SELECTED)
                console.print(x - 2, y, "►", fg=theme.GOLD, bg=theme.VOID)
            else:
                console.print(x - 1, y, f"►{kind.glyph}◄", fg=theme.GOLD, bg=theme.VOID)
                about = f"{kind.glyph} {about}"
        name, y = level_name(level), body.y + body.height
        console.print(body.x + 1, y, widgets.clipped(name, body.width - 1), fg=theme.GOLD)
        if (room := body.width - len(name) - 3) > 0:
            console.print(body.x + len(name) + 3, y, widgets.clipped(about, room), fg=theme.TEXT)

    def _travel(self, app: App, mark: Landmark) -> Transition:
        app.control.start(journey(self._level(app), mark.cell))
        return Pop()

    def _level(self, app: App) -> Level:
        return app.world.left_levels.get(self.level or "", app.world.level)

    def _marks(self, app: App) -> list[Landmark]:
        world, level = app.world, self._level(app)
        you = [Landmark(world.hero.cell, world.hero.kind)] if level is world.level else []
        return you + landmarks(world, level)

    def _minimap(self, app: App) -> Minimap:
        return Minimap(self._level(app), self.body(app))

    def _change_depth(self, app: App, step: int) -> None:
        levels = visited(app.world)
        index = levels.index(self._level(app)) + step
        if 0 <= index < len(levels):
            self.level, self.chosen = levels[index].id, None


def _draw_mark(app: App, console: Console, minimap: Minimap, mark: Landmark, spent: bool) -> None:
    """All but items and spent lamps are dark on light, to be found at a glance."""
    minor = spent or isinstance(mark.kind, ItemKind)
    colours = (mark.kind.colour, theme.VOID)
    fg, bg = colours if minor else colours[::-1]
    if app.settings.tiles:
        behind = theme.CARD if minor else theme.GOLD
        widgets.card(
            console, *minimap.place_of(mark.cell), icon_of(app.world, mark.kind), 1, behind
        )
    else:
        console.print(*minimap.place_of(mark.cell), mark.kind.glyph, fg=fg, bg=bg)
