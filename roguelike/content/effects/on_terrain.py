"""Effects on terrain, and those that spread through it."""

from typing import Annotated

from msgspec import Meta

from roguelike.base.grammar import so_many
from roguelike.base.rng import Dice
from roguelike.content.effects.base import Harmful, Harmless, Reach
from roguelike.content.kind import (
    Name,
    Positive,
    TerrainName,
)
from roguelike.content.visuals import Visual
from roguelike.content.wording import Target

HAZARD_TURNS = 12


class Ignite(Harmful, frozen=True):
    def text(self, who: Target) -> str:
        return f"sets fire to everything{who.where}" if who.where else f"sets fire to {who}"


class Freeze(Harmless, frozen=True):
    wording = "freezes water{who.where}"


class Break(Harmful, frozen=True):
    wording = "breaks weak terrain{who.where}"


class Swivel(Harmless, frozen=True):
    radius: Reach
    wording = "turns every mirror within {radius}"


class Dig(Harmless, frozen=True):
    """Bores from the source towards the target."""

    range: Reach
    look: Visual | None = None
    aimed = True
    wording = "digs a passage {range} long"


class Spill(Harmful, frozen=True):
    terrain: TerrainName
    turns: Positive | None = None

    @property
    def lasts(self) -> int | None:
        """For how many turns. A hazard gets a limit, or it would cage a monster for good."""
        return self.turns or (HAZARD_TURNS if self.terrain.is_lasting_hazard else None)

    def text(self, who: Target) -> str:
        limit = f" for {so_many(self.lasts, 'turn')}" if self.lasts else ""
        return f"leaves {self.terrain.name}{who.where}{limit}"


class Release(Harmful, frozen=True):
    gas: TerrainName
    amount: Annotated[int, Meta(ge=1, le=10**6)]
    wording = "lets off {gas.name}{who.where}"


class Signal(Harmless, frozen=True):
    """Works all terrain on this channel nearby, such as a lever's gates."""

    channel: Name
    radius: Reach
    wording = "works every {channel} within {radius}"


class Work(Harmful, frozen=True):
    """An extra beat, for the machinery and the clockwork nearby."""

    radius: Reach
    wording = "strikes an extra beat for everything within {radius}"


class Reverse(Harmless, frozen=True):
    """Turns about the whole of each lane of draught that comes so near."""

    radius: Reach
    wording = "reverses every draught that passes within {radius}"


class Noise(Harmless, frozen=True):
    loudness: Annotated[int, Meta(ge=1, le=60)]
    sound: str = ""
    wording = "makes a noise that carries {loudness}"


class Shock(Harmful, frozen=True):
    """Harms whoever is at the target, or in conducting terrain that is joined to it."""

    amount: Dice
    radius: Reach = 8
    look: Visual | None = None
    wording = "shocks {who} for {amount} damage, which runs up to {radius} through water"
