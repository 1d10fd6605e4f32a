"""Monsters: the one in view, and its kind."""

from functools import lru_cache

from roguelike.base.grammar import (
    PRONOUNS,
    capitalised,
    counted,
    duration,
    lines,
    sentences,
    so_many,
)
from roguelike.content.kinds import ActorKind
from roguelike.content.mutations import mutation_of
from roguelike.content.synergy import all_effects
from roguelike.content.wording import Target
from roguelike.describe.challenges import challenges_on
from roguelike.describe.glossary import definition, glossary
from roguelike.describe.omens import omen_on
from roguelike.describe.statuses import status_label, status_rules
from roguelike.describe.traits import HABITS, ability_rules, traits_text, upon
from roguelike.model.actor import Actor, AiState
from roguelike.model.world import World
from roguelike.rules import odds
from roguelike.rules.awareness import FLAME_WAKES_WITHIN, noticed_from, sight_of
from roguelike.rules.bosses import LEFT_ALONE
from roguelike.rules.habits import habits_seen
from roguelike.rules.lethality import blows_to_kill
from roguelike.rules.statuses import BOSS_SHRUGS_OFF

TACTICS = {
    "opens_doors": "opens doors",
    "shoves": "shoves you into hazards, and barrels at you",
    "windward": "works {its} way upwind of you, and throws dampers",
    "sparks": "throws sparks down a draught",
    "erratic": "flits at random {}% of the time",
    "keeps_away": "keeps {} away",
    "flees_below": "flees at {}% health",
    "lurks": "lies still until you are {} away",
    "surrounds": "surrounds you with {its} pack",
    "shuns_corridors": "stays out of corridors",
    "keeps_time": "steps clear of machinery before the beat, unless {it} is winding up",
    "confined": "never leaves {its} home ground",
    "to_flame": "{} flame",
    "to_lamps": "{} lamps",
    "to_beams": "{} beams",
    "casts": "casts a beam north, south, east and west, and whoever stops one is {0.name}",
    "bears_light": "carries a light, which burns down, and drops it",
    "of_gloom": "comes out of a full Gloom, knows where you are, and leaves nothing",
    "heals_every": "heals 1 health every {}",
    "boss": "seals the way down while {it} lives, cannot be ambushed, and mends if {it} has no"
    f" way to you or is left alone for {LEFT_ALONE} turns",
}
BOSS_RESISTS = (
    f"Resists: harmful statuses wear off {BOSS_SHRUGS_OFF} times as fast. {{}} cannot be moved,"
    " dropped, slain outright, transformed, split or befriended."
)
IDLE_TURN = "Idle turn: one of yours in which you do not attack {}."
UNITS = {"keeps_away": "cell", "lurks": "cell", "heals_every": "turn"}


def monster_about(world: World, monster: Actor) -> str:
    """A monster in view: the odds against it, its state, and then its kind."""
    hero, they = world.hero, monster.kind.pronoun
    them = PRONOUNS[they].object
    what = f"{capitalised(monster.kind.one)}." if monster.name not in ("", monster.kind.one) else ""
    if monster.mind is AiState.PEACEFUL:
        return lines(what, "Peaceful. Walk into them to talk.", monster.kind.about)
    if monster.mind is AiState.CAPTIVE:
        meeting = f"A captive. Walk into {them} to free {them}, and {they} will fight for you."
    elif not hero.opposes(monster):
        meeting = f"Your ally. Walk into {them} to change places."
    else:
        meeting = lines(fight_odds(world, monster), _alertness(world, monster))
    return lines(
        meeting,
        what,
        f"Health {monster.hp}/{monster.max_hp}",
        pace(world, monster),
        tally_text(world, monster),
        kind_about(monster.kind, monster.phase),
        *statuses_on(monster),
        omen_on(monster),
        *challenges_on(monster),
    )


def fight_odds(world: World, monster: Actor) -> str:
    """Each side's chance to hit, and the fewest blows that it needs to kill."""
    yours = _odds(world, world.hero, monster, "kill")
    its = _odds(world, monster, world.hero, "kills")
    return f"You hit {yours}\n{monster.kind.pronoun.capitalize()} hits {its}"


