"""The forecast, and what each monster is up to."""

from roguelike.base.grammar import counted
from roguelike.loop.forecast import Act, Plan
from roguelike.model.actor import Actor, Mind
from roguelike.model.world import World
from roguelike.rules.perception import is_seen
from roguelike.ui.descriptions.phrases import so_many

HOW_OFTEN = {0: "no move", 1: "", 2: "acts twice"}


def plan_text(plan: Plan) -> str:
    return f"if you {plan.verb}: {so_many(plan.time / 100, 'turn')}"


def monster_note(world: World, monster: Actor, acts: list[Act]) -> str:
    notes = [*state_of_mind(world, monster), how_often(monster, acts), *status_names(monster)]
    return " · ".join(filter(None, notes))


def state_of_mind(world: World, monster: Actor) -> list[str]:
    return [monster.stance] if is_seen(world, monster.cell) else ["sensed", monster.stance]


def how_often(monster: Actor, acts: list[Act]) -> str:
    """Before the hero's next turn. Once is not worth saying."""
    if monster.mind in (Mind.ASLEEP, Mind.CAPTIVE) or monster.traits.helpless:
        return ""
    count = sum(act.actor is monster for act in acts)
    return HOW_OFTEN.get(count, f"acts {count}×")


def status_names(monster: Actor) -> list[str]:
    return [status.name for status in monster.statuses]


def windup_notes(monster: Actor, acts: list[Act]) -> list[str]:
    if not monster.windup:
        return []
    lands = any(act.actor is monster and act.lands for act in acts)
    when = "lands before your turn!" if lands else "lands after your turn"
    return [f"winding up {counted(1, monster.windup.ability.name)}", when]
