"""The `reverse` effect, which is how dampers work."""

from roguelike.base.geometry import Cell
from roguelike.content import effects
from roguelike.model import events
from roguelike.rules import airflow
from roguelike.rules.effects.dispatch import EffectContext, handler
from roguelike.rules.effects.footprint import Aim
from roguelike.rules.perception import is_seen


def lanes_reversed(effect: effects.Reverse, aim: Aim) -> list[Cell]:
    """The cells whose draught it would turn about."""
    near = aim.around.burst_cells(aim.cell, effect.radius)
    return airflow.lanes(aim.around.terrain, near)


@handler
def _reverse(effect: effects.Reverse, ctx: EffectContext) -> None:
    terrain = ctx.world.level.terrain
    if cells := lanes_reversed(effect, ctx.aim):
        seen = [cell for cell in cells if is_seen(ctx.world, cell)]
        shown = (seen or cells)[0]
        ctx.emit(events.SignalAnswered(shown, bool(seen), terrain.at(shown)))
        terrain.transform(cells, "reversed")
