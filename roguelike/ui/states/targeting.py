"""Aiming a throw or a wand."""

from tcod.console import Console

from roguelike.base.geometry import Cell
from roguelike.engine.state import Pop, Transition
from roguelike.model.commands import Throw, Use
from roguelike.model.item import Item
from roguelike.model.world import World
from roguelike.rules.perception import visible_monsters
from roguelike.ui import theme
from roguelike.ui.aiming import likely_blast, likely_path
from roguelike.ui.app import App
from roguelike.ui.descriptions import aim_about
from roguelike.ui.play_screen import draw_play_screen
from roguelike.ui.states.look import Look


class Targeting(Look):
    letter: str
    throwing: bool
    warned: Cell | None = None  # An aim that would catch the hero, and has been confirmed once.

    @classmethod
    def of(cls, world: World, item: Item, throwing: bool) -> "Targeting":
        nearest = [*visible_monsters(world), world.hero][0]
        return cls(nearest.cell, item.letter, throwing)

    def confirm(self, app: App) -> Transition | None:
        if self.cursor == app.world.hero.cell:
            return None
        if self.warned != self.cursor and app.world.hero.cell in self._reach(app.world)[1]:
            self.warned = self.cursor
            return None
        app.game.submit((Throw if self.throwing else Use)(self.letter, self.cursor))
        return Pop()

    def draw(self, app: App, console: Console) -> None:
        world = app.world
        path, blast = self._reach(world)
        verb, remark = "throw" if self.throwing else "zap", ""
        if world.hero.cell in blast:
            again = f" Confirm again to {verb} anyway." if self.warned == self.cursor else ""
            remark = f"You are inside the blast!{again}"
        hints = [("Enter", verb), ("Arrows", "aim"), ("Tab", "next monster"), ("Esc", "cancel")]
        about = aim_about(world, self._item(world), self.throwing, path)
        view = draw_play_screen(app, console, hints, self.cursor, True, remark, about)
        for cell in path:
            view.tint(cell, theme.GOLD, 0.3)
        for cell in blast:
            view.tint(cell, theme.DANGER, 0.65)
        view.highlight(self.cursor)

    def _item(self, world: World) -> Item:
        item = world.hero.item(self.letter)
        assert item
        return item

    def _reach(self, world: World) -> tuple[list[Cell], list[Cell]]:
        """The path, and the blast at its end."""
        kind = self._item(world).kind
        effects = kind.shatters if self.throwing else kind.effects
        path = likely_path(world, self.cursor, () if self.throwing else effects)
        return path, likely_blast(world.level, path[-1], effects) if path else []
