"""All that an effect knows of the kinds it names. Their definitions hold effects: a circle."""

from roguelike.content.kind import Kind


class TerrainName(Kind):
    table = "terrain"


class MonsterName(Kind):
    table = "monsters"


class ItemName(Kind):
    table = "items"


class StatusName(Kind):
    table = "statuses"
    harmful: bool = False
    noun: str = ""  # As in "cures you of poison".
    inflicts: str = ""  # As in "sets {} alight".

    @property
    def as_noun(self) -> str:
        """'poison', or else 'being poisoned'."""
        return self.noun or f"being {self.name}"
