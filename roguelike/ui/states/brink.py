"""Asking first, at the edge of lava, a chasm, flames or a known trap."""

from typing import ClassVar

from roguelike.base.geometry import Direction
from roguelike.content.terrain import TerrainKind
from roguelike.engine.state import Pop, Transition
from roguelike.model.commands import STEPS
from roguelike.ui.app import App
from roguelike.ui.menus import Entry, ListScreen


def needs_asking(here: TerrainKind, ahead: TerrainKind) -> bool:
    """A hero who is already in the flames is not slowed by questions on the way out."""
    harmful = ahead.walkable and ahead.hazard and (ahead.aflame or ahead.disguise)
    return bool(ahead.swallows or (harmful and not here.aflame))


class Brink(ListScreen):
    width: ClassVar[int] = 50
    direction: Direction
    ahead: TerrainKind

    def heading(self, app: App) -> str:
        return f"Step {'onto' if self.ahead.disguise else 'into'} the {self.ahead.name}?"

    def intro(self, app: App) -> str:
        return self.ahead.about

    def entries(self, app: App) -> list[Entry]:
        return [Entry("Stay", Pop), Entry("Step in", lambda: self._step_in(app))]

    def _step_in(self, app: App) -> Transition:
        app.game.submit(STEPS[self.direction])
        return Pop()
