"""Effects that pass others on, the union of them all, and the wording of a list of them."""

from collections.abc import Iterator
from typing import Literal, TypeAlias

from roguelike.base.appearance import Colour
from roguelike.base.grammar import counted, listed, so_many
from roguelike.content.effects.base import Harmless, Reach
from roguelike.content.effects.on_actors import (
    Befriend,
    Cure,
    Delay,
    Drain,
    Fall,
    Feed,
    Harm,
    Heal,
    Inflict,
    Kill,
    Leap,
    Lull,
    Prolong,
    Pull,
    Push,
    Quicken,
    Rouse,
    Smite,
    Split,
    Swap,
    Teleport,
    Toughen,
    Transform,
)
from roguelike.content.effects.on_packs import (
    Conjure,
    Detect,
    Enchant,
    Gloom,
    Identify,
    Inscribe,
    Recharge,
    Refuel,
    Sap,
    Snuff,
    Steal,
    Survey,
    Unbind,
)
from roguelike.content.effects.on_terrain import (
    Break,
    Dig,
    Freeze,
    Ignite,
    Noise,
    Release,
    Reverse,
    Shock,
    Signal,
    Spill,
    Swivel,
    Work,
)
from roguelike.content.kind import (
    MonsterName,
    Percent,
    StatusName,
    TerrainName,
)
from roguelike.content.visuals import Visual
from roguelike.content.wording import Target, joined


class Summon(Harmless, frozen=True):
    monster: MonsterName
    count: Reach = 1
    most: Reach = 6  # Of that kind and side, on the level.
    effects: tuple["Effect", ...] = ()  # For each newcomer.

    @property
    def landings(self) -> int:
        return self.count

    def text(self, who: Target) -> str:
        pronoun = "it" if self.count == 1 else "them"
        fate = [each.text(Target(pronoun, pronoun, other=who.source)) for each in self.effects]
        return joined([f"summons {counted(self.count, self.monster.name)}", *fate])


class Bolt(Harmless, frozen=True):
    """Flies towards the target, and passes its effects to the first actor in the way."""

    range: Reach
    effects: tuple["Effect", ...]
    trail: tuple["Effect", ...] = ()  # For each cell that it crosses.
    stops: bool = False  # At the target, where another would fly on.
    pierces: bool = False
    look: Visual | None = None
    colour: Colour | None = None
    aimed = True

    @property
    def children(self) -> "Effects":
        return self.effects + self.trail

    @property
    def landings(self) -> int:
        return self.range + 1

    def text(self, who: Target) -> str:
        struck = who.group("in line") if self.pierces else who.single("the target")
        trail = effects_phrases(self.trail, who.group("on the way"))
        phrases = joined(effects_phrases(self.effects, struck) + trail)
        return f"{phrases} ({'' if self.stops else 'bolt, '}range {self.range})"


class Blast(Harmless, frozen=True):
    """Spreads from the target ring by ring, and passes its effects to every cell."""

    radius: Reach
    effects: tuple["Effect", ...]
    look: Visual | None = None
    colour: Colour | None = None

    @property
    def landings(self) -> int:
        return (2 * self.radius + 1) ** 2

    def text(self, who: Target) -> str:
        centre = f" of {who}" if who.other else ""
        return effects_text(
            self.effects, who.group(f"within {so_many(self.radius, 'cell')}{centre}")
        )


class Around(Harmless, frozen=True):
    """As a blast, but with nothing to see, and it spares the cell itself."""

    radius: Reach
    effects: tuple["Effect", ...]

    @property
    def landings(self) -> int:
        return (2 * self.radius + 1) ** 2

    def text(self, who: Target) -> str:
        near = "beside" if self.radius == 1 else f"within {self.radius} cells of"
        return effects_text(self.effects, who.group(f"{near} {who}"))


class Chain(Harmless, frozen=True):
    """Jumps from the actor at the target to the nearest that it has not yet touched."""

    jumps: Reach
    effects: tuple["Effect", ...]
    look: Visual | None = None
    colour: Colour | None = None

    @property
    def landings(self) -> int:
        return self.jumps + 1

    def text(self, who: Target) -> str:
        most = "as many as " if self.jumps > 1 else ""
        onward = f"then jumps on to {most}{self.jumps} more, friend or foe"
        return f"{effects_text(self.effects, who)}, {onward}"


class Inward(Harmless, frozen=True, tag="self"):
    effects: tuple["Effect", ...]

    def text(self, who: Target) -> str:
        return effects_text(self.effects, who.source)


class Chance(Harmless, frozen=True):
    percent: Percent
    effects: tuple["Effect", ...]

    def text(self, who: Target) -> str:
        text = effects_text(self.effects, who)
        if len(self.effects) == 1 and ", " not in text:
            return f"{text} ({self.percent}% chance)"
        return f"{self.percent}% of the time, {text}"


