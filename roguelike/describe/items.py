"""Items in words. Each function takes the item as it seems: pass it `world.apparent(item)`."""

from roguelike.base.grammar import duration, lines, sentence, sentences, so_many
from roguelike.content.effects import effects_text
from roguelike.content.kinds import Family, ItemKind
from roguelike.content.synergy import all_effects
from roguelike.content.traits import summed
from roguelike.content.wording import YOU
from roguelike.describe.gear import comparison, enchantment, perks_text
from roguelike.describe.glossary import glossary
from roguelike.describe.light import ember_rules
from roguelike.describe.offers import RELIC, relic_about
from roguelike.describe.traits import NUMBERS, rune_about, trait_numbers, traits_text, upon
from roguelike.model.actor import Actor
from roguelike.model.enchantment import added_armour, ring_percent
from roguelike.model.item import Item
from roguelike.model.world import World
from roguelike.rules import odds
from roguelike.rules.ember import worth_as_food
from roguelike.rules.recharging import CELLS_PER_TURN

SORTS = (
    "Weapons", "Armour", "Rings", "Missiles", "Devices", "Potions", "Scrolls", "Lights", "Food",
    "Other",
)  # fmt: skip
SORT_OF_SLOT = {"weapon": "Weapons", "bow": "Weapons", "armour": "Armour", "ring": "Rings"}
SORT_OF_VERB = {"drink": "Potions", "read": "Scrolls", "eat": "Food"}
# The traits that an item's first line gives, with its enchantment counted.
TOLD: dict[str | None, tuple[str, ...]] = {"ring": tuple(NUMBERS), "armour": ("armour", "dodge")}
OLD_WORK = "Old work: its enchantment is no weaker than when it was made."
UNREAD_RUNE = "Its rune is unread until it is worn or identified. It may be a curse."


def sort_of(kind: ItemKind) -> str:
    """The heading that a kind of item is listed under."""
    if kind.slot:
        return SORT_OF_SLOT[kind.slot]
    if kind.fuel:
        return "Lights"
    if kind.verb in SORT_OF_VERB:
        return SORT_OF_VERB[kind.verb]
    if kind.aimed or kind.charges:
        return "Devices"
    return "Missiles" if kind.shatters or kind.ammo or kind.thrown.low else "Other"


def sorted_pack(world: World) -> list[Item]:
    """The pack as it seems to the hero, grouped by sort."""
    pack = map(world.apparent, world.hero.pack)
    return sorted(pack, key=lambda item: SORTS.index(sort_of(item.kind)))


def item_label(item: Item) -> str:
    """The name without its article, for lists."""
    return item.name.removeprefix("a ").removeprefix("an ")


def item_note(item: Item) -> str:
    """The short note beside an item in a list: 'worn', '2/3 charges'."""
    kind = item.kind
    if item.worn:
        return "cursed" if item.bound else "wielded" if kind.slot in ("weapon", "bow") else "worn"
    if kind.fuel:
        return so_many(item.fuel, "turn")
    if isinstance(kind, Family) or item.veiled:
        return "unknown"
    return f"{item.charges}/{item.capacity} charges" if kind.charges else ""


def item_for_hero(world: World, item: Item) -> str:
    """An item as it bears on this hero: beside what they wear, or a relic beside all they have."""
    return relic_about(world, item.kind) if item.kind.relic else item_about(item, world.hero)


def item_about(item: Item, hero: Actor | None = None) -> str:
    """An item's rules and flavour. Given a `hero`, it is also set beside what they wear."""
    kind, rune = item.kind, None if item.veiled else item.rune
    if isinstance(kind, Family):
        return kind.about
    ground = CELLS_PER_TURN * kind.recharges
    effects = kind.effects + kind.shatters + all_effects(kind) + (all_effects(rune) if rune else ())
    effects += tuple(effect for each in kind.perks for effect in all_effects(each.perk))
    return lines(
        _figures(item),
        comparison(hero, item) if hero else "",
        ember_rules(kind) if kind.homeward else "",
        _as_food(item) if hero and hero.ember else "",
        use_text(kind),
        throw_text(kind),
        _traits(kind),
        RELIC if kind.relic else "",
        UNREAD_RUNE if item.veiled else "",
        rune_about(rune) if rune else "",
        perks_text(item),
        glossary(effects),
        f"A charge comes back for every {ground} cells of new ground." if ground else "",
        f"It breaks on {kind.fragile}% of hits." if 0 < kind.fragile < 100 else "",
        "It is used up by a hit." if kind.fragile >= 100 else "",
        "You eat it as you go, when you are hungry." if kind.staple else "",
        OLD_WORK if item.old_bonus else "",
        kind.about,
        f"If enchanted: {enchantment(item, hero)}" if kind.enchantable else "",
    )


def _traits(kind: ItemKind) -> str:
    if kind.homeward:  # Its light is told already, and its bearer's steps act on the ground.
        steps = upon("On each step", kind.on_step, YOU.single("the ground"))
        return lines(traits_text(kind, skip=("light", "on_step")), steps)
    return (
        traits_text(kind, skip=TOLD.get(kind.slot, ()))
        if kind.slot or kind.relic or kind.on_hit
        else ""
    )


def _as_food(item: Item) -> str:
    edible = item.fuel and not item.kind.wins
    return f"It would feed the Ember for {so_many(worth_as_food(item), 'turn')}." if edible else ""


def use_text(kind: ItemKind) -> str:
    """What drinking, reading, eating or zapping it does."""
    return sentence([effects_text(kind.effects, YOU)])


def throw_text(kind: ItemKind) -> str:
    """What it does where it shatters."""
    return upon("Thrown", kind.shatters, YOU.single("the target"))


def _figures(item: Item) -> str:
    """The numbers that its enchantment changes."""
    kind = item.kind
    match kind.slot:
        case "weapon":
            return f"Damage {odds.weapon_damage(item)}, and a blow takes {duration(kind.time)}."
        case "bow":
            shot = f"Range {kind.range}, and a shot takes {duration(kind.time)}."
            return f"Adds {odds.weapon_damage(item)} damage to each {kind.shoots}. {shot}"
        case "armour":
            dodge = f"dodge {kind.dodge:+}" if kind.dodge else ""
            return sentence([f"armour {kind.armour + added_armour(item)}", dodge])
        case "ring":
            return sentences(trait_numbers(summed(((kind, ring_percent(item)),))))
    if kind.light and kind.homeward:
        return f"Sheds light for up to {so_many(kind.light.radius, 'cell')}, and less as it dies."
    if kind.light:
        lasts = f", and has {so_many(item.fuel, 'turn')} of fuel" if kind.fuel else ""
        return f"Sheds light for {so_many(kind.light.radius, 'cell')}{lasts}."
    return f"Damage {kind.thrown.plus(item.bonus)} when thrown." if kind.thrown.low else ""
