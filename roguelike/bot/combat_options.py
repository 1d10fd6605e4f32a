"""Choosing among abilities, wands, flasks, potions and scrolls in a fight."""

from collections.abc import Iterator, Mapping

from msgspec import Struct
from msgspec.structs import replace

from roguelike.api import Invoke, Throw, Use
from roguelike.api.definitions import Ability, Family, StatusKind
from roguelike.api.definitions import effects as fx
from roguelike.api.model import WAIT, Actor, Cell, Command, Item
from roguelike.api.queries import (
    GLOOM_FULL,
    GLOOM_SEEN,
    POTENCY_PER_BONUS,
    Footprint,
    ability_footprint,
    footprint,
    fuel_carried,
    gloom,
    odds,
    throw_footprint,
    why_unusable,
)
from roguelike.bot.evaluation import FIGHT_TURNS, estimate, has, own_share, statuses_in
from roguelike.bot.ground import gases_seen
from roguelike.bot.observation import Observation
from roguelike.bot.outcome import Outcome
from roguelike.bot.remedies import can_use
from roguelike.bot.threat import Threat

TARGETS_CONSIDERED = 3
SPARE_FUEL, SPARE_USES = 300, 20  # It keeps either so much fuel, or enough for so many uses.
FIRST_WAIT = 0.4  # In turns: what the first wait adds to the next blow.
CHANCES_WITHIN = 3  # Of a foe, for something that would burn or blow up to be worth aiming at.
# What `sidestep` has no use for: moving anyone about, and changing the order of turns.
SKILLED_ONLY = (fx.Push, fx.Pull, fx.Swap, fx.Leap, fx.Delay, fx.Quicken)
ADDS_UP = (fx.Harm, fx.Smite, fx.Drain, fx.Shock, fx.Summon)  # Unlike a status or a delay.


class Option(Struct, frozen=True):
    """Something that the bot could do in a fight."""

    worth: float  # In turns of the hero's plain blows, so that one of those is worth 1.
    command: Command
    renews: bool  # Whether it comes back by itself, and so is free to use.
    spoils: Mapping[Actor, float] = {}  # The chance of ending each foe's wind-up.
    to: Cell | None = None  # Where it leaves the hero.
    time: int = 100


def option_of(outcome: Outcome, command: Command, renews: bool, time: int = 100) -> Option:
    """An action, as its outcome makes it. Stopping a summons or a cure adds to its worth."""
    worth = outcome.worth()
    ended = {
        foe for foe, harm in outcome.harm.items() if harm.removes or harm.damage > foe.hp * 1.2
    }
    spoils = dict.fromkeys(outcome.spoils | ended, 1.0)
    for windup in (foe.windup for foe in spoils if foe.windup):
        gains = estimate(windup.ability.effects + windup.ability.after)
        worth += 2 * gains.helpers + gains.heals / 20 + gains.gained_turns / 2
    quick = 1 - time / 100 if worth > 0 or time > 100 else 0
    return Option(worth + quick, command, renews, spoils, outcome.to, time)


def options(obs: Observation, threat: Threat, spending: bool) -> Iterator[Option]:
    """Each ability and item that could be used now, at each likely target, with its worth.

    Unless it is `spending`, only those that come back by themselves.
    """
    hero, nearest = obs.hero, sorted(threat.order, key=obs.gap)
    targets = list(dict.fromkeys([nearest[0], threat.order[0], *nearest]))[:TARGETS_CONSIDERED]
    for ability in hero.abilities:
        ready = not why_unusable(obs.world, hero, ability) and _can_spare_fuel(obs, ability)
        if ready and _knows_how(threat, ability.effects + ability.after):
            yield from _invocations(obs, threat, ability, targets)
    if threat.skilled and hero.traits.on_wait and (answers := _counterattack_worth(obs, threat)):
        yield Option(answers, WAIT, True)
    for item in obs.pack:
        kind = item.kind
        if isinstance(kind, Family):
            if kind.aimed and obs.gap(targets[0]) > 2 and obs.has_shot_at(targets[0], 6):
                yield Option(1.5, Use(item.letter, targets[0].cell), True)  # To learn what it is.
        elif not (spending or kind.recharges) or not _knows_how(threat, kind.effects):
            continue
        elif (kind.aimed and can_use(obs, item)) or (kind.shatters and not kind.effects):
            yield from _shots(obs, threat, item, targets)
        elif can_use(obs, item) and not kind.aimed:
            effects = kind.effects + hero.traits.on_use
            yield _on_self(obs, threat, effects, Use(item.letter), kind.recharges > 0)
        elif item.lit and threat.skilled and not kind.wins:
            yield from _torch_throws(obs, threat, item, targets)


