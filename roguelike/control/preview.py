"""What a throw, a wand or an ability would reach, as far as the hero knows."""

from typing import NamedTuple, TypeAlias

from roguelike.base.geometry import Cell
from roguelike.base.rng import Dice
from roguelike.content.effects import Bolt, Dig, Effects, Harm, unfolded
from roguelike.content.kinds import Family, ItemKind
from roguelike.control.immunity import is_harmless
from roguelike.control.warnings import about_landing
from roguelike.model.actor import Actor
from roguelike.model.commands import Invoke, Shove, Throw, Use
from roguelike.model.world import TICKS_PER_TURN, World
from roguelike.rules.effects.aftermath import add_aftermath
from roguelike.rules.effects.footprint import (
    Footprint,
    ability_footprint,
    footprint,
    throw_footprint,
)
from roguelike.rules.energy import ticks_to_wait
from roguelike.rules.shoving import shove_footprint
from roguelike.rules.throwing import throw_time
from roguelike.rules.trajectory import Surroundings

Aimed: TypeAlias = Throw | Use | Invoke


class Preview(NamedTuple):
    """What aiming shows."""

    path: list[Cell]
    area: list[Cell]
    endangered: list[Actor]  # The hero, allies and captives.
    peril: str = ""  # What is wrong with the place that the hero would leap to, as a sentence.


def preview_of(world: World, command: Aimed | Shove) -> Preview:
    """The footprint of one of the hero's commands, and the friends whom it would harm."""
    hero, around = world.hero, Surroundings(world, known=True)
    target = hero.cell if isinstance(command, Shove) or command.target is None else command.target
    time = 100
    if isinstance(command, Shove):
        found = shove_footprint(around, hero, command.direction)
    elif isinstance(command, Invoke):
        ability = world.content.abilities[command.ability]
        found, time = ability_footprint(around, hero, ability, target), ability.time
        if ability.aim == "self":  # Its price is one that the hero has chosen to pay.
            found.harmed.discard(hero.cell)
    else:
        item = hero.item(command.letter)
        assert item
        seems = world.apparent(item)
        if isinstance(command, Throw):
            found, time = throw_footprint(around, hero, seems, target), throw_time(hero, seems)
        else:
            unknown = isinstance(seems.kind, Family)
            effects = _unknown_zap(world, seems.kind) if unknown else seems.kind.effects
            found = footprint(around, hero, effects, target)
    ticks = ticks_to_wait(hero, time)
    add_aftermath(found, around, max((world.tick % TICKS_PER_TURN + ticks) // TICKS_PER_TURN, 1))
    area = sorted(found.cells)
    if area == found.path[-1:] and not any(map(around.actor_at, area)):
        area = []  # It only comes down on bare ground, as its path shows.
    harmed = [actor for actor in around.actors() if _is_harmed(actor, found)]
    landing = found.landings.get(hero)
    peril = "" if landing is None else about_landing(world, landing, time)
    return Preview(found.path, area, [actor for actor in harmed if not hero.opposes(actor)], peril)


def _is_harmed(actor: Actor, found: Footprint) -> bool:
    """Whether anything would reach the actor that it is not proof against."""
    causes = (cause for cause, cells in found.harms if actor.cell in cells)
    return actor.cell in found.harmed and not all(is_harmless(cause, actor) for cause in causes)


def _unknown_zap(world: World, family: ItemKind) -> Effects:
    """A harmful bolt that goes as far as any of the family does, so that it tells of none."""
    kinds = [
        each for each in world.content.items.values() if each.family and each.family.id == family.id
    ]
    effects = [effect for kind in kinds for effect in unfolded(kind.effects)]
    reach = max((each.range for each in effects if isinstance(each, Bolt | Dig)), default=1)
    pierces = any(isinstance(each, Bolt) and each.pierces for each in effects)
    return (Bolt(reach, (Harm(Dice(0, 1)),), pierces=pierces),)
