"""What an action would do to everyone in view, with all that the ground would add."""

from collections import defaultdict
from collections.abc import Container, Iterable

from msgspec.structs import replace

from roguelike.api.definitions import StatusKind, TerrainKind
from roguelike.api.definitions import effects as fx
from roguelike.api.model import Actor, Cell, sign
from roguelike.api.queries import (
    ROLL_FORCE,
    Footprint,
    flashed,
    is_movable,
    roll_path,
    slam_damage,
)
from roguelike.bot.beams import in_beam
from roguelike.bot.evaluation import FIGHT_TURNS, Estimate, estimate, has, of_type, statuses_in
from roguelike.bot.ground import (
    FLAMES,
    STILL_THERE,
    gases_seen,
    ground_harm,
)
from roguelike.bot.machinery import beat_harm
from roguelike.bot.observation import Observation
from roguelike.bot.threat import Threat

FIRE_RUNS = 3  # How far a fire or a spill goes before whoever is there can be expected to leave.
GAS_DRIFTS = 3
SOAKS_FOR = 2  # The turns for which a foe is taken to stay in what is done to it.
OWN_FIRE = 2  # Flames at the hero's feet also take the ground to fight on.
ALLY_COUNTS = 2  # Harm to an ally is counted so many times over, as it is never meant.


def _is_alight(actor: Actor) -> bool:
    return any(status.aflame for status in actor.statuses)


