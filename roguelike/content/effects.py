"""The things that can happen to a cell, each with its keys, harmfulness, children and wording.

`rules/effects/` carries them out.
"""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal, TypeAlias

from msgspec import Meta, Struct, structs

from roguelike.base.appearance import Colour
from roguelike.base.grammar import counted, duration, listed, so_many
from roguelike.base.rng import Dice
from roguelike.content.kind import (
    ItemName,
    MonsterName,
    Name,
    Percent,
    Positive,
    StatusName,
    TerrainName,
)
from roguelike.content.visuals import Visual
from roguelike.content.wording import Target, joined

Reach = Annotated[int, Meta(ge=1, le=20)]
Time = Annotated[int, Meta(ge=1, le=1000)]  # As a percentage of a turn.
HAZARD_TURNS = 12
UNITS = {"turns": "turn", "distance": "cell", "range": "cell", "radius": "cell", "loudness": "cell"}


class BaseEffect(Struct, frozen=True, forbid_unknown_fields=True, tag_field="do", tag=str.lower):
    """Each effect is `Harmful` or `Harmless`, and either sets `wording` or overrides `text`."""

    harmful: ClassVar[bool]  # Whether a friend would mind it, apart from its children.
    wording: ClassVar[str]  # A format string, given `who` and the keys, with their units.
    aimed: ClassVar[bool] = False  # Whether it travels from its source, over its own range.

    @property
    def children(self) -> "Effects":
        """The effects that this one passes on."""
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


# On an actor's health and time.


class Harm(Harmful, frozen=True):
    amount: Dice
    cause: str = ""  # Of death, where the source would mislead.
    look: Visual | None = None
    wording = "deals {amount} damage to {who}"


class Smite(Harmful, frozen=True):
    """The source's own blow, which cannot miss but which armour softens."""

    percent: Positive = 100

    def text(self, who: Target) -> str:
        if known := who.source.strength:
            share = "" if self.percent == 100 else f" {self.percent}%"
            return f"lands a sure{share} blow ({known.blow(self.percent)}) on {who}"
        strength = "" if self.percent == 100 else f" at {self.percent}% strength"
        return f"lands a sure blow{strength} on {who}"


class Drain(Harmful, frozen=True):
    amount: Dice
    wording = "drains {amount} health from {who} to heal {who.source}"


class Kill(Harmful, frozen=True):
    wording = "kills {who}"


class Heal(Harmless, frozen=True):
    percent: Positive
    cures: tuple[StatusName, ...] = ()

    def text(self, who: Target) -> str:
        heals = f"heals {who} by {self.percent}% of {who.its} full health"
        return f"{heals} and {Cure(self.cures).text(who.after(heals))}" if self.cures else heals


class Toughen(Harmless, frozen=True):
    amount: Positive
    wording = "gives {who} {amount} more health for good"


class Feed(Harmless, frozen=True):
    turns: Positive
    wording = "feeds {who} for {turns}"


class Inflict(BaseEffect, frozen=True):
    status: StatusName
    turns: Positive

    @property
    def harmful(self) -> bool:  # type: ignore[override]
        return self.status.harmful

    def text(self, who: Target) -> str:
        phrase = self.status.inflicts or f"makes {{}} {self.status.name}"
        return f"{phrase.replace('{}', str(who))} for {so_many(self.turns, 'turn')}"


class Cure(Harmless, frozen=True):
    """With no `statuses`, of all that are harmful."""

    statuses: tuple[StatusName, ...] = ()

    def text(self, who: Target) -> str:
        ills = listed(status.as_noun for status in self.statuses)
        return f"rids {who} of {ills or 'every harmful status'}"


class Delay(Harmful, frozen=True):
    time: Time = 100
    wording = "delays {who} by {time}"


class Quicken(Harmless, frozen=True):
    time: Time = 100
    wording = "gives {who} back {time}"


class Rouse(Harmless, frozen=True):
    turns: Positive
    wording = "takes {turns} off {who.whose} cooldowns"


class Prolong(Harmful, frozen=True):
    turns: Positive
    wording = "adds {turns} to {who.whose} harmful statuses"


class Lull(Harmless, frozen=True):
    wording = "makes {who} lose the trail"


# On where an actor is.


class Teleport(Harmful, frozen=True):
    within: Reach | None = None

    def text(self, who: Target) -> str:
        if self.within:
            return f"teleports {who} up to {so_many(self.within, 'cell')}"
        return f"teleports {who} to a far part of the level"


class Fall(Harmful, frozen=True):
    damage: Dice
    wording = "drops {who} to the next depth, for {damage} damage"


class Push(Harmful, frozen=True):
    distance: Reach
    braces: bool = False  # As a shove does, so that it cannot be pushed again at once.

    def text(self, who: Target) -> str:
        limit = " (then it is braced for a while)" if self.braces else ""
        return f"pushes {who} back {so_many(self.distance, 'cell')}{limit}"


class Pull(Harmful, frozen=True):
    distance: Reach
    wording = "pulls {who} up to {distance} closer"


class Swap(Harmless, frozen=True):
    wording = "trades places with {who}"


class Leap(Harmless, frozen=True):
    """The source goes to the target, or to the nearest safe cell short of it."""

    def text(self, who: Target) -> str:
        return f"carries you to {who}" if who.source.is_you else f"leaps to {who}"


# On who is there, and whose side they are on.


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


class Split(Harmful, frozen=True):
    wording = "splits {who} in two"


class Transform(Harmful, frozen=True):
    monster: MonsterName

    def text(self, who: Target) -> str:
        return f"turns {who} into {counted(1, self.monster.name)}"


class Befriend(Harmless, frozen=True):
    wording = "makes an ally of {who}"


# On what an actor carries or knows.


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


# On terrain.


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


# Effects that travel, or that pass others on.


class Shock(Harmful, frozen=True):
    """Harms whoever is at the target, or in conducting terrain that is joined to it."""

    amount: Dice
    radius: Reach = 8
    look: Visual | None = None
    wording = "shocks {who} for {amount} damage, which runs up to {radius} through water"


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
