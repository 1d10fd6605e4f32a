"""Choosing a talent, a path or a relic, or an item to enchant or identify."""

from functools import cached_property, partial

from tcod.console import Console

from roguelike.base.grammar import capitalised
from roguelike.describe.gear import enchanting_note, enchanting_offer
from roguelike.describe.items import sorted_pack
from roguelike.describe.offers import STAKES, Offer, offers
from roguelike.engine import widgets
from roguelike.engine.input import Click, Input, Key
from roguelike.engine.lists import MenuEntry
from roguelike.engine.state import Pop, Transition
from roguelike.model.commands import Choose
from roguelike.model.world import Choice
from roguelike.rules.choices import options, pending
from roguelike.ui import theme
from roguelike.ui.app import App
from roguelike.ui.icons import icon_name
from roguelike.ui.lists import ListScreen
from roguelike.ui.offer_cards import Layout, draw_card, lay_out
from roguelike.ui.states.inventory import item_entry

HEADINGS = {
    "talent": "Choose a talent",
    "path": "Choose a path",
    "relic": "Choose a relic",
    "enchant": "Enchant what?",
    "identify": "Identify what?",
}
STRAY = 0.5  # Seconds. A click so soon after the last thing that happened was meant for that.


class Choosing(ListScreen, dict=True):
    """Items are a lettered list. Offers are numbered cards, so that no walking key picks one."""

    key_hints = [("Enter", "choose"), ("?", "details"), ("Esc", "decide later")]
    width = 74
    about_lines = 5
    lettered = True
    stirred_at: float = 0  # By the clock: when it opened, or last ignored a click.

    def enter(self, app: App) -> None:
        self.stirred_at = app.clock

    def heading(self, app: App) -> str:
        choice = pending(app.world)
        return HEADINGS[choice.what] if choice else "Nothing to choose"

    def entries(self, app: App) -> list[MenuEntry]:
        world, rows = app.world, []
        if (choice := pending(world)) is None:
            return []
        for number, offer in enumerate(self._offers(app), 1):
            take = partial(self._choose, app, offer.option)
            entry = MenuEntry(capitalised(offer.name), take, str(number), about=offer.about)
            drawn = world.content.relics.get(offer.option) if choice.what == "relic" else None
            rows.append(entry._replace(icon=icon_name(drawn)))
        if rows:
            return rows
        offered = options(world, choice)
        for item in sorted_pack(world):
            if item.letter in offered:
                choose = partial(self._choose, app, item.letter)
                entry = item_entry(world, item, choose, item.letter)
                if choice.what == "enchant":
                    note = enchanting_note(item) or entry.note
                    entry = entry._replace(about=enchanting_offer(world, item), note=note)
                rows.append(entry)
        return rows

    def input(self, app: App, event: Input) -> Transition | None:
        """It opens unasked, so whatever was being pressed in the fight must do nothing here."""
        if count := len(self._offers(app)):
            match event:
                case Key(repeat=True) | Key(" " | "tab"):
                    return None
                case Key(name) if (way := app.direction(name)) in ("n", "w", "s", "e"):
                    self.cursor = (self.cursor + (1 if way in ("s", "e") else -1)) % count
                    return None
                case Click() if 0 < self.stirred_at <= app.clock < self.stirred_at + STRAY:
                    self.stirred_at = app.clock
                    return None
        return super().input(app, event)

    def index_at(self, app: App, entries: list[MenuEntry], x: int, y: int) -> int | None:
        if not self._offers(app):
            return super().index_at(app, entries, x, y)
        cards = self.layout(app).cards
        return next((n for n, card in enumerate(cards) if card.area.contains(x, y)), None)

    def layout(self, app: App) -> Layout:
        """Where the offers are."""
        return lay_out(app.size, self._offers(app), app.settings.tiles)

    def draw(self, app: App, console: Console) -> None:
        if not (shown := self._offers(app)) or not (choice := pending(app.world)):
            return super().draw(app, console)
        frame, cards, abridged = self.layout(app)
        heading, cursor = self.heading(app), self.selected(self.entries(app))
        widgets.panel(console, frame, heading)
        for number, (card, offer) in enumerate(zip(cards, shown, strict=True)):
            draw_card(app, console, card, offer, number + 1, number == cursor)
        stakes = f" {STAKES[choice.what]} "
        if len(stakes) > frame.width - len(heading) - 8:
            stakes = f"{stakes.partition('. ')[0]}. "
        if len(stakes) <= frame.width - len(heading) - 8:
            console.print(frame.x + frame.width - 2 - len(stakes), frame.y, stakes, fg=theme.DIM)
        hints = [
            ("←→", "compare") if app.keys.pad else (f"1-{len(shown)}", "or"),
            ("Enter", "choose"),
            ("?", "the rest of it" if abridged else "details"),
            ("Esc", "decide later"),
        ]
        widgets.hints(console, frame.x + 3, frame.y + frame.height - 2, frame.width - 6, hints)
        return None

    def _offers(self, app: App) -> list[Offer]:
        if (choice := pending(app.world)) is None:
            return []
        if (key := (choice, app.world.commands)) not in self._appraised:
            self._appraised[key] = offers(app.world, choice)
        return self._appraised[key]

    @cached_property
    def _appraised(self) -> dict[tuple[Choice, int], list[Offer]]:
        """Nothing changes between commands, so they are kept between frames, but not saved."""
        return {}

    def _choose(self, app: App, option: str) -> Transition | None:
        app.control.play(Choose(option))
        self.cursor, self.stirred_at = 0, app.clock
        return None if pending(app.world) and not app.world.ending else Pop()