class Outcome:
    """Adds up an action's harm to each actor, the wind-ups that it spoils and where it ends."""

    def __init__(self, obs: Observation, threat: Threat, origin: Cell | None = None) -> None:
        self._obs, self._threat = obs, threat
        self.to = origin or obs.here  # Where the hero is.
        self.harm: defaultdict[Actor, Estimate] = defaultdict(Estimate)
        self.spoils: set[Actor] = set()

    def worth(self) -> float:
        """In turns of the hero's plain blows."""
        obs, threat, total = self._obs, self._threat, 0.0
        for actor, dealt in self.harm.items():
            if actor is obs.hero:
                total -= threat.cost_of(dealt)
            elif actor.ally:
                total -= ALLY_COUNTS * (threat.cost_of(dealt) + dealt.hostile)
            elif actor in threat.dealt:
                total += threat.worth_of(dealt, actor, obs.gap(actor))
        return total

    def land(self, effects: fx.Effects, found: Footprint, potency: int = 0) -> None:
        """Add effects that the hero sends, on everyone in their footprint."""
        obs, hero = self._obs, self._obs.hero
        reached = found.cells if has(effects, fx.Befriend, fx.Swap) else found.harmed
        for actor in self._actors_on(reached):
            dealt = estimate(effects, actor.kind, obs.facts(actor, hero))
            if has(effects, fx.Ignite) and _is_alight(actor):
                dealt = replace(dealt, damage=max(dealt.damage - estimate(FLAMES).damage, 0))
            self._hurt(actor, dealt, (100 + potency + hero.traits.potency) / 100)
            if dealt.interrupts:
                self.spoils.add(actor)
            if actor is not hero:
                self._move(effects, actor)
                self._play_on_weakness(effects, actor)
        if has(effects, fx.Leap):
            self._leap(found.path)
        if self._threat.skilled:
            self._work_on_ground(effects, found)
        for each in of_type(effects, fx.Release):
            self._release(obs.world.content.terrain[each.gas.id], (found.path or [self.to])[-1])

    def apply_to(self, effects: fx.Effects, foe: Actor) -> None:
        """Add effects that one of the hero's triggers would put on a foe."""
        if effects:
            self._hurt(foe, estimate(effects, foe.kind, self._obs.facts(foe, self._obs.hero)))

    def _play_on_weakness(self, effects: fx.Effects, foe: Actor) -> None:
        """Add what these are worth against this foe alone: a gag on a caster, oil on a fire."""
        given = [status for status in statuses_in(effects) if status not in foe.statuses]
        if any(status.silenced for status in given):
            self._hurt(foe, Estimate(lost_turns=FIGHT_TURNS * self._threat.ability_share(foe)))
        if has(effects, fx.Ignite):
            given.append(self._obs.world.content.statuses["burning"])
        spilled = [spill.terrain for spill in of_type(effects, fx.Spill)]
        wet = ["wet" for kind in spilled if isinstance(kind, TerrainKind) and kind.wet]
        self._expose(foe, [*given, *spilled, *wet])

    def _expose(self, foe: Actor, news: list[object]) -> None:
        """Add what a foe's own nature and statuses would do to it, were these true of it."""
        each_turn = foe.traits.on_turn
        each_turn += tuple(e for new in news if isinstance(new, StatusKind) for e in new.on_turn)
        if not (each_turn and self._threat.skilled):
            return
        if not any(status.harmful and status in foe.statuses for status in statuses_in(each_turn)):
            facts = self._obs.facts(foe, foe)
            harm = self.harm[foe]
            after, before = facts.union(news), estimate(foe.traits.on_turn, foe.kind, facts)
            for sense, does in ((1, estimate(each_turn, foe.kind, after)), (-1, before)):
                harm.damage += sense * SOAKS_FOR * does.damage
                harm.lost_turns += sense * SOAKS_FOR * does.lost_turns

    def work(self, cell: Cell) -> None:
        """Add all that comes of walking into a lever, a brazier, a barrel or the like."""
        obs, device = self._obs, self._obs.level.memory.at(cell)
        for actor in self._actors_on(obs.harmed_by(device.on_push, cell)):
            facts = obs.facts(actor)
            if actor is obs.hero and not obs.level.memory.at(self.to).wet:
                facts -= {"wet"}
            elif actor is obs.hero:
                facts |= {"wet"}
            dealt = estimate(device.on_push, actor.kind, facts)
            self._hurt(actor, dealt)
            if dealt.interrupts:
                self.spoils.add(actor)
        for actor in flashed(obs.around, cell, obs.hero) if device.on_flash else ():
            dealt = estimate(device.on_flash, actor.kind, obs.facts(actor, obs.hero))
            self._hurt(actor, dealt)
            self._hurt(actor, in_beam(obs, self._threat, actor, cell))
            if dealt.interrupts:
                self.spoils.add(actor)
        self.become(cell, device.pushes_to)

    def _work_on_ground(self, effects: fx.Effects, found: Footprint) -> None:
        obs, memory = self._obs, self._obs.level.memory
        if has(effects, fx.Ignite):
            self.ignite(found.harmed)
        elif has(effects, fx.Break):
            for cell in found.harmed:
                self.become(cell, memory.at(cell).breaks_to)
        for spill in of_type(effects, fx.Spill):
            kind = obs.world.content.terrain[spill.terrain.id]
            if kind.spreads and found.path:
                self.become(found.path[-1], kind)

    def _actors_on(self, cells: Container[Cell]) -> list[Actor]:
        hero = self._obs.hero
        return [a for a in self._obs.actors if (self.to if a is hero else a.cell) in cells]

    def _hurt(self, actor: Actor, dealt: Estimate, share: float = 1) -> None:
        self.harm[actor].add(dealt, share)
        if actor.windup and actor.windup.ability.fragile and (dealt.damage or dealt.blows):
            self.spoils.add(actor)

    def _move(self, effects: fx.Effects, actor: Actor) -> None:
        obs = self._obs
        if not (has(effects, fx.Push, fx.Pull, fx.Swap) and is_movable(actor)):
            return
        for effect in fx.unfolded(effects):
            if isinstance(effect, fx.Push):
                self.push(actor, effect.distance)
            elif isinstance(effect, fx.Pull) and obs.gap(actor) > 1:
                path = obs.around.line_to(actor.cell, self.to, obs.gap(actor))[:-1]
                self._slide(actor, path[: effect.distance])
            elif isinstance(effect, fx.Swap) and not obs.level.memory.at(actor.cell).swallows:
                self._arrive(actor, self.to)
                self.to = actor.cell
                self._hurt(obs.hero, ground_harm(obs, obs.hero, self.to))

    def _leap(self, path: list[Cell]) -> None:
        obs = self._obs
        for cell in () if obs.hero.traits.holds else reversed(path):
            if not obs.around.actor_at(cell) and not obs.level.memory.at(cell).swallows:
                self.to = cell
                self._hurt(obs.hero, ground_harm(obs, obs.hero, cell))
                return

    def push(self, actor: Actor, distance: int, by: Cell | None = None) -> None:
        """Add a push away from the hero, or from `by`, and whatever it ends in."""
        path = self._obs.grid.beyond(by or self.to, actor.cell, distance)
        if short := self._slide(actor, path):
            self._slam(actor, short)
            self._knock(path[-short], 1)

    def _slide(self, actor: Actor, path: list[Cell]) -> int:
        """Returns how many cells it falls short by."""
        obs, end, short = self._obs, actor.cell, len(path)
        for cell in path:
            ground = obs.level.memory.at(cell)
            gulf = ground.swallows and ground.affects(actor.traits)
            if not obs.around.is_open(cell) or self._actors_on([cell]):
                break
            if gulf and actor is obs.hero:
                break
            end, short = cell, 0 if gulf else short - 1
            if gulf:
                break
        if end != actor.cell:
            self._arrive(actor, end)
        return short

    def _arrive(self, actor: Actor, cell: Cell) -> None:
        obs = self._obs
        self.spoils.add(actor)
        self._hurt(actor, ground_harm(obs, actor, cell))
        self._hurt(actor, beat_harm(obs, actor, cell))
        for other in obs.winding if cell in obs.marked else ():
            if other is not actor and other.windup and cell in other.windup.cells:
                dealt = estimate(other.windup.ability.effects, actor.kind, obs.facts(actor, other))
                self._hurt(actor, Estimate(dealt.damage), STILL_THERE)

    def _slam(self, actor: Actor, force: int) -> None:
        self._hurt(actor, Estimate(slam_damage(self._obs.world, actor, force)))
        if not actor.kind.boss:
            self.spoils.add(actor)

    def _knock(self, cell: Cell, force: int) -> None:
        ground = self._obs.level.memory.at(cell)
        for other in self._actors_on([cell]):
            self._slam(other, force)
        if ground.rolls:
            self.become(cell, ground.breaks_to)

    def roll(self, cell: Cell) -> None:
        """Add the roll of a barrel or a keg away from the hero, and its bursting."""
        obs = self._obs
        dx, dy = obs.grid.delta(self.to, cell)
        path, obstacle = roll_path(obs.around, cell, sign(dy) * obs.grid.width + sign(dx))
        if obstacle is None or not obs.level.memory.at(obstacle).swallows:
            self.become(path[-1], obs.level.memory.at(cell).breaks_to)
        if obstacle is not None:
            self._knock(obstacle, ROLL_FORCE)

    def become(self, cell: Cell, kind: TerrainKind | None) -> None:
        """Add what follows from a cell's changing: a fuse's blast, or oil that runs to a flame."""
        obs = self._obs
        if kind and kind.on_fade:
            self._add_delayed(kind.on_fade, obs.harmed_by(kind.on_fade, cell))
        elif kind and kind.spreads and kind.burns_to:
            pool = self._near(cell, FIRE_RUNS)
            aflame = [actor.cell for actor in obs.actors if _is_alight(actor)]
            if any(obs.level.memory.at(each).aflame or each in aflame for each in pool):
                self._add_delayed(FLAMES * 2, pool)
        elif kind and kind.spreads and kind.wet:
            for actor in self._actors_on(self._near(cell, FIRE_RUNS)):
                self._expose(actor, ["wet"])

    def ignite(self, cells: Iterable[Cell]) -> None:
        """Add the fuses, fires and explosions of gas that flames on these cells would start."""
        obs, memory, lit = self._obs, self._obs.level.memory, list(cells)
        burning = edge = {cell for cell in lit if memory.at(cell).burns_to and obs.is_inner(cell)}
        for _ in range(FIRE_RUNS):
            near = {each for cell in edge for each in obs.grid.neighbours(cell)} - burning
            edge = {cell for cell in near if memory.at(cell).burns_to and obs.is_inner(cell)}
            burning = burning | edge
        self._add_delayed(FLAMES, burning)
        for cell in burning:
            if (after := memory.at(cell).burns_to) and after.on_fade:
                self.become(cell, after)
        for gas in dict.fromkeys(gas for cell in lit for gas in gases_seen(obs, cell)):
            for actor in obs.actors if gas.explodes else ():
                if gas in gases_seen(obs, actor.cell):
                    self._hurt(actor, estimate(gas.explodes, actor.kind))

    def _release(self, gas: TerrainKind, cell: Cell) -> None:
        obs, cloud = self._obs, self._near(cell, GAS_DRIFTS)
        caught = self._actors_on(cloud)
        for actor in caught:
            if gas.affects(actor.traits) and actor.cell != cell:
                self._hurt(actor, estimate(gas.on_stand, actor.kind), 2)
        if gas.explodes and self._threat.skilled:
            flames = any(actor.has_flame for actor in caught)
            if flames or any(obs.level.memory.at(each).lights_gas for each in cloud):
                self._add_delayed(gas.explodes, cloud)

    def _near(self, cell: Cell, radius: int) -> list[Cell]:
        return self._obs.around.burst_cells(cell, radius)

    def _add_delayed(self, effects: fx.Effects, cells: Container[Cell]) -> None:
        for actor in self._actors_on(cells):
            dealt = replace(estimate(effects, actor.kind), removes=False)
            share = OWN_FIRE if actor.ally else 1 if actor.traits.holds else STILL_THERE
            self.harm[actor].add(dealt, share)
