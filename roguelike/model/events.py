"""Everything that can happen, as data. The log, sound, interruptions and tests all read these.

The rules raise an event with `world.emit`. They `yield` only those that are worth a pause. Each
holds what the hero could make out at that moment, so it stays true however late it is read: an
actor is an `ActorRef`, and an item is a copy of how it appeared.
"""

from typing import Literal, TypeAlias

from msgspec import Struct, structs

from roguelike.base.appearance import Colour
from roguelike.base.geometry import Cell
from roguelike.content.abilities import Ability
from roguelike.content.feats import Feat
from roguelike.content.kind import Kind
from roguelike.content.kinds import ActorKind, ItemKind, Phase
from roguelike.content.omens import Omen
from roguelike.content.regions import LevelId, Region
from roguelike.content.side_levels import SideLevel
from roguelike.content.story import Piece
from roguelike.content.terrain import TerrainKind
from roguelike.content.traits import Path, Perk, StatusKind, Talent
from roguelike.content.visuals import Visual
from roguelike.model.actor import Side
from roguelike.model.item import Item

Injury: TypeAlias = Literal[
    "blow", "effect", "impact", "fall", "drowning", "status", "engulfing", "slaying"
]
Way: TypeAlias = Literal["descend", "climb", "fall", "restart"]
Loot: TypeAlias = Literal["gold", "item", "fuel", "food", "charge"]
Reason: TypeAlias = Literal[
    "blocked", "locked", "no_open_door", "doorway_blocked", "no_stairs_up", "no_stairs_down",
    "dead_end", "no_restart", "no_skip",
    "stairs_sealed", "held_fast", "ally_over_gulf", "ally_would_fall", "no_target",
    "afraid", "no_ability", "not_ready", "silenced", "needs_flame", "bad_aim", "not_on_offer",
    "not_carried", "pack_full", "nothing_here", "prize_sealed", "cursed", "only_thrown",
    "only_carried", "cannot_read", "recharging", "spent", "self_aimed", "no_room_to_throw",
    "swimming", "no_room_for_flame", "not_for_sale", "worthless", "worn", "no_service", "too_poor",
    "no_smith", "nothing_to_move",
    "lamp_needs_flame", "too_little_fuel", "needs_ember", "undying", "not_hungry", "wont_part",
    "no_way_back", "ember_too_low",
    "nothing_to_shove", "immovable", "hard_pressed", "held", "gift_forfeit", "unanswered",
    "nothing_to_say",
]  # fmt: skip


class ActorRef(Struct, gc=False):
    """An actor as it was when an event was raised. If it was not `seen`, show nothing of it."""

    id: int
    kind: ActorKind
    cell: Cell
    side: Side
    seen: bool
    name: str = ""


class Event(Struct, gc=False):
    """Something that happened. Those with no `actor` or `cell` happened to the hero."""

    @property
    def perceived(self) -> bool:
        """Whether the hero could tell. The player is shown no other events."""
        return True


class ActorEvent(Event):
    """Something that an actor did or underwent."""

    actor: ActorRef

    @property
    def perceived(self) -> bool:
        return self.actor.seen


class TargetEvent(ActorEvent):
    """Something that one actor did to another."""

    target: ActorRef

    @property
    def perceived(self) -> bool:
        return self.actor.seen or self.target.seen


class ItemEvent(ActorEvent):
    """Something that happened to an item in an actor's hands."""

    item: Item


class CellEvent(Event):
    """Something that happened at a place."""

    cell: Cell
    noticed: bool

    @property
    def perceived(self) -> bool:
        return self.noticed


class Refused(Event):
    """A command came to nothing, and no time passed. It is also how a handler says so."""

    reason: Reason
    thing: Kind | None = None
    other: Kind | None = None
    detail: int | str = ""


def actors_in(event: Event) -> list[ActorRef]:
    """Everyone whom the event names, its `actor` first."""
    return [field for field in structs.astuple(event) if isinstance(field, ActorRef)]


# A table of one line each is easier to read than ninety classes of four.
# fmt: off

