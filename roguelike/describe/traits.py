"""Rules text for traits, and what is made of them: abilities, statuses, runes and talents."""

from collections.abc import Sequence
from functools import cache

from roguelike.base.grammar import (
    capitalised,
    duration,
    lines,
    listed,
    sentence,
    sentences,
    so_many,
)
from roguelike.content.abilities import Ability, Habits
from roguelike.content.effects import (
    Effects,
    Inflict,
    Kill,
    Release,
    Summon,
    effects_text,
    unfolded,
)
from roguelike.content.kinds import ActorKind
from roguelike.content.synergy import all_effects
from roguelike.content.terrain import TerrainKind
from roguelike.content.traits import Rune, StatusKind, Talent, Traits
from roguelike.content.wording import YOU, Target
from roguelike.describe.beat import machine_rules
from roguelike.rules.airflow import REACH
from roguelike.rules.draughts import GUST_EVERY
from roguelike.rules.recharging import CELLS_PER_TURN

NUMBERS = {
    "accuracy": "accuracy {n:+}", "dodge": "dodge {n:+}", "armour": "armour {n:+}",
    "ambush": "ambushes any foe not yet hunting, with {n:+} to the damage multiple",
    "regen": "heals {n} health a turn", "stealth": "noticed from {cells} {nearer}",
    "radiance": "light radius {n:+}", "night_sight": "sees in the dark for {cells} {more}",
    "senses": "senses creatures within {cells}", "might": "blow damage {n:+}%",
    "marksmanship": "missile damage {n:+}%", "potency": "wand, flask and ability damage {n:+}%",
    "frailty": "damage taken {n:+}%", "blow_time": "blows take {size}% {more} time",
    "step_time": "steps take {size}% {more} time", "mending": "natural healing {n:+}%",
    "recharging": "recharge rate {n:+}%",
    "fuel_use": "burns {size}% {more} fuel, in flames and in lamps",
    "appetite": "needs {size}% {more} food", "leech": "heals by {n}% of each blow's damage",
    "blow_noise": "blows are heard {cells} further, and kills are heard too",
    "step_noise": "steps wake sleepers within {cells}",
    "gloom_rate": "gains {size}% {more} Gloom",
    "gloom_in_light": "the Gloom rises even in light, at {n}% of its rate in the dark",
    "notice": "every wind-up takes {turns} longer to land",
    "defers": "{n}% of each wound is owed instead, and paid in health as you go",
    "gloom_might": "blow and missile damage up to {n:+}% as the Gloom rises",
}  # fmt: skip
BELOW_ZERO = {
    "ambush": "{n:+} to the damage multiple of an ambush",
    "blow_noise": "blows carry {cells} less far", "step_noise": "steps carry {cells} less far",
}  # fmt: skip
FLAGS = {
    "flies": "flies", "unseen": "unseen unless adjacent or shining", "reflects": "turns bolts back",
    "steadfast": "cannot be moved", "staggers": "half of all steps and blows go astray",
    "holds": "cannot step", "helpless": "cannot act or dodge", "afraid": "cannot strike",
    "blind": "sees only 1 cell and cannot read", "silenced": "cannot read or use abilities",
    "rabid": "is everyone's foe", "unhealing": "does not heal over time",
    "echoes": "abilities land twice", "shaded": "no light but your own holds back the Gloom",
    "hot": "warms wax as a flame does",
}  # fmt: skip
STYLES = {
    "pierce": "A blow also hits the cell behind.",
    "sweep": "A blow also hits the cells to either side.",
    "whirl": "A blow hits all eight cells around.",
    "reach": "A step towards a foe two cells off strikes it from there.",
    "lunge": "A step towards a foe two cells off lunges at it, for double damage.",
    "pass": "A step past a foe strikes it.",
}
TRIGGERS = {
    "on_hit": "On a hit", "on_struck": "When struck", "on_kill": "On a kill",
    "on_dodge": "When a blow misses", "on_ambush": "On an ambush", "on_shot": "When a missile hits",
    "on_shove": "On a shove", "on_shatter": "When a thrown flask breaks", "on_slay": "On a kill",
    "on_use": "After drinking, reading or zapping", "on_ability": "After using an ability",
    "on_wait": "On waiting", "on_step": "On each step", "on_turn": "Each turn",
    "on_lamp": "On first lighting a lamp", "on_arrive": "On reaching a new depth",
    "on_beat": "On the beat", "on_death": "On dying", "on_bowshot": "On a hit with a bow",
}  # fmt: skip
VICTIMS = {
    "on_hit": "the victim",
    "on_struck": "the attacker",
    "on_dodge": "the attacker",
    "on_ambush": "the victim",
    "on_shot": "the victim",
    "on_bowshot": "the victim",
    "on_shove": "the victim",
    "on_shatter": "the target",
    "on_slay": "the body",
}
SHAPES = {
    "line": "in a line", "arc": "in the three cells in front", "cone": "in a cone",
    "burst": "within {} of the target", "ring": "within {}", "cross": "in a cross with arms of {}",
    "chequer": "on every other cell within {} of the target",
    "beam": "in a beam within {}",
}  # fmt: skip
ENDS = {
    "hurt": "taking damage",
    "blow": "striking a blow",
    "step": "a step",
    "shade": "leaving the beam",
}
HABITS = {"dodging": "dodge", "striking": "blow", "shooting": "shot", "stalling": "idle turn"}
OPTICS = {
    "rising": "Turns a beam: eastward to northward, and westward to southward.",
    "falling": "Turns a beam: eastward to southward, and westward to northward.",
    "prism": "A beam goes on through it, and to both sides.", "clear": "A beam goes through it.",
}  # fmt: skip
FOR_GOOD = 5000  # Turns.
BEARER = Target("the bearer")


