"""From typed words to an item in the pack, an ability, or a cell."""

from collections.abc import Callable

from roguelike.base.geometry import Cell
from roguelike.base.grammar import listed
from roguelike.content.abilities import Ability
from roguelike.model.item import Item
from roguelike.model.world import World
from roguelike.text import known
from roguelike.text.parsing import (
    CommandError,
    Named,
    Words,
    find,
    is_number,
    numbered,
    parse_offset,
    pick,
)
from roguelike.text.session import Session
from roguelike.text.surroundings import edges

MOST_REPEATS = 999
ItemTest = Callable[[Item], object]


def carried(world: World) -> list[Named[Item]]:
    """The items in the pack as they seem, by name."""
    return numbered(known.named_item(world.apparent(item)) for item in world.hero.pack)


def from_pack(world: World, words: Words, verb: str, fits: ItemTest = lambda item: True) -> Item:
    """The item with this letter or name, of those that the verb fits."""
    fitting = [each for each in carried(world) if fits(each.thing)]
    at_feet = map(known.named_item, known.items_at(world, world.hero.cell))
    loose = [each for each in at_feet if fits(each.thing) and find(words, [each])]
    if loose and len("".join(words)) > 1 and not find(words, fitting):
        raise CommandError(f"The {loose[0].name} is at your feet. Type get to pick it up.")
    if not fitting:
        raise CommandError(f"You have nothing to {verb}.")
    if not words:
        names = ": " + listed((each.label for each in fitting), "or") if len(fitting) < 9 else ""
        raise CommandError(f"{verb.capitalize()} what{names}?")
    if item := world.hero.item(" ".join(words)):
        if not fits(item := world.apparent(item)):
            raise CommandError(f"You cannot {verb} {item.name}.")
        return item
    if len(words) == len(words[0]) == 1:  # Not the start of a name, or a slip could waste an item.
        raise CommandError(f"Nothing in your pack has the letter {words[0]}.")
    return pick(words, fitting, f"You have nothing to {verb}")


def abilities(world: World) -> list[Named[Ability]]:
    """The hero's abilities, by name."""
    return [Named(ability.name, ability) for ability in dict.fromkeys(world.hero.abilities)]


def usable(world: World, words: Words) -> Item | Ability:
    """The item or ability with this name, or the item with this letter."""
    both: list[Named[Item | Ability]] = [each.meaning(each.thing) for each in carried(world)]
    both += [each.meaning(each.thing) for each in abilities(world)]
    if len("".join(words)) > 1 and (found := find(words, both)):
        return found.thing
    return from_pack(world, words, "use")


def find_cell(session: Session, words: Words) -> Cell | None:
    """The cell of an offset, or of a monster, item, place or terrain that the hero knows of."""
    world = session.world
    if (cell := parse_offset(world, words)) is not None:
        return cell
    if words[0] in ("exit", "unexplored"):
        return pick(words, edges(world), "There is nothing")
    monsters = [each.meaning(each.thing.cell) for each in session.monsters()]
    if list(words) in (["stairs"], ["stairway"]):  # Onward, if the way is known.
        stairs = known.places(world, lambda kind: kind.stairs)
        cells = [each.thing for each in stairs if each.thing != world.level.door]
        return max(cells, key=lambda each: world.level.memory.at(each).stairs, default=None)
    if found := find(words, monsters + known.piles(world) + known.places(world)):
        return found.thing
    ground = known.in_view(world, lambda kind: True).items()
    found = find(words, [Named(kind.name, cells[0]) for kind, cells in ground])
    return found.thing if found else None


def pick_cell(session: Session, words: Words) -> Cell:
    """As `find_cell`, but finding none is a refusal."""
    if (cell := find_cell(session, words)) is None:
        raise CommandError(f"You know of nothing here called {' '.join(words)}.")
    return cell


def count_of(words: Words, default: int = 1) -> int:
    """How many times the words say to do something."""
    if not words:
        return default
    if not is_number(words[0]) or not 1 <= int(words[0]) <= MOST_REPEATS:
        raise CommandError(f"Give a number from 1 to {MOST_REPEATS}, or nothing.")
    return int(words[0])


def without(words: Words, *fillers: str) -> Words:
    """Drop leading filler words: 'to the door' is 'door'."""
    while words and words[0] in (*fillers, "the"):
        words = words[1:]
    return words
