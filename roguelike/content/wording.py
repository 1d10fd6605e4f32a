"""How rules text names whoever an effect lands on."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from roguelike.base.grammar import PRONOUNS
from roguelike.base.rng import Dice
from roguelike.content.kind import StatusName

POSSESSIVES = {"you": "your", "it": "its", "them": "their"}
POSSESSIVES |= {forms.reflexive: forms.possessive for forms in PRONOUNS.values()}
CLAUSES = {"you": "you are", "it": "it is", "them": "they are"}
CLAUSES |= {forms.reflexive: f"{they} is" for they, forms in PRONOUNS.items()}


class DamageScale(Protocol):
    """What one actor's effects come to in points."""

    def blow(self, percent: int) -> Dice:
        """A share of its blow."""

    def harm(self, amount: Dice, to_self: bool) -> Dice:
        """An effect's damage."""

    def under(self, status: StatusName) -> "DamageScale":
        """The same, for as long as it has a status."""


class Target(NamedTuple):
    """Whoever an effect lands on, in words: 'you', 'the victim', 'everyone within 2 cells'."""

    name: str
    pronoun: str = "it"
    where: str = ""  # Of a group, with its leading space.
    other: "Target | None" = None  # The effect's source, unless that is the target itself.
    strength: DamageScale | None = None  # Of a source, if its damage is to be told in points.

    def __str__(self) -> str:
        return self.name + self.where

    @property
    def source(self) -> "Target":
        """Whoever sent the effect."""
        return self.other or self

    @property
    def its(self) -> str:
        """'your', 'its' or 'their'."""
        return POSSESSIVES[self.pronoun]

    @property
    def whose(self) -> str:
        """'the victim's', or the same as `its` once the target has been named."""
        return self.its if self.name == self.pronoun else f"{self.name}'s"

    @property
    def it_is(self) -> str:
        """'the victim is', or once the target has been named, 'it is'."""
        return CLAUSES[self.pronoun] if self.name == self.pronoun else f"{self} is"

    @property
    def is_you(self) -> bool:
        """Whether it is the hero."""
        return self.name == "you"

    def suffers(self, amount: Dice) -> Dice:
        """What an effect's damage comes to, if its source is known."""
        strength = self.source.strength
        return strength.harm(amount, self.other is None) if strength else amount

    def with_source_under(self, status: StatusName) -> "Target":
        """The same target, of a source that has a status."""
        if not (strength := self.source.strength):
            return self
        source = self.source._replace(strength=strength.under(status))
        return self._replace(other=source) if self.other else source

    def single(self, name: str) -> "Target":
        """Another target of the same source."""
        return Target(name, other=self.source)

    def group(self, where: str) -> "Target":
        """Everyone in some area, as targets of the same source."""
        return Target("everyone", "them", f" {where}", self.source)

    def after(self, phrase: str) -> "Target":
        """What to call the target once `phrase` has been said, so that it is named only once."""
        if str(self) in phrase:
            return self._replace(name=self.pronoun, where="")
        return self._replace(where=" there") if self.where and self.where in phrase else self


YOU = Target("you", "you")
ITSELF = Target("itself", "itself")
BEARER = Target("the bearer")


def joined(phrases: Sequence[str]) -> str:
    """'a and b', or 'a, b, and c', punctuated more heavily than any of the phrases is."""
    if len(phrases) < 2:
        return "".join(phrases)
    if any(", " in each for each in phrases[:-1]):
        return "; ".join(phrases)
    *most, last = phrases
    plain = len(most) == 1 and " and " not in most[0] + last and ", " not in last
    return ", ".join(most) + (" and " if plain else ", and ") + last