def number_text(key: str, n: int) -> str:
    """One of the numeric traits in words: 'steps take 12% less time'."""
    more, nearer = ("more", "nearer") if n > 0 else ("less", "further")
    cells, turns = so_many(abs(n), "cell"), so_many(abs(n), "turn")
    wording = (NUMBERS | BELOW_ZERO if n < 0 else NUMBERS)[key]
    return wording.format(n=n, size=abs(n), cells=cells, turns=turns, more=more, nearer=nearer)


def trait_numbers(traits: Traits, skip: tuple[str, ...] = ()) -> list[str]:
    """A phrase for each numeric trait that is not zero, and is not in `skip`."""
    values = {key: getattr(traits, key) for key in NUMBERS if key not in skip}
    return [number_text(key, value) for key, value in values.items() if value]


@cache
def traits_text(traits: Traits, owner: Target = YOU, skip: tuple[str, ...] = ()) -> str:
    """All that some traits do for their `owner`, but for the keys in `skip`."""
    parts = trait_numbers(traits, skip)
    if traits.speed != 100 and not isinstance(traits, ActorKind):
        parts.append(f"acts at {traits.speed}% speed")
    parts += [text for key, text in FLAGS.items() if getattr(traits, key)]
    if traits.light and "light" not in skip:
        parts.append(f"sheds light for {so_many(traits.light.radius, 'cell')}")
    immune = listed(status.as_noun for status in traits.immune)
    at_home = listed(terrain.name for terrain in traits.at_home)
    occasions: dict[str, list[str]] = {}  # What follows from two triggers is said once.
    for key, when in TRIGGERS.items():
        if key not in skip and (effects := getattr(traits, key)):
            who = owner.single(VICTIMS[key]) if key in VICTIMS else owner
            occasions.setdefault(effects_text(effects, who), []).append(when.lower())
    triggers = [f"{capitalised(listed(whens, 'or'))}: {text}." for text, whens in occasions.items()]
    return lines(
        *(STYLES[style] for style in traits.styles),
        *(f"{capitalised(each.name)}: {ability_rules(each, owner)}" for each in traits.abilities),
        sentences(parts),
        *triggers,
        f"Immune to {immune}." if immune else "",
        f"Unaffected by {at_home}." if at_home else "",
    )


def upon(when: str, effects: Effects, who: Target) -> str:
    """'On a hit: slows the victim for 4 turns.', or nothing if there are no effects."""
    return f"{when}: {effects_text(effects, who)}." if effects else ""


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


