"""Traits, and the things made of them: abilities, statuses, runes and talents."""

from functools import cache

from roguelike.base.grammar import capitalised, duration, lines, listed, sentence, so_many
from roguelike.content.abilities import Ability
from roguelike.content.effects import Effects
from roguelike.content.kinds import ActorKind
from roguelike.content.traits import Rune, StatusKind, Talent, Traits
from roguelike.describe.effects import effects_text
from roguelike.describe.figures import covers, numbers
from roguelike.describe.redundancy import new_figures, overlap, unsaid

NUMBERS = {
    "accuracy": "accuracy {:+}", "dodge": "dodge {:+}", "armour": "armour {:+}",
    "ambush": "ambush damage {:+}×", "regen": "health {:+} a turn", "stealth": "stealth {:+}",
    "radiance": "light radius {:+}", "night_sight": "sight in the dark {:+}",
    "senses": "senses creatures within {} cells", "might": "blow damage {:+}%",
    "marksmanship": "missile damage {:+}%", "potency": "potency {:+}%",
    "frailty": "damage taken {:+}%", "blow_time": "blow time {:+}%",
    "step_time": "step time {:+}%", "mending": "healing by rest {:+}%",
    "recharging": "recharging {:+}%", "fuel_use": "fuel use {:+}%", "appetite": "hunger {:+}%",
    "leech": "heals by {}% of each blow",
}  # fmt: skip
FLAGS = {
    "flies": "flies", "unseen": "unseen unless adjacent or shining", "reflects": "turns bolts back",
    "steadfast": "cannot be moved", "staggers": "half of all steps go astray",
    "holds": "cannot step", "helpless": "cannot act or dodge", "blind": "sees only one cell",
    "afraid": "cannot strike", "silenced": "cannot read or use abilities",
    "rabid": "is everyone's foe", "unhealing": "does not heal",
}  # fmt: skip
STYLES = {
    "pierce": "A blow also hits the cell behind.",
    "sweep": "A blow also hits the cells to either side.",
    "whirl": "A blow hits all eight cells around.",
    "reach": "A step towards a foe two cells off strikes it from there.",
    "lunge": "A step towards a foe two cells off closes, and strikes double.",
    "pass": "A step past a foe strikes it.",
}
TRIGGERS = {
    "on_hit": "On a hit", "on_struck": "When struck", "on_kill": "On a kill",
    "on_wait": "On waiting", "on_step": "On each step", "on_turn": "Each turn",
    "on_death": "On dying",
}  # fmt: skip
VICTIMS = {"on_hit": "the victim", "on_struck": "the attacker"}
SHAPES = {
    "cell": "", "line": "a line", "arc": "the three cells in front", "cone": "a cone",
    "burst": "a burst of radius {}", "ring": "all within {} cells", "cross": "a cross of radius {}",
    "chequer": "every other cell within {}",
}  # fmt: skip
ENDS = {"hurt": "Any hurt", "blow": "Striking a blow", "step": "A step"}


def trait_numbers(traits: Traits, skip: tuple[str, ...] = ()) -> list[str]:
    values = {key: getattr(traits, key) for key in NUMBERS if key not in skip}
    return [NUMBERS[key].format(value) for key, value in values.items() if value]


@cache
def traits_text(traits: Traits, skip: tuple[str, ...] = ()) -> str:
    """All that is not told already, by its own `about` or, for the numbers in `skip`, elsewhere."""
    parts, own = (
        trait_numbers(traits, skip),
        "it" if isinstance(traits, ActorKind) else "the bearer",
    )
    if traits.speed != 100 and not isinstance(traits, ActorKind):
        parts.append(f"speed {traits.speed}%")
    parts += [text for key, text in FLAGS.items() if getattr(traits, key)]
    if traits.light:
        parts.append(f"lights {so_many(traits.light.radius, 'cell')}")
    if traits.immune[1:] or any(not overlap(each.name, traits.about) for each in traits.immune):
        parts.append(f"never {listed((status.name for status in traits.immune), 'or')}")
    if traits.at_home:
        parts.append(f"at home in {listed(terrain.name for terrain in traits.at_home)}")
    triggers = [
        _trigger(traits, when, getattr(traits, key), VICTIMS.get(key, own))
        for key, when in TRIGGERS.items()
    ]
    styles = [STYLES[style] for style in traits.styles if overlap(STYLES[style], traits.about) < 2]
    return lines(
        sentence(unsaid(traits.about, *parts)),
        *unsaid(traits.about, *styles, *triggers),
        *(f"{capitalised(each.name)}: {ability_rules(each)}" for each in traits.abilities),
    )


def _trigger(traits: Traits, when: str, effects: Effects, who: str) -> str:
    """A talent's or a rune's `about` is of its rule, so only numbers are left to give."""
    if isinstance(traits, Talent | Rune) and covers(traits.about, effects):
        figures = numbers(effects, traits.about)
        return figures and f"{when}: {figures.lower()}"
    return upon(when, effects, who)


def upon(when: str, effects: Effects, who: str = "the target") -> str:
    return f"{when}: {effects_text(effects, who)}." if effects else ""


def all_effects(traits: Traits) -> Effects:
    found = [effect for key in TRIGGERS for effect in getattr(traits, key)]
    return (*found, *(e for each in traits.abilities for e in each.effects + each.after))


@cache
def ability_rules(ability: Ability) -> str:
    aimed_at = "the user" if ability.aim == "self" else "the target"
    caught = aimed_at if ability.shape == "cell" else "those caught"
    deeds = [effects_text(ability.effects, caught), effects_text(ability.after, aimed_at)]
    return f"{sentence(deeds, ', then ')} {sentence([*_terms(ability), _cooldown(ability)])}"


def _cooldown(ability: Ability) -> str:
    return f"ready again in {so_many(ability.cooldown, 'turn')}"


def _terms(ability: Ability) -> list[str]:
    shape = SHAPES[ability.shape].format(ability.radius)
    return [
        shape and f"covers {shape}",
        f"range {ability.range}" if ability.aim != "self" else "",
        "for a friend" if ability.aim == "friend" else "",
        f"winds up for {duration(ability.windup)}" if ability.windup else "",
        f"takes {duration(ability.time)}" if ability.time != 100 else "",
        f"burns {ability.fuel} fuel" if ability.fuel else "",
    ]


def ability_about(ability: Ability) -> str:
    about, effects = ability.about, ability.effects + ability.after
    if not covers(about, effects):
        return lines(about, ability_rules(ability))
    terms = sentence([*new_figures(about, *_terms(ability)), _cooldown(ability)])
    figures = numbers(effects, about, ranged=False)  # The ability has a range of its own.
    return lines(about, f"{figures} {terms}".strip())


def status_about(status: StatusKind) -> str:
    course = (
        f"Deals {status.damage} damage a turn." if status.damage else "",
        f"{ENDS[status.until]} ends it." if status.until else "",
        upon("When it runs out", status.on_end, "the bearer"),
    )
    return lines(status.about, traits_text(status), *unsaid(status.about, *course))


def rune_about(rune: Rune) -> str:
    curse = "Cursed: once worn, it stays on until enchanted or unbound." if rune.cursed else ""
    return lines(f"Rune of {rune.name}. {rune.about}".strip(), traits_text(rune), curse)


def talent_about(talent: Talent) -> str:
    return lines(talent.about, traits_text(talent), upon("When learned", talent.effects, "you"))
