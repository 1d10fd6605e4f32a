"""The engine's menus, as screens of the game."""

from tcod.console import Console

from roguelike.control.forecast import PlannedAction, forecast, plan_text
from roguelike.engine.input import Key
from roguelike.engine.lists import ListMenu, MenuEntry, SearchMenu
from roguelike.engine.state import Pop
from roguelike.engine.widgets import Rect
from roguelike.rules.perception import visible_foes
from roguelike.ui import theme
from roguelike.ui.app import App, Screen
from roguelike.ui.hud.sidebar import draw_forecast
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
        if isinstance(plan, PlannedAction) and visible_foes(
            app.world
        ):  # A panel may cover the sidebar.
            y, label = area.y + area.height, f"Before your next turn, {plan_text(plan)} "
            console.print(area.x, y, label, fg=theme.TEXT)
            acts = forecast(app.world, plan)
            draw_forecast(console, area.x + len(label) + 1, y, area.width - len(label) - 1, acts)


class SearchList(SearchMenu[App], ListScreen):
    """A list of the game's that narrows as the player types."""


def act_in_play(app: App, action: str) -> None:
    """Close the panels that lie over play, and do an action there."""
    while app.stack.states[-1].overlay:
        app.stack.apply(Pop())
    app.stack.input(Key(button_for(action)))
