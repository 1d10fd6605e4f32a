"""Throwing and zapping with no menu: which missile is meant, and the last shot again."""

from collections.abc import Iterator

from msgspec import Struct, structs

from roguelike.base.grammar import lines, listed
from roguelike.control.intents import Question, Stop
from roguelike.control.preview import Aimed, preview_of
from roguelike.control.threats import by_urgency
from roguelike.describe.events import text_of, the
from roguelike.model.commands import Command, Invoke, Shove
from roguelike.model.item import Item
from roguelike.model.world import World
from roguelike.rules import odds
from roguelike.rules.abilities import why_unusable
from roguelike.rules.perception import seen_at


class Shot(Struct, frozen=True):
    command: Aimed
    kind: str = ""  # The item's id, since its letter may pass to another.
    foe: int | None = None


def shot_of(world: World, command: Command) -> Shot | None:
    """What to remember of a command that is about to be played, if it is aimed at a foe."""
    if not isinstance(command, Aimed) or command.target is None:
        return None
    victim = seen_at(world, command.target)
    if victim and not world.hero.opposes(victim):
        return None
    if isinstance(command, Invoke):
        ability = world.content.abilities.get(command.ability)
        if ability is None or ability.aim != "foe":
            return None
    item = None if isinstance(command, Invoke) else world.hero.item(command.letter)
    return Shot(command, item.kind.id if item else "", victim.id if victim else None)


def aim_question(world: World, command: Aimed | Shove) -> Question | None:
    """What to ask first, if the command would hurt the hero or a friend."""
    preview = preview_of(world, command)
    friends = dict.fromkeys(the(world, actor) for actor in preview.endangered)
    about = lines(f"That would hurt {listed(friends)}!" if friends else "", preview.peril)
    return Question("Go ahead?", about, command) if about else None


def repeat(world: World, shot: Shot | None) -> Aimed | Stop:
    """The last shot again: at the same foe, or the most pressing that it can safely reach."""
    if shot is None:
        return Stop("You have yet to throw, shoot or zap anything.")
    if reason := _lack(world, shot):
        return Stop(reason)
    foes = [foe for foe in by_urgency(world) if not foe.ally]
    if not foes:
        return Stop("There is nothing in view to aim at.")
    foes = [foe for foe in foes if foe.id == shot.foe] or foes
    reason = f"You have no clear shot at {the(world, foes[0])}."
    for foe in foes:
        command = structs.replace(shot.command, target=foe.cell)
        preview = preview_of(world, command)
        if preview.endangered:
            reason = f"That would hurt {the(world, preview.endangered[0])}. Aim it yourself."
        elif preview.peril:
            reason = f"{preview.peril} Aim it yourself."
        elif foe.cell in preview.path or foe.cell in preview.area:
            return command
    return Stop(reason)


def _lack(world: World, shot: Shot) -> str:
    hero, command = world.hero, shot.command
    if isinstance(command, Invoke):
        ability = next((each for each in hero.abilities if each.id == command.ability), None)
        return (
            text_of(why_unusable(world, hero, ability))
            if ability
            else "You no longer have that ability."
        )
    item = hero.item(command.letter)
    return "" if item and item.kind.id == shot.kind else "You have no more of those."


def best_missile(world: World) -> Item | None:
    """What the bow shoots, or else the hardest-hitting thing that is made only for throwing."""
    hero = world.hero

    def worth(item: Item) -> tuple[bool, int]:
        damage = odds.missile_damage(hero, item)
        return odds.bow_for(hero, item) is not None, damage.low + damage.high

    return max(missiles(world), key=worth, default=None)


def missiles(world: World) -> Iterator[Item]:
    """What is carried that a bow shoots, or that is made only for throwing, as it appears."""
    for item in map(world.apparent, world.hero.pack):
        if odds.bow_for(world.hero, item) or (item.kind.thrown.low and not item.kind.usable):
            yield item