# Yielded, so that a front end can stop to show them. It shows only the cells that are in view.
class NeedsInput(Event): ...  # It is the hero's turn: send a command.
class Flew(Event):  # So far. Its `thing` is an item as it appears, or a barrel.
    path: tuple[Cell, ...]; glyph: str; colour: Colour; glows: bool
    look: Visual | None = None; thing: Kind | None = None; by_hero: bool = False
class Spread(Event):  # A blast, so far.
    rings: tuple[tuple[Cell, ...], ...]; colour: Colour; look: Visual | None = None
class Struck(Event): cell: Cell; look: Visual | None = None  # A plain blow has no look.
class EnteredShop(Event): cell: Cell

# Movement.
class Moved(ActorEvent): start: Cell  # By any means.
class Struggled(ActorEvent): ...
class Staggered(ActorEvent): into: TerrainKind
class Shoved(TargetEvent): ...
class Pushed(ActorEvent): ...
class Pulled(ActorEvent): ...
class Carried(ActorEvent): ...  # By a track.
class Teleported(ActorEvent): ...
class Swapped(TargetEvent): ...
class Fell(ActorEvent): ...
class Followed(ActorEvent): ...  # It has come after the hero by the stairs.
class LevelEntered(Event): level: LevelId; depth: int; title: str; way: Way  # Depth 0: by title.
class RegionEntered(Event): region: Region; title: str
class Reprieved(Event): health: int
class ReprieveRenewed(Event): pass
class ForkFound(Event): usual: Region; other: Region
class OmenForetold(Event): omen: Omen
class OmenBegan(Event): omen: Omen
class SideDoorFound(Event): side: SideLevel
class SideDoorClosing(Event): side: SideLevel; turns: int
class SideDoorShut(Event): side: SideLevel
class TimeShort(Event): turns: int; inside: bool  # At a side door, or beyond one.
class PutOut(Event): price: int  # Of a side level, for staying too long.
class AdventureBegan(Event): opening: str
class LevelRestarted(Event): ...
class GameModded(Event): what: str

# Terrain.
class DoorOpened(ActorEvent): cell: Cell; door: TerrainKind
class DoorBattered(CellEvent): door: TerrainKind
class DoorBroken(CellEvent): door: TerrainKind
class DoorClosed(ActorEvent): cell: Cell; door: TerrainKind
class Operated(ActorEvent): cell: Cell; terrain: TerrainKind  # A lever, a brazier or the like.
class Rolled(CellEvent): terrain: TerrainKind  # A barrel or the like.
class TrapSprung(ActorEvent): trap: TerrainKind
class OutOfBreath(Event): ...
class SignalAnswered(CellEvent): terrain: TerrainKind
class GroundWarmed(CellEvent): terrain: TerrainKind; into: TerrainKind  # Under the hero.
class WallWarmed(CellEvent): terrain: TerrainKind; into: TerrainKind  # Beside the hero.
class MachineryMoved(CellEvent): presses: tuple[Cell, ...]  # Those that were seen to fall.
class SecretFound(CellEvent): terrain: TerrainKind
class GasExploded(CellEvent): gas: TerrainKind; seen: bool
class NoiseMade(CellEvent): sound: str
class SealBroken(Event): ...

# Signs, people, and a map's own events.
class SignRead(ActorEvent): cell: Cell; terrain: TerrainKind; text: str
class Greeted(TargetEvent): ...  # The hero has walked into somebody who has something to say.
class Said(Event): speaker: str; text: str
class PieceRead(Event): piece: Piece
class QuestNoted(Event): title: str; text: str; finished: bool
class Answered(Event): text: str
class Received(ItemEvent): ...
class Paid(ItemEvent): ...
class Departed(ActorEvent): ...
class EventsStopped(Event): lines: str  # Those that were setting each other off without end.

