"""Firing the lines of a map's `-- events --` when what they wait for happens.

Whatever happens is queued in `world.cues`, and the scheduler has it looked up between actions.
Lines are found by what they wait for, so those that are not concerned cost nothing.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from roguelike.content.kinds import Family, ItemKind, disguised
from roguelike.model import events as e
from roguelike.model.actor import HERO_ID, Actor
from roguelike.model.copying import own_level
from roguelike.model.events import ActorRef, Event
from roguelike.model.wiring import Clause, EventLine, Key, OpenQuestion, Wiring
from roguelike.model.world import Cue, Signal, Timer, World
from roguelike.rules.actions import Events
from roguelike.rules.map_actions import act
from roguelike.rules.map_conditions import Scene, all_hold, is_called
from roguelike.rules.perception import visible_monsters
from roguelike.rules.sight import update_sight
from roguelike.rules.triggers import resolve_triggers

# A round is all that the last round set off. A chain that ends brings in a new line with each, so
# one that has had this many more rounds than it has lines is going in a circle.
SPARE_ROUNDS = 50
MOST_ACTIONS = 20_000
MOST_NAMED = 5
ITEM_TRIGGERS: dict[type[Event], str] = {
    e.PickedUp: "take", e.Pocketed: "take", e.Dropped: "drop", e.Used: "use", e.Threw: "throw",
    e.Equipped: "equip", e.FlameLit: "light", e.FlameDoused: "douse",
}  # fmt: skip
ACTOR_TRIGGERS: dict[type[Event], str] = {
    e.Died: "death", e.Fell: "death", e.Damaged: "hurt", e.WindupBegan: "windup",
    e.Woke: "wake", e.PhaseBegan: "phase",
}  # fmt: skip


class Due(NamedTuple):
    """The lines of one map that one happening concerns, by index and in the file's order."""

    scene: Scene
    lines: list[int]


def run_events(world: World, at_prompt: bool = False) -> Events:
    """Fire the lines that are due, and then those that these set off, until there are none.

    `at_prompt`, it also looks for what has come into view, and raises `start` and `ready`. Doing
    so again finds nothing, which is what lets a game be saved there.
    """
    rounds_of: dict[tuple[str, int], int] = defaultdict(int)
    rounds = actions = 0
    while world.cues or at_prompt:
        if world.cues:
            cues, world.cues = world.cues, []
            due = (each for cue in cues for each in _due_for(world, cue))
        elif world.halted or not (noticed := list(_due_at_prompt(world))):
            return
        else:
            due = (each for each in noticed)
        fired: list[tuple[str, int]] = []
        for source, line in (line for each in due for line in _fire(each)):
            fired.append((source, line.number))
            actions += len(line.actions)
            if actions + len(world.cues) > MOST_ACTIONS:
                actions += len(world.cues)
                break
        if world.unresolved:
            yield from resolve_triggers(world)
        if fired:
            update_sight(world)
            for place in set(fired):
                rounds_of[place] += 1
            rounds += 1
            if actions > MOST_ACTIONS or rounds > len(rounds_of) + SPARE_ROUNDS:
                _stop(world, rounds_of)
                return


def _stop(world: World, rounds: dict[tuple[str, int], int]) -> None:
    most = max(rounds.values())
    culprits = sorted(line for line, count in rounds.items() if count * 2 >= most)
    named = ", ".join(f"{source}:{number}" for source, number in culprits[:MOST_NAMED])
    world.emit(e.EventsStopped(named))
    world.cues.clear()
    list(_due_at_prompt(world))  # Or what they have brought into view would start them again.


def _fire(due: Due) -> Iterator[tuple[str, EventLine]]:
    """Fire each line whose conditions hold once those above it have acted. Yields its file too."""
    scene = due.scene
    world, wiring = scene.world, scene.wiring
    for index in due.lines:
        line = wiring.lines[index]
        if index in wiring.fired or not world.hero.alive or not all_hold(scene, line.conditions):
            continue
        yield wiring.source, line
        if not line.repeats:
            wiring.fired[index] = True
        speaker = act(scene, line.actions)
        if line.question:
            number = scene.level.wirings.index(wiring)
            question = OpenQuestion(scene.level.id, number, index, speaker)
            if question not in world.questions:
                world.questions.append(question)
        if any(action.verb == "stop" for action in line.actions):
            return


def _lines(wiring: Wiring, *keys: Key) -> list[int]:
    return sorted({index for key in keys for index in wiring.listeners.get(key, ())})


def needs_a_look(world: World) -> bool:
    """Whether anything could be due at the hero's prompt. Most turns, this is all that is run."""
    for wiring in world.level.wirings:
        if not wiring.present or "ready" in wiring.verbs:
            return True
        if "see" in wiring.verbs and wiring.in_view != [m.id for m in visible_monsters(world)]:
            return True
    return bool(world.cues)


def _due_at_prompt(world: World) -> Iterator[Due]:
    for wiring in world.level.wirings:
        scene = Scene(world, world.level, wiring)
        if not wiring.present:
            wiring.present = True
            deferred, wiring.deferred = wiring.deferred, []
            act(scene, deferred)
            yield Due(scene, _lines(wiring, ("start", None)))
            continue  # So that what `start` does is in sight before anything else is judged.
        if "see" in wiring.verbs:
            seen, before = visible_monsters(world), wiring.in_view
            wiring.in_view = [monster.id for monster in seen]
            for monster in seen if wiring.in_view != before else ():
                if monster.id not in before:
                    yield _about(scene, "see", monster)
        is_ready = world.hero.energy >= 0 and wiring.ready_at != world.hero.actions
        if is_ready and "ready" in wiring.verbs:
            wiring.ready_at = world.hero.actions
            yield Due(scene, _lines(wiring, ("ready", None)))


