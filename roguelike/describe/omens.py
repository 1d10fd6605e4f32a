"""Omens in words."""

from roguelike.base.grammar import capitalised, lines, paragraphs
from roguelike.content.omens import Omen
from roguelike.content.synergy import all_effects
from roguelike.content.wording import BEARER, YOU
from roguelike.describe.glossary import definition, glossary
from roguelike.describe.traits import traits_text
from roguelike.model.actor import Actor

TOUCHED = {"hero": "For you", "foes": "For each foe", "everyone": "For everyone"}


def omen_label(omen: Omen) -> str:
    """'Omen: Flooded'."""
    return f"Omen: {capitalised(omen.name)}"


def omen_about(omen: Omen) -> str:
    """What there is to fear and to gain, and then its traits in full."""
    rules = traits_text(omen, YOU if omen.touches == "hero" else BEARER)
    return paragraphs(
        lines(omen.fear, omen.gain),
        lines(f"{TOUCHED[omen.touches]}:", rules, glossary(all_effects(omen))) if rules else "",
        omen.about,
    )


def omen_on(monster: Actor) -> str:
    """What its level's omen does for a monster, if anything."""
    if not (monster.omen and monster.feels_omen):
        return ""
    rules = traits_text(monster.omen, BEARER)
    return definition(f"{monster.omen.name} (omen)", rules) if rules else ""


def omen_below(omen: Omen) -> str:
    """What the stairs above it say."""
    return lines(f"Omen below: {capitalised(omen.name)}.", omen.fear, omen.gain)
