"""Using an ability, at once or after a wind-up over marked cells."""

from functools import partial

from msgspec import structs

from roguelike.base.geometry import Cell
from roguelike.content.abilities import Ability
from roguelike.content.effects import Blast, Bolt, Dig, only_moves_source, unfolded
from roguelike.content.visuals import shown_colour
from roguelike.model import events
from roguelike.model.actor import HERO_ID, Actor, WindUp
from roguelike.model.commands import Invoke, Unleash
from roguelike.model.events import Refused
from roguelike.model.world import TICKS_PER_TURN, Trigger, World
from roguelike.rules import effects, habits
from roguelike.rules.actions import DONE, Done, Events, PausingOutcome, handles
from roguelike.rules.beams import bolt_line
from roguelike.rules.challenges import punish_caught_hero
from roguelike.rules.effects.footprint import (
    AbilityAim,
    Aim,
    Footprint,
    ability_end,
    aim_ability,
    footprint,
    shape_cells,
)
from roguelike.rules.ember import sap
from roguelike.rules.patience import is_impatient
from roguelike.rules.perception import can_see, ref
from roguelike.rules.recharging import CELLS_PER_TURN
from roguelike.rules.trajectory import Surroundings


def turns_until_ready(world: World, actor: Actor, ability: Ability) -> int:
    """How much of an ability's cooldown is left: turns, rounded up, or cells of new ground."""
    left = max(actor.ready_at.get(ability, 0) - _clock(world, actor, ability)[0], 0)
    return left if comes_by_ground(actor, ability) else -(-left // TICKS_PER_TURN)


def comes_by_ground(actor: Actor, ability: Ability) -> bool:
    """Whether it comes back by covering new ground. Only the hero covers any."""
    return ability.by_ground and actor.id == HERO_ID


def _clock(world: World, actor: Actor, ability: Ability) -> tuple[int, int]:
    """What an ability's cooldown is measured on: its reading now, and its units in a turn."""
    if comes_by_ground(actor, ability):
        return actor.covered, CELLS_PER_TURN
    return world.tick, TICKS_PER_TURN


def why_unusable(world: World, actor: Actor, ability: Ability) -> Refused | None:
    """Why it cannot be used now, if it cannot."""
    if _clock(world, actor, ability)[0] < actor.ready_at.get(ability, 0):
        return Refused("not_ready", ability)
    if actor.traits.silenced:
        return Refused("silenced")
    inward = ability.aim == "self" and ability.shape == "cell"
    if actor.traits.holds and only_moves_source(ability.effects + ability.after, inward):
        return Refused("held")
    if ability.fuel and not actor.flame:
        return Refused("needs_flame", ability)
    if ability.fuel and (ember := actor.ember) and ember.fuel <= ability.fuel:
        return Refused("ember_too_low", ability, ember.kind)
    return None


@handles(Invoke)
def invoke(world: World, actor: Actor, command: Invoke) -> PausingOutcome:
    """Use an ability: at once, or if a monster must wind it up, by marking its cells."""
    ability = next((each for each in actor.abilities if each.id == command.ability), None)
    if ability is None:
        return Refused("no_ability")
    if refusal := why_unusable(world, actor, ability):
        return refusal
    at = actor.cell if command.target is None else command.target
    aimed = aim_ability(Surroundings(world), actor, ability, at)
    if aimed is None:
        ahead = None if at == actor.cell else next(world.level.grid.ray(actor.cell, at), None)
        return Refused("bad_aim", ability, world.level.memory.at(ahead) if ahead else None)
    _, target, cells = aimed
    now, per_turn = _clock(world, actor, ability)
    actor.ready_at[ability] = now + ability.cooldown * per_turn
    if ability.fuel and (flame := actor.flame):
        sap(world, actor, flame, ability.fuel)
    habits.note_punishment(actor, ability)
    if ability.before:  # It may move the user, or change the ground that is to be marked.
        yield from effects.apply(world, ability.before, actor, target, look=ability.look)
        if not world.level.has_actor(actor):
            return DONE
        cells = shape_cells(Surroundings(world), ability, actor.cell, target)
        aimed = aimed._replace(cells=cells)
    if not ability.windup or actor is world.hero:
        return (yield from _land(world, actor, ability, target, cells))
    marks = _marks(world, actor, ability, aimed)
    time = ability.windup + 100 * world.hero.traits.notice
    not_before = world.hero.actions + max(time // 100, 1)
    follows = ability.follows and target == world.hero.cell
    actor.windup = WindUp(ability, target, marks, not_before, follows, world.hero.cell in marks)
    noticed = can_see(world, actor) or world.hero.cell in marks
    world.emit(events.WindupBegan(target, noticed, ref(world, actor), ability))
    return Done(time)


@handles(Unleash)
def unleash(world: World, actor: Actor, command: Unleash) -> PausingOutcome:
    """Land a wind-up, once the hero has had the turns of warning and is not helpless."""
    windup, hero = actor.windup, world.hero
    if windup is None or hero.actions < windup.not_before or hero.robbed_of_turn:
        return DONE
    windup, actor.windup = followed(Surroundings(world), actor, windup, hero.cell), None
    habits.note_landing(world, actor, windup)
    missed = _misses(world, actor, windup)
    caught = hero.cell in windup.cells and actor.opposes(hero) and not missed
    done = yield from _land(world, actor, windup.ability, windup.target, windup.cells, missed)
    if caught:
        punish_caught_hero(world, actor)
    return done


def _misses(world: World, actor: Actor, windup: WindUp) -> bool:
    """Whether a wind-up that is meant to do harm will reach none of the actor's foes."""
    ability, around, found = windup.ability, Surroundings(world), Footprint()
    on_itself = ability.aim == "self" and ability.shape == "cell"
    # One that is aimed at a single cell may mark more, but lands only there.
    cells = (windup.target,) if ability.shape == "cell" else windup.cells
    for cell in cells:
        found.add(ability.effects, Aim(around, actor, cell))
    found.add(ability.after, Aim(around, actor, ability_end(ability, windup.target, cells)))
    harmful = any(effect.harmful for effect in unfolded(ability.effects))
    if ability.aim == "friend" or not harmful or (on_itself and found.cells <= {actor.cell}):
        return False
    caught = (around.actor_at(cell) for cell in (*cells, *found.harmed))
    return not any(other and actor.opposes(other) for other in caught)


def followed(around: Surroundings, monster: Actor, windup: WindUp, hero_at: Cell) -> WindUp:
    """A wind-up as it would be with the hero on that cell. Out of range or line, marks stay put."""
    if not windup.follows or windup.target == hero_at or monster.traits.blind:
        return windup
    aimed = aim_ability(around, monster, windup.ability, hero_at)
    if aimed is None or aimed.target != hero_at:
        return windup
    return structs.replace(
        windup, target=hero_at, cells=_marks(around.world, monster, windup.ability, aimed)
    )


def _marks(world: World, user: Actor, ability: Ability, aimed: AbilityAim) -> tuple[Cell, ...]:
    """The cells of an area; or else the target, with any bolt's line and any blast."""
    if ability.shape != "cell":
        return aimed.cells
    around = Surroundings(world, known=True)  # Or a mark could give away the unseen.
    cells = [aimed.target, *sorted(footprint(around, user, ability.effects, aimed.target).harmed)]
    for bolt in (effect for effect in ability.effects if isinstance(effect, Bolt)):
        line = around.line_to if bolt.stops else partial(bolt_line, around)
        cells += line(user.cell, aimed.target, bolt.range)
    return tuple(dict.fromkeys(cells))


def move_marks(world: World) -> None:
    """Bring the marks that follow the hero up to date."""
    for monster in world.level.monsters:
        if monster.windup:
            monster.windup = followed(Surroundings(world), monster, monster.windup, world.hero.cell)


def _land(
    world: World,
    actor: Actor,
    ability: Ability,
    target: Cell,
    cells: tuple[Cell, ...],
    missed: bool = False,
) -> PausingOutcome:
    world.emit(events.AbilityUsed(ref(world, actor), ability, missed, target))
    if actor.kind.keeps_away and ability.aim == "foe" and not is_impatient(actor):
        actor.frustration = 0  # This is how it fights back.
    for _ in range(2 if actor.traits.echoes else 1):
        if ability.shape == "cell":
            yield from _land_on_cell(world, actor, ability, target)
        elif cells:
            yield events.Spread((cells,), shown_colour(ability.colour, ability.look), ability.look)
            yield from effects.sweep(world, ability.effects, actor, cells, look=ability.look)
    end = ability_end(ability, target, cells)
    yield from effects.apply(world, ability.after, actor, end, look=ability.look)
    if actor.traits.on_ability:
        world.triggers.append(Trigger(actor.traits.on_ability, actor, actor.cell))
    return Done(ability.time)


def _land_on_cell(world: World, actor: Actor, ability: Ability, target: Cell) -> Events:
    """Its look shows there once, whether it wounds twice or not at all, unless it travels."""
    landing = effects.apply(world, ability.effects, actor, target, look=ability.look)
    if ability.look and not any(isinstance(each, Bolt | Blast | Dig) for each in ability.effects):
        struck = events.Struck(target, ability.look)
        yield struck
        yield from (event for event in landing if event != struck)
    else:
        yield from landing