def _due_for(world: World, cue: Cue) -> Iterator[Due]:
    level = world.level
    match cue:
        case Signal(home, wiring, channel, speaker):
            yield Due(Scene(world, home, wiring, speaker), _lines(wiring, ("signal", channel)))
        case Timer(wiring, lines):
            yield Due(Scene(world, level, wiring), lines)
        case e.ActorEvent() | e.WindupBegan() if (
            type(cue) in ACTOR_TRIGGERS and cue.actor.id != HERO_ID
        ):
            verb = ACTOR_TRIGGERS[type(cue)]
            for scene in _scenes_of(world, cue.actor):
                due = _about(scene, verb, cue.actor)
                if verb == "death":
                    scene.wiring.roles.pop(cue.actor.id, None)
                yield due
        case e.Greeted(target=person):
            for scene in _scenes_of(world, person):
                yield _about(
                    scene._replace(speaker=person.name or person.kind.name), "talk", person
                )
        case _:
            for wiring in level.wirings:
                if lines := _heros_lines(world, wiring, cue):
                    yield Due(Scene(world, level, wiring), lines)


def _heros_lines(world: World, wiring: Wiring, event: Event) -> list[int]:
    """The lines that wait for this deed of the hero's. A vault hears only what is done in it."""
    grid, frame = world.level.grid, wiring.frame
    if isinstance(event, e.LevelEntered):
        wiring.present, wiring.in_view = False, []
        return _entered(wiring, frame.point(grid, world.hero.cell), (-1, -1))
    if not isinstance(event, e.ActorEvent) or event.actor.id != HERO_ID:
        return []
    match event:
        case e.Moved(hero, start):
            return _entered(wiring, frame.point(grid, hero.cell), frame.point(grid, start))
        case e.DoorOpened(cell=cell):
            return _lines(wiring, ("open", frame.point(grid, cell)))
        case e.SignRead(cell=cell):
            return _lines(wiring, ("read", frame.point(grid, cell)))
        case _ if wiring.is_vault and not frame.contains(grid, event.actor.cell):
            return []
        case e.AbilityUsed(ability=ability):
            return _lines(wiring, ("invoke", None), ("invoke", ability.id))
        case e.ItemEvent(item=item) if verb := ITEM_TRIGGERS.get(type(event)):
            return _lines(wiring, (verb, None), (verb, _true_id(world, item.kind)))
    return []


def _true_id(world: World, seeming: ItemKind) -> str:
    """An event holds an unidentified item as it appeared, and a line names it as it is."""
    if not isinstance(seeming, Family):
        return seeming.id
    looks = (world.unknown | world.discovered).items()
    return next(
        (k.id for k, look in looks if k.family and disguised(k.family, look) is seeming), ""
    )


def _entered(wiring: Wiring, point: tuple[int, int], start: tuple[int, int]) -> list[int]:
    if "enter" not in wiring.verbs:
        return []
    near = _lines(wiring, ("enter", point), ("enter_row", point[1]))
    triggers = ((index, wiring.lines[index].trigger) for index in near)
    return [index for index, area in triggers if area.covers(point) and not area.covers(start)]


def _scenes_of(world: World, actor: Actor | ActorRef) -> list[Scene]:
    """The maps that may name an actor: this level's, and the one that it has come from."""
    homes = [
        level
        for level in world.left_levels.values()
        for wiring in level.wirings
        if actor.id in wiring.roles
    ]
    return [
        Scene(world, level, wiring)
        for level in (world.level, *[own_level(world, each) for each in dict.fromkeys(homes)])
        for wiring in level.wirings
        if level is world.level or actor.id in wiring.roles
    ]


def _about(scene: Scene, verb: str, actor: Actor | ActorRef) -> Due:
    names = (*scene.wiring.roles.get(actor.id, ()), actor.kind.id)
    keys = [(verb, name) for name in names if name and is_called(scene.wiring, actor, name)]
    return Due(scene, _lines(scene.wiring, *keys))


def has_something_to_say(world: World, person: Actor) -> bool:
    """Whether walking into a monster or a person would fire any `talk` line."""
    for scene in _scenes_of(world, person):
        for index in _about(scene, "talk", person).lines:
            conditions = scene.wiring.lines[index].conditions
            if index not in scene.wiring.fired and all_hold(scene, conditions):
                return True
    return False


def count_turn(world: World) -> None:
    """Count a turn on this level, and queue the `turn` lines that are due."""
    for wiring in world.level.wirings:
        timers = wiring.timers
        wiring.turns += 1
        for alarm in [each for each in wiring.alarms if each[0] <= wiring.turns]:
            wiring.alarms.remove(alarm)
            act(Scene(world, world.level, wiring), [Clause("signal", name=alarm[1])])
        if wiring.turns in timers:
            due = sorted(timers.pop(wiring.turns))
            for index in due:
                if (line := wiring.lines[index]).repeats:
                    timers[wiring.turns + (line.trigger.number or 1)].append(index)
            world.cues.append(Timer(wiring, due))
