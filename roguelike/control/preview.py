"""What a throw, a wand or an ability would reach, as far as the hero knows."""

from typing import NamedTuple, TypeAlias

from roguelike.base.geometry import Cell
from roguelike.base.rng import Dice
from roguelike.content.effects import Bolt, Harm
from roguelike.content.kinds import Family
from roguelike.model.actor import Actor
from roguelike.model.commands import Invoke, Shove, Throw, Use
from roguelike.model.world import World
from roguelike.rules import odds
from roguelike.rules.effects.footprint import ability_footprint, footprint, throw_footprint
from roguelike.rules.shoving import shove_footprint
from roguelike.rules.trajectory import Surroundings

Aimed: TypeAlias = Throw | Use | Invoke

# What a wand that has not been identified is taken to do.
UNKNOWN_ZAP = (Bolt(odds.THROW_RANGE, (0, 0, 0), (Harm(Dice(0, 1)),)),)


class Preview(NamedTuple):
    """What aiming shows."""

    path: list[Cell]
    area: list[Cell]
    endangered: list[Actor]  # The hero, allies and captives.


def preview_of(world: World, command: Aimed | Shove) -> Preview:
    """The footprint of one of the hero's commands, and the friends whom it would harm."""
    hero, around = world.hero, Surroundings(world, known=True)
    target = hero.cell if isinstance(command, Shove) or command.target is None else command.target
    if isinstance(command, Shove):
        found = shove_footprint(around, hero, command.direction)
    elif isinstance(command, Invoke):
        ability = world.content.abilities[command.ability]
        found = ability_footprint(around, hero, ability, target)
        if ability.aim == "self":  # Its price is one that the hero has chosen to pay.
            found.harmed.discard(hero.cell)
    else:
        item = hero.item(command.letter)
        assert item
        seems = world.apparent(item)
        if isinstance(command, Throw):
            found = throw_footprint(around, hero, seems, target)
        else:
            effects = UNKNOWN_ZAP if isinstance(seems.kind, Family) else seems.kind.effects
            found = footprint(around, hero, effects, target)
    area = sorted(found.cells)
    if area == found.path[-1:] and not any(map(around.actor_at, area)):
        area = []  # It only comes down on bare ground, as its path shows.
    harmed = [actor for actor in around.actors() if actor.cell in found.harmed]
    return Preview(found.path, area, [actor for actor in harmed if not hero.opposes(actor)])
