"""What a hero's effects come to in points, for rules text that is written for that hero."""

from typing import NamedTuple

from roguelike.base.rng import Dice
from roguelike.content.kind import StatusName
from roguelike.content.traits import StatusKind
from roguelike.content.wording import YOU, Target
from roguelike.model.actor import Actor
from roguelike.rules import odds


class Strength(NamedTuple):
    """All of an actor that its damage depends on. It is a value, so text can be cached by it."""

    weapon: Dice
    might: int
    potency: int
    frailty: int

    @classmethod
    def of(cls, actor: Actor) -> "Strength":
        """The actor's, as it is now."""
        traits, usual = actor.traits, odds.base_damage(actor)
        return cls(usual, traits.might + odds.gloom_bonus(actor), traits.potency, traits.frailty)

    def blow(self, percent: int) -> Dice:
        """A share of a blow, before armour."""
        ends = (self.weapon.low, self.weapon.high)
        return Dice(*(odds.boosted(end, self.might) * percent // 100 for end in ends))

    def harm(self, amount: Dice, to_self: bool) -> Dice:
        """An effect's damage. Potency is never turned on its owner."""
        percent = self.frailty if to_self else self.potency
        return Dice(odds.boosted(amount.low, percent), odds.boosted(amount.high, percent))

    def under(self, status: StatusName) -> "Strength":
        """The same, for as long as a status lasts."""
        assert isinstance(status, StatusKind)
        return self._replace(
            might=self.might + status.might,
            potency=self.potency + status.potency,
            frailty=self.frailty + status.frailty,
        )


def you(hero: Actor) -> Target:
    """The owner to give rules text, for its damage to be this hero's own."""
    return YOU._replace(strength=Strength.of(hero))
