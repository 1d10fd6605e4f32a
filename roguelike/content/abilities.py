"""What an actor can do besides walking and striking. docs/content.md explains each key."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, structs

from roguelike.base.appearance import Colour
from roguelike.base.grammar import counted
from roguelike.content.effects import Effects, Reach, Time
from roguelike.content.kind import Amount, Kind, Name, Percent, Positive, StatusName, TerrainName
from roguelike.content.visuals import Visual


class Habits(Struct, frozen=True, forbid_unknown_fields=True):
    """For each sort of answer that the hero can give to a monster, a number of times running."""

    dodging: Amount = 0
    striking: Amount = 0
    shooting: Amount = 0
    stalling: Amount = 0

    def counts(self) -> dict[str, int]:
        """Those that are not 0, by name."""
        return {habit: count for habit, count in structs.asdict(self).items() if count}


class Ability(Kind):
    table = "abilities"
    verb: Name
    cooldown: Positive
    by_ground: bool = False
    time: Time = 100
    fuel: Amount = 0

    aim: Literal["foe", "friend", "self", "terrain"] = "foe"
    range: Reach = 1
    beyond: Amount = 0
    below: Percent = 100
    needs: StatusName | None = None
    stands: Literal["upwind", "downwind"] | None = None
    punishes: Habits | None = None

    shape: Literal["cell", "line", "arc", "cone", "burst", "ring", "cross", "chequer", "beam"] = (
        "cell"
    )
    radius: Reach = 1
    ground: tuple[TerrainName, ...] = ()
    look: Visual | None = None
    colour: Colour | None = None
    windup: Annotated[int, Meta(ge=0, le=1000)] = 0
    warning: str = ""
    follows: bool = False
    fragile: bool = False
    before: Effects = ()
    effects: Effects = ()
    after: Effects = ()
    backfire: Effects = ()

    @property
    def all_effects(self) -> Effects:
        """Its effects, whenever they land."""
        return self.before + self.effects + self.after + self.backfire

    def check(self) -> None:
        if bool(self.windup) != bool(self.warning):
            raise ValueError("windup: a wind-up and its warning go together")
        for key in ("follows", "fragile", "before", "backfire"):
            if getattr(self, key) and not self.windup:
                raise ValueError(f"{key}: this needs a windup")
        if self.punishes and not self.punishes.counts():
            raise ValueError("punishes: give at least one habit a number above 0")
        if self.aim == "terrain" and not self.ground:
            raise ValueError("ground: say what terrain to aim at")
        if self.ground and self.aim != "terrain" and self.shape == "cell":
            raise ValueError("ground: this needs a larger shape, or to be aimed at terrain")
        if self.follows and self.aim != "foe":
            raise ValueError("follows: only what is aimed at a foe can follow")
        if not self.effects and not self.after:
            raise ValueError("effects: an ability must do something")
        if self.aim == "self" and self.shape in ("line", "arc", "cone"):
            raise ValueError(f"shape: {counted(1, self.shape)} needs an `aim` other than 'self'")
