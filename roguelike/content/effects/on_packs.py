"""Effects on what an actor carries or knows."""

from typing import Annotated, Literal

from msgspec import Meta

from roguelike.base.grammar import counted, listed, so_many
from roguelike.content.effects.base import Harmful, Harmless
from roguelike.content.kind import (
    ItemName,
    Positive,
)
from roguelike.content.wording import Target


class Snuff(Harmful, frozen=True):
    wording = "puts out {who.whose} flame{who.where}"


class Steal(Harmful, frozen=True):
    what: Literal["gold", "item", "fuel", "food", "charge"]
    amount: Positive = 1

    def text(self, who: Target) -> str:
        loot = {
            "gold": f"up to {self.amount} gold",
            "item": "a loose item",
            "charge": so_many(self.amount, "charge"),
        }.get(self.what, f"{so_many(self.amount, 'turn')} of {self.what}")
        return f"steals {loot} from {who}"


class Conjure(Harmless, frozen=True):
    """One of `items`, at random."""

    items: Annotated[tuple[ItemName, ...], Meta(min_length=1)]
    count: Positive = 1

    def text(self, who: Target) -> str:
        items = listed((counted(self.count, item.name) for item in self.items), "or")
        return f"leaves {items} on {who}" if who.name == "the body" else f"gives {who} {items}"


class Enchant(Harmless, frozen=True):
    """With no `slot`, the hero chooses."""

    slot: Literal["weapon", "armour", "bow", "ring"] | None = None

    def text(self, who: Target) -> str:
        item = f"{who.whose} {self.slot}" if self.slot else "an item of your choice"
        return f"enchants {item} by +1"


class Inscribe(Harmless, frozen=True):
    slot: Literal["weapon", "armour"]
    wording = "puts a good rune on {who.whose} {slot}, in place of any that it has"


class Recharge(Harmless, frozen=True):
    wording = "refills {who.whose} wands, staffs and tools"


class Refuel(Harmless, frozen=True):
    turns: Positive
    wording = "adds {turns} to {who.whose} flame"


class Sap(Harmless, frozen=True):
    turns: Positive
    wording = "takes {turns} from {who.whose} flame"


class Gloom(Harmless, frozen=True):
    points: Annotated[int, Meta(ge=-100, le=100)]

    def text(self, who: Target) -> str:
        return f"{'raises' if self.points > 0 else 'lowers'} the Gloom by {abs(self.points)}"


class Identify(Harmless, frozen=True):
    wording = "identifies an item of your choice"


class Unbind(Harmless, frozen=True):
    wording = "frees {who} from every curse"


class Survey(Harmless, frozen=True):
    wording = "maps the level"


class Detect(Harmless, frozen=True):
    wording = "shows every item on the level"