GROUPS = {"foe": "every foe", "friend": "every friend", "other": "everyone else"}
NARROWED = {("every friend", "other"): "every ally", ("the target", "foe"): "a foe"}
CONDITIONS = {
    "foe": "hostile", "friend": "friendly", "other": "not the user", "lit": "in the light",
    "dark": "in the dark", "wet": "in water", "wounded": "at half health or less",
    "flame": "carrying a flame", "open": "clear of all walls", "walled": "beside a wall",
    "warm": "beside heat",
    "unhurt": "at full health", "winding": "winding up", "unaware": "not hunting",
}  # fmt: skip


class When(Harmless, frozen=True):
    effects: tuple["Effect", ...]
    target: Literal[
        "anyone",
        "foe",
        "friend",
        "other",
        "lit",
        "dark",
        "wet",
        "flame",
        "open",
        "walled",
        "warm",
        "wounded",
        "unhurt",
        "winding",
        "unaware",
    ] = "anyone"
    status: StatusName | None = None
    terrain: TerrainName | None = None
    me: bool = False  # The tests are of the source, and not of whoever the effects land on.

    def text(self, who: Target) -> str:
        terms = [self.status.name] if self.status else []
        if self.terrain:
            terms.append(f"standing in {self.terrain.name}")
        if not self.me and (narrowed := self._narrowed(who.name)):
            return effects_text(self.effects, who._replace(name=narrowed))
        if self.status and (self.me or not who.other):
            who = who.with_source_under(self.status)
        if self.target != "anyone":
            terms.append(CONDITIONS[self.target])
        if self.me:
            return f"if {who.source.it_is} {listed(terms)}, {effects_text(self.effects, who)}"
        if who.name == "everyone":
            who = who._replace(name="anyone")
        condition = f"if {who.it_is} {listed(terms) or 'there'}"
        return f"{condition}, {effects_text(self.effects, who.after(condition))}"

    def _narrowed(self, name: str) -> str:
        """A name for those who pass the test, if that is plainer than an 'if'."""
        if self.terrain:
            return ""
        if self.status:
            plain = name == "everyone" and self.target == "foe" and " " not in self.status.name
            return f"every {self.status.name} foe" if plain else ""
        if name == "everyone":
            return GROUPS.get(self.target, "")
        return NARROWED.get((name, self.target), "")


Effect: TypeAlias = (
    Harm | Smite | Drain | Kill | Heal | Toughen | Feed | Inflict | Cure | Delay | Quicken
    | Rouse | Prolong | Lull
    | Teleport | Fall | Push | Pull | Swap | Leap
    | Summon | Split | Transform | Befriend
    | Snuff | Steal | Conjure | Enchant | Inscribe | Recharge | Refuel | Identify | Unbind
    | Sap | Gloom | Survey | Detect
    | Ignite | Freeze | Break | Swivel | Dig | Spill | Release | Signal | Reverse | Work | Noise
    | Shock | Bolt | Blast | Around | Chain | Inward | Chance | When
)  # fmt: skip
Effects: TypeAlias = tuple[Effect, ...]


def unfolded(effects: Effects) -> Iterator[Effect]:
    """Each effect, followed by all that it passes on."""
    for effect in effects:
        yield effect
        yield from unfolded(effect.children)


def only_moves_source(effects: Effects, on_source: bool) -> bool:
    """Whether they would do nothing for a source that cannot move. They may land `on_source`."""

    def only_moves(effect: Effect) -> bool:
        if effect.children:
            return only_moves_source(effect.children, isinstance(effect, Inward))
        return isinstance(effect, Leap | Swap) or (on_source and isinstance(effect, Teleport))

    return bool(effects) and all(map(only_moves, effects))


def effects_phrases(effects: Effects, who: Target) -> list[str]:
    """A phrase for each effect. Only the first to mention `who` does so by name."""
    phrases: list[str] = []
    for before, effect in zip((None, *effects), effects, strict=False):
        phrase = effect.text(who)
        who = who.after(phrase)
        match before, effect:
            case Inflict(turns=turns), Inflict() if turns == effect.turns:  # Say how long once.
                phrase = f"{phrases.pop().rpartition(' for ')[0]} and {phrase}"
            case When(effects=same), When() if same == effect.effects:  # Say what follows once.
                phrase = f"{phrases.pop().partition(', ')[0]} or {phrase.removeprefix('if ')}"
        phrases.append(phrase)
    return phrases


def effects_text(effects: Effects, who: Target) -> str:
    """What effects do, with no subject: 'deals 4-8 damage to the victim and sets fire to it'."""
    return joined(effects_phrases(effects, who))
