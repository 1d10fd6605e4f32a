"""What a monster has learnt of the hero's habits, which some of its abilities punish."""

from msgspec import structs

from roguelike.content.abilities import Ability, Habits
from roguelike.model.actor import Actor, Tally, WindUp
from roguelike.model.world import World
from roguelike.rules import odds


def habits_seen(world: World, monster: Actor) -> Habits:
    """How many times running the hero has now given each sort of answer to this monster."""
    tally = monster.tally
    if tally is None:
        return Habits()
    stalling = max(world.hero.actions - tally.attacked_at, 0)
    return Habits(tally.dodging, 0 if stalling else tally.striking, tally.shooting, stalling)


def is_earned(world: World, monster: Actor, ability: Ability) -> bool:
    """Whether the hero has kept up any of the habits that an ability punishes for long enough."""
    seen, limits = habits_seen(world, monster), ability.punishes or Habits()
    return any(getattr(seen, habit) >= limit for habit, limit in limits.counts().items())


def start_tally(world: World, monster: Actor) -> None:
    """Have a monster begin to count, unless it has begun or has no use for a count."""
    if monster.tally is None and (monster.kind.boss or monster.kind.punished):
        monster.tally = Tally(world.hero.actions)


def note_attack(world: World, monster: Actor) -> None:
    """Count the action that the hero is taking as an attack on a monster, hit or miss."""
    hero, tally = world.hero, monster.tally
    if tally is None or tally.attacked_at > hero.actions:  # One action may wound many times.
        return
    striking, shooting = 0, tally.shooting + 1
    if world.level.grid.distance(hero.cell, monster.cell) <= odds.reach(hero):
        striking, shooting = habits_seen(world, monster).striking + 1, 0
    monster.tally = Tally(hero.actions + 1, tally.dodging, striking, shooting)


def note_landing(world: World, monster: Actor, windup: WindUp) -> None:
    """Count a wind-up that the hero has got out from under. One that lands ends the run of them."""
    tally, punishes = monster.tally, windup.ability.punishes
    if tally is None or not windup.at_hero or (punishes and punishes.dodging):
        return
    dodging = 0 if world.hero.cell in windup.cells else tally.dodging + 1
    monster.tally = structs.replace(tally, dodging=dodging)


def note_punishment(monster: Actor, ability: Ability) -> None:
    """Start afresh on the habits that an ability punishes. Only an attack ends stalling."""
    if monster.tally and ability.punishes:
        cleared = {habit: 0 for habit in ability.punishes.counts() if habit != "stalling"}
        monster.tally = structs.replace(monster.tally, **cleared)
