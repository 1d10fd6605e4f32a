"""Monsters that are found together, and the ground that they keep. docs/levels.md has the keys."""

from typing import Annotated

from msgspec import Meta

from roguelike.content.kind import Amount, Kind, Percent
from roguelike.content.kinds import ActorKind, Depths, ItemKind
from roguelike.content.regions import Prop, check_buildable
from roguelike.content.terrain import TerrainKind

MAX_MEMBERS = 9


class Squad(Kind):
    table = "squads"
    members: Annotated[tuple[ActorKind, ...], Meta(min_length=2, max_length=MAX_MEMBERS)]
    depths: Depths
    weight: Amount = 10
    always: bool = False
    landmark: bool = False
    asleep: Percent = 70
    near: tuple[TerrainKind, ...] = ()
    props: tuple[Prop, ...] = ()
    guards: tuple[ItemKind, ...] = ()

    @property
    def is_fixture(self) -> bool:
        """Whether it is put by the entrance, and is not drawn with the others."""
        return self.always or self.landmark

    def check(self) -> None:
        check_buildable(self)
        for member in self.members:
            if member.boss:
                raise ValueError(f"members: {member.id} is a boss, which belongs in an arena")
        if self.members[0].confined:
            raise ValueError("members: the first one leads, so it cannot be confined")
