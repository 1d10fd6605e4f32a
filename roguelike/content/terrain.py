"""What a cell can be made of. docs/terrain.md explains each key."""

import zlib
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta

from roguelike.base.appearance import Colour
from roguelike.base.geometry import DELTAS, DIRECTIONS
from roguelike.content.effects import Effects, Fall, Kill, Signal, Time, unfolded
from roguelike.content.kind import Amount, Percent, TerrainName
from roguelike.content.kinds import ActorKind, Drawn, ItemKind
from roguelike.content.traits import StatusKind, Traits

LAYERS = ("ground", "liquid", "surface", "gas")
GROUND, LIQUID, SURFACE, GAS = range(4)


class TerrainKind(Drawn, TerrainName):
    layer: Literal["ground", "liquid", "surface", "gas"] = "ground"
    under: "TerrainKind | None" = None
    background: Colour
    glow: Colour | None = None
    mottle: Percent = 8
    flickers: bool = False
    disguise: Literal["wall", "floor"] | None = None
    turned: "TerrainKind | None" = None
    mirrored: "TerrainKind | None" = None

    walkable: bool = True
    transparent: bool = True
    porous: bool = False
    tall: bool = False
    hazard: bool = False
    time: Time = 100
    stairs: Literal[-1, 0, 1] = 0
    sells: tuple[ItemKind, ...] = ()
    swaps: tuple[Annotated[tuple[ItemKind, ...], Meta(min_length=1)], ...] = ()
    forges: bool = False
    showpieces: tuple[Literal["weapon", "armour", "bow", "ring", "relic"], ...] = ()
    readable: bool = False
    shrine: bool = False
    aflame: bool = False
    naked_flame: bool = False
    wet: bool = False
    deep: bool = False
    conducts: bool = False
    swallows: Literal["down", "forever"] | None = None
    blows: Literal["n", "e", "s", "w"] | None = None
    fans_to: "TerrainKind | None" = None

    opens_to: "TerrainKind | None" = None
    key: ItemKind | None = None
    closes_to: "TerrainKind | None" = None
    pushes_to: "TerrainKind | None" = None
    verb: str = "open"
    rolls: bool = False
    tramples_to: "TerrainKind | None" = None
    lights_to: "TerrainKind | None" = None
    fuel: Amount = 0
    hearth: bool = False
    snuffs_to: "TerrainKind | None" = None
    casts: StatusKind | None = None
    optic: Literal["rising", "falling", "prism", "clear"] | None = None
    channel: str = ""
    signals_to: "TerrainKind | None" = None
    signal_sound: str = ""
    burns_to: "TerrainKind | None" = None
    burn_chance: Annotated[int, Meta(ge=1, le=100)] = 60
    melts_to: "TerrainKind | None" = None
    warms_to: "TerrainKind | None" = None
    cools_to: "TerrainKind | None" = None
    freezes_to: "TerrainKind | None" = None
    quenches_to: "TerrainKind | None" = None
    breaks_to: "TerrainKind | None" = None
    fades_to: "TerrainKind | None" = None
    fade_chance: Percent = 100
    spreads: "TerrainKind | None" = None
    emits: "TerrainKind | None" = None
    boils_to: "TerrainKind | None" = None
    amount: Amount = 0
    thins: Percent = 0
    conveys: Literal["n", "e", "s", "w"] | None = None
    beats_to: "TerrainKind | None" = None

    on_enter: Effects = ()
    on_stand: Effects = ()
    on_beat: Effects = ()
    on_push: Effects = ()
    on_flash: Effects = ()
    on_take: Effects = ()
    on_fade: Effects = ()
    on_sparks: Effects = ()
    explodes: Effects = ()

    @cached_property
    def height(self) -> int:
        """Its layer as a number, from `GROUND` to `GAS`."""
        return LAYERS.index(self.layer)

    @cached_property
    def id_hash(self) -> int:
        """A number for its id, for checksums."""
        return zlib.crc32(self.id.encode()) & 0xFFFF

    @cached_property
    def passable(self) -> bool:
        """Whether a route may lead through: unlocked doors and shutters count, but no hazard."""
        opens = (self.opens_to and not self.key) or (self.beats_to and self.beats_to.walkable)
        return bool(self.walkable or opens) and not self.hazard

    @cached_property
    def crushes(self) -> bool:
        """Whether it harms whoever is on it when the beat falls."""
        return any(effect.harmful for effect in unfolded(self.on_beat))

    @property
    def moves_actors(self) -> bool:
        """Whether it is machinery that acts on whoever stands on it: a press or a track."""
        return bool(self.on_beat or self.conveys)

    @cached_property
    def is_machine(self) -> bool:
        """Whether it does anything on the beat."""
        return self.moves_actors or self.beats_to is not None

    @property
    def is_lasting_hazard(self) -> bool:
        return self.hazard and not self.fades_to

    @cached_property
    def airy(self) -> bool:
        """Whether gas and sound pass through it."""
        return self.walkable or self.porous

    @cached_property
    def bare(self) -> bool:
        """Whether a spill may cover it."""
        fixture = self.stairs or self.closes_to or self.on_take or self.disguise or self.on_enter
        return self.walkable and not (fixture or self.is_machine or self.hazard or self.wet)

    @property
    def wind_x(self) -> int:
        """How far east its draught goes in one cell."""
        return DELTAS[self.blows][0] if self.blows else 0

    @property
    def wind_y(self) -> int:
        """How far south its draught goes in one cell."""
        return DELTAS[self.blows][1] if self.blows else 0

    @property
    def reversed(self) -> "TerrainKind | None":
        """What it is when it faces the other way."""
        return self.turned and self.turned.turned

    @property
    def boiling(self) -> bool:
        """Whether it is a fire that burns out, and boils water meanwhile."""
        return self.aflame and self.fades_to is not None

    @cached_property
    def minds_heat(self) -> bool:
        """Whether heat, or the lack of it, changes it."""
        return bool(self.warms_to or self.cools_to)

    @cached_property
    def sets(self) -> int:
        """In how many turns it is sure to have set, if it is molten wax or the like. Else 0."""
        stages = [self]
        while (last := stages[-1]).fades_to and last.fade_chance == 100 and last.walkable:
            if last.fades_to in stages:
                return 0
            stages.append(last.fades_to)
        return len(stages) - 1 if last.warms_to else 0

    @cached_property
    def lights_gas(self) -> bool:
        """Whether it sets off a gas that explodes."""
        return self.aflame or self.naked_flame

    @property
    def passes_blasts(self) -> bool:
        """Whether a blast spreads through it."""
        return self.walkable or (self.transparent and self.porous)

    def affects(self, actor: Traits) -> bool:
        """Whether it acts on such an actor. Fliers meet only what is tall or in the air."""
        return self not in actor.at_home and (not actor.flies or self.tall or self.height == GAS)

    @property
    def signals(self) -> list[Signal]:
        """The signals that it sends when it is pulled, trodden on or taken from."""
        effects = (*self.on_push, *self.on_enter, *self.on_take)
        return [effect for effect in effects if isinstance(effect, Signal)]

    @property
    def is_cold_lamp(self) -> bool:
        """Whether any flame would light it."""
        return self.lights_to is not None and not self.hearth

    @cached_property
    def shines(self) -> bool:
        """Whether it sheds a light, or casts beams."""
        return bool(self.light or self.casts)

    @property
    def is_mirror(self) -> bool:
        """Whether it turns a beam, and can itself be turned."""
        return self.optic in ("rising", "falling") and self.pushes_to is not None

    @property
    def is_door(self) -> bool:
        """Whether it is shut, and could be shut again."""
        return bool(self.opens_to and self.opens_to.closes_to and not self.key)

    @property
    def can_bear_text(self) -> bool:
        """Whether walking into it does nothing else, so that it could be read as a sign is."""
        return not (self.walkable or self.opens_to or self.pushes_to or self.sells)

    @property
    def can_be_battered(self) -> bool:
        """Whether it is a door that even a beast could break down in the end."""
        return self.is_door and self.breaks_to is not None

    @property
    def is_grave(self) -> bool:
        """Whether it is more than a minor hazard, such as thorns or a dart."""
        final = any(isinstance(effect, Fall | Kill) for effect in self.on_enter + self.on_stand)
        return bool(final or self.swallows or self.deep or self.aflame)

    def is_route_for(self, actor: ActorKind, bold: bool = False) -> bool:
        """Whether such a monster would choose to cross it. A `bold` one braves minor hazards."""
        if actor.confined:
            return self.walkable and self in actor.at_home
        if not self.walkable:
            opens = actor.opens_doors or self.is_machine or (actor.boss and self.is_door)
            return self.passable and opens
        return not (self.hazard and self.affects(actor)) or (bold and not self.is_grave)

    @cached_property
    def eventful(self) -> bool:
        """Whether anything happens to whoever is on it. Plain floor is spared the questions."""
        return bool(self.on_enter or self.on_stand or self.tramples_to or self.wet or self.aflame)

    def check(self) -> None:
        super().check()
        for key in (*CHANGES, "under", "spreads", "emits", "boils_to", "fans_to"):
            other, wants_gas = getattr(self, key), key in ("emits", "boils_to", "fans_to")
            if other and (other.height == GAS) != wants_gas:
                raise ValueError(f"{key}: {other.id} {'is not' if wants_gas else 'is'} a gas")
        for key in ("turned", "mirrored"):
            if (other := getattr(self, key)) and other.layer != self.layer:
                raise ValueError(f"{key}: {other.id} is of another layer")
        for key in ("emits", "spreads", "on_fade"):
            if getattr(self, key) and not self.fades_to:
                raise ValueError(f"{key}: this needs fades_to, or it would go on for ever")
        if self.blows and (self.height != GROUND or not self.walkable):
            raise ValueError("blows: a draught must be walkable ground")
        if self.blows and self.turned:
            way = DIRECTIONS[(DIRECTIONS.index(self.blows) + 2) % len(DIRECTIONS)]
            if self.turned.blows != way:
                raise ValueError(f'turned: {self.turned.id} must have blows = "{way}"')
        for key in ("fans_to", "on_sparks"):
            if getattr(self, key) and not self.blows:
                raise ValueError(f"{key}: this needs blows")
        if self.rolls and (self.walkable or not self.breaks_to):
            raise ValueError("rolls: this needs breaks_to, and must not be walkable")
        if self.readable and self.walkable:
            raise ValueError("readable: it is read by walking into it, so it must not be walkable")
        if (self.hearth or self.fuel) and not self.lights_to:
            raise ValueError(f"{'hearth' if self.hearth else 'fuel'}: this needs lights_to")
        if self.walkable and (self.lights_to or self.snuffs_to):
            raise ValueError("walkable: a lamp is walked into, and so must not be walkable")
        if self.cools_to and self.walkable and not self.cools_to.walkable:
            raise ValueError("cools_to: it would wall in whoever stood there")
        if self.warms_to and self.walkable and not self.warms_to.walkable:
            raise ValueError("warms_to: it would wall in whoever stood there")
        if self.moves_actors and not self.walkable:
            raise ValueError("walkable: nobody could be on it, for on_beat or conveys to act on")
        if self.casts:
            self.casts.check_as_beam()
        if self.on_flash and not self.pushes_to:
            raise ValueError("on_flash: this needs pushes_to")
        if self.key and not self.opens_to:
            raise ValueError("key: this needs opens_to")
        if self.under and self.under.height >= self.height:
            raise ValueError("under: it must be of a lower layer")
        if self.height != GROUND and not self.walkable:
            raise ValueError("walkable: only the ground layer can block the way")


# Every key by which terrain can turn into other terrain.
CHANGES = (
    "opens_to", "closes_to", "pushes_to", "tramples_to", "signals_to", "burns_to", "melts_to",
    "freezes_to", "quenches_to", "breaks_to", "fades_to", "lights_to", "snuffs_to", "beats_to",
    "warms_to", "cools_to",
)  # fmt: skip
