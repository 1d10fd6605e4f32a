"""What a line of a map's events can do."""

from collections.abc import Iterable

from roguelike.base.geometry import Cell
from roguelike.content.terrain import GAS, TerrainKind
from roguelike.model import events
from roguelike.model.actor import PEACEFUL, Actor, AiState
from roguelike.model.codec import decode, encode
from roguelike.model.item import Item
from roguelike.model.terrain import GAS_PLACED
from roguelike.model.wiring import Clause, Quest
from roguelike.model.world import Ending, Signal, World
from roguelike.rules import awareness, ember, health, sight, statuses, story, terrain_effects
from roguelike.rules.energy import energy_to_follow
from roguelike.rules.map_conditions import Scene, amount_held
from roguelike.rules.perception import item_ref, ref
from roguelike.rules.speech import filled, next_wording

ON_THE_LEVEL = ("spawn", "terrain", "reveal", "hint", "work")  # These need the hero to be there.


def act(scene: Scene, actions: Iterable[Clause]) -> str:
    """Carry out actions in order. Returns the name of whoever asks, if any of them is `ask`."""
    asker = scene.speaker
    for action in actions:
        if action.verb in ON_THE_LEVEL and scene.level is not scene.world.level:
            scene.wiring.deferred.append(action)
        elif action.verb in ON_THE_LEVEL:
            _change_level(scene, action)
        elif action.verb in ("say", "ask"):
            speaker = _name_of(scene, action.who) if action.who else ""
            words = next_wording(scene.world, (action.text, *action.others))
            scene.world.emit(events.Said(speaker, words))
            asker = speaker if speaker and action.verb == "ask" else asker
        else:
            _change_world(scene, action)
    return asker


def _name_of(scene: Scene, who: str) -> str:
    """What to call a speaker, who may be saying their last words."""
    present = [actor.label for actor in scene.actors(who)]
    return present[0] if present else scene.wiring.names.get(who, "")


def _change_world(scene: Scene, action: Clause) -> None:
    world, hero = scene.world, scene.world.hero
    match action.verb:
        case "set":
            world.flags[action.name] = True
        case "clear":
            world.flags.pop(action.name, None)
        case "signal":
            act(scene, [Clause("work", name=action.name)])
            world.cues.append(Signal(scene.level, scene.wiring, action.name, scene.speaker))
        case "after":
            scene.wiring.alarms.append((scene.wiring.turns + action.number, action.name))
        case "quest" | "finish":
            _note(world, action.name, filled(world, action.text), action.verb == "finish")
        case "burn" if hero.flame:
            ember.sap(world, hero, hero.flame, action.number)
        case "lamps":
            scene.level.lamps_granted += action.number
        case "cure" if action.status and action.status in hero.statuses:
            statuses.cure(world, hero, action.status)
        case "give" if action.item:
            _give(world, action.item.copy(action.item.count))
        case "pay":
            _pay(world, action.name, max(action.number, 1))
        case "make" | "remove":
            for actor in scene.actors(action.who):
                _direct(scene, actor, action)
        case "hurt":
            health.hurt(world, hero, action.number, "effect", action.text or "a hidden harm")
        case "heal":
            health.heal(world, hero, action.number, sudden=True)
        case "inflict" if action.status:
            statuses.inflict(world, hero, action.status, action.number)
        case "piece":
            story.read(world, world.content.pieces[action.name])
        case "ending" if hero.alive and not world.ending:
            story.win(world, world.content.endings[action.name], hero.ember)
        case "win" if hero.alive and not (world.ending and world.ending.text):
            cause = world.ending.cause if world.ending else ""  # The prize may just have won.
            world.ending = Ending(won=True, cause=cause, text=action.text)


def _change_level(scene: Scene, action: Clause) -> None:
    world, level = scene.world, scene.level
    match action.verb:
        case "work":
            terrain_effects.work_channel(world, scene.wiring, action.name)
        case "reveal":
            sight.reveal(level)
        case "hint":
            level.hint = (action.text, action.typed or action.text) if action.text else None
        case "terrain" if action.terrain:
            _set_terrain(scene, scene.cell(action), action.terrain)
        case "spawn" if action.item:
            cell = scene.cell(action)
            cell = cell if level.is_open(cell) else level.shelf_near(cell)
            level.put(action.item.copy(action.item.count), cell)
            level.terrain.unsettled.append(cell)
        case "spawn" if action.actor:
            _spawn(scene, action.actor, scene.cell(action), action.who)


