"""What this hero did, in a few sentences, for the end of a run."""

from collections import Counter

from roguelike.base.grammar import capitalised, counted, listed, so_many
from roguelike.content.story import EndingKind
from roguelike.model.actor import AiState
from roguelike.model.world import World
from roguelike.rules import ember, lamps

MOST_NAMED = 3  # Allies.
PLAIN = "hearth"  # The ending of a run that was won before there were others.


def came_home(world: World) -> bool:
    """Whether the run was won at the hearth, and not by picking something up."""
    return world.ending is not None and world.ending.ember_left is not None


def story_ending(world: World) -> EndingKind | None:
    """Which of the story's endings the run has come to, if any."""
    if not (world.ending and world.ending.won):
        return None
    return world.content.endings.get(world.ending.id or (PLAIN if came_home(world) else ""))


def welcome(world: World) -> str:
    """Who came out when the hearth was lit, for a player who cannot see them."""
    unnamed = (each for each in world.level.monsters if not each.name)  # The rest were out already.
    people = (each.kind.name for each in unnamed if each.mind is AiState.PEACEFUL)
    who = [f"the {name}" for name in dict.fromkeys(people)]
    verb = "comes" if len(who) == 1 else "come"
    is_lit = came_home(world) and not world.hero.ember
    return capitalised(f"{listed(who)} {verb} out to look.") if who and is_lit else ""


def epilogue(world: World) -> str:
    """The story of an ordinary run that has ended. An adventure tells its own."""
    if world.adventure or not world.deepest:
        return ""
    told = [_lamps(world), _dark(world), _foes(world)]
    if came_home(world) or world.hero.ember:
        told += [_keeper(world), _ember(world)]
    if came_home(world):
        told += [_company(world), _purse(world)]
    return " ".join(filter(None, told))


def _lamps(world: World) -> str:
    levels = world.levels.values()
    count = lamps.lit_in(world) - sum(level.lamps_granted for level in levels)
    return f"You lit {so_many(count, 'lamp')}." if count else "You lit no lamp."


def _dark(world: World) -> str:
    if not world.ran_dry:
        return ""
    times = {1: "Once", 2: "Twice"}.get(world.ran_dry, f"{world.ran_dry} times")
    return f"{times} you were down to no fuel at all."


def _foes(world: World) -> str:
    common = [
        (count, kind.name) for kind, count in world.slain.items() if not (kind.boss or kind.named)
    ]
    count, name = max(common, default=(0, ""))
    return f"You killed {counted(count, name)}, and the rest have noticed." if count > 1 else ""


def _keeper(world: World) -> str:
    deepest = world.content.deepest
    keepers = (kind for kind, depth in world.met.items() if kind.boss and depth == deepest)
    if (keeper := next(keepers, None)) is None:
        return ""
    if keeper in world.slain:
        return f"The {keeper.name} is dead, and its accounts are closed."
    return f"You robbed the {keeper.name}, who has written it down."


def _ember(world: World) -> str:
    if (least := world.ember_least) is None:
        return ""
    if least <= 1:
        return "The Ember ran out on the way, and ate of you instead."
    if least <= ember.LOW:
        return f"The Ember came within {so_many(least, 'turn')} of dying."
    return f"The Ember never had less than {so_many(least, 'turn')} in it."


def _company(world: World) -> str:
    allies = [monster for monster in world.level.monsters if monster.ally and not monster.summoned]
    if not allies:
        return "You came home alone."
    names = Counter(ally.name or ally.kind.name for ally in allies)
    own = {ally.name for ally in allies}
    told = [name if name in own else counted(count, name) for name, count in names.items()]
    who = listed(told) if len(told) <= MOST_NAMED else f"{len(allies)} companions"
    return f"{capitalised(who)} came home with you, and will want feeding."


def _purse(world: World) -> str:
    gold = world.hero.gold
    return f"The chandler has already heard about the {gold:,} gold." if gold else ""
