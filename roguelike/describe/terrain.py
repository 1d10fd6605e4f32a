"""Rules text for terrain and gases."""

from roguelike.base.grammar import (
    duration,
    lines,
    sentence,
    sentences,
    so_many,
)
from roguelike.content.terrain import TerrainKind
from roguelike.content.wording import YOU, Target
from roguelike.describe.beat import machine_rules
from roguelike.describe.traits import upon
from roguelike.rules.airflow import REACH
from roguelike.rules.draughts import GUST_EVERY

OPTICS = {
    "rising": "Turns a beam: eastward to northward, and westward to southward.",
    "falling": "Turns a beam: eastward to southward, and westward to northward.",
    "prism": "A beam goes on through it, and to both sides.", "clear": "A beam goes through it.",
}  # fmt: skip


def terrain_rules(kind: TerrainKind, who: Target = YOU) -> str:
    """What terrain or a gas does to whoever meets it."""
    slow = kind.opens_to and kind.time != 100
    return lines(
        f"Walking into it clears it, in {duration(kind.time)}." if slow else "",
        _lamp_rules(kind),
        _wax_rules(kind),
        _draught_rules(kind),
        _beam_rules(kind),
        "A shove sends it rolling, until it bursts." if kind.rolls else "",
        upon("On entering", kind.on_enter, who),
        upon("Each turn", kind.on_stand, who) if kind.on_stand != kind.on_enter else "",
        upon("On the beat", kind.on_beat, who),
        machine_rules(kind),
        upon("When pushed", kind.on_push, who),
        upon("When it sets" if kind.sets == 1 else "When it goes off", kind.on_fade, who),
        upon("Touched by flame", kind.explodes, who),
    )


def _wax_rules(kind: TerrainKind) -> str:
    if kind.sets:
        return f"It sets in {so_many(kind.sets, 'turn')}."
    warms = f"a turn of heat makes {kind.warms_to.name} of it" if kind.warms_to else ""
    return sentences([warms, "with no heat, it hardens again" if kind.cools_to else ""])


def _draught_rules(kind: TerrainKind) -> str:
    if not kind.blows:
        return ""
    return lines(
        f"It carries gas up to {REACH} cells a turn, and fliers 1 cell in {GUST_EVERY} turns.",
        f"A flame in it burns twice as fast, and throws sparks {REACH} cells downwind.",
        upon("Sparks", kind.on_sparks, Target("the first in the way", "them")),
        f"Fire on it or beside it runs downwind, as {kind.fans_to.name}." if kind.fans_to else "",
    )


def _beam_rules(kind: TerrainKind) -> str:
    casts = "Casts a beam north, south, east and west. Whoever stops one is {0.name}."
    caught = Target("anyone else on whom that swings a beam", "them")
    return lines(
        casts.format(kind.casts) if kind.casts else "",
        OPTICS.get(kind.optic or "", ""),
        upon("When pushed", kind.on_flash, caught),
    )


def _lamp_rules(kind: TerrainKind) -> str:
    lit = kind.lights_to or kind
    shines = f"sheds light for {so_many(lit.light.radius, 'cell')}" if lit.light else ""
    if kind.hearth:
        return "Walk into it with the First Ember to win."
    if kind.lights_to:
        cost = f"takes {so_many(kind.fuel, 'turn')} of fuel to light" if kind.fuel else ""
        return sentence([cost, shines], ", and then ")
    return sentences([shines, "some monsters put it out"]) if kind.snuffs_to else ""


def terrain_about(kind: TerrainKind) -> str:
    """The rules and flavour of terrain or a gas."""
    return lines(terrain_rules(kind), kind.about)
