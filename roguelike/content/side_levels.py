"""Short optional levels, each behind a door on some depth. docs/features.md has the keys."""

from typing import Annotated, Literal

from msgspec import Meta

from roguelike.content.kind import Amount, Kind, Name, Percent
from roguelike.content.kinds import Depths, ItemKind


class SideLevel(Kind):
    """Its map is the file of the same name in `sides/`."""

    table = "side_levels"
    asks: Literal["haste", "stealth", "nerve", "wits", "strength"]
    danger: Name
    reward: Name
    depths: Depths
    weight: Amount = 10
    health: Percent = 70
    closes_in: Amount = 0
    stay: Amount = 0
    toll: Percent = 0
    gifts: tuple[ItemKind, ...] = ()
    relics: Annotated[int, Meta(ge=0, le=9)] = 0

    def check(self) -> None:
        if self.toll and not self.stay:
            raise ValueError("toll: this needs stay, as it is paid for staying too long")
        if any(kind.wins for kind in self.gifts):
            raise ValueError("gifts: none may be an item that wins")

    def level_at(self, depth: int) -> str:
        """The id of its level, when its door is on this depth."""
        return f"{self.id} off {depth}"
