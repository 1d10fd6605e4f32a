"""A cursor on the map: to ask what things are, or to aim a throw, a shot, a wand or an ability."""

from typing import Literal, TypeAlias

from tcod.console import Console

from roguelike.base.geometry import DELTAS, Cell
from roguelike.base.grammar import capitalised, lines, listed
from roguelike.content.abilities import Ability
from roguelike.content.kinds import Family
from roguelike.control import plans
from roguelike.control.intents import TakeAim
from roguelike.control.preview import Aimed, Preview, preview_of
from roguelike.control.threats import by_urgency
from roguelike.describe.cells import About, cell_in_full
from roguelike.describe.events import the
from roguelike.describe.glossary import ability_about
from roguelike.describe.items import item_note, throw_text, use_text
from roguelike.describe.strength import you
from roguelike.engine.input import Click, Hover, Input, Key
from roguelike.engine.pad_layout import PadLayout
from roguelike.engine.screens import Details
from roguelike.engine.state import Pop, Push, Transition
from roguelike.model.commands import Invoke, Throw, Use
from roguelike.model.item import Item
from roguelike.model.world import World
from roguelike.rules import odds
from roguelike.rules.perception import seen_at, visible_monsters
from roguelike.ui.app import App, Screen
from roguelike.ui.hud.play_screen import draw_play_screen
from roguelike.ui.icons import icon_name, kind_at
from roguelike.ui.pad_layouts import PREVIOUS, cursor_layout

# The keys that begin a look or an aim also finish it.
CONFIRMING = ("wait", "throw", "zap", "look", "shoot", "abilities")
Means: TypeAlias = Literal["throw", "zap", "invoke"]


def describe_cell(world: World, cell: Cell) -> Transition:
    """Open the full description of a cell."""
    return Push(Details(*cell_in_full(world, cell), icon=icon_name(kind_at(world, cell))))


class LookMode(Screen, tag="look"):
    """A cursor on the map, to ask what things are."""

    cursor: Cell

    @classmethod
    def at_nearest(cls, world: World) -> "LookMode":
        """Start looking at the most pressing monster, or else at the hero."""
        look = cls(world.hero.cell)
        look.cursor = [*look.targets(world), world.hero.cell][0]
        return look

    def targets(self, world: World) -> list[Cell]:
        """Return where Tab goes: to foes, the most pressing first, and only then to friends."""
        others = sorted(visible_monsters(world), key=lambda m: not world.hero.opposes(m))
        return list(dict.fromkeys(monster.cell for monster in by_urgency(world) + others))

    def confirm(self, app: App) -> Transition | None:
        """Act on the cell under the cursor."""
        return describe_cell(app.world, self.cursor)

    def pad_layout(self, app: App) -> PadLayout:
        return cursor_layout()

    def input(self, app: App, event: Input) -> Transition | None:
        grid = app.world.level.grid
        match event:
            case Key("escape") | Click(right=True):
                return Pop()
            case Key(name) if name == "enter" or app.keys.action(name) in CONFIRMING:
                return self.confirm(app)
            case Key(name) if name in ("tab", PREVIOUS):
                cells, step = self.targets(app.world), 1 if name == "tab" else -1
                following = cells.index(self.cursor) + step if self.cursor in cells else 0
                self.cursor = cells[following % len(cells)] if cells else self.cursor
            case Key(name) if way := app.direction(name):
                (x, y), (dx, dy) = grid.xy(self.cursor), DELTAS[way]
                if grid.contains(x + dx, y + dy):
                    self.cursor = grid.cell(x + dx, y + dy)
            case Key(" "):  # Unless the player has made it a direction.
                return self.confirm(app)
            case Hover(x, y, within) | Click(x, y, _, within):
                if (cell := app.camera.to_cell(grid, x, y, app.size, within)) is not None:
                    self.cursor = cell
                    return self.confirm(app) if isinstance(event, Click) else None
        return None

    def draw(self, app: App, console: Console) -> None:
        hints = [("Enter", "details"), ("Tab", "next"), ("Esc", "back"), ("Arrows", "look")]
        draw_play_screen(app, console, hints, self.cursor, follow_cursor=True)


