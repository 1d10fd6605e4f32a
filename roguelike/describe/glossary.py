"""Explaining the statuses and gases that rules text names."""

from collections.abc import Sequence

from roguelike.base.grammar import (
    capitalised,
    lines,
)
from roguelike.content.abilities import Ability
from roguelike.content.effects import (
    Effects,
    Inflict,
    Kill,
    Release,
    Summon,
    unfolded,
)
from roguelike.content.terrain import TerrainKind
from roguelike.content.traits import StatusKind
from roguelike.content.wording import BEARER, YOU, Target
from roguelike.describe.statuses import status_rules
from roguelike.describe.terrain import terrain_rules
from roguelike.describe.traits import ability_rules


def glossary(effects: Effects, owner: Target = YOU, borne: Sequence[StatusKind] = ()) -> str:
    """A line to explain each status that the effects inflict, and each gas that they release.

    Those that are `borne` by the effects' `owner` are told with the owner's own damage.
    """
    terms = {}
    summons = [each for each in unfolded(effects) if isinstance(each, Summon)]
    for effect in unfolded(effects):
        match effect:
            case Inflict(StatusKind(on_end=(Kill(),))) if any(effect in s.effects for s in summons):
                pass  # The summons has said how long it lives.
            case Inflict(StatusKind() as status):
                bearer = owner.with_source_under(status) if status in borne else BEARER
                terms[status.name] = status_rules(status, bearer)
            case Release(TerrainKind() as gas):
                terms[gas.name] = terrain_rules(gas, Target("anyone in it", "them"))
    return lines(*(definition(name, rules) for name, rules in terms.items() if rules))


def definition(name: str, rules: str) -> str:
    """A term and its rules on one line: 'Bleeding: on each step, deals 2 damage.'"""
    rules = rules.replace("\n", " ").replace(": ", ", ")
    return f"{capitalised(name)}: {rules[:1].lower()}{rules[1:]}"


def ability_about(ability: Ability, user: Target = YOU) -> str:
    """One of the hero's abilities: its rules, the terms that they use, and its flavour."""
    return lines(ability_rules(ability, user), glossary(ability.all_effects), ability.about)
