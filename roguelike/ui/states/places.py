"""Choosing a remembered item, shop, lamp or staircase to travel to, on any level."""

from functools import cached_property, partial

from roguelike.base.grammar import capitalised
from roguelike.control.destinations import Destination, destinations
from roguelike.engine.lists import MenuEntry
from roguelike.engine.state import Pop, Transition
from roguelike.ui.app import App
from roguelike.ui.icons import icon_name
from roguelike.ui.lists import SearchList
from roguelike.ui.states.playing import Playing


class Places(SearchList, dict=True):
    caption = "Travel to"
    key_hints = [("Enter", "go"), ("↑↓", "choose"), ("Esc", "back")]
    width = 60
    height = 21

    def intro(self, app: App) -> str:
        if not self.typed:
            known = self._goals(app)
            advice = "Choose a place." if app.stack.pad_names else "Type to search."
            return advice if known else "You know of no item, shop or stairs."
        return f"Search: {self.typed}_" + ("" if self._goals(app) else "  (no match)")

    def entries(self, app: App) -> list[MenuEntry]:
        """The last choice comes first, so that a journey is easily taken up again."""
        goals, last = self._goals(app), _play(app).bound_for
        return [
            MenuEntry(
                capitalised(goal.name),
                partial(_go, app, goal),
                note="this level" if goal.level is app.world.level else goal.place,
                glyph=(goal.kind.glyph, goal.kind.colour),
                icon=icon_name(goal.kind),
            )
            for goal in sorted(goals, key=lambda goal: (goal.level.id, goal.cell) != last)
        ]

    def _goals(self, app: App) -> list[Destination]:
        if self.typed not in self._found:
            self._found[self.typed] = destinations(app.world, self.typed)
        return self._found[self.typed]

    @cached_property
    def _found(self) -> dict[str, list[Destination]]:
        """By search. Nothing moves meanwhile, so they are kept between frames, but not saved."""
        return {}


def _play(app: App) -> Playing:
    return next(state for state in reversed(app.stack.states) if isinstance(state, Playing))


def _go(app: App, goal: Destination) -> Transition:
    _play(app).bound_for = goal.level.id, goal.cell
    app.control.start(goal.activity())
    return Pop()
