"""What a monster does with its turn: sleep, wander, investigate, hunt or flee."""

from roguelike.ai import allies
from roguelike.ai.lamps import tend_lamp
from roguelike.ai.pursuit import approach, can_enter, retreat, steps_to
from roguelike.ai.safety import can_shoot, force_way, has_no_way, leave_hazard, take_cover
from roguelike.ai.squads import keep_together
from roguelike.ai.tactics import fight, nearest_foe
from roguelike.ai.timing import keep_time
from roguelike.base.geometry import DIRECTIONS, Cell
from roguelike.model.actor import ASLEEP, HUNTING, IDLE, WANDERING, Actor
from roguelike.model.commands import STEPS, UNLEASH, WAIT, Command
from roguelike.model.world import World
from roguelike.rules.awareness import greet, sense, try_to_notice
from roguelike.rules.patience import is_impatient

LURED_FROM = 12


def decide(world: World, monster: Actor) -> Command:
    """Choose a monster's next command."""
    command = _choose(world, monster)
    return keep_time(world, monster, command) if world.level.terrain.has_machinery else command


def _choose(world: World, monster: Actor) -> Command:
    level, mind = world.level, monster.mind
    # Sight is symmetric, so the hero's field of view also says who has a line to the hero.
    in_line = level.view.in_line_at[monster.cell]
    if mind in IDLE:
        if in_line and mind is ASLEEP:
            try_to_notice(world, monster)
        return WAIT  # Waking takes the turn.
    traits = monster.traits
    if traits.helpless:
        return WAIT
    if monster.windup:
        return UNLEASH
    if monster.side == "hero":
        return allies.decide(world, monster)
    sees_hero = in_line and (monster.relentless or try_to_notice(world, monster))
    foe = world.hero if sees_hero else None
    if sees_hero and monster.kind.greets:
        greet(world, monster)
    if not in_line and traits.senses:
        sense(world, monster)
    if level.rivals:
        foe = nearest_foe(world, monster, foe)
    drawn_to_flame = monster.kind.to_flame == "seeks" and not is_impatient(monster)
    if drawn_to_flame and (lure := _lure(world, monster, foe)):
        return approach(world, monster, lure) or WAIT
    if monster.kind.to_lamps and (command := tend_lamp(world, monster, foe)):
        return command
    if foe:
        command = fight(world, monster, foe)
        return command if command is not WAIT else _when_stuck(world, monster, foe.cell)
    stays_put = traits.holds or monster.kind.lurks
    if stays_put and monster.hp == monster.max_hp:
        return leave_hazard(level, monster) or WAIT
    if stays_put or monster.relentless or monster.goal is not None:
        return _search(world, monster)
    return _wander(world, monster)


def _search(world: World, monster: Actor) -> Command:
    """Go to a noise, or to where the hero was last seen, and give up if there is nobody there."""
    goal = world.hero.cell if monster.relentless else monster.goal
    if goal is None or not (monster.relentless or world.tick <= monster.gives_up_at):
        monster.mind, monster.goal = WANDERING, None
        return WAIT
    if monster.traits.holds:
        return WAIT
    if (monster.kind.flees_below or monster.statuses) and monster.fleeing:
        return retreat(world, monster, goal) or WAIT
    step = approach(world, monster, goal)
    if step:
        monster.heading = step.direction  # So that it casts on the same way when it gets there.
        return step
    if not monster.relentless and world.level.grid.distance(monster.cell, goal) <= 1:
        monster.mind, monster.goal = WANDERING, None
        return _wander(world, monster)
    return _when_stuck(world, monster, goal)


def _when_stuck(world: World, monster: Actor, goal: Cell) -> Command:
    """Force a way if there is no safe one, or else hide from whoever has been shooting at it."""
    level, kind = world.level, monster.kind
    if monster.traits.holds or not has_no_way(world, monster, goal):
        return leave_hazard(level, monster) or WAIT
    content_to_stay = kind.lurks and monster.hp == monster.max_hp
    if monster.mind is HUNTING and not (content_to_stay or monster.fleeing):
        if step := force_way(world, monster, goal):
            return step
        if monster.hp < monster.max_hp and not can_shoot(level, monster, world.hero.cell):
            cover = take_cover(level, monster, level.view.in_line_at.__getitem__)
            return cover or leave_hazard(level, monster) or WAIT
    return leave_hazard(level, monster) or WAIT


def _lure(world: World, monster: Actor, foe: Actor | None) -> Cell | None:
    """A flame on the floor that it can get to, unless its foe holds a nearer one."""
    level, reach = world.level, LURED_FROM
    if foe:
        gap = level.grid.distance(monster.cell, foe.cell)
        reach = min(gap - 1, reach) if foe.has_flame else reach
    flames = [
        (steps_to(world, monster, cell)[monster.cell], cell)
        for cell in level.lit_piles()
        if level.grid.distance(monster.cell, cell) <= reach
    ]
    return min(flames)[1] if flames and min(flames)[0] <= reach else None


def _wander(world: World, monster: Actor) -> Command:
    """Keep going until something is in the way, then turn. A squad goes together."""
    if monster.squad and (command := keep_together(world, monster)):
        return command
    level = world.level
    heading = monster.heading or world.rng.choice(DIRECTIONS)
    if can_enter(level, monster, monster.cell + level.grid.offsets[heading]):
        monster.heading = heading
        return STEPS[heading]
    monster.heading = None
    return leave_hazard(level, monster) or WAIT
