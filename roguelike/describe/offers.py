"""What a talent, a path or a relic would do for this hero, and what it would work with."""

import re
from typing import Literal, NamedTuple, TypeAlias

from roguelike.base.grammar import capitalised, duration, lines, listed, paragraphs
from roguelike.content.effects import Spill, Summon, unfolded
from roguelike.content.kinds import ActorKind, HeroClass, ItemKind
from roguelike.content.synergy import all_effects
from roguelike.content.terrain import TerrainKind
from roguelike.content.traits import Path
from roguelike.content.wording import ITSELF, Target
from roguelike.describe.glossary import definition, glossary
from roguelike.describe.stat_changes import (
    Gain,
    having,
    own_statuses,
    stat_changes,
    stat_changes_under,
)
from roguelike.describe.strength import you
from roguelike.describe.synergies import lacking, possessions, works_against, works_with
from roguelike.describe.terrain import terrain_rules
from roguelike.describe.traits import traits_text, upon
from roguelike.model.actor import Actor
from roguelike.model.world import Choice, World
from roguelike.rules.choices import DECLINE, on_offer, options
from roguelike.rules.growth import open_talents

Role: TypeAlias = Literal[
    "rules",
    "boons",
    "terms",
    "figures",
    "while",
    "with",
    "against",
    "talents",
    "teaching",
    "flavour",
]
PERSONAL: tuple[Role, ...] = ("figures", "while", "with", "against")
RELIC = "A relic: once taken up it is yours for good, and needs no room in your pack."
STAKES = {
    "talent": "Damage is your own, before armour.",
    "path": "You walk one path, for the rest of the run. Damage is your own, before armour.",
    "relic": "A relic is yours for good, cost and all. Damage is your own, before armour.",
}


class Offer(NamedTuple):
    option: str  # What chooses it.
    name: str
    parts: dict[Role, str]  # In the order in which they are read.
    gain: Gain | None = None

    @property
    def about(self) -> str:
        """All that there is to say of it."""
        return lines(*self.parts.values())


def offers(world: World, choice: Choice) -> list[Offer]:
    """The answers to a choice, unless they are items in the pack."""
    found = [
        Offer(name, gain.name, appraisal(world, gain), gain)
        for name, gain in on_offer(world, choice).items()
    ]
    if DECLINE in options(world, choice):
        found.append(Offer(DECLINE, "none of them", {"rules": "They will not be offered again."}))
    return found


def appraisal(world: World, gain: Gain) -> dict[Role, str]:
    """What it does in this hero's hands, or would, by the part that each line plays."""
    hero, owned = world.hero, possessions(world)
    taker = having(hero, gain)
    terms = glossary(all_effects(gain), you(taker), own_statuses(gain)).splitlines()
    boons = tuple(f"{capitalised(each.name)}:" for each in own_statuses(gain))
    talents = gain.talents if isinstance(gain, Path) else ()
    names = listed(capitalised(t.name) + (" (taken)" if t in hero.talents else "") for t in talents)
    parts: dict[Role, str] = {
        "rules": rules_for(taker, gain),
        "boons": lines(*(line for line in terms if line.startswith(boons)), *_helpers(gain)),
        "terms": lines(*(line for line in terms if not line.startswith(boons)), *_grounds(gain)),
        "figures": stat_changes(world, gain),
        "while": lines(*(stat_changes_under(taker, each) for each in own_statuses(gain))),
        "with": works_with(gain, owned),
        "against": lines(works_against(gain, owned), lacking(gain, owned)),
        "talents": f"Opens the talents: {names}." if talents else "",
        "teaching": lines(*(in_a_line(having(taker, each), each) for each in talents)),
        "flavour": gain.about,
    }
    return {role: text for role, text in parts.items() if text}


def _helpers(gain: Gain) -> list[str]:
    """A line for each kind that it summons."""
    kinds = dict.fromkeys(e.monster for e in unfolded(all_effects(gain)) if isinstance(e, Summon))
    return [
        definition(
            kind.name,
            f"Health {kind.hp}, blow {kind.damage}. " + upon("On dying", kind.on_death, ITSELF),
        ).rstrip()
        for kind in kinds
        if isinstance(kind, ActorKind)
    ]


def _grounds(gain: Gain) -> list[str]:
    """A line for each kind of terrain that it leaves, if that does anything to a walker."""
    kinds = dict.fromkeys(e.terrain for e in unfolded(all_effects(gain)) if isinstance(e, Spill))
    found = {}
    for kind in (each for each in kinds if isinstance(each, TerrainKind) and not each.aflame):
        slow = f"A step onto it takes {duration(kind.time)}." if kind.time != 100 else ""
        found[kind.name] = lines(slow, terrain_rules(kind, Target("anyone on it", "them")))
    return [definition(name, rules) for name, rules in found.items() if rules]


def rules_for(hero: Actor, gain: Gain) -> str:
    """Its rules, with the damage that a hero who has it would do."""
    owner = you(hero)
    return lines(traits_text(gain, owner), upon("When taken", gain.effects, owner))


def in_a_line(hero: Actor, gain: Gain) -> str:
    """The same on one line, after its name."""
    name, rules = capitalised(gain.name), rules_for(hero, gain).replace("\n", " ")
    return f"{name}: " + re.sub(r"(?<=[a-z]): (?=[a-z0-9])", ", ", rules.removeprefix(f"{name}: "))


def gain_about(world: World, gain: Gain) -> str:
    """All that there is to say of a talent, a path or a relic, for this hero."""
    parts = appraisal(world, gain)
    if isinstance(gain, Path) and world.hero.path not in (None, gain):  # It is out of reach.
        parts = {role: parts[role] for role in parts if role not in PERSONAL}
    groups: tuple[tuple[Role, ...], ...] = (
        ("rules", "boons", "terms"),
        PERSONAL,
        ("talents", "teaching"),
        ("flavour",),
    )
    return paragraphs(*(lines(*(parts.get(role, "") for role in each)) for each in groups))


def relic_about(world: World, relic: ItemKind) -> str:
    """A relic that has not been taken up: on the floor, in a shop or in the pack."""
    parts = appraisal(world, relic)
    flavour = parts.pop("flavour", "")
    return lines(*parts.values(), RELIC, flavour)


def talents_ahead(world: World) -> str:
    """A line for each talent that could still be offered."""
    return paragraphs(*(in_a_line(having(world.hero, t), t) for t in open_talents(world)))


def paths_hint(hero_class: HeroClass) -> str:
    """'After the first boss: Firebrand, Beacon or Wickherd.', or nothing."""
    names = listed((capitalised(path.name) for path in hero_class.paths), "or")
    return f"After the first boss: {names}." if names else ""
