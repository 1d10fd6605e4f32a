"""What every errand does before its own work: look for a reason to stop, and keep a light."""

from roguelike.ai.errands.exploring import explore
from roguelike.ai.errands.fighting import can_engage
from roguelike.ai.errands.foresight import blow_ahead, sleeper_ahead
from roguelike.ai.errands.gathering import pick_up
from roguelike.ai.errands.kinds import Errand, Explore, Rest, Run, Stop, Travel
from roguelike.ai.errands.resting import rest
from roguelike.ai.errands.running import run
from roguelike.ai.errands.travelling import travel
from roguelike.ai.kit import is_brief, torch_to_tend
from roguelike.ai.threats import snipers, threats
from roguelike.ai.vigil import Vigil
from roguelike.ai.wayfinding import is_near_explosive
from roguelike.model.commands import Command, Step, Use
from roguelike.model.world import World
from roguelike.rules.perception import marked_cells

GAS_MARGIN = 2


def next_step(world: World, errand: Errand, gather: bool = True) -> Command | Stop:
    """Play each command before asking for the next. Without `gather`, nothing is picked up."""
    before, now = errand.vigil, Vigil.begin(world, errand.vigil)
    errand.vigil = now
    if before and (news := before.news(world, now, isinstance(errand, Rest))):
        return Stop(news)
    if before and before.depth != now.depth:
        if not isinstance(errand, Travel) or errand.depth is None:
            return Stop("You have fallen, and stop.")
        errand.route, errand.shunned = [], []
    if first := _refusal(world, errand) or _keep_light(world, errand):
        return first
    if isinstance(errand, Rest):
        return rest(world, errand)
    if isinstance(errand, Explore):
        answer = explore(world, errand, gather)
        if before and isinstance(answer, Step):  # So exploring afresh goes on past the warning.
            answer = sleeper_ahead(world, answer) or answer
    elif gather and before and (get := pick_up(world)):
        return get
    else:
        answer = run(world, errand) if isinstance(errand, Run) else travel(world, errand)
    return (blow_ahead(world, answer) if isinstance(answer, Step) else None) or answer


def _refusal(world: World, errand: Errand) -> Stop | None:
    """Travelling or running may be a flight, so a foe that is old news forbids neither."""
    verb, resting = type(errand).__name__.lower(), isinstance(errand, Rest)
    if isinstance(errand, Explore) and world.hero.cell in marked_cells(world):
        return Stop("A wind-up is about to land here. Step aside first.")
    if isinstance(errand, Explore | Rest):
        for foe in threats(world) or (snipers(world) if resting else ()):
            if resting or can_engage(world, foe):  # Or neither chore would be left to the player.
                return Stop(f"You see {foe.kind.one}, and cannot {verb} with it in view.")
    if world.hero.traits.staggers and not resting:
        return Stop(f"You cannot {verb} while your steps go astray.")
    return None


def _keep_light(world: World, errand: Errand) -> Use | Stop | None:
    """A torch that burnt out is replaced. One that was put out is left to the player."""
    pack, flames, torches = world.hero.pack, errand.flames, errand.torches
    errand.flames = sum(item.lit for item in pack)
    errand.torches = sum(item.count for item in pack if item.kind.fuel)
    if errand.flames or not flames:
        return None
    torch = torch_to_tend(world)
    if (
        torch
        and errand.torches < torches
        and not is_brief(torch)
        and not is_near_explosive(world, GAS_MARGIN)
    ):
        return Use(torch.letter)
    return Stop("You stop as the light fails.")