class Targeting(LookMode, tag="targeting"):
    """Aiming a throw, a shot, a wand or an ability."""

    means: Means
    what: str  # An item's letter, or an ability's id.
    warned: Cell | None = None  # An aim that would catch a friend, and has been confirmed once.

    @classmethod
    def of(cls, world: World, means: Means, what: str) -> "Targeting":
        """Start aiming an item or an ability, at its likeliest target."""
        aim = cls(world.hero.cell, means, what)
        aim.cursor = [*aim.targets(world), world.hero.cell][0]
        return aim

    def targets(self, world: World) -> list[Cell]:
        aim = self._ability(world).aim if self.means == "invoke" else "foe"
        if aim == "friend":
            return [monster.cell for monster in visible_monsters(world) if monster.ally]
        return [monster.cell for monster in by_urgency(world)] if aim == "foe" else []

    def confirm(self, app: App) -> Transition | None:
        world, command = app.world, self._command()
        inward = self.means == "invoke" and self._ability(world).aim == "self"
        if self.cursor == world.hero.cell and not inward:
            return None
        if app.control.start(command if self.warned == self.cursor else TakeAim(command)):
            self.warned = self.cursor
            return None
        return Pop()

    def draw(self, app: App, console: Console) -> None:
        world = app.world
        preview, plan = preview_of(world, self._command()), self._plan(world)
        verb = "zap" if self.means == "zap" else plan.verb.removesuffix(" it")
        if (remark := aim_warning(world, preview)) and self.warned == self.cursor:
            remark += f" Confirm again to {verb} anyway."
        hints = [("Enter", verb), ("Tab", "next"), ("Esc", "cancel"), ("Arrows", "aim")]
        about = self._about(world, preview.path)
        draw_play_screen(app, console, hints, self.cursor, True, remark, about, plan, preview)

    def _ability(self, world: World) -> Ability:
        return world.content.abilities[self.what]

    def _item(self, world: World) -> Item:
        item = world.hero.item(self.what)
        assert item
        return world.apparent(item)

    def _command(self) -> Aimed:
        if self.means == "invoke":
            return Invoke(self.what, self.cursor)
        return (Throw if self.means == "throw" else Use)(self.what, self.cursor)

    def _plan(self, world: World) -> plans.PlannedAction:
        if self.means == "invoke":
            return plans.plan_to_invoke(self._ability(world), self.cursor)
        plan = plans.plan_to_throw if self.means == "throw" else plans.plan_to_use
        item = world.hero.item(self.what)
        assert item
        return plan(world, item, self.cursor)

    def _about(self, world: World, path: list[Cell]) -> About:
        if self.means == "invoke":
            return About(
                self._ability(world).name, ability_about(self._ability(world), you(world.hero))
            )
        item, hero = self._item(world), world.hero
        kind = item.kind
        if self.means == "zap":
            return About(kind.name, lines(use_text(kind), item_note(item), kind.about))
        figures, chance = throw_text(kind), ""
        if not kind.shatters and not isinstance(kind, Family):
            figures = f"Damage {odds.missile_damage(hero, item)}."
            if victim := seen_at(world, path[-1]) if path else None:
                percent = odds.dodged(odds.THROWN_ACCURACY, victim)
                chance = f"{percent}% to hit {the(world, victim)}."
        supply = f"Range {odds.missile_range(hero, item)}. You have {item.count}."
        return About(kind.name, lines(chance, figures, supply, kind.about))


def aim_warning(world: World, preview: Preview) -> str:
    """Whom an aim would hurt that it should not, and any peril that it would land the hero in."""
    friends = [the(world, actor) for actor in preview.endangered if actor is not world.hero]
    warnings = ["You are inside the blast!"] if world.hero in preview.endangered else []
    if friends:
        warnings.append(capitalised(f"{listed(dict.fromkeys(friends))} would be hit!"))
    return " ".join([*warnings, preview.peril]).strip()