@cache
def ability_rules(ability: Ability, user: Target = YOU) -> str:
    """What an ability does, and then its range and what it costs."""
    aim = user
    grounds = listed((each.name for each in ability.ground), "or")
    if ability.aim == "terrain":
        aim = user.single(f"the nearest {grounds}")
    elif ability.aim != "self":
        aim = user.single("a friend" if ability.aim == "friend" else "the target")
    caught = aim
    if ability.shape != "cell":
        where = SHAPES[ability.shape].format(so_many(ability.radius, "cell"))
        sifted = ability.ground and ability.aim != "terrain"
        caught = aim.group(f"in {grounds} {where}" if sifted else where)
    first = effects_text(ability.before, aim)
    if ability.shape == "line":
        aim = user.single("the far end")
    deeds = [first, effects_text(ability.effects, caught), effects_text(ability.after, aim)]
    bolt = any(effect.aimed for effect in ability.effects)  # It gives its own range.
    monster = not user.is_you  # The hero neither winds up nor waits to be hurt.
    terms = [
        f"kept for {habits_text(ability.punishes)}" if ability.punishes and monster else "",
        f"kept for when it is {ability.needs.name}" if ability.needs and monster else "",
        f"kept for when it is {ability.stands} of you" if ability.stands and monster else "",
        f"range {ability.range}"
        if ability.aim != "self" and ability.range > 1 and not bolt
        else "",
        f"kept for {ability.below}% health or less" if ability.below < 100 and monster else "",
        f"winds up for {duration(ability.windup)}" if ability.windup and monster else "",
        "its marks follow you while in range and line" if ability.follows and monster else "",
        "any wound spoils it" if ability.fragile and monster else "",
        f"takes {duration(ability.time)}" if ability.time != 100 else "",
        f"burns {so_many(ability.fuel, 'turn')} of fuel" if ability.fuel else "",
        f"ready again after {CELLS_PER_TURN * ability.cooldown} cells of new ground"
        if ability.by_ground and not monster
        else f"ready again in {so_many(ability.cooldown, 'turn')}",
    ]
    spoiled = upon("If spoiled", ability.backfire, user) if monster else ""
    return f"{sentence(deeds, ', then ')} {sentence(terms)} {spoiled}".rstrip()


def habits_text(habits: Habits) -> str:
    """'2 dodges or 4 shots running'."""
    counts = [so_many(count, HABITS[habit]) for habit, count in habits.counts().items()]
    return f"{listed(counts, 'or')} running"


def ability_about(ability: Ability, user: Target = YOU) -> str:
    """One of the hero's abilities: its rules, the terms that they use, and its flavour."""
    return lines(ability_rules(ability, user), glossary(ability.all_effects), ability.about)


def status_rules(status: StatusKind, bearer: Target = BEARER) -> str:
    """What a status does while it lasts, and how it ends."""
    cancels = listed(each.as_noun for each in status.cancels)
    return lines(
        f"Loses {status.damage} health a turn." if status.damage else "",
        traits_text(status, bearer),
        "Spreads fire, until water puts it out." if status.aflame else "",
        f"Ends {cancels}." if cancels else "",
        f"Ended by {ENDS[status.until]}." if status.until else "",
        upon("When it runs out", status.on_end, bearer._replace(strength=None)),
    )


def time_left(status: StatusKind, turns: int) -> str:
    """How long a status has to run, or nothing if no wait would end it."""
    renewed = status.id == "famished" or status.until == "shade"  # Each turn, while it applies.
    return "" if renewed or turns >= FOR_GOOD else so_many(turns, "turn")


def status_label(status: StatusKind, turns: int) -> str:
    """'slowed for 4 turns', or only the name of one that lasts for good."""
    return f"{status.name} for {left}" if (left := time_left(status, turns)) else status.name


def status_about(status: StatusKind) -> str:
    """A status's rules and flavour."""
    return lines(status_rules(status), status.about)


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


def rune_about(rune: Rune) -> str:
    """A rune's name, flavour and rules."""
    curse = "Cursed: once worn, it stays on until enchanted or unbound." if rune.cursed else ""
    return lines(f"Rune of {rune.name}. {rune.about}".strip(), traits_text(rune), curse)


def talent_rules(talent: Talent) -> str:
    """What a talent does."""
    return lines(traits_text(talent), upon("When learned", talent.effects, YOU))


def talent_about(talent: Talent) -> str:
    """A talent's rules, the terms that they use, and its flavour."""
    return lines(talent_rules(talent), glossary(all_effects(talent)), talent.about)
