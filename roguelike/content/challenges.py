"""The ladder of challenges, and the gentle setting. docs/features.md has the keys."""

from typing import Annotated, Literal

from msgspec import Meta

from roguelike.content.effects import Effects
from roguelike.content.kind import Amount, Name
from roguelike.content.traits import Bonus, Traits

GENTLE, NO_CHALLENGE, HIGHEST_RUNG = -1, 0, 100
Rung = Annotated[int, Meta(ge=GENTLE, le=HIGHEST_RUNG)]
Share = Annotated[int, Meta(ge=1, le=100)]


class Challenge(Traits):
    """A rule for a whole run. Its traits are added to those of everyone whom it `touches`."""

    table = "challenges"
    rung: Rung
    rule: Name
    score: Bonus = 10
    touches: Literal["hero", "foes", "bosses", "others"] = "hero"

    # These are always the hero's.
    mends_to: Share = 100
    on_caught: Effects = ()
    reprieve_every: Amount = 0
    reprieve_health: Share = 50
    on_reprieve: Effects = ()

    def check(self) -> None:
        super().check()
        if self.rung == NO_CHALLENGE:
            raise ValueError("rung: 0 is the game with no challenge; use -1, or 1 and up")
        own = self.mends_to < 100 or self.on_caught or self.reprieve_every
        if own and self.touches != "hero":
            raise ValueError("touches: mends_to, on_caught and reprieve_every are for the hero")

    def holds_at(self, rung: int) -> bool:
        """Whether a run on that rung has it. Rungs stack, and the gentle setting stands alone."""
        return self.rung == rung or NO_CHALLENGE < self.rung <= rung
