"""The engine's menus, as screens of the game."""

from tcod.console import Console

from roguelike.control.forecast import is_wanted
from roguelike.control.forecast_words import loss_text, plan_text
from roguelike.control.plans import PlannedAction
from roguelike.engine.input import Key
from roguelike.engine.lists import ListMenu, MenuEntry, SearchMenu
from roguelike.engine.state import Pop
from roguelike.engine.widgets import Rect
from roguelike.ui import theme
from roguelike.ui.app import App, Screen
from roguelike.ui.forecast import TurnOrder, loss_colour
from roguelike.ui.keys import button_for


class ListScreen(ListMenu[App], Screen):
    """A list that forecasts the turn of any entry whose `data` is a `PlannedAction`."""

    def plan(self, app: App) -> PlannedAction | None:
        """Return what choosing the selected entry would do with the hero's time."""
        entries = self.entries(app)
        data = entries[self.selected(entries)].data if entries else None
        return data if isinstance(data, PlannedAction) else None

    def draw_about(self, app: App, console: Console, area: Rect, entry: MenuEntry) -> None:
        super().draw_about(app, console, area, entry)
        plan = entry.data
        if isinstance(plan, PlannedAction) and is_wanted(app.world):  # It may cover the sidebar.
            plan, coming = app.forecast.of(app.game, plan)
            y, label = area.y + area.height, f"{plan_text(plan)} "
            loss = loss_text(plan, coming)
            console.print(area.x, y, label, fg=theme.TEXT)
            console.print(area.x + area.width - len(loss), y, loss, fg=loss_colour(coming))
            room = area.width - len(label) - len(loss) - 2
            order = TurnOrder(app.world, coming.acts, room, rows=int(app.settings.tiles))
            if order.height == 1:
                order.draw(console, area.x + len(label) + 1, y)
            else:
                console.print(area.x + len(label) + 1, y, f"{len(coming.acts)} moves", fg=theme.DIM)


class SearchList(SearchMenu[App], ListScreen):
    """A list of the game's that narrows as the player types."""


def act_in_play(app: App, action: str) -> None:
    """Close the panels that lie over play, and do an action there."""
    while app.stack.states[-1].overlay:
        app.stack.apply(Pop())
    app.stack.input(Key(button_for(action)))
