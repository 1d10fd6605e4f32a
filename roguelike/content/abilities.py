"""What an actor can do besides walking and striking. docs/content.md explains each key."""

from typing import Annotated, Literal

from msgspec import Meta

from roguelike.base.appearance import Colour
from roguelike.content.effects import Effects, Reach, Time
from roguelike.content.kind import Amount, Kind, Name, Percent, Positive


class Ability(Kind):
    table = "abilities"
    verb: Name
    cooldown: Positive
    time: Time = 100
    fuel: Amount = 0

    aim: Literal["foe", "friend", "self"] = "foe"
    range: Reach = 1
    beyond: Amount = 0
    below: Percent = 100

    shape: Literal["cell", "line", "arc", "cone", "burst", "ring", "cross", "chequer"] = "cell"
    radius: Reach = 1
    colour: Colour = (255, 120, 90)
    windup: Annotated[int, Meta(ge=0, le=1000)] = 0
    warning: str = ""
    follows: bool = False
    fragile: bool = False
    effects: Effects = ()
    after: Effects = ()

    def check(self) -> None:
        if bool(self.windup) != bool(self.warning):
            raise ValueError("windup: a wind-up and its warning go together")
        if (self.follows or self.fragile) and not self.windup:
            raise ValueError(f"{'follows' if self.follows else 'fragile'}: this needs a windup")
        if self.follows and self.aim != "foe":
            raise ValueError("follows: only what is aimed at a foe can follow")
        if not self.effects and not self.after:
            raise ValueError("effects: an ability must do something")
        if self.aim == "self" and self.shape in ("line", "arc", "cone"):
            raise ValueError(f"shape: a {self.shape} needs something else to aim at")