def pace(world: World, monster: Actor) -> str:
    """A monster's speed, beside the hero's."""
    ratio = monster.speed / world.hero.speed
    return f"Speed {monster.speed}" + (f" ({ratio:.2g}× yours)" if ratio != 1 else "")


def habit_counts(world: World, monster: Actor) -> list[tuple[str, int, int]]:
    """Each habit that a monster could punish now, with its count and the count that earns it."""
    limits: dict[str, int] = {}
    for ability in monster.abilities if monster.tally and not monster.ally else ():
        for habit, limit in ability.punishes.counts().items() if ability.punishes else ():
            limits[habit] = min(limit, limits.get(habit, limit))
    seen = habits_seen(world, monster)
    return [(f"{HABITS[habit]}s", min(getattr(seen, habit), n), n) for habit, n in limits.items()]


def tally_text(world: World, monster: Actor) -> str:
    """'It counts: dodges 1/2, shots 0/4'."""
    counts = [f"{name} {count}/{limit}" for name, count, limit in habit_counts(world, monster)]
    return f"{monster.kind.pronoun.capitalize()} counts: {', '.join(counts)}" if counts else ""


def habit_warnings(world: World, monster: Actor) -> list[str]:
    """'dodges 1/2', for each habit that a monster is within one of punishing."""
    counts = habit_counts(world, monster)
    return [
        f"{name} {count}/{limit}" for name, count, limit in counts if count >= max(limit - 1, 1)
    ]


def statuses_on(actor: Actor) -> list[str]:
    """A line for each status on an actor, with the turns left and its rules."""
    return [
        definition(status_label(status, turns), status_rules(status))
        for status, turns in actor.statuses.items()
    ]


@lru_cache(maxsize=4096)
def kind_about(kind: ActorKind, phases_begun: int = 0) -> str:
    """What is true of every monster of a kind. Its `about` is advice, and so comes first."""
    arm = next((item for item in kind.wears if item.slot == "weapon"), kind)
    they, (them, its, reflexive) = kind.pronoun, PRONOUNS[kind.pronoun]
    itself = Target(reflexive, reflexive)
    blow = f"{its.capitalize()} blow deals {arm.damage} damage and takes {duration(arm.time)}."
    tactics = [
        text.format(so_many(value, UNITS[key]) if key in UNITS else value, it=they, its=its)
        for key, text in TACTICS.items()
        if (value := getattr(kind, key))
    ]
    phases, effects = [], all_effects(kind)
    gear = []
    for item in kind.wears:
        uses = f"{they.capitalize()} uses {counted(1, item.name)}, and will drop it."
        gear += [uses, traits_text(item, itself)]
        effects += all_effects(item)
    for index, phase in enumerate(kind.phases):
        when = "Now" if index < phases_begun else f"From {phase.below}% health"
        for ability in phase.abilities:
            phases.append(f"{when}, {ability.name}: {ability_rules(ability, itself)}")
            effects += ability.all_effects
        if index >= phases_begun:
            phases.append(upon(f"At {phase.below}% health", phase.effects, itself))
    mutation = mutation_of(kind)
    return lines(
        f"{capitalised(mutation.name)}. {mutation.about}".strip() if mutation else "",
        kind.about,
        BOSS_RESISTS.format(they.capitalize()) if kind.boss else "",
        traits_text(kind, itself, skip=("accuracy",)),
        *gear,
        blow if arm.damage.high else "",
        *phases,
        sentences(tactics),
        IDLE_TURN.format(them) if any(habits.stalling for habits in kind.punished) else "",
        glossary(effects),
    )


def _alertness(world: World, monster: Actor) -> str:
    if monster.mind is AiState.ASLEEP:
        if monster.kind.boss:
            return f"Wakes within {so_many(noticed_from(world), 'cell')}"
        return f"A flame within {FLAME_WAKES_WITHIN} wakes {PRONOUNS[monster.kind.pronoun].object}"
    verb = "Sees" if monster.mind is AiState.HUNTING else "Notices"
    return f"{verb} you from {so_many(sight_of(world, monster), 'cell')}"


def _odds(world: World, attacker: Actor, defender: Actor, verb: str) -> str:
    blows = blows_to_kill(world, attacker, defender)
    kill = f"{verb} in {blows}+" if blows else "harmlessly"
    return f"{odds.hit_chance(attacker, defender)}%, {kill}"