# Fighting.
class Hit(TargetEvent): amount: int; ambush: bool
class Missed(TargetEvent): ...
class MissileHit(CellEvent): actor: ActorRef; item: Item; amount: int  # The actor is the victim.
class MissileMissed(CellEvent): actor: ActorRef; item: Item
class Damaged(ActorEvent): source: ActorRef | None; amount: int; injury: Injury; cause: str
class Healed(ActorEvent): amount: int; sudden: bool
class Mended(ActorEvent): ...
class BadlyHurt(Event): ...
class Died(ActorEvent): ...
class PhaseBegan(ActorEvent): phase: Phase
class AbilityUsed(ActorEvent):  # A wind-up has `missed` if it was dodged.
    ability: Ability; missed: bool = False; target: Cell | None = None
class WindupBegan(CellEvent): actor: ActorRef; ability: Ability
class WindupSpoiled(ActorEvent): ability: Ability
class BoltReflected(ActorEvent): ...

# What becomes of an actor.
class StatusBegan(ActorEvent): status: StatusKind
class StatusEnded(ActorEvent): status: StatusKind
class Delayed(ActorEvent): cause: str = ""
class Quickened(ActorEvent): ...
class Toughened(ActorEvent): amount: int
class Woke(ActorEvent): ...
class StepHeard(ActorEvent): ...
class Summoned(ActorEvent): ...
class Split(ActorEvent): ...
class Transformed(ActorEvent): into: ActorKind
class Freed(TargetEvent): ...
class Recruited(ActorEvent): ...
class Hungry(ActorEvent): ...
class Grew(Event): max_hp: int
class TalentOffered(Event): ...
class TalentLearned(Event): talent: Talent
class PathOffered(Event): ...
class PathChosen(Event): path: Path
class FeatEarned(Event): feat: Feat
class RelicOffered(Event): ...
class RelicTaken(Event): relic: ItemKind

# Items.
class PickedUp(ItemEvent): ...
class Pocketed(ItemEvent): ...
class ItemNoticed(ItemEvent): no_room: bool = False  # It is underfoot. Only supplies want room.
class Dropped(ItemEvent): ...
class Threw(ItemEvent): shot: bool
class Used(ItemEvent): aimed: bool
class Ate(ItemEvent): ...
class Equipped(ItemEvent): ...
class Unequipped(ItemEvent): ...
class Cursed(ItemEvent): ...
class Uncursed(ItemEvent): ...
class Enchanted(ItemEvent): ...
class PerkGained(ItemEvent): perk: Perk
class Reforged(ItemEvent): price: int
class Identified(ItemEvent): was: ItemKind
class Conjured(ItemEvent): ...
class Stole(TargetEvent): what: Loot; amount: int; item: Item | None
class Recharged(ActorEvent): ...
class Bought(ItemEvent): price: int
class Sold(ItemEvent): price: int
class RechargeBought(ItemEvent): price: int
class ItemShattered(CellEvent): item: Item
class ItemLost(CellEvent): item: Item; terrain: TerrainKind
class SpellFailed(Event): slot: str
class SpellDeferred(Event): what: str
class Surveyed(Event): ...
class ItemsDetected(Event): ...

# Flames.
class FlameLit(ItemEvent): ...
class FlameDoused(ItemEvent): ...
class FlameFed(ItemEvent): ...
class FlameSnuffed(ItemEvent): ...
class FlameLow(ItemEvent): ...
class FlameSpent(ItemEvent): ...
class RanDry(Event): ...
class FloorFlameSpent(CellEvent): item: Item
class FloorFlameQuenched(CellEvent): item: Item

# The Gloom, lamps, and the way home.
class GloomRose(Event): to: int
class GloomEased(Event): to: int
class Emerged(ActorEvent): ...  # From the dark.
class LampLit(CellEvent): actor: ActorRef; lamp: TerrainKind
class LampKindled(CellEvent): lamp: TerrainKind  # By a beam.
class LampSnuffed(CellEvent): actor: ActorRef; lamp: TerrainKind
class EmberTaken(ItemEvent): stolen: bool
class EmberFed(ItemEvent): food: str; turns: int
class EmberFailing(ItemEvent): ...
class ClimbEntered(Event): region: Region; lamps: int
class HearthLit(CellEvent): item: Item  # This and the next two are yielded.
class CameOut(ActorEvent): ...
class TownWoke(Event): ...
