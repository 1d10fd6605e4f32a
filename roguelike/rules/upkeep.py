"""What happens once a turn, whoever acts."""

from roguelike.model.actor import IDLE, Actor
from roguelike.model.world import Trigger, World
from roguelike.rules import (
    beams,
    beat,
    draughts,
    ember,
    fire,
    gases,
    gloom,
    health,
    reactions,
    recharging,
    statuses,
    terrain_effects,
    triggers,
    wax,
)
from roguelike.rules.actions import Events
from roguelike.rules.effects import machinery
from roguelike.rules.map_events import count_turn
from roguelike.rules.reactions import react
from roguelike.rules.recovery import regenerate, use_food
from roguelike.rules.side_doors import count_down


def end_turn(world: World) -> Events:
    """Give terrain, gases, flames, statuses, healing and hunger their turn."""
    level, terrain = world.level, world.level.terrain
    food_before = world.hero.food
    if level.wirings:
        count_turn(world)
    if level.conjured:
        reactions.expire_conjured(world)
    if terrain.draughty:
        draughts.draw_flames(terrain)
    warmed = wax.warmed_cells(world) if terrain.warmable else None
    if terrain.restless:
        react(world)
        terrain.unsettled.clear()  # Each actor's ground is about to act, so only items are left.
        for cell in list(level.items):  # The bridge or the ice may have gone from under them.
            terrain_effects.swallow_items(world, cell)
    if terrain.gases:
        yield from triggers.ignite_gases(world)
        gases.diffuse(terrain)
    if terrain.draughty:
        draughts.blow(world)
    if level.items:
        fire.burn_on_floor(world)
    for actor in (world.hero, *level.monsters):
        ground = terrain.at(actor.cell)
        if ground.eventful:
            terrain_effects.stand(world, actor, ground)
        if actor.submerged and not ground.deep:
            actor.submerged = 0
        if terrain.gases:
            terrain_effects.breathe(world, actor)
        if actor.pack:
            _tick_pack(world, actor)
        if actor.statuses:
            if ground.burns_to and any(status.aflame for status in actor.statuses):
                fire.kindle(world, actor.cell)
            _tick_statuses(world, actor)
        if actor.hp < actor.max_hp:
            regenerate(world, actor)
        if actor.traits.restless:
            _tick_traits(world, actor)
    if warmed is not None:  # Last, so that what has just melted leaves a step to get clear.
        wax.warm_and_cool(world, warmed)
    if beat.is_beat(world):
        machinery.strike_beat(world)
    if terrain.has_beams:
        beams.end_turn(world)
    if world.gloom_acts and world.hero.alive:
        gloom.deepen(world)
    recharging.count_new_ground(world)
    if world.hero.food is not None:
        use_food(world, world.hero, food_before or 0)
    if world.unresolved:
        yield from triggers.resolve_triggers(world, turn_is_over=True)
        if terrain.has_beams:
            beams.cast_beams(world)
    if level.shuts_at is not None:
        count_down(world)


def _tick_pack(world: World, actor: Actor) -> None:
    by_time = actor is not world.hero  # The hero's charges come back by new ground.
    for item in [item for item in actor.pack if item.lit or (by_time and item.kind.recharges)]:
        if item.lit and item.kind.homeward:
            ember.burn(world, item)
        elif item.lit:
            fire.burn_carried(world, actor, item)
        elif item.charges < item.capacity:
            gained = world.accrued(100 + actor.traits.recharging, every=item.kind.recharges)
            item.charges = min(item.charges + gained, item.capacity)


def _tick_statuses(world: World, actor: Actor) -> None:
    for status in list(actor.statuses):
        if status.damage:
            health.hurt(world, actor, status.damage, "status", status.cause or status.name)
        if not actor.alive:
            return
        if status in actor.statuses:
            actor.statuses[status] -= 1
            if actor.statuses[status] <= 0:
                statuses.cure(world, actor, status)
                world.triggers.append(Trigger(status.on_end, status, actor.cell))


def _tick_traits(world: World, actor: Actor) -> None:
    traits = actor.traits
    if traits.regen and not traits.unhealing:
        health.heal(world, actor, traits.regen)
    if actor.alive and actor.mind not in IDLE:
        world.triggers.append(Trigger(traits.on_turn, actor, actor.cell))
