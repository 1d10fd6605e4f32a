"""Aiming a throw or a wand."""

from tcod.console import Console

from roguelike.base.geometry import Cell
from roguelike.content.effects import Blast, Bolt, Effects
from roguelike.engine.state import Pop, Transition
from roguelike.model.commands import Throw, Use
from roguelike.model.item import Item
from roguelike.model.world import World
from roguelike.rules.sight import visible_monsters
from roguelike.rules.trajectory import blast_rings, throw_reach, trace
from roguelike.ui import theme
from roguelike.ui.app import App
from roguelike.ui.play_screen import draw_play_screen
from roguelike.ui.states.look import Look


class Targeting(Look):
    letter: str
    throwing: bool

    @classmethod
    def of(cls, world: World, item: Item, throwing: bool) -> "Targeting":
        nearest = [*visible_monsters(world), world.hero][0]
        return cls(nearest.cell, item.letter, throwing)

    def confirm(self, app: App) -> Transition | None:
        if self.cursor == app.world.hero.cell:
            return None
        app.game.submit((Throw if self.throwing else Use)(self.letter, self.cursor))
        return Pop()

    def draw(self, app: App, console: Console) -> None:
        world = app.world
        item = world.hero.item(self.letter)
        assert item
        verb = "throw" if self.throwing else "zap"
        hints = [("Enter", verb), ("Arrows", "aim"), ("Tab", "next monster"), ("Esc", "cancel")]
        view = draw_play_screen(app, console, hints, self.cursor, steered=True)
        effects = item.kind.shatters if self.throwing else item.kind.effects
        path = self._likely_path(world, effects)
        for cell in path:
            view.tint(cell, theme.GOLD, 0.3)
        radius = _blast_radius(effects)
        for cell in _likely_blast(world, path[-1], radius) if path and radius else ():
            view.tint(cell, (230, 60, 30), 0.3)

    def _likely_path(self, world: World, effects: Effects) -> list[Cell]:
        """As far as the hero knows: the real path would give away what the dark hides."""
        level, start = world.level, world.hero.cell
        reach = throw_reach(level.grid, start, self.cursor)
        if not self.throwing:
            reach = max(effect.range for effect in effects if isinstance(effect, Bolt))
        path = trace(level.grid, level.seems_open, start, self.cursor, reach)
        for index, cell in enumerate(path):
            if cell in level.occupants and level.view.visible_at[cell]:
                return path[: index + 1]
        return path


def _likely_blast(world: World, centre: Cell, radius: int) -> list[Cell]:
    level = world.level
    clear = ~level.known | level.memory.where("passes_blasts")
    rings = blast_rings(level.grid, clear, centre, radius)
    return [cell for ring in rings for cell in ring]


def _blast_radius(effects: Effects) -> int:
    for effect in effects:
        if isinstance(effect, Blast):
            return effect.radius
        if isinstance(effect, Bolt):
            return _blast_radius(effect.effects)
    return 0