def _note(world: World, title: str, text: str, finished: bool) -> None:
    """Add to a quest in the journal. Nothing is added to one that is finished, or added twice."""
    quest = world.quests.setdefault(title, Quest())
    if not quest.finished and text not in quest.notes:
        quest.notes.append(text)
        quest.finished = finished
        world.emit(events.QuestNoted(title, text, finished))


def _give(world: World, item: Item) -> None:
    """What the pack cannot take lands underfoot, as does the prize, which wins when picked up."""
    hero = world.hero
    if hero.has_room_for(item) and not item.kind.wins:
        world.emit(events.Received(ref(world, hero), item_ref(world, item)))
        hero.receive(item)
    else:
        world.emit(events.ItemNoticed(ref(world, hero), item_ref(world, item)))
        world.level.drop(item, hero.cell)


def _pay(world: World, item_id: str, count: int) -> None:
    """Take so many from the hero, or as many as there are. What is in use goes last."""
    hero, kind = world.hero, world.content.items[item_id]
    if not (count := min(count, amount_held(hero, item_id))) or (hero.ember and kind.homeward):
        return
    world.emit(events.Paid(ref(world, hero), item_ref(world, Item.new(kind, count))))
    if item_id == "gold":
        hero.gold -= count
    for item in sorted(hero.pack, key=lambda item: item.worn or item.lit):
        if item.kind is kind and count:
            count -= hero.part_with(item, min(count, item.count)).count


def _direct(scene: Scene, actor: Actor, action: Clause) -> None:
    """Send an actor away, or change its side."""
    world = scene.world
    level = world.level if world.level.has_actor(actor) else scene.level
    if action.verb == "remove":
        if level is world.level:
            world.emit(events.Departed(ref(world, actor)))
        level.dismiss(actor)
        scene.wiring.roles.pop(actor.id, None)
    elif level is not world.level:
        if action not in scene.wiring.deferred:
            scene.wiring.deferred.append(action)
    elif action.name == "ally":
        if not actor.ally:
            awareness.recruit(world, actor)
    else:
        actor.side, actor.windup, actor.goal, actor.relentless = "dungeon", None, None, False
        actor.mind = PEACEFUL if action.name == "peaceful" else AiState.WANDERING
        actor.refresh()
        actor.energy = min(actor.energy, energy_to_follow(world.hero, actor))
        level.note_sides()
        awareness.alert(world, actor)


def _spawn(scene: Scene, pattern: Actor, cell: Cell, label: str) -> None:
    world, level = scene.world, scene.level
    if (free := _free_near(scene, cell)) is None:
        return
    monster = decode(encode(pattern), Actor, world.content)  # A copy that shares nothing.
    monster.id, monster.cell = level.next_id(), free
    monster.energy = energy_to_follow(world.hero, monster)
    level.admit(monster)
    scene.wiring.cast(monster, label)
    level.terrain.unsettled.append(free)
    world.emit(events.Summoned(ref(world, monster)))


def _free_near(scene: Scene, cell: Cell) -> Cell | None:
    level = scene.level
    beside = (each for each in level.grid.neighbours(cell) if level.is_free(each))
    return level.nearest_free(cell) or next(beside, None)


def _set_terrain(scene: Scene, cell: Cell, kind: TerrainKind) -> None:
    """Whoever and whatever would be shut in is moved aside. With no room, nothing changes."""
    world, level, terrain = scene.world, scene.level, scene.level.terrain
    if kind.height == GAS:
        terrain.add_gas([cell], kind, GAS_PLACED)
        return
    if scene.wiring.is_vault:  # A vault is built of its region's stone.
        kind = {"wall": terrain.wall, "floor": terrain.floor}.get(kind.id, kind)
    if not kind.walkable and (actor := level.occupants.get(cell)):
        if (aside := _free_near(scene, cell)) is None:
            return
        level.move(actor, aside)
        world.emit(events.Moved(ref(world, actor), cell))
    if not kind.walkable and cell in level.items:
        shelf = level.shelf_near(cell)
        for item in list(level.items[cell]):
            level.remove(item, cell)
            level.put(item, shelf)
    terrain.set(cell, kind)
    level.note_fixture(cell)
