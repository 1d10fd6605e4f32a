"""Feats: things to try, which the record remembers. docs/features.md has the keys."""

from typing import Annotated, Literal, TypeAlias, get_args

from msgspec import Meta

from roguelike.content.kind import Amount, Kind, Name, Percent, Positive
from roguelike.content.omens import Omen
from roguelike.content.regions import Region
from roguelike.content.side_levels import SideLevel
from roguelike.content.story import EndingKind
from roguelike.content.traits import Path

Verb: TypeAlias = Literal[
    "slay", "drop", "strike", "shove", "dodge", "spoil", "suffer", "fall", "ride", "operate",
    "flame", "lamp", "kindle", "free", "take", "buy", "use", "throw", "invoke", "hear", "ember",
    "leave", "win",
]  # fmt: skip
Sort: TypeAlias = Literal["boss", "named", "mutant", "stolen"]
Means: TypeAlias = Literal["blow", "ambush", "effect", "impact", "fall", "drowning", "ally"]
KEYWORDS = {"of": get_args(Sort), "by": get_args(Means)}
ID_TABLES = {
    "of": ("monsters", "mutations", "items", "abilities", "terrain"),
    "by": ("terrain", "statuses"),
}


class Feat(Kind):
    """It is earned by doing a deed so many times, while all of its conditions hold."""

    table = "feats"
    group: Name = "Other"
    on: Verb
    of: tuple[str, ...] = ()
    by: tuple[str, ...] = ()
    times: Positive = 1
    within: Literal["run", "level", "turn"] = "run"
    never: tuple[Verb, ...] = ()

    # Where the deed is done.
    depth: Amount = 0
    region: Region | None = None
    omen: Omen | None = None
    side_level: SideLevel | None = None

    # How the hero and the run stand.
    path: Path | None = None
    route: tuple[Region, ...] = ()
    relics: Amount = 0
    allies: Amount = 0
    pieces: Amount = 0
    challenge: Annotated[int, Meta(ge=-1, le=100)] = -1
    gloom: Percent = 0
    health: Percent = 100
    turns: Amount = 0
    unlit: bool = False
    flag: str = ""
    ending: EndingKind | None = None

    def check(self) -> None:
        if not self.about:
            raise ValueError("about: say how the feat is earned")
        if self.on in self.never:
            raise ValueError(f"never: it cannot be earned by {self.on!r} and forbid that too")
        if self.by and self.on not in ("slay", "strike", "suffer"):
            raise ValueError('by: this needs on = "slay", "strike" or "suffer"')
        if self.on == "win" and self.times > 1:
            raise ValueError("times: a run is won only once")
        if self.ending and self.on != "win":
            raise ValueError('ending: this needs on = "win"')
