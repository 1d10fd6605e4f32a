"""Monsters: the one in view, and its kind."""

from functools import cache

from roguelike.base.grammar import capitalised, duration, lines, sentence, so_many
from roguelike.content.kinds import ActorKind
from roguelike.describe.figures import statuses_explained
from roguelike.describe.redundancy import overlap
from roguelike.describe.traits import ability_rules, all_effects, status_about, traits_text, upon
from roguelike.model.actor import Actor, AiState
from roguelike.model.world import World
from roguelike.rules import odds
from roguelike.rules.awareness import FLAME_WAKES_WITHIN, noticed_from, sight_of

TACTICS = {
    "opens_doors": "opens doors",
    "erratic": "flits at random {}% of the time",
    "keeps_away": "keeps {} cells away",
    "flees_below": "flees at {}% health",
    "lurks": "lies still until you are within {}",
    "surrounds": "surrounds you with its pack",
    "shuns_corridors": "stays out of corridors",
    "confined": "never leaves its home ground",
    "to_flame": "{} flame",
    "heals_every": "heals every {} turns",
    "boss": "seals the way down while it lives",
}


def monster_about(world: World, monster: Actor) -> str:
    hero = world.hero
    if monster.mind is AiState.CAPTIVE:
        meeting = "A captive. Walk into it to free it, and it will fight for you."
    elif not hero.opposes(monster):
        meeting = "Your ally. Walk into it to change places."
    else:
        meeting = lines(fight_odds(hero, monster), _alertness(world, monster))
    return lines(
        meeting,
        f"Health {monster.hp}/{monster.max_hp}",
        pace(world, monster),
        kind_about(monster.kind, monster.phase),
        *statuses_on(monster),
    )


def fight_odds(hero: Actor, monster: Actor) -> str:
    return f"You hit {_odds(hero, monster, 'kill')}\nIt hits {_odds(monster, hero, 'kills')}"


def pace(world: World, monster: Actor) -> str:
    ratio = monster.speed / world.hero.speed
    return f"Speed {monster.speed}" + (f" ({ratio:.2g}× yours)" if ratio != 1 else "")


def statuses_on(actor: Actor) -> list[str]:
    return [
        f"{capitalised(status.name)} for {so_many(turns, 'turn')}: {status_about(status)}"
        for status, turns in actor.statuses.items()
    ]


@cache
def kind_about(kind: ActorKind, phases_begun: int = 0) -> str:
    """What is true of every one of them, for a bestiary too."""
    blow = f"Its blow does {kind.damage} and takes {duration(kind.time)}."
    tactics = [text.format(value) for key, text in TACTICS.items() if (value := getattr(kind, key))]
    if overlap("corridor", kind.about):
        tactics = [text for text in tactics if text != TACTICS["shuns_corridors"]]
    phases = []
    for index, phase in enumerate(kind.phases):
        when = "Now" if index < phases_begun else f"From {phase.below}% health"
        phases += [f"{when}, {each.name}: {ability_rules(each)}" for each in phase.abilities]
        phases += [upon(f"At {phase.below}% health", phase.effects, "it")] * (index >= phases_begun)
    return lines(
        kind.about,
        blow if kind.damage.high else "",
        sentence(tactics),
        traits_text(kind, ("accuracy",)),
        *phases,
        *statuses_explained(all_effects(kind), kind.about),
    )


def _alertness(world: World, monster: Actor) -> str:
    if monster.mind is AiState.ASLEEP:
        if monster.kind.boss:
            return f"Wakes within {so_many(noticed_from(world), 'cell')}"
        return f"A flame within {FLAME_WAKES_WITHIN} wakes it"
    verb = "Sees" if monster.mind is AiState.HUNTING else "Notices"
    return f"{verb} you from {so_many(sight_of(world, monster), 'cell')}"


def _odds(attacker: Actor, defender: Actor, verb: str) -> str:
    blows = odds.blows_to_kill(attacker, defender)
    kill = f"{verb} in {blows}+" if blows else "harmlessly"
    return f"{odds.hit_chance(attacker, defender)}%, {kill}"