def _counterattack_worth(obs: Observation, threat: Threat) -> float:
    """What a wait is worth, if it would have the hero answer the blows of those beside them."""
    hero, given = obs.hero, statuses_in(obs.hero.traits.on_wait)
    each = sum(estimate(status.on_struck).blows for status in given)
    if not each:
        return 0
    each *= 1 + sum(status.might - status.frailty for status in given) / 100
    beside = [foe for foe in threat.order if obs.gap(foe) == 1 and not foe.windup]
    able = [
        foe for foe in beside if not (foe.traits.helpless or foe.fleeing or foe.kind.keeps_away)
    ]
    blows = sum(foe.speed * 100 / (odds.blow_time(foe) * hero.speed) for foe in able)
    return each * blows * odds.blow_time(hero) / 100 + FIRST_WAIT * bool(
        blows and given[0] not in hero.statuses
    )


def _knows_how(threat: Threat, effects: fx.Effects) -> bool:
    return threat.skilled or not has(effects, *SKILLED_ONLY)


def _can_spare_fuel(obs: Observation, ability: Ability) -> bool:
    if ability.fuel and (ember := obs.ember):
        return ember.fuel * 4 > ember.kind.fuel * (1 if obs.hero.hp * 2 < obs.hero.max_hp else 3)
    return not ability.fuel or fuel_carried(obs.hero) > min(SPARE_FUEL, SPARE_USES * ability.fuel)


def _aims(
    obs: Observation, threat: Threat, effects: fx.Effects, targets: list[Actor]
) -> list[Cell]:
    """The foes' cells, and any others at which these effects might be better sent."""
    cells, memory = [foe.cell for foe in targets], obs.level.memory
    if has(effects, fx.Leap) and obs.here in obs.marked:
        cells += [obs.here + 3 * step for step in obs.grid.offsets.values()]
        return [cell for cell in cells if 0 <= cell < memory.indexes.size and obs.is_inner(cell)]
    if threat.skilled and has(effects, fx.Ignite, fx.Break):
        cells += obs.cells_near("rolls", targets[0].cell, CHANCES_WITHIN)[:TARGETS_CONSIDERED]
    return cells


def _option_of_effects(
    obs: Observation,
    threat: Threat,
    effects: fx.Effects,
    found: Footprint,
    plain: Option,
    potency: int = 0,
) -> Option:
    """What comes of sending effects: their harm, and what the hero gains in time and place."""
    outcome = Outcome(obs, threat)
    outcome.land(effects, found, potency)
    option = option_of(outcome, plain.command, plain.renews, plain.time)
    first, engaged = threat.order[0], min(map(obs.gap, threat.order)) == 1
    gained = own_share(effects).gained_turns if engaged else 0
    if gained and not option.worth:
        gained += 1 - plain.time / 100
    for foe in threat.order if outcome.to != obs.here else ():  # Whose reach it enters or leaves.
        nearness = (obs.grid.distance(outcome.to, foe.cell) <= 2) - (obs.gap(foe) <= 2)
        gained -= nearness * threat.melee[foe] / threat.pace
    if obs.grid.distance(outcome.to, first.cell) == 1 and first.kind.keeps_away:
        gained += obs.gap(first) - 1  # The steps that it saves, under fire.
    return replace(option, worth=option.worth + gained)


def _shots(obs: Observation, threat: Threat, item: Item, targets: list[Actor]) -> Iterator[Option]:
    kind, effects = item.kind, item.kind.effects or item.kind.shatters
    if has(effects, fx.Dig):
        return
    effects += () if kind.effects else obs.hero.traits.on_shatter
    reach = max((e.range for e in effects if isinstance(e, fx.Bolt)), default=odds.THROW_RANGE)
    for cell in _aims(obs, threat, effects, targets):
        if obs.grid.distance(obs.here, cell) > reach + CHANCES_WITHIN:
            continue
        if kind.aimed:
            found = footprint(obs.around, obs.hero, effects, cell)
        else:
            found = throw_footprint(obs.around, obs.hero, item, cell)
        if found.path:
            plain = Option(0, (Use if kind.aimed else Throw)(item.letter, cell), kind.recharges > 0)
            yield _option_of_effects(
                obs, threat, effects, found, plain, POTENCY_PER_BONUS * item.bonus
            )


