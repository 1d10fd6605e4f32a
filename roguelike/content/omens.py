"""Omens, each of which changes the rules of one level. docs/features.md has the keys."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from roguelike.base.appearance import Colour
from roguelike.base.rng import Dice
from roguelike.content.kind import Amount, Name, Percent
from roguelike.content.kinds import Depths, ItemKind
from roguelike.content.regions import MAX_DEPTH
from roguelike.content.terrain import TerrainKind
from roguelike.content.traits import Traits

Share = Annotated[int, Meta(ge=0, le=300)]


class Cover(Struct, frozen=True, forbid_unknown_fields=True):
    """Terrain that lies in patches over a share of a level's plain floor."""

    terrain: TerrainKind
    percent: Percent


class Omen(Traits):
    """Its traits are added to those of everyone whom it `touches`, while they are on its level."""

    table = "omens"
    fear: Name
    gain: Name
    colour: Colour = (235, 200, 130)
    depths: Depths = Dice(2, MAX_DEPTH)
    weight: Amount = 10
    touches: Literal["hero", "foes", "everyone"] = "hero"

    # What it does to the level, once.
    cover: Cover | None = None
    ambient: Colour | None = None
    darkens: bool = False
    foes_start: Literal["asleep", "awake"] | None = None
    purse: Dice = Dice(0, 0)
    finds: tuple[ItemKind, ...] = ()

    # The rules that it changes while it holds.
    echo: Share = 100
    lamp_cost: Share = 100
    flames_hold: bool = True

    @property
    def terms(self) -> str:
        """What there is to fear, and then to gain."""
        return f"{self.fear} {self.gain}"

    def check(self) -> None:
        super().check()
        if (kind := self.cover and self.cover.terrain) and (
            kind.layer not in ("liquid", "surface") or kind.hazard or kind.under
        ):
            raise ValueError("cover: it must be a liquid or a surface, with no hazard or under")
        if any(kind.wins for kind in self.finds):
            raise ValueError("finds: none may be an item that wins")
