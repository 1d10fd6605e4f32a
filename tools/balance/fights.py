"""What one game's fights were made of. docs/bot.md defines each figure."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from roguelike.base.geometry import Cell
from roguelike.content import effects as fx
from roguelike.content.abilities import Ability
from roguelike.content.regions import LevelId
from roguelike.content.terrain import TerrainKind
from roguelike.content.traits import StatusKind
from roguelike.model import events
from roguelike.model.actor import Actor, AiState, WindUp
from roguelike.model.terrain import Kinds
from roguelike.model.world import TICKS_PER_TURN, World
from roguelike.rules.abilities import followed
from roguelike.rules.perception import visible_foes
from roguelike.rules.trajectory import Surroundings

GAS_LINGERS = 20 * TICKS_PER_TURN
TERRAIN_INJURIES = {"impact": "slams", "fall": "falls", "drowning": "drowning"}


@dataclass
class Figures:
    """Counts that can be added up over games. A part named "" is all that does not count."""

    hunters: Counter[int] = field(default_factory=Counter)  # Combat turns, by hunters in view.
    harm: Counter[str] = field(default_factory=Counter)  # To the hero, by how it was announced.
    harmers: Counter[str] = field(default_factory=Counter)  # The same, by who or what did it.
    damage: Counter[str] = field(default_factory=Counter)  # To foes, by the terrain that did it.
    unseen: Counter[str] = field(default_factory=Counter)  # The part of that out of sight.
    windups: Counter[tuple[str, str]] = field(default_factory=Counter)  # By monster and fate.

    def add(self, other: "Figures") -> None:
        for name, counts in vars(self).items():
            counts.update(getattr(other, name))


class Landing(NamedTuple):
    """A wind-up that is landing. It is over once its actor has paid for the action."""

    actor: Actor
    actions: int
    tick: int
    ability: Ability
    ground_before: Kinds


class FightMeter(list[events.Event]):
    """Stands in for the world's list of events, so as to see the world as each is raised.

    An event alone does not say how much health was left to lose, or what its actor stood in.
    """

    def __init__(self, world: World) -> None:
        super().__init__(world.events)
        world.events = self
        self.world, self.figures = world, Figures()
        self._turn = -1
        self._landing: Landing | None = None
        self._windups: dict[int, WindUp] = {}  # By who is making each, as last seen.
        self._left_ground: dict[tuple[LevelId, Cell], TerrainKind] = {}
        self._left_gas: dict[tuple[LevelId, TerrainKind], int] = {}  # Until which tick.
        self._origins: dict[tuple[int, StatusKind], str] = {}  # Of each actor's statuses.
        self._last_wound = -1, -1, ""  # Whose, when, and the part that it was counted in.
        self._terrain = {f"the {kind.name}": kind for kind in world.content.terrain.values()}

    def note_turn(self) -> None:
        """Call this at each of the hero's prompts."""
        world = self.world
        self._end_landing()
        self._note_windups()
        hunters = sum(foe.mind is AiState.HUNTING for foe in visible_foes(world))
        if hunters and self._turn != world.hero.actions:
            self._turn = world.hero.actions
            self.figures.hunters[hunters] += 1

    def append(self, event: events.Event) -> None:
        super().append(event)
        landing = self._landing
        if landing and (landing.actor.actions, self.world.tick) != (landing.actions, landing.tick):
            self._end_landing()
        match event:
            case events.WindupBegan(actor=who) if who.side != "hero":
                self.figures.windups[who.kind.id, "begun"] += 1
                self._note_windups()
            case events.WindupSpoiled(who) if who.side != "hero":
                self.figures.windups[who.kind.id, "spoilt"] += 1
            case events.AbilityUsed(who, ability) if ability.windup and who.side != "hero":
                self._begin_landing(who, ability)
            case events.StatusBegan(who, status):
                self._origins[who.id, status] = self._origin(who, status)
            case events.Damaged():
                self._count(event)

    def _note_windups(self) -> None:
        self._windups = {m.id: m.windup for m in self.world.level.monsters if m.windup}

    def _actor(self, who: events.ActorRef) -> Actor | None:
        return self.world.level.occupants.get(who.cell)

    def _begin_landing(self, who: events.ActorRef, ability: Ability) -> None:
        world = self.world
        self._end_landing()
        if (actor := self._actor(who)) and (windup := self._windups.get(who.id)):
            fate = "dodged" if windup.at_hero else "aimed elsewhere"
            if (
                world.hero.cell
                in followed(Surroundings(world), actor, windup, world.hero.cell).cells
            ):
                fate = "landed"
            self.figures.windups[who.kind.id, fate] += 1
            ground = world.level.terrain.indexes.copy()
            self._landing = Landing(actor, actor.actions, world.tick, ability, ground)
        for effect in fx.unfolded(ability.effects + ability.after):
            if isinstance(effect, fx.Release):
                gas = world.content.terrain[effect.gas.id]
                self._left_gas[world.level.id, gas] = world.tick + GAS_LINGERS

    def _end_landing(self) -> None:
        """Note the ground that a wind-up has left."""
        landing, self._landing, level = self._landing, None, self.world.level
        if landing is None or landing.ground_before.shape != level.grid.shape:
            return
        effects = list(fx.unfolded(landing.ability.effects + landing.ability.after))
        spilled = [effect.terrain.id for effect in effects if isinstance(effect, fx.Spill)]
        ignites = any(isinstance(effect, fx.Ignite) for effect in effects)
        for cell in level.grid.cells_where(level.terrain.indexes != landing.ground_before):
            ground = level.terrain.at(cell)
            if ground.id in spilled or (ignites and ground.aflame):
                self._left_ground[level.id, cell] = ground

    def _part(self, who: events.ActorRef, terrain: TerrainKind) -> str:
        """The part in which to count what some terrain has just done to someone."""
        world, level = self.world, self.world.level.id
        if who.id != world.hero.id:
            return terrain.name
        if self._left_gas.get((level, terrain), -1) >= world.tick:
            return "gas that it left"
        return "ground that it left" if self._left_ground.get((level, who.cell)) is terrain else ""

    def _origin(self, who: events.ActorRef, status: StatusKind) -> str:
        """The part in which to count the harm from a status that has just begun."""
        world, actor = self.world, self._actor(who)
        if actor is world.hero and self._landing:
            return "statuses that it gave"
        terrain = world.level.terrain
        for kind in (terrain.at(who.cell), *terrain.gases_at(who.cell)):
            effects = fx.unfolded(kind.on_enter + kind.on_stand)
            gives = any(isinstance(e, fx.Inflict) and e.status.id == status.id for e in effects)
            if (gives or (kind.aflame and status.aflame)) and actor and kind.affects(actor.traits):
                return self._part(who, kind)
        victim, tick, part = self._last_wound  # As when a keg wounds, and then sets alight.
        return part if (victim, tick) == (who.id, world.tick) else ""

    def _count(self, wound: events.Damaged) -> None:
        world, who, figures = self.world, wound.actor, self.figures
        victim = self._actor(who)
        if victim is None or (victim.ally and victim is not world.hero):
            return
        part, terrain = "", self._terrain.get(wound.cause)
        if victim is world.hero and self._landing:
            part = "the wind-up itself"
        elif wound.injury in TERRAIN_INJURIES:
            part = "" if victim is world.hero else TERRAIN_INJURIES[wound.injury]
        elif terrain:
            part = self._part(who, terrain)
        elif status := self._status_behind(wound, victim):
            part = self._origins.get((who.id, status), "")
        self._last_wound = who.id, world.tick, part if terrain else ""
        lost = min(wound.amount, victim.hp)
        if victim is world.hero:
            figures.harm[part] += lost
            figures.harmers[wound.source.kind.name if wound.source else wound.cause] += lost
        else:
            figures.damage[part] += lost
            figures.unseen[part] += 0 if who.seen else lost

    def _status_behind(self, wound: events.Damaged, victim: Actor) -> StatusKind | None:
        if not wound.cause or (wound.source and wound.source.id != victim.id):
            return None
        for status in self.world.content.statuses.values():
            if wound.cause == (status.cause or status.name):
                return status
        for status in victim.statuses:
            effects = fx.unfolded(status.on_step + status.on_turn)
            if any(isinstance(e, fx.Harm) and e.cause == wound.cause for e in effects):
                return status
        return None
