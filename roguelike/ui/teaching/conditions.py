"""The conditions that prompt a tip: `[not] NAME [ARGUMENT]`."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from roguelike.base.errors import unknown
from roguelike.base.geometry import Cell
from roguelike.control.pathfinding import known_stairs
from roguelike.control.threats import threats
from roguelike.control.waiting import is_mark_to_stay_on
from roguelike.model.actor import AiState
from roguelike.model.events import Event, Refused
from roguelike.model.item import GUTTERING_FUEL
from roguelike.model.world import World
from roguelike.rules import ember, gloom
from roguelike.rules.choices import pending
from roguelike.rules.fire import fuel_carried
from roguelike.rules.health import is_badly_hurt
from roguelike.rules.patience import is_impatient
from roguelike.rules.perception import is_seen, marked_cells, visible_foes, visible_monsters
from roguelike.rules.recovery import HUNGRY


class Moment(NamedTuple):
    """The world, and what has just happened in it."""

    world: World
    events: Sequence[Event] = ()  # Of the last command.


def _remembers(world: World, key: str) -> bool:
    return bool((world.level.known & world.level.memory.where(key)).any())


def _sees(world: World, key: str) -> bool:
    view = world.level.view
    return bool((view.visible[view.box] & world.level.memory.where(key, view.box)).any())


def _is_guttering(world: World) -> bool:
    flame = world.hero.flame
    return flame is not None and not world.hero.ember and flame.fuel <= GUTTERING_FUEL


def _distance(world: World, cell: Cell) -> int:
    return world.level.grid.distance(world.hero.cell, cell)


# What the hero knows.
FACTS: dict[str, Callable[[World], object]] = {
    "in_town": lambda w: w.level.depth == 0 and not w.hero.ember,
    "foe": visible_foes,
    "sleeper": lambda w: any(foe.mind is AiState.ASLEEP for foe in visible_foes(w)),
    "swift_foe": lambda w: any(foe.speed > w.hero.speed for foe in threats(w)),
    "captive": lambda w: any(each.mind is AiState.CAPTIVE for each in visible_monsters(w)),
    "guardian": lambda w: any(foe.kind.boss for foe in visible_foes(w)),
    "marked": lambda w: w.hero.cell in marked_cells(w),
    "worth_staying": lambda w: is_mark_to_stay_on(w.hero.cell, visible_foes(w)),
    "followed": lambda w: any(foe.windup and foe.windup.follows for foe in visible_foes(w)),
    "impatient": lambda w: any(is_impatient(foe) for foe in visible_foes(w)),
    "barrel": lambda w: _sees(w, "rolls"),
    "machinery": lambda w: _sees(w, "is_machine"),
    "mirror": lambda w: _sees(w, "is_mirror"),
    "in_beam": lambda w: w.hero.cell in w.level.view.beams.cells,
    "wounded": lambda w: w.hero.is_down_to(75),
    "badly_hurt": lambda w: is_badly_hurt(w.hero),
    "burning": lambda w: any(status.aflame for status in w.hero.statuses),
    "hungry": lambda w: w.hero.food is not None and w.hero.food <= HUNGRY,
    "flame": lambda w: w.hero.flame,
    "guttering": _is_guttering,
    "dry": lambda w: w.gloom_acts and not fuel_carried(w.hero),
    "gloom_rising": lambda w: gloom.is_rising(w) and gloom.gloom(w) > 0,
    "gloom_seen": lambda w: gloom.gloom(w) >= gloom.SEEN,
    "gloom_full": lambda w: gloom.gloom(w) == gloom.FULL,
    "cold_lamp": lambda w: _sees(w, "is_cold_lamp"),
    "spent_charge": lambda w: any(
        item.kind.recharges and item.charges < item.capacity and item.kind not in w.unknown
        for item in w.hero.pack
    ),
    "ember_in_view": lambda w: (
        not w.adventure
        and any(
            kind.homeward and is_seen(w, cell) for cell, kind in w.level.remembered_items.items()
        )
    ),
    "guarded": lambda w: any(
        k.boss and k not in w.slain and d == w.level.depth for k, d in w.met.items()
    ),
    "ember": lambda w: w.hero.ember,
    "ember_low": lambda w: w.hero.ember and w.hero.ember.fuel <= ember.LOW,
    "lamp_waiting": lambda w: w.level.lamps_waiting,
    "ability_used": lambda w: w.hero.ready_at,
    "has_ability": lambda w: w.hero.abilities,
    "unknown_item": lambda w: any(item.kind in w.unknown for item in w.hero.pack),
    "on_gear": lambda w: any(item.kind.slot for item in w.level.items.get(w.hero.cell, ())),
    "choice": pending,
    "way_down": lambda w: known_stairs(w.level, 1),
    "shop": lambda w: _remembers(w, "sells"),
    "lock": lambda w: _remembers(w, "key"),
}
# These take a number or an id.
QUESTIONS: dict[str, Callable[[Moment, str], object]] = {
    "depth": lambda s, n: s.world.level.depth >= int(n),
    "foe_within": lambda s, n: any(
        _distance(s.world, foe.cell) <= int(n) for foe in visible_foes(s.world)
    ),
    "refused": lambda s, why: any(isinstance(e, Refused) and why in e.reason for e in s.events),
}


def holds(condition: str, context: Moment) -> bool:
    """Return whether a condition is true."""
    name, _, argument = condition.removeprefix("not ").partition(" ")
    found = QUESTIONS[name](context, argument) if argument else FACTS[name](context.world)
    return bool(found) != condition.startswith("not ")


def check_condition(condition: str) -> None:
    """Raise `ValueError` if there is no such condition."""
    name, _, argument = condition.removeprefix("not ").partition(" ")
    if name not in (valid := QUESTIONS if argument else FACTS):
        raise ValueError(unknown("condition", name, valid))
