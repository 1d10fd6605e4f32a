"""The hero in words: who, where and how they are, and where each number comes from."""

from collections.abc import Iterator

from roguelike.base.grammar import capitalised, duration, lines, paragraphs, so_many
from roguelike.content.abilities import Ability
from roguelike.content.traits import Rune, Traits, summed
from roguelike.describe.traits import NUMBERS, number_text
from roguelike.model.actor import Actor
from roguelike.model.enchantment import added_armour, gear_traits
from roguelike.model.level import Level
from roguelike.model.world import World
from roguelike.rules import odds
from roguelike.rules.abilities import turns_until_ready, why_unusable
from roguelike.rules.awareness import noticed_from
from roguelike.rules.combat import blow_loudness
from roguelike.rules.growth import gives_talent, open_talents
from roguelike.rules.noise import step_loudness
from roguelike.rules.recovery import HUNGRY, food_to_heal

CORE = ("accuracy", "dodge", "armour")


def place(world: World) -> str:
    """The name of the level that the hero is on."""
    return level_name(world.level)


def depth_name(depth: int) -> str:
    """'Depth 3', or 'The town'."""
    return f"Depth {depth}" if depth else "The town"


def level_name(level: Level) -> str:
    """A level's depth and title."""
    title = level.title.partition(", depth ")[0]  # An exported level names the depth it came from.
    if level.place.climb:
        return f"Homeward · {title}"
    return f"Depth {level.depth} · {title}" if level.is_numbered else title


def hero_title(world: World) -> str:
    """The hero's name, and their path or else their class."""
    calling = world.hero.path or world.hero_class
    return f"{world.hero_name} the {capitalised(calling.name)}" if calling else world.hero_name


def route_text(world: World) -> str:
    """'Cellars → Waxworks': the regions that the hero has come down through, in an ordinary run."""
    regions = [] if world.adventure else world.regions_seen
    return " → ".join(region.name.removeprefix("The ") for region in regions)


def build_lines(world: World) -> list[str]:
    """A line each for the hero's path, talents, relics and route, where there is any."""
    hero, hero_class = world.hero, world.hero_class
    calling = f" ({hero_class.name})" if hero_class else ""
    facts = {
        "Path": capitalised(hero.path.name) + calling if hero.path else "",
        "Talents": ", ".join(talent.name for talent in hero.talents) or "none",
        "Relics": ", ".join(relic.name for relic in hero.relics),
        "Route": route_text(world),
    }
    return [f"{key}: {value}" for key, value in facts.items() if value]


def hunger(food: int) -> str:
    """How well fed the hero is, and for how long."""
    return (
        f"{'Fed' if food > HUNGRY else 'Hungry':6} {so_many(food, 'turn')}"
        if food
        else "Famished: mends to half"
    )


def visibility_text(world: World) -> str:
    """How far off the hero can be noticed, and why."""
    hero, reach = world.hero, so_many(noticed_from(world), "cell")
    shining = hero.flame or hero.traits.lights
    if hero.traits.unseen:
        return f"Light betrays you: {reach}" if shining else f"Unseen: noticed from {reach}"
    if not world.level.view.hero_is_lit:
        return f"Dark: seen from {reach}"
    return f"{'Lit' if shining else 'Lit spot'}: seen from {reach}"


def step_noise_text(hero: Actor) -> str:
    """How far the hero's steps are heard, if at all."""
    reach = step_loudness(hero)
    return f"Steps heard from {so_many(reach, 'cell')}" if reach else ""


def noise_text(hero: Actor) -> str:
    """How far the hero's steps and blows are heard, if their gear is loud."""
    blows = f"Blows heard from {so_many(blow_loudness(hero), 'cell')}"
    return lines(step_noise_text(hero), blows if hero.traits.blow_noise > 0 else "")


def readiness(world: World, ability: Ability) -> str:
    """Whether the hero can use an ability now, or else what it waits for."""
    hero = world.hero
    if left := turns_until_ready(world, hero, ability):
        return f"in {so_many(left, 'cell' if ability.by_ground else 'turn')}"
    if why_unusable(world, hero, ability):
        return "silenced" if hero.traits.silenced else "no fuel" if hero.flame else "no flame"
    return "ready"


