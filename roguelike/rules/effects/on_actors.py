"""Effects on whoever stands at the target."""

from roguelike.content import effects
from roguelike.model.actor import Actor
from roguelike.model.events import Struck
from roguelike.model.world import TICKS_PER_TURN
from roguelike.rules import fire, footing, health, sight, statuses
from roguelike.rules.awareness import alert
from roguelike.rules.effects.dispatch import Hit, handler
from roguelike.rules.narration import narrate
from roguelike.rules.outcomes import DONE, Events

TELEPORT_DISTANCE = 12


@handler
def _harm(effect: effects.Harm, hit: Hit) -> Events:
    if actor := hit.actor:
        amount = effect.amount.roll(hit.world.rng)
        yield Struck(hit.cell)
        origin = "" if isinstance(hit.source, Actor) else f" from {hit.cause}"
        narrate(hit.world, actor, f"take {amount} damage{origin}", "bad")
        health.hurt(hit.world, actor, amount, hit.cause)


@handler
def _kill(effect: effects.Kill, hit: Hit) -> None:
    if actor := hit.actor:
        narrate(hit.world, actor, f"are engulfed by {hit.cause}", "bad")
        health.hurt(hit.world, actor, actor.hp, hit.cause)
        footing.swallow_items(hit.world, hit.cell)


@handler
def _fall(effect: effects.Fall, hit: Hit) -> None:
    world, level, actor = hit.world, hit.world.level, hit.actor
    if actor is None or actor.kind.flies or (actor is world.hero and world.falling):
        return
    narrate(world, actor, "fall into the dark", "bad")
    health.hurt(world, actor, effect.damage.roll(world.rng), "a fall")
    footing.swallow_items(world, hit.cell)
    if actor is world.hero and actor.alive:
        # At the bottom of the dungeon there is only a ledge, and a climb back up.
        world.destination, world.falling = min(level.depth + 1, world.content.deepest), True
    elif actor.alive:
        level.dismiss(actor)
        world.fallen_to(level.depth + 1).monsters.append(actor)


@handler
def _heal(effect: effects.Heal, hit: Hit) -> None:
    if actor := hit.actor:
        health.heal(actor, max(actor.max_hp * effect.percent // 100, 1))
        narrate(hit.world, actor, "recover", "good")
        for status in effect.cures:
            statuses.cure(hit.world, actor, status)


@handler
def _toughen(effect: effects.Toughen, hit: Hit) -> None:
    if actor := hit.actor:
        actor.max_hp += effect.amount
        health.heal(actor, effect.amount)
        narrate(hit.world, actor, "grow tougher", "good")


@handler
def _inflict(effect: effects.Inflict, hit: Hit) -> None:
    if actor := hit.actor:
        alert(hit.world, actor)
        statuses.inflict(hit.world, actor, effect.status, effect.turns)


@handler
def _snuff(effect: effects.Snuff, hit: Hit) -> None:
    if actor := hit.actor:
        fire.snuff(hit.world, actor)


@handler
def _teleport(effect: effects.Teleport, hit: Hit) -> None:
    if actor := hit.actor:
        level = hit.world.level
        free = level.landings()
        far = [cell for cell in free if level.grid.distance(cell, hit.cell) >= TELEPORT_DISTANCE]
        if free:
            narrate(hit.world, actor, "vanish in a curl of smoke", "notice")
            level.move(actor, hit.world.rng.choice(far or free))
            sight.look(hit.world)


@handler
def _survey(effect: effects.Survey, hit: Hit) -> None:
    if hit.actor is hit.world.hero:
        sight.reveal(hit.world.level)
        hit.world.say("Soot settles on the page in the shape of these halls.", "good")


@handler
def _enchant(effect: effects.Enchant, hit: Hit) -> None:
    if hit.actor is hit.world.hero:
        if item := hit.world.hero.wearing(effect.slot):
            item.bonus += 1
            hit.world.say(f"Your {item.kind.name} shines: it is now +{item.bonus}.", "good")
        else:
            hit.world.say(f"The spell finds no {effect.slot} in use, and fades.")


@handler
def _recharge(effect: effects.Recharge, hit: Hit) -> None:
    if actor := hit.actor:
        for item in actor.pack:
            item.charges = item.kind.charges
        narrate(hit.world, actor, "crackle with stored power", "good")


@handler
def _summon(effect: effects.Summon, hit: Hit) -> None:
    world, level = hit.world, hit.world.level
    centre = hit.source.cell if isinstance(hit.source, Actor) else hit.cell
    near = level.grid.neighbours(centre)
    free = [cell for cell in near if level.is_free(cell) and level.terrain.routes.item(cell)]
    energy = world.hero.energy
    if energy >= 0:  # The hero set this off, and has yet to pay for the action.
        energy -= DONE.time * TICKS_PER_TURN
    for _ in range(min(effect.count, len(free))):
        minion = level.spawn(world.content.monsters[effect.monster.id], world.rng.take(free))
        # It is ready when the hero next is, so no blow lands before it can be seen coming.
        minion.energy = min(energy // world.hero.speed, -1) * minion.speed
        alert(world, minion)
        narrate(world, minion, "appear", "notice")
