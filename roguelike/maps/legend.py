"""What the glyphs of a grid stand for."""

from dataclasses import dataclass, field
from typing import TypeAlias

from roguelike.content.caching import content_cache
from roguelike.content.catalogue import Content
from roguelike.content.kinds import ActorKind, Drawn, HeroClass, ItemKind
from roguelike.content.terrain import TerrainKind
from roguelike.content.traits import Path, StatusKind, Talent
from roguelike.model.actor import FULL_GLOOM, Actor, AiState
from roguelike.model.heroes import outfit
from roguelike.model.item import Item

OUTSIDE = " "
DEFAULT_LEGEND = {
    "#": "wall", ".": "floor", "+": "door", "'": "open_door", "<": "stairs_up", ">": "stairs_down",
    '"': "grass", "~": "shallow_water", "@": "hero", OUTSIDE: "rock",
}  # fmt: skip
STANCES = ("asleep", "hunting", "captive", "ally", "peaceful")


@dataclass
class ActorSpec:
    """A monster or the hero, with the options that the legend gives it."""

    kind: ActorKind
    options: dict[str, int]
    hero_class: HeroClass | None = None
    talents: list[Talent] = field(default_factory=list)
    path: Path | None = None
    relics: list[ItemKind] = field(default_factory=list)
    statuses: dict[StatusKind, int] = field(default_factory=dict)
    name: str = ""
    label: str = ""  # What events call it, if not its glyph.

    @property
    def is_hero(self) -> bool:
        """Whether it stands for the hero."""
        return self.kind.id == "hero"

    def apply_to(self, actor: Actor) -> None:
        """Give a new actor these options."""
        if self.hero_class:
            outfit(actor, self.hero_class)
        actor.hp = actor.max_hp = self.options.get("hp", actor.hp)
        actor.base_speed = self.options.get("speed", actor.base_speed)
        actor.food = self.options.get("food", actor.food)
        actor.gloom = self.options.get("gloom", 0) * FULL_GLOOM // 100
        actor.talents += [talent for talent in self.talents if talent not in actor.talents]
        actor.path, actor.relics = self.path, list(self.relics)
        actor.statuses |= self.statuses
        actor.refresh()
        actor.name = self.name or actor.name
        actor.gold = self.options.get("gold", actor.gold)
        actor.squad = self.options.get("squad", 0)
        actor.invulnerable = "invulnerable" in self.options
        if "ally" in self.options:
            actor.side, actor.mind = "hero", AiState.WANDERING
        actor.relentless = "hunting" in self.options
        actor.mind = next((mind for mind in AiState if mind.value in self.options), actor.mind)


@dataclass
class Contents:
    """One of the things that a glyph may turn out to be."""

    layers: list[TerrainKind] = field(default_factory=list)  # From the ground up.
    gases: list[TerrainKind] = field(default_factory=list)
    actor: ActorSpec | None = None
    items: list[Item] = field(default_factory=list)
    outside: bool = False  # The glyph is another way to write a space.
    unmapped: str | None = None  # What an imported cell was, until someone says what it is here.
    channel: str = ""
    text: str = ""  # Of a sign.
    leads_to: str = ""  # The level of an adventure that its stairs lead to.

    @property
    def terrain(self) -> TerrainKind | None:
        """The topmost terrain. None is plain floor."""
        return self.layers[-1] if self.layers else None

    @property
    def has_hero(self) -> bool:
        """Whether the hero starts here."""
        return self.actor is not None and self.actor.is_hero

    @property
    def is_plain(self) -> bool:
        """Whether it is only terrain, with no options."""
        options = self.channel or self.text or self.leads_to
        return not (self.actor or self.items or self.gases or options)


Choices: TypeAlias = list[tuple[Contents, int]]
Legend: TypeAlias = dict[str, Choices]


@content_cache()
def placeable_kinds(content: Content) -> dict[str, Drawn]:
    """The terrain, monsters and items that a legend may name, by id."""
    kinds: dict[str, Drawn] = {}
    for table in (content.terrain, content.monsters, content.items):
        kinds |= {name: table[name] for name in table if name not in kinds and name != "nothing"}
    return kinds