def summary(world: World) -> str:
    """The character sheet's first page: the hero's figures, and how the run stands."""
    hero, hero_class = world.hero, world.hero_class
    figures = lines(
        f"Health: {hero.hp} of {hero.max_hp}",
        f"Blow: {odds.blow(hero)} damage, in {duration(odds.blow_time(hero))}",
        f"Accuracy: {_total(hero, 'accuracy')}, less the foe's dodge, is your chance to hit",
        f"Dodge: {hero.traits.dodge}, taken from each foe's chance to hit",
        f"Armour: {odds.armour(hero)}, so blows do {odds.percent_through_armour(hero)}% damage",
        f"Speed: {hero.speed}",
        visibility_text(world),
        noise_text(hero),
        _food(hero),
        f"Gold: {hero.gold}",
    )
    run = f"{place(world)}\n{so_many(hero.actions, 'turn')} taken, and {world.kills} slain."
    if hero_class is None:
        return paragraphs(figures, run)
    ahead = range(world.deepest + 1, world.content.deepest + 1)
    growth = f"Each new depth adds {hero_class.growth} health."
    if (next_talent := next(filter(gives_talent, ahead), 0)) and open_talents(world):
        growth += f" Your next talent comes at depth {next_talent}."
    route = f"Route: {way}" if (way := route_text(world)) else ""
    return paragraphs(hero_class.about, figures, lines(run, route, growth))


def food_about(hero: Actor) -> str:
    """What the hero has to eat, and what healing costs."""
    wounds = hero.max_hp - hero.hp
    now = f" Your present wounds would take {food_to_heal(hero, wounds)}." if wounds > 0 else ""
    return paragraphs(
        f"{_food(hero)}.",
        f"Wounds that mend by themselves cost food: {food_to_heal(hero, hero.max_hp)} turns of it"
        f" for all of your health, besides the time that it takes.{now} Potions cost none.",
        "With no food, you mend only to half your health. Hunger never kills.",
    )


def stat_breakdown(hero: Actor) -> str:
    """Each of the hero's numbers, with the share of everything that adds to it."""
    weapon = hero.wearing("weapon")
    base = odds.base_damage(hero)
    might = f", {hero.traits.might:+}%" if hero.traits.might else ""
    speeds = [f"{name} ×{t.speed / 100:g}" for name, t in _sources(hero) if t.speed != 100]
    rows = [
        f"Damage {odds.blow(hero)}: {weapon.kind.name if weapon else 'bare hands'} {base}{might}",
        f"Speed {hero.speed}: {', '.join([f'your own {hero.base_speed}', *speeds])}",
    ]
    for key in NUMBERS:
        if parts := _parts(hero, key):
            total = _total(hero, key)
            heading = f"{key} {total}" if key in CORE else number_text(key, total)
            shares = ", ".join(f"{name} {value:+}" for name, value in parts)
            rows.append(f"{capitalised(heading)}: {shares}")
    return lines(*rows)


def _total(hero: Actor, key: str) -> int:
    return odds.armour(hero) if key == "armour" else sum(value for _, value in _parts(hero, key))


def _parts(hero: Actor, key: str) -> list[tuple[str, int]]:
    parts = [(name, getattr(traits, key)) for name, traits in _sources(hero)]
    if key == "accuracy" and (weapon := hero.wearing("weapon")):
        parts.append(("enchantment", odds.added_accuracy(weapon)))
    if key == "armour" and (armour := hero.wearing("armour")):
        parts.append(("enchantment", added_armour(armour)))
    return [(name, value) for name, value in parts if value]


def _sources(hero: Actor) -> Iterator[tuple[str, Traits]]:
    yield "your own", summed(((hero.kind, 0),))
    if hero.omen and hero.feels_omen:
        yield hero.omen.name, hero.omen
    for source in (*hero.challenges, *hero.build, *hero.statuses):
        yield source.name, source
    for gear, percent in gear_traits(hero.pack):
        name = f"rune of {gear.name}" if isinstance(gear, Rune) else gear.name
        yield name, summed(((gear, percent),))


def _food(hero: Actor) -> str:
    if hero.food is None:
        return ""
    meals = sum(item.count for item in hero.pack if item.kind.staple)
    state = f"enough for {so_many(hero.food, 'turn')}" if hero.food else hunger(0).lower()
    return f"Food: {state}, and {so_many(meals, 'meal')} in your pack"
