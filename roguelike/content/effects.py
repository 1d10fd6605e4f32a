"""The things that can happen to a cell, each with its keys, harmfulness, children and wording.

`rules/effects/` carries them out.
"""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal, TypeAlias

from msgspec import Meta, Struct, structs

from roguelike.base.appearance import Colour
from roguelike.base.grammar import counted, duration, listed, so_many
from roguelike.base.rng import Dice
from roguelike.content.kind import Name, Percent, Positive
from roguelike.content.names import ItemName, MonsterName, StatusName, TerrainName
from roguelike.content.wording import YOU, Target, joined

Reach = Annotated[int, Meta(ge=1, le=20)]
Time = Annotated[int, Meta(ge=1, le=1000)]  # As a percentage of a turn.


class BaseEffect(Struct, frozen=True, forbid_unknown_fields=True, tag_field="do", tag=str.lower):
    """Each effect sets `harmful`, and either sets `wording` or overrides `text`."""

    harmful: ClassVar[bool]  # Whether a friend would mind it, apart from its children.
    wording: ClassVar[str]  # A format string, given the effect's keys and `who`.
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
        return self.wording.format(who=who, **structs.asdict(self))


# On an actor's health and time.


class Harm(BaseEffect, frozen=True):
    amount: Dice
    cause: str = ""  # Of death, where the source would mislead.
    harmful = True
    wording = "deals {amount} damage to {who}"


class Smite(BaseEffect, frozen=True):
    """The source's own blow, which cannot miss but which armour softens."""

    percent: Positive = 100
    harmful = True

    def text(self, who: Target) -> str:
        strength = "" if self.percent == 100 else f" at {self.percent}% strength"
        return f"lands a sure blow{strength} on {who}"


class Drain(BaseEffect, frozen=True):
    amount: Dice
    harmful = True
    wording = "drains {amount} health from {who} to heal {who.source}"


class Kill(BaseEffect, frozen=True):
    harmful = True
    wording = "kills {who}"


class Heal(BaseEffect, frozen=True):
    percent: Positive
    cures: tuple[StatusName, ...] = ()
    harmful = False

    def text(self, who: Target) -> str:
        heals = f"heals {who} by {self.percent}% of {who.its} full health"
        return f"{heals} and {Cure(self.cures).text(who.after(heals))}" if self.cures else heals


class Toughen(BaseEffect, frozen=True):
    amount: Positive
    harmful = False
    wording = "gives {who} {amount} more health for good"


class Feed(BaseEffect, frozen=True):
    turns: Positive
    harmful = False

    def text(self, who: Target) -> str:
        return f"feeds {who} for {so_many(self.turns, 'turn')}"


class Inflict(BaseEffect, frozen=True):
    status: StatusName
    turns: Positive

    @property
    def harmful(self) -> bool:  # type: ignore[override]
        return self.status.harmful

    def text(self, who: Target) -> str:
        phrase = self.status.inflicts or f"makes {{}} {self.status.name}"
        return f"{phrase.replace('{}', str(who))} for {so_many(self.turns, 'turn')}"


class Cure(BaseEffect, frozen=True):
    """With no `statuses`, of all that are harmful."""

    statuses: tuple[StatusName, ...] = ()
    harmful = False

    def text(self, who: Target) -> str:
        ills = listed(status.as_noun for status in self.statuses)
        return f"rids {who} of {ills or 'every harmful status'}"


class Delay(BaseEffect, frozen=True):
    time: Time = 100
    harmful = True

    def text(self, who: Target) -> str:
        return f"delays {who} by {duration(self.time)}"


class Quicken(BaseEffect, frozen=True):
    time: Time = 100
    harmful = False

    def text(self, who: Target) -> str:
        return f"gives {who} back {duration(self.time)}"


# On where an actor is.


class Teleport(BaseEffect, frozen=True):
    within: Reach | None = None
    harmful = True

    def text(self, who: Target) -> str:
        if self.within:
            return f"teleports {who} up to {so_many(self.within, 'cell')}"
        return f"teleports {who} to a far part of the level"


class Fall(BaseEffect, frozen=True):
    damage: Dice
    harmful = True
    wording = "drops {who} to the next depth, for {damage} damage"


class Push(BaseEffect, frozen=True):
    distance: Reach
    harmful = True

    def text(self, who: Target) -> str:
        return f"pushes {who} back {so_many(self.distance, 'cell')}"


class Pull(BaseEffect, frozen=True):
    distance: Reach
    harmful = True

    def text(self, who: Target) -> str:
        return f"pulls {who} up to {so_many(self.distance, 'cell')} closer"


class Swap(BaseEffect, frozen=True):
    harmful = False
    wording = "trades places with {who}"


