"""Rules text for traits, and for the abilities and runes that are made of them."""

from functools import lru_cache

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
    effects_text,
)
from roguelike.content.kinds import ActorKind
from roguelike.content.traits import Rune, Traits
from roguelike.content.wording import YOU, Target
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
    "on_dodge": "On a dodge", "on_ambush": "On an ambush", "on_shot": "When a missile hits",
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
HABITS = {"dodging": "dodge", "striking": "blow", "shooting": "shot", "stalling": "idle turn"}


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


@lru_cache(maxsize=4096)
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


@lru_cache(maxsize=4096)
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


def rune_about(rune: Rune) -> str:
    """A rune's name, flavour and rules."""
    curse = "Cursed: once worn, it stays on until enchanted or unbound." if rune.cursed else ""
    return lines(f"Rune of {rune.name}. {rune.about}".strip(), traits_text(rune), curse)
