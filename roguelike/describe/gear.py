"""What a change of gear or of enchantment would do for this hero. Each is tried on a copy.

Items are taken as they seem: pass `world.apparent(item)`, unless the function takes the world.
"""

from typing import TypeAlias

from msgspec import structs

from roguelike.base.grammar import capitalised, lines
from roguelike.content.kinds import Family
from roguelike.content.synergy import all_effects
from roguelike.content.traits import Perk, summed
from roguelike.describe.glossary import glossary
from roguelike.describe.traits import NUMBERS, traits_text
from roguelike.model.actor import Actor
from roguelike.model.enchantment import added_armour, perks_of, ring_percent
from roguelike.model.item import Item
from roguelike.model.world import World
from roguelike.rules import odds
from roguelike.rules.combat import blow_loudness
from roguelike.rules.equipment import displaced_by, dressed_in
from roguelike.rules.inventory import POTENCY_PER_BONUS
from roguelike.rules.noise import step_loudness
from roguelike.rules.trade import reforged

Figures: TypeAlias = dict[str, str]
# Traits that the figures give in some other form.
FOLDED = ("accuracy", "armour", "might", "blow_time", "step_time", "blow_noise", "step_noise")


def at_rest(hero: Actor, **changes: object) -> Actor:
    """A copy of the hero with these changes, and with no statuses, since those will pass."""
    twin = structs.replace(hero, **{"statuses": {}} | changes)
    twin.refresh()
    return twin


def comparison(hero: Actor, item: Item) -> str:
    """What would change if the hero wore an item."""
    if not item.kind.slot or item.worn:
        return ""
    hero = at_rest(hero)
    old, dressed = displaced_by(hero, item), dressed_in(hero, item)
    changes = changes_between(hero_figures(hero), hero_figures(dressed))
    when = f"In place of your {old.kind.name}" if old else "If equipped"
    twins = sum(held.worn and held.kind is item.kind for held in dressed.pack) > 1
    halved = " Of two like rings, the weaker gives half." if twins else ""
    return f"{when}: {changes or 'the same figures'}.{halved}" if changes or old else ""


def enchantment(item: Item, hero: Actor | None = None) -> str:
    """What one more point of enchantment would do, for a `hero` who wore it or for anyone."""
    if isinstance(item.kind, Family):
        return "better at whatever it does."
    changes = _difference(item, structs.replace(item, bonus=item.bonus + 1), hero)
    return f"{changes or 'no change'}{', and its curse lets go' if item.bound else ''}."


def enchanting_offer(world: World, item: Item) -> str:
    """All that bears on the choice to enchant an item: its figures, and its next perk."""
    item = world.apparent(item)
    figures = enchantment(item, world.hero)
    figures = f"Once equipped: {figures}" if item.kind.slot and not item.worn else figures
    ahead = [each for each in item.kind.perks if each.bonus > item.bonus]
    if not ahead:
        return lines(capitalised(figures), item.kind.about)
    nearest = min(ahead, key=lambda each: each.bonus)
    when = "Now gains" if nearest.bonus == item.bonus + 1 else f"At +{nearest.bonus} it gains"
    rules = _perk_rules(item, nearest.perk)
    return lines(capitalised(figures), f"{when} {rules}", glossary(all_effects(nearest.perk)))


def enchanting_note(item: Item) -> str:
    """'gains riposte', if one more point would reach a threshold."""
    due = [each.perk.name for each in item.kind.perks if each.bonus == item.bonus + 1]
    return f"gains {due[0]}" if due else ""


def reforging_offer(world: World, source: Item, target: Item) -> str:
    """What the smith's work would do to each of the two items."""
    before = world.apparent(source), world.apparent(target)
    told = []
    for old, new in reversed(list(zip(before, reforged(*before), strict=True))):
        changes = "" if isinstance(old.kind, Family) else _difference(old, new, world.hero)
        name = f"{capitalised(old.kind.name)} +{old.bonus} → +{new.bonus}"
        had, has = perks_of(old), perks_of(new)
        lost = "".join(f" Loses {capitalised(perk.name)}." for perk in had if perk not in has)
        told.append(f"{name}{changes and ': '}{changes}.{lost}")
        told += [f"Gains {_perk_rules(new, perk)}" for perk in has if perk not in had]
    return lines(*told)


def perks_text(item: Item) -> str:
    """A line for each of its perks, whether reached or not."""
    return lines(
        *(
            f"{'Has' if each.bonus <= item.bonus else f'At +{each.bonus} it gains'} "
            + _perk_rules(item, each.perk)
            for each in item.kind.perks
        )
    )


def _perk_rules(item: Item, perk: Perk) -> str:
    carried = "" if item.kind.slot else ", while carried"
    return f"{capitalised(perk.name)}{carried}. " + traits_text(perk).replace("\n", " ")


def _difference(old: Item, new: Item, hero: Actor | None) -> str:
    """What changes between two enchantments of one item."""
    if hero is None or not old.kind.slot:
        return changes_between(_own_figures(old), _own_figures(new))
    return changes_between(*(hero_figures(dressed_in(at_rest(hero), each)) for each in (old, new)))


def changes_between(before: Figures, after: Figures) -> str:
    """'dodge 5 → 10, ...', for each figure that differs."""
    pairs = {key: (before.get(key, "none"), after.get(key, "none")) for key in before | after}
    return ", ".join(f"{key} {old} → {new}" for key, (old, new) in pairs.items() if old != new)


def hero_figures(hero: Actor) -> Figures:
    """The figures that gear could change, by name."""
    blow, time, traits = odds.blow(hero), odds.blow_time(hero), hero.traits
    step = max(odds.boosted(100, traits.step_time), odds.LEAST_TIME)
    figures = {
        "damage": blow,
        "blow time": f"{time / 100:g}",
        "damage a turn": f"{(blow.low + blow.high) * hero.speed / 2 / time:.1f}",
        "accuracy": traits.accuracy + odds.added_accuracy(hero.wearing("weapon")),
        "armour": odds.armour(hero),
        "blows do": f"{odds.percent_through_armour(hero)}%",
        "speed": hero.speed,
        "step time": f"{step / 100:g}",
        "steps heard within": step_loudness(hero),
        "blows heard within": blow_loudness(hero),
    }
    figures |= {key.replace("_", " "): getattr(traits, key) for key in NUMBERS if key not in FOLDED}
    if bow := hero.wearing("bow"):
        figures |= {"bow damage": odds.weapon_damage(bow), "range": bow.kind.range}
    return {key: str(value) for key, value in figures.items()}


def _own_figures(item: Item) -> Figures:
    kind = item.kind
    match kind.slot:
        case "weapon":
            accuracy = f"{kind.accuracy + odds.added_accuracy(item):+}"
            return {"damage": str(odds.weapon_damage(item)), "accuracy": accuracy}
        case "bow":
            return {"damage": str(odds.weapon_damage(item))}
        case "armour":
            return {"armour": str(kind.armour + added_armour(item))}
        case "ring":
            traits = summed(((kind, ring_percent(item)),))
            return {key.replace("_", " "): str(getattr(traits, key)) for key in NUMBERS}
    return {"charges": str(item.capacity), "potency": f"{100 + POTENCY_PER_BONUS * item.bonus}%"}
