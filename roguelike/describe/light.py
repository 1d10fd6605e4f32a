"""The Gloom, fuel, lamps and the Ember in words."""

from roguelike.base.geometry import Cell
from roguelike.base.grammar import lines, paragraphs, so_many
from roguelike.content.kinds import ItemKind
from roguelike.model.actor import Actor
from roguelike.model.level import Level
from roguelike.model.world import World
from roguelike.rules import ember, gloom, lamps
from roguelike.rules.fire import fuel_carried
from roguelike.rules.side_doors import side_beyond

STAGES = {gloom.SEEN: "watching", gloom.HEARD: "stirring", 0: "quiet"}
LAMPS_WAIT = "Every lamp that you light will be burning on your way home, to feed the Ember."


def gloom_label(world: World) -> str:
    """The meter, what it is doing, and its stage: 'Gloom 72 rising: watching'."""
    points = gloom.gloom(world)
    if points == gloom.FULL:
        return f"Gloom {points}: things come out"
    stage = next(words for least, words in STAGES.items() if points >= least)
    in_light = "creeping" if world.hero.traits.gloom_in_light else "steady"
    return f"Gloom {points} {'rising' if _rises(world) else in_light}: {stage}"


def _rises(world: World) -> bool:
    return gloom.is_rising(world) and gloom.rise_in_dark(world) > 0


def gloom_outlook(world: World) -> str:
    """How soon the meter will be full, or would be in the dark."""
    if not (turns := gloom.turns_until(world, gloom.FULL)):
        return ""
    if _rises(world):
        return f"It will be full in {so_many(turns, 'turn')}."
    return f"It would be full after {so_many(turns, 'turn')} of darkness."


def gloom_about(world: World) -> str:
    """Where the Gloom stands, and its rules."""
    share = min(world.hero.traits.gloom_in_light, 100)
    holds = f"slows it to {share}% of that" if share else "holds it still"
    return paragraphs(
        lines(gloom_label(world), gloom_outlook(world)),
        f"It rises while you stand in the dark, and faster deeper down. Light {holds}, except"
        f" on the way home. Lighting a lamp clears it, and a new depth takes off"
        f" {gloom.NEW_DEPTH_EASES}.",
        f"From {gloom.HEARD} you hear it, and from {gloom.SEEN} you see eyes, which are harmless."
        f" At {gloom.FULL} things come out: one every {gloom.COMES_EVERY_IN_DARK} turns in the"
        f" dark, or every {gloom.COMES_EVERY_IN_LIGHT} in light. Light weakens them, and they leave"
        " nothing.",
    )


def spare_fuel(hero: Actor) -> int:
    """The turns in the lights that are not burning, or what they would give the Ember."""
    if prize := hero.ember:
        lights = (item for item in hero.pack if item.fuel and item is not prize)
        return sum(ember.worth_as_food(item) * item.count for item in lights)
    return fuel_carried(hero) - (hero.flame.fuel if hero.flame else 0)


def fuel_text(hero: Actor) -> str:
    """What the hero is burning, and what is in reserve."""
    flame, spare = hero.flame, so_many(spare_fuel(hero), "turn")
    if prize := hero.ember:
        state = f"has {so_many(prize.fuel, 'turn')} left" if prize.fuel > 1 else "is eating you"
        return f"The Ember {state}, and your lights would feed it for {spare}"
    state = (
        f"Your {flame.kind.name} has {so_many(flame.fuel, 'turn')} left" if flame else "No flame"
    )
    return f"{state}, with {f'{spare} of' if spare_fuel(hero) else 'no'} fuel in reserve"


def fuel_about(world: World) -> str:
    """The hero's fuel, and what competes for it."""
    hero = world.hero
    if hero.ember:
        return paragraphs(f"{fuel_text(hero)}.", ember_rules(hero.ember.kind))
    return paragraphs(
        f"{fuel_text(hero)}.",
        "A flame burns fuel while it is lit. Lamps and some abilities take theirs from it too, and"
        " the next light is lit from the last. Beside a lamp you need burn none of your own.",
    )


def ember_rules(kind: ItemKind) -> str:
    """How a prize that is carried home dies, and is kept alive."""
    return lines(
        f"In hand it holds at most {so_many(kind.fuel, 'turn')} of life, and cannot be doused.",
        f"Feed it a light: {ember.FUEL_PER_TURN_FED} turns of fuel give it one.",
        f"Each lamp of yours gives it {ember.LAMP_FEEDS}, once, when you pass within"
        f" {so_many(ember.LAMP_REACH, 'cell')}, and takes {ember.LAMP_EASES} off the Gloom.",
        f"With nothing left, it eats {ember.EATS_PERCENT}% of your full health a turn.",
    )


def lamps_about(world: World) -> str:
    """How many lamps the hero has lit in each region so far, and what they are for."""
    regions = world.regions_seen
    return paragraphs(
        lines(*(f"{r.name}: {so_many(lamps.lit_in(world, r), 'lamp')}" for r in regions)),
        f"The way home is one level for each region. {LAMPS_WAIT} Each gives it"
        f" {so_many(ember.LAMP_FEEDS, 'turn')}, and takes {ember.LAMP_EASES} off the Gloom.",
    )


def is_spent_lamp(level: Level, cell: Cell) -> bool:
    """Whether the hero knows of a lamp there, on the way home, that has fed the Ember."""
    burning = level.place.climb and level.memory.at(cell).snuffs_to is not None
    return burning and cell not in level.lamps_waiting


def place_name(level: Level, cell: Cell) -> str:
    """The name of remembered terrain. It says where a fork leads, and whether a lamp is spent."""
    name = level.memory.at(cell).name
    if cell == level.door and (side := side_beyond(level)):
        return f"{name} to {side.name}"
    if cell in level.forks:
        return f"{name} to {level.forks[cell].name}"
    if cell in level.lamps_waiting:
        return f"waiting {name}"
    return f"spent {name}" if is_spent_lamp(level, cell) else name


def lamp_state(level: Level, cell: Cell) -> str:
    """What a lamp on the way home has left to give. Of anything else, nothing."""
    if cell in level.lamps_waiting:
        reach, turns = so_many(ember.LAMP_REACH, "cell"), so_many(ember.LAMP_FEEDS, "turn")
        return f"Come within {reach}, and it gives the Ember {turns}."
    return "It has fed the Ember, and has no more to give." if is_spent_lamp(level, cell) else ""
