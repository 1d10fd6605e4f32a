"""The monsters in view, by names that stay put while they move."""

from roguelike.base.grammar import counted
from roguelike.content.kinds import ActorKind
from roguelike.model.actor import Actor
from roguelike.model.world import World
from roguelike.rules.perception import visible_monsters
from roguelike.text.naming import Named


class Roster:
    """Twins keep their numbers until none of their kind is in view."""

    def __init__(self) -> None:
        self._ids: dict[ActorKind, list[int]] = {}

    def call(self, world: World) -> list[Named[Actor]]:
        """Foes first, and of those the nearest."""
        seen = sorted(visible_monsters(world), key=lambda each: not world.hero.opposes(each))
        self._ids = {monster.kind: self._ids.get(monster.kind, []) for monster in seen}
        for monster in seen:
            if monster.id not in self._ids[monster.kind]:
                self._ids[monster.kind].append(monster.id)
        return [Named(monster.kind.name, monster, self._number(monster)) for monster in seen]

    def _number(self, monster: Actor) -> int:
        twins = self._ids[monster.kind]
        return twins.index(monster.id) + 1 if twins[1:] else 0


def title(monster: Named[Actor], new: bool = False) -> str:
    """'a jackal' at first, and then 'the jackal'. A twin is 'jackal 2'."""
    if monster.thing.ally:
        return f"your {monster.label}"
    if monster.number:
        return monster.label
    return (
        counted(1, monster.name) if new and not monster.thing.kind.boss else f"the {monster.name}"
    )
