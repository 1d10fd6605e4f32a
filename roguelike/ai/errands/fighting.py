"""One blow at the nearest foe, or one step towards it."""

from roguelike.ai.errands.kinds import BaseErrand, Stop
from roguelike.ai.errands.walking import head_for, struck
from roguelike.ai.perils import enters, peril_at
from roguelike.ai.wayfinding import is_safe
from roguelike.base.geometry import Cell, grown
from roguelike.model.actor import Actor, Mind
from roguelike.model.commands import STEPS, Command
from roguelike.model.world import World
from roguelike.rules.health import is_badly_hurt
from roguelike.rules.perception import marked_cells, seen_at, visible_foes


def fight_step(world: World, target: Actor | None = None) -> Command | Stop:
    """A player who names the `target` has thought about it, and is not held back."""
    grid, here = world.level.grid, world.hero.cell
    foes = [foe for foe in visible_foes(world) if not foe.ally]  # A rabid ally is still an ally.
    foes = [foe for foe in foes if target in (None, foe)]
    if not foes:
        return Stop("There is nothing in view to fight.")
    if target is None and (reason := _refusal(world)):
        return Stop(reason)
    foe = min(foes, key=lambda foe: (grid.distance(here, foe.cell), foe.mind is Mind.ASLEEP))
    for direction, offset in grid.offsets.items():
        if _strikes(world, here + offset, foe):
            return STEPS[direction]
    beside = grown(grid.mask_of([each.cell for each in foes]))
    step = head_for(world, BaseErrand(), beside)
    return step or Stop(f"You know no safe way to the {foe.kind.name}.")


def _strikes(world: World, cell: Cell, foe: Actor) -> bool:
    """Whether a step there is a plain blow at the foe, or a safe thrust or lunge."""
    if cell == foe.cell:
        return True
    if foe.cell != 2 * cell - world.hero.cell or foe not in struck(world, cell):
        return False
    return not enters(world, cell) or is_safe(world, cell)


def _refusal(world: World) -> str:
    hero = world.hero
    if is_badly_hurt(hero):
        return "You are too badly hurt to fight without thinking. Choose each move yourself."
    if hero.cell in marked_cells(world):
        return "A wind-up is about to land here. Step aside, or strike by moving."
    if hero.traits.afraid:
        return "You are too afraid to fight."
    for cell in world.level.grid.neighbours(hero.cell) if hero.traits.staggers else ():
        other = seen_at(world, cell)
        if peril_at(world, cell) or (other and (other.ally or other.mind is Mind.CAPTIVE)):
            return "Your steps go astray, and a wrong one here would do harm."
    return ""