class Leap(BaseEffect, frozen=True):
    """The source goes to the target, or to the nearest safe cell short of it."""

    harmful = False

    def text(self, who: Target) -> str:
        return f"carries you to {who}" if who.source is YOU else f"leaps to {who}"


# On who is there, and whose side they are on.


class Summon(BaseEffect, frozen=True):
    monster: MonsterName
    count: Reach = 1
    most: Reach = 6  # Of that kind and side, on the level.
    effects: tuple["Effect", ...] = ()  # For each newcomer.
    harmful = False

    @property
    def landings(self) -> int:
        return self.count

    def text(self, who: Target) -> str:
        pronoun = "it" if self.count == 1 else "them"
        fate = [each.text(Target(pronoun, pronoun, other=who.source)) for each in self.effects]
        return joined([f"summons {counted(self.count, self.monster.name)}", *fate])


class Split(BaseEffect, frozen=True):
    harmful = True
    wording = "splits {who} in two"


class Transform(BaseEffect, frozen=True):
    monster: MonsterName
    harmful = True

    def text(self, who: Target) -> str:
        return f"turns {who} into {counted(1, self.monster.name)}"


class Befriend(BaseEffect, frozen=True):
    harmful = False
    wording = "makes an ally of {who}"


# On what an actor carries or knows.


class Snuff(BaseEffect, frozen=True):
    harmful = True
    wording = "puts out {who.whose} flame{who.where}"


class Steal(BaseEffect, frozen=True):
    what: Literal["gold", "item", "fuel", "food", "charge"]
    amount: Positive = 1
    harmful = True

    def text(self, who: Target) -> str:
        loot = {
            "gold": f"up to {self.amount} gold",
            "item": "a loose item",
            "charge": so_many(self.amount, "charge"),
        }.get(self.what, f"{so_many(self.amount, 'turn')} of {self.what}")
        return f"steals {loot} from {who}"


class Conjure(BaseEffect, frozen=True):
    """One of `items`, at random."""

    items: Annotated[tuple[ItemName, ...], Meta(min_length=1)]
    count: Positive = 1
    harmful = False

    def text(self, who: Target) -> str:
        items = listed((counted(self.count, item.name) for item in self.items), "or")
        return f"gives {who} {items}"


class Enchant(BaseEffect, frozen=True):
    """With no `slot`, the hero chooses."""

    slot: Literal["weapon", "armour", "bow", "ring"] | None = None
    harmful = False

    def text(self, who: Target) -> str:
        item = f"{who.whose} {self.slot}" if self.slot else "an item of your choice"
        return f"enchants {item} by +1"


class Inscribe(BaseEffect, frozen=True):
    slot: Literal["weapon", "armour"]
    harmful = False
    wording = "puts a good rune on {who.whose} {slot}, in place of any that it has"


class Recharge(BaseEffect, frozen=True):
    harmful = False
    wording = "refills {who.whose} wands, staffs and tools"


class Refuel(BaseEffect, frozen=True):
    turns: Positive
    harmful = False

    def text(self, who: Target) -> str:
        return f"adds {so_many(self.turns, 'turn')} to {who.whose} flame"


class Identify(BaseEffect, frozen=True):
    harmful = False
    wording = "identifies an item of your choice"


class Unbind(BaseEffect, frozen=True):
    harmful = False
    wording = "frees {who} from every curse"


class Survey(BaseEffect, frozen=True):
    harmful = False
    wording = "maps the level"


class Detect(BaseEffect, frozen=True):
    harmful = False
    wording = "shows every item on the level"


# On terrain.


class Ignite(BaseEffect, frozen=True):
    harmful = True

    def text(self, who: Target) -> str:
        return f"sets fire to everything{who.where}" if who.where else f"sets fire to {who}"


class Freeze(BaseEffect, frozen=True):
    harmful = False
    wording = "freezes water{who.where}"


class Break(BaseEffect, frozen=True):
    harmful = True
    wording = "breaks weak terrain{who.where}"


class Dig(BaseEffect, frozen=True):
    """Bores from the source towards the target."""

    range: Reach
    harmful = False
    aimed = True

    def text(self, who: Target) -> str:
        return f"digs a passage {so_many(self.range, 'cell')} long"


class Spill(BaseEffect, frozen=True):
    terrain: TerrainName
    harmful = True
    wording = "leaves {terrain.name}{who.where}"


class Release(BaseEffect, frozen=True):
    gas: TerrainName
    amount: Annotated[int, Meta(ge=1, le=10**6)]
    harmful = True
    wording = "lets off {gas.name}{who.where}"