def _torch_throws(
    obs: Observation, threat: Threat, torch: Item, targets: list[Actor]
) -> Iterator[Option]:
    """Throwing the flame into what a foe stands in, if there is another to light."""
    for foe in targets if sum(item.count for item in obs.pack if item.kind.fuel) > 1 else ():
        fuel = obs.level.memory.at(foe.cell).burns_to or gases_seen(obs, foe.cell)
        if fuel and obs.has_shot_at(foe, odds.missile_range(obs.hero, torch)):
            outcome = Outcome(obs, threat)
            outcome.ignite([foe.cell])
            yield option_of(outcome, Throw(torch.letter, foe.cell), False)


def _invocations(
    obs: Observation, threat: Threat, ability: Ability, targets: list[Actor]
) -> Iterator[Option]:
    hero = obs.hero
    twice = hero.traits.echoes and has(ability.effects, *ADDS_UP)
    effects = ability.effects * (2 if twice else 1) + ability.after
    darkening = sum(effect.points for effect in effects if isinstance(effect, fx.Gloom))
    if darkening > 0 and gloom(obs.world) + darkening > (
        GLOOM_SEEN if threat.danger < 1 else GLOOM_FULL
    ):
        return
    if ability.aim == "self" and ability.shape == "cell":
        yield _on_self(obs, threat, effects, Invoke(ability.id), True, ability.time)
        return
    for cell in [obs.here] if ability.aim == "self" else _aims(obs, threat, effects, targets):
        if obs.grid.distance(obs.here, cell) <= ability.range:
            found = ability_footprint(obs.around, hero, ability, cell)
            if found.path or ability.aim == "self":
                plain = Option(0, Invoke(ability.id, cell), True, time=ability.time)
                yield _option_of_effects(obs, threat, effects, found, plain)


def _on_self(
    obs: Observation,
    threat: Threat,
    effects: fx.Effects,
    command: Command,
    renews: bool,
    time: int = 100,
) -> Option:
    """What effects on or around the hero are worth. Healing and escape are for emergencies."""
    own, hero = estimate(effects), obs.hero
    plain, given = Option(0, command, renews, time=time), statuses_in(effects)
    if own.foes_only or (own.hostile and has(effects, fx.Blast)):
        found = footprint(obs.around, hero, effects, hero.cell)
        if any(status.immune for status in given):  # It shields its user first.
            found.harmed.discard(hero.cell)
        return _option_of_effects(obs, threat, effects, found, plain)
    if own.hostile or min(map(obs.gap, threat.order)) > 2 or set(given) & set(hero.statuses):
        return plain
    turns = sum(foe.hp / threat.dealt[foe] for foe in threat.order)
    gained = (
        own.gained_turns + 3 * own.helpers + sum(_protection_worth(obs, threat, s) for s in given)
    )
    return replace(plain, worth=min(gained, turns * 0.8) + 1 - time / 100)


def _protection_worth(obs: Observation, threat: Threat, status: StatusKind) -> float:
    """What a status is worth in this fight alone, for what it would keep off the hero."""
    hero, damage = obs.hero, 0.0
    for ill in status.immune:
        damage += sum(had.damage * turns for had, turns in hero.statuses.items() if had is ill)
        for foe in threat.order:
            effects = foe.traits.on_hit + tuple(e for each in foe.abilities for e in each.effects)
            burns = has(effects, fx.Ignite) and ill.id == "burning"
            if ill not in hero.traits.immune and (burns or ill in statuses_in(effects)):
                damage += FIGHT_TURNS
    ground = obs.level.memory.at(obs.here)
    mired = ground.affects(hero.traits) and (ground.time > 100 or ground.hazard)
    footing = FIGHT_TURNS * (ground.time - 100) / 200 + ground.hazard
    return damage / threat.pace + (footing if status.flies and mired and threat.skilled else 0)
