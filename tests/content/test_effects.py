"""Each effect says all that the rest of the game asks of it."""

from typing import get_args

import msgspec
import pytest

from roguelike.content import effects
from roguelike.content.effects import BaseEffect, Effect, Effects, Kill, effects_text, unfolded
from roguelike.content.loading import standard_content
from roguelike.content.wording import ITSELF, YOU
from roguelike.rules.effects import dispatch, footprint

BASES = (BaseEffect, effects.Harmful, effects.Harmless)
EFFECTS = [
    each
    for base in BASES
    for each in base.__subclasses__()
    if each not in BASES and each.__module__.startswith(effects.__name__)
]
HARM = {"do": "harm", "amount": [1, 2]}
SLOW = {"do": "inflict", "status": "slowed", "turns": 1}
BURST = {"do": "blast", "radius": 2, "colour": [1, 1, 1]}


def read(*tables):
    return msgspec.convert(tables, Effects, dec_hook=standard_content().find)


def test_every_effect_can_be_read_and_carried_out():
    assert set(EFFECTS) == set(get_args(Effect)) == set(dispatch._HANDLERS)


@pytest.mark.parametrize("effect", EFFECTS)
def test_every_effect_declares_its_harmfulness_wording_and_children(effect):
    assert hasattr(effect, "harmful")
    assert ("wording" in vars(effect)) != ("text" in vars(effect))
    fields = msgspec.structs.fields(effect)
    nested = {field.name: (Kill(),) for field in fields if field.type == Effects}
    specimen = effect(**{field.name: None for field in fields} | nested)
    assert len(list(unfolded((specimen,)))) == 1 + len(nested)
    assert effect in footprint._AREAS or not nested or effect is effects.Chance


@pytest.mark.parametrize(
    ("tables", "who", "text"),
    [
        ([SLOW], YOU, "slows you for 1 turn"),
        (
            [HARM, SLOW],
            YOU.single("the victim"),
            "deals 1-2 damage to the victim and slows it for 1 turn",
        ),
        ([SLOW, SLOW | {"status": "lamed"}], ITSELF, "slows itself and lames itself for 1 turn"),
        (
            [BURST | {"effects": [{"do": "when", "target": "foe", "effects": [HARM]}, SLOW]}],
            YOU,
            "deals 1-2 damage to every foe within 2 cells and slows everyone there for 1 turn",
        ),
        (
            [{"do": "when", "target": where, "effects": [HARM]} for where in ("wet", "lit")],
            YOU,
            "if you are in water or you are in the light, deals 1-2 damage to you",
        ),
        ([{"do": "summon", "monster": "rattlebones", "count": 2}], YOU, "summons 2 rattlebones"),
    ],
)
def test_effects_are_worded_as_one_sentence(tables, who, text):
    assert effects_text(read(*tables), who) == text
