"""What would change if an item were worn, or enchanted. It is tried on a copy of the hero."""

from msgspec import structs

from roguelike.content.kinds import Family
from roguelike.content.traits import summed
from roguelike.describe.traits import NUMBERS
from roguelike.model.actor import Actor
from roguelike.model.item import Item
from roguelike.rules import odds
from roguelike.rules.equipment import displaced_by
from roguelike.rules.inventory import POTENCY_PER_BONUS


def comparison(hero: Actor, item: Item) -> str:
    if not item.kind.slot or item.worn:
        return ""
    old = displaced_by(hero, item)
    new = structs.replace(item, worn=True, rune=None if item.veiled else item.rune)
    dressed = structs.replace(hero, pack=[*(held for held in hero.pack if held is not old), new])
    dressed.refresh()
    changes = _changes(_figures(hero), _figures(dressed)) or "the same figures"
    return f"{f'In place of your {old.kind.name}' if old else 'Equipped'}: {changes}."


def enchantment(item: Item) -> str:
    """What one more point would do."""
    if isinstance(item.kind, Family):
        return "better at whatever it does."
    changes = _changes(_own(item), _own(structs.replace(item, bonus=item.bonus + 1)))
    return f"{changes or 'no change'}{', and its curse lets go' if item.bound else ''}."


def _changes(before: dict[str, str], after: dict[str, str]) -> str:
    pairs = {key: (before.get(key, "none"), after.get(key, "none")) for key in before | after}
    return ", ".join(f"{key} {old} → {new}" for key, (old, new) in pairs.items() if old != new)


def _figures(hero: Actor) -> dict[str, str]:
    blow, time = odds.blow(hero), odds.blow_time(hero)
    figures = {
        "damage": blow,
        "blow time": f"{time / 100:g}",
        "damage a turn": f"{(blow.low + blow.high) * hero.speed / 2 / time:.1f}",
        "accuracy": hero.traits.accuracy + _sureness(hero.wearing("weapon")),
        "armour": odds.armour(hero),
        "dodge": hero.traits.dodge,
        "stealth": hero.traits.stealth,
        "speed": hero.speed,
    }
    if bow := hero.wearing("bow"):
        figures |= {"bow damage": odds.weapon_damage(bow), "range": bow.kind.range}
    return {key: str(value) for key, value in figures.items()}


def _sureness(weapon: Item | None) -> int:
    return odds.ACCURACY_PER_BONUS * weapon.bonus if weapon else 0


def _own(item: Item) -> dict[str, str]:
    kind = item.kind
    match kind.slot:
        case "weapon":
            accuracy = f"{kind.accuracy + _sureness(item):+}"
            return {"damage": str(odds.weapon_damage(item)), "accuracy": accuracy}
        case "bow":
            return {"damage": str(odds.weapon_damage(item))}
        case "armour":
            return {"armour": str(kind.armour + item.bonus)}
        case "ring":
            traits = summed(((kind, item.bonus),))
            return {key.replace("_", " "): str(getattr(traits, key)) for key in NUMBERS}
    return {"charges": str(item.capacity), "potency": f"{100 + POTENCY_PER_BONUS * item.bonus}%"}
