"""How monsters come to hunt the hero, or to join them."""

from roguelike.base.geometry import Cell
from roguelike.content.traits import TraitTotals
from roguelike.model import events
from roguelike.model.actor import BYSTANDERS, Actor, AiState
from roguelike.model.world import TICKS_PER_TURN, World
from roguelike.rules import habits
from roguelike.rules.patience import note_attack
from roguelike.rules.perception import can_see, ref
from roguelike.rules.speech import next_wording

NOTICED_IN_LIGHT = 12
NOTICED_IN_DARK = 2
HUNTERS_SEE_FURTHER = 3
FLAME_WAKES_WITHIN = 4
FLAME_WAKES_CHANCE = 30
SEARCH_TURNS = 30
SQUAD_HEARS_WITHIN = 10


def noticed_from(world: World) -> int:
    """From how many cells away a waking monster spots the hero."""
    traits = world.hero.traits
    shining = traits.unseen and world.hero.flame is not None  # It matters to nobody else.
    return noticed_within(traits, world.level.view.hero_is_lit, shining)


def noticed_within(traits: TraitTotals, lit: bool, shining: bool) -> int:
    """The same, for a hero with these traits, who may be `shining` with a flame of their own."""
    if traits.unseen and not (traits.lights or shining):
        return 1
    usual = NOTICED_IN_LIGHT if lit else NOTICED_IN_DARK
    return max(usual - traits.stealth, 1)


def sight_of(world: World, monster: Actor) -> int:
    """From how many cells away this monster has the hero in sight, given a clear line."""
    traits = monster.traits
    if traits.blind or world.hero.traits.unseen:
        return max(traits.senses, 1 if traits.blind else noticed_from(world))
    keen = HUNTERS_SEE_FURTHER if monster.mind is AiState.HUNTING else 0
    return max(noticed_from(world) + keen, traits.night_sight, traits.senses)


def try_to_notice(world: World, monster: Actor) -> bool:
    """Give a monster that has a clear line to the hero its chance to notice."""
    distance = world.level.grid.distance(monster.cell, world.hero.cell)
    if monster.mind is not AiState.ASLEEP:
        noticed = distance <= sight_of(world, monster)
    elif monster.kind.boss:
        noticed = distance <= noticed_from(world)
    else:
        near = distance <= FLAME_WAKES_WITHIN and world.hero.flame is not None
        noticed = near and world.rng.chance(FLAME_WAKES_CHANCE)
    if noticed:
        alert(world, monster)
    return noticed


def sense(world: World, monster: Actor) -> None:
    """Alert a monster that has the hero within its `senses`, through any wall."""
    if world.level.grid.distance(monster.cell, world.hero.cell) <= monster.traits.senses:
        alert(world, monster)


def alert(world: World, monster: Actor) -> None:
    """Set a monster hunting the hero, and its squad too. A boss never again loses the trail."""
    news = monster.mind is not AiState.HUNTING or monster.goal != world.hero.cell
    _set_state(world, monster, AiState.HUNTING, world.hero.cell)
    if monster.squad and news and monster.alive:
        for mate in squadmates(world, monster):
            _set_state(world, mate, AiState.HUNTING, world.hero.cell)


def greet(world: World, monster: Actor) -> None:
    """Have a monster say its line, once. It waits until the hero can see who is speaking."""
    if not monster.greeted and can_see(world, monster):
        monster.greeted = True
        world.emit(events.Said(monster.label, next_wording(world, monster.kind.greets)))


def squadmates(world: World, monster: Actor) -> list[Actor]:
    """The others of its squad who are still on its side, and near enough to hear it."""
    distance = world.level.grid.distance
    return [
        other
        for other in world.level.monsters
        if other.squad == monster.squad
        and other is not monster
        and other.side == monster.side
        and distance(other.cell, monster.cell) <= SQUAD_HEARS_WITHIN
    ]


def rouse(world: World, monster: Actor, cell: Cell) -> None:
    """Send a monster to see what happened at `cell`, with its squad, unless they are hunting."""
    if monster.mind is AiState.HUNTING:
        return
    mind = AiState.HUNTING if monster.kind.boss else AiState.INVESTIGATING
    _set_state(world, monster, mind, cell)
    if monster.squad and monster.alive:
        for mate in squadmates(world, monster):
            if mate.mind is not AiState.HUNTING:
                _set_state(world, mate, AiState.INVESTIGATING, cell)


def provoke(world: World, victim: Actor, by: Actor | None) -> None:
    """Make a monster react to an attack: it hunts the hero, or goes to look for anyone else."""
    if by is world.hero:
        alert(world, victim)
        note_attack(world, victim)
        habits.note_attack(world, victim)
    else:
        rouse(world, victim, (by or victim).cell)


def _set_state(world: World, monster: Actor, mind: AiState, goal: Cell) -> None:
    if monster.side == "hero" or monster.mind in BYSTANDERS:
        return
    if monster.mind is AiState.ASLEEP:
        world.emit(events.Woke(ref(world, monster)))
    if monster.mind is not AiState.HUNTING:
        monster.frustration = 0
    monster.mind, monster.goal = mind, goal
    monster.gives_up_at = world.tick + SEARCH_TURNS * TICKS_PER_TURN
    monster.relentless |= monster.kind.boss
    if mind is AiState.HUNTING:
        habits.start_tally(world, monster)


def recruit(world: World, monster: Actor) -> None:
    """Win a monster over to the hero's side."""
    world.emit(events.Recruited(ref(world, monster)))
    enlist(world, monster)


def enlist(world: World, monster: Actor) -> None:
    """Put a monster on the hero's side, with no event, as for one that is summoned."""
    monster.side, monster.mind, monster.relentless = "hero", AiState.WANDERING, False
    monster.goal = monster.windup = None
    monster.frustration = 0
    monster.refresh()  # An omen may touch only foes.
    world.level.note_sides()
