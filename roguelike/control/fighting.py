"""One blow at the most pressing foe, or one step towards it."""

from msgspec import Struct

from roguelike.base.geometry import Cell, grown
from roguelike.content.regions import LevelId
from roguelike.control.intents import BaseActivity, Stop
from roguelike.control.pacing import paced
from roguelike.control.pathfinding import is_safe
from roguelike.control.threats import by_urgency
from roguelike.control.waiting import is_mark_to_stay_on
from roguelike.control.walking import foes_struck, plan_route
from roguelike.control.warnings import Warnings, enters, peril_at
from roguelike.describe.beat import CRUSHING
from roguelike.describe.events import the
from roguelike.model.actor import BYSTANDERS, Actor, WindUp
from roguelike.model.commands import STEPS, Command, Step
from roguelike.model.world import World
from roguelike.rules.beat import is_pressed
from roguelike.rules.health import is_badly_hurt
from roguelike.rules.perception import is_seen, marked_cells, seen_at, visible_foes

STEP_OR_STRIKE = "Step aside, or walk into a foe to strike anyway."


class Chase(Struct):
    """Where a foe was when the hero stepped towards it, since the way may lead out of sight."""

    cell: Cell | None = None
    level: LevelId = ""
    commands: int = 0  # The world's count after that step. Any other command ends the chase.

    def note_step(self, world: World, cell: Cell) -> None:
        """The hero is about to step towards a foe on this cell."""
        self.cell, self.level, self.commands = cell, world.level.id, world.commands + 1

    def next_step(self, world: World) -> Command | None:
        """Another step that way, until the place comes into view."""
        cell, level = self.cell, world.level
        if cell is None or (self.level, self.commands) != (level.id, world.commands):
            return None
        if cell not in range(level.known.size) or is_seen(world, cell) or _refusal(world):
            return None
        if step := _step_towards(world, cell):
            self.note_step(world, cell)
        return step


def fight_step(
    world: World,
    target: Actor | None = None,
    warnings: Warnings | None = None,
    chase: Chase | None = None,
) -> Command | Stop:
    """A blow or a step at the most pressing foe. Naming the `target` skips the warnings."""
    foes = [foe for foe in by_urgency(world) if not foe.ally]  # A rabid ally is still an ally.
    foes = [foe for foe in foes if target in (None, foe)]
    if not foes:
        onward = chase.next_step(world) if chase and not target else None
        return onward or Stop("There is nothing in view to fight.")
    if target is None and (spoilable := _spoilable(world)) and spoilable in foes:
        foes = [spoilable]
    if target is None and (reason := _refusal(world)):
        return Stop(reason)
    for foe in foes:
        if blow := _blow_at(world, foe):
            return blow
        if step := _step_towards(world, foe.cell):
            warning = warnings.about_chasing(world, foe) if warnings and not target else ""
            if chase and not warning:
                chase.note_step(world, foe.cell)
            return Stop(warning) if warning else step
        if foe.windup:
            return Stop(f"You cannot reach {the(world, foe)} until its blow lands. Wait a turn.")
    return Stop(f"You know no safe way to {the(world, foes[0])}.")


def can_engage(world: World, foe: Actor) -> bool:
    """Whether fighting it is open to the hero, now or once its wind-up has landed."""
    return bool(foe.windup or _blow_at(world, foe) or _step_towards(world, foe.cell))


def _blow_at(world: World, foe: Actor) -> Step | None:
    here, offsets = world.hero.cell, world.level.grid.offsets
    return next((STEPS[way] for way in offsets if _strikes(world, here + offsets[way], foe)), None)


def _step_towards(world: World, cell: Cell) -> Command | None:
    walk = BaseActivity()
    step = plan_route(world, walk, grown(world.level.grid.mask_of([cell])))
    command = paced(world, walk.route, step) if step else None
    return None if isinstance(command, Stop) else command


def _strikes(world: World, cell: Cell, foe: Actor) -> bool:
    """Whether a step there is a plain blow at the foe, or a safe thrust or lunge."""
    if cell == foe.cell:
        return True
    if foe.cell != 2 * cell - world.hero.cell or foe not in foes_struck(world, cell):
        return False
    return not enters(world, cell) or is_safe(world, cell)


def _markers(world: World) -> dict[Actor, WindUp]:
    """The foes in view whose wind-ups mark the hero's cell."""
    here = world.hero.cell
    return {f: f.windup for f in visible_foes(world) if f.windup and here in f.windup.cells}


def _spoilable(world: World) -> Actor | None:
    """The one foe that marks the hero, if its marks would follow a step and a blow spoils them."""
    if marked_cells(world).count(world.hero.cell) == 1:
        for foe, windup in _markers(world).items():
            if windup.follows and windup.ability.fragile and _blow_at(world, foe):
                return foe
    return None


def _refusal(world: World) -> str:
    hero = world.hero
    if is_badly_hurt(hero):
        return "You are too badly hurt to fight without thinking. Choose each move yourself."
    if is_pressed(world, hero.cell):
        return f"{CRUSHING} {STEP_OR_STRIKE}"
    if is_mark_to_stay_on(hero.cell, visible_foes(world)):
        return "A wind-up is about to land here, and it will lay its maker open. Stay, and wait."
    if hero.cell in marked_cells(world) and not _spoilable(world):
        if any(windup.follows for windup in _markers(world).values()):
            return "A wind-up is following you. Spoil it, or get out of its range or line."
        return f"A wind-up is about to land here. {STEP_OR_STRIKE}"
    if hero.traits.afraid:
        return "You are too afraid to fight."
    for cell in world.level.grid.neighbours(hero.cell) if hero.traits.staggers else ():
        other = seen_at(world, cell)
        if peril_at(world, cell) or (other and (other.ally or other.mind in BYSTANDERS)):
            return "Your steps go astray, and a wrong one here would do harm."
    return ""
