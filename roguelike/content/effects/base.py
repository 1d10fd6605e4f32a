"""What every effect has: its harmfulness, its children and its wording."""

from typing import Annotated, Any, ClassVar

from msgspec import Meta, Struct, structs

from roguelike.base.grammar import duration, so_many
from roguelike.base.rng import Dice
from roguelike.content.wording import Target

Reach = Annotated[int, Meta(ge=1, le=20)]
Time = Annotated[int, Meta(ge=1, le=1000)]  # As a percentage of a turn.
UNITS = {"turns": "turn", "distance": "cell", "range": "cell", "radius": "cell", "loudness": "cell"}


class BaseEffect(
    Struct, frozen=True, cache_hash=True, forbid_unknown_fields=True, tag_field="do", tag=str.lower
):
    """Each effect is `Harmful` or `Harmless`, and either sets `wording` or overrides `text`."""

    harmful: ClassVar[bool]  # Whether a friend would mind it, apart from its children.
    wording: ClassVar[str]  # A format string, given `who` and the keys, with their units.
    aimed: ClassVar[bool] = False  # Whether it travels from its source, over its own range.

    @property
    def children(self) -> tuple[Any, ...]:
        """The effects that this one passes on. Their union is defined later, in `nesting.py`."""
        return getattr(self, "effects", ())

    @property
    def landings(self) -> int:
        """At most how many times it passes them on."""
        return 1

    def text(self, who: Target) -> str:
        """What it does, as a phrase with no subject: 'deals 4-8 damage to the victim'."""
        keys = structs.asdict(self)
        keys |= {key: so_many(keys[key], unit) for key, unit in UNITS.items() if key in keys}
        if "time" in keys:
            keys["time"] = duration(keys["time"])
        if isinstance(keys.get("amount"), Dice):
            keys["amount"] = who.suffers(keys["amount"])
        return self.wording.format(who=who, **keys)


class Harmful(BaseEffect, frozen=True):
    harmful = True


class Harmless(BaseEffect, frozen=True):
    harmful = False