class Signal(BaseEffect, frozen=True):
    """Works all terrain on this channel nearby, such as a lever's gates."""

    channel: Name
    radius: Reach
    harmful = False

    def text(self, who: Target) -> str:
        return f"works every {self.channel} within {so_many(self.radius, 'cell')}"


class Noise(BaseEffect, frozen=True):
    loudness: Annotated[int, Meta(ge=1, le=60)]
    sound: str = ""
    harmful = False

    def text(self, who: Target) -> str:
        return f"makes a noise that carries {so_many(self.loudness, 'cell')}"


# Effects that travel, or that pass others on.


class Shock(BaseEffect, frozen=True):
    """Harms whoever is at the target, or in conducting terrain that is joined to it."""

    amount: Dice
    radius: Reach = 8
    harmful = True

    def text(self, who: Target) -> str:
        water = f"runs up to {so_many(self.radius, 'cell')} through water"
        return f"shocks {who} for {self.amount} damage, which {water}"


class Bolt(BaseEffect, frozen=True):
    """Flies towards the target, and passes its effects to the first actor in the way."""

    range: Reach
    colour: Colour
    effects: tuple["Effect", ...]
    trail: tuple["Effect", ...] = ()  # For each cell that it crosses.
    stops: bool = False  # At the target, where another would fly on.
    pierces: bool = False
    harmful = False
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


class Blast(BaseEffect, frozen=True):
    """Spreads from the target ring by ring, and passes its effects to every cell."""

    radius: Reach
    colour: Colour
    effects: tuple["Effect", ...]
    harmful = False

    @property
    def landings(self) -> int:
        return (2 * self.radius + 1) ** 2

    def text(self, who: Target) -> str:
        centre = f" of {who}" if who.other else ""
        return effects_text(
            self.effects, who.group(f"within {so_many(self.radius, 'cell')}{centre}")
        )


class Chain(BaseEffect, frozen=True):
    """Jumps from the actor at the target to the nearest that it has not yet touched."""

    jumps: Reach
    colour: Colour
    effects: tuple["Effect", ...]
    harmful = False

    @property
    def landings(self) -> int:
        return self.jumps + 1

    def text(self, who: Target) -> str:
        onward = f"then jumps on to as many as {self.jumps} more, friend or foe"
        return f"{effects_text(self.effects, who)}, {onward}"


class Inward(BaseEffect, frozen=True, tag="self"):
    effects: tuple["Effect", ...]
    harmful = False

    def text(self, who: Target) -> str:
        return effects_text(self.effects, who.source)


class Chance(BaseEffect, frozen=True):
    percent: Percent
    effects: tuple["Effect", ...]
    harmful = False

    def text(self, who: Target) -> str:
        text = effects_text(self.effects, who)
        if len(self.effects) == 1 and ", " not in text:
            return f"{text} ({self.percent}% chance)"
        return f"{self.percent}% of the time, {text}"


GROUPS = {"foe": "every foe", "friend": "every friend", "other": "everyone else"}
CONDITIONS = {
    "foe": "hostile", "friend": "friendly", "other": "not the user", "lit": "in the light",
    "dark": "in the dark", "wet": "in water", "wounded": "at half health or less",
}  # fmt: skip


class When(BaseEffect, frozen=True):
    effects: tuple["Effect", ...]
    target: Literal["anyone", "foe", "friend", "other", "lit", "dark", "wet", "wounded"] = "anyone"
    status: StatusName | None = None
    harmful = False

    def text(self, who: Target) -> str:
        terms = [self.status.name] if self.status else []
        if who.name == "everyone" and self.target in GROUPS and not terms:
            return effects_text(self.effects, who._replace(name=GROUPS[self.target]))
        if self.target != "anyone":
            terms.append(CONDITIONS[self.target])
        if who.name == "everyone":
            who = who._replace(name="anyone")
        condition = f"if {who.it_is} {listed(terms) or 'there'}"
        return f"{condition}, {effects_text(self.effects, who.after(condition))}"


Effect: TypeAlias = (
    Harm | Smite | Drain | Kill | Heal | Toughen | Feed | Inflict | Cure | Delay | Quicken
    | Teleport | Fall | Push | Pull | Swap | Leap
    | Summon | Split | Transform | Befriend
    | Snuff | Steal | Conjure | Enchant | Inscribe | Recharge | Refuel | Identify | Unbind
    | Survey | Detect
    | Ignite | Freeze | Break | Dig | Spill | Release | Signal | Noise
    | Shock | Bolt | Blast | Chain | Inward | Chance | When
)  # fmt: skip
Effects: TypeAlias = tuple[Effect, ...]


def unfolded(effects: Effects) -> Iterator[Effect]:
    """Each effect, followed by all that it passes on."""
    for effect in effects:
        yield effect
        yield from unfolded(effect.children)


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
