"""When waiting pays: to shed a status, or to take a wind-up that lays its maker open."""

from collections.abc import Iterable

from roguelike.base.geometry import Cell
from roguelike.content import effects as fx
from roguelike.content.abilities import Ability
from roguelike.content.traits import StatusKind
from roguelike.model.actor import Actor


def is_mark_to_stay_on(cell: Cell, foes: Iterable[Actor]) -> bool:
    """Whether these foes have marked a cell, and only with wind-ups that are worth taking."""
    coming = [foe.windup.ability for foe in foes if foe.windup and cell in foe.windup.cells]
    return bool(coming) and all(_is_worth_taking(ability) for ability in coming)


def ends_by_waiting(status: StatusKind) -> bool:
    """Whether it is harmful, and keeping still cures it."""
    cures = (effect for effect in fx.unfolded(status.on_wait) if isinstance(effect, fx.Cure))
    return status.harmful and any(status in cure.statuses for cure in cures)


def _is_worth_taking(ability: Ability) -> bool:
    """It makes its user frail, and does no harm that waiting will not end."""
    effects = list(fx.unfolded(ability.effects))
    on_user = [each for e in effects if isinstance(e, fx.Inward) for each in e.children]
    opens = any(status and status.frailty > 0 for status in map(_status_given, on_user))
    harms = (e for e in effects if e.harmful and not e.children and e not in on_user)
    return opens and all(each and ends_by_waiting(each) for each in map(_status_given, harms))


def _status_given(effect: fx.Effect) -> StatusKind | None:
    status = effect.status if isinstance(effect, fx.Inflict) else None
    return status if isinstance(status, StatusKind) else None
