"""Choosing the tune and the sounds for what is happening, and handing them to the mixer."""

from roguelike.content.catalogue import Content
from roguelike.engine.audio import Mixer
from roguelike.loop.game import Game
from roguelike.model import events as e
from roguelike.model.actor import HERO_ID, AiState
from roguelike.model.world import World
from roguelike.rules import gloom
from roguelike.storage.settings import Settings
from roguelike.ui.animation.pauses import is_shown
from roguelike.ui.sound.library import ScoreLibrary

MOST_AT_ONCE = 3
# The last to be left out.
URGENT = ("died", "won", "ember", "danger", "gloom", "phase", "windup", "hurt", "slain")

# Each heading of effects.score, and the events that sound it. `sound_of` has the rest.
SOUNDS: dict[str, tuple[type[e.Event], ...]] = {
    "hit": (e.Hit, e.MissileHit),
    "miss": (e.Missed, e.MissileMissed),
    "slain": (e.Died,),
    "danger": (e.BadlyHurt, e.Cursed, e.Hungry, e.Stole, e.RanDry, e.EmberFailing, e.TimeShort,
               e.PutOut),
    "gloom": (e.GloomRose,),
    "emerge": (e.Emerged,),
    "eased": (e.GloomEased,),
    "lamp": (e.LampLit, e.LampKindled),
    "ember": (e.EmberTaken,),
    "fed": (e.EmberFed,),
    "climb": (e.ClimbEntered,),
    "won": (e.HearthLit,),
    "bells": (e.TownWoke,),
    "wake": (e.Woke,),
    "windup": (e.WindupBegan,),
    "ability": (e.AbilityUsed,),
    "phase": (e.PhaseBegan, e.SealBroken),
    "door": (e.DoorOpened, e.DoorClosed, e.Operated, e.SignalAnswered, e.Freed, e.CameOut,
             e.SideDoorShut),
    "omen": (e.OmenBegan, e.Reprieved, e.ReprieveRenewed),
    "beat": (e.MachineryMoved,),
    "stairs": (e.LevelEntered,),
    "fall": (e.Fell,),
    "trap": (e.TrapSprung,),
    "pickup": (e.PickedUp, e.Conjured),
    "drop": (e.Dropped,),
    "equip": (e.Equipped, e.Unequipped),
    "coin": (e.Pocketed, e.Bought, e.Sold, e.RechargeBought, e.Reforged),
    "use": (e.Used, e.Ate),
    "throw": (e.Threw,),
    "shatter": (e.ItemShattered,),
    "blast": (e.GasExploded,),
    "drip": (e.GroundWarmed, e.WallWarmed),
    "kindle": (e.FlameLit, e.FlameFed),
    "douse": (e.FlameDoused, e.FlameSnuffed, e.FlameLow, e.FlameSpent, e.FloorFlameQuenched,
              e.LampSnuffed),
    "status": (e.StatusBegan, e.Delayed, e.Quickened),
    "magic": (
        e.Summoned, e.Transformed, e.Teleported, e.Swapped, e.BoltReflected, e.Recharged,
        e.Surveyed, e.ItemsDetected, e.Enchanted, e.PerkGained, e.Uncursed,
    ),
    "discovery": (e.Identified, e.SecretFound, e.OmenForetold, e.SideDoorFound, e.SideDoorClosing,
                  e.ForkFound, e.QuestNoted, e.PieceRead),
    "growth": (
        e.TalentOffered, e.TalentLearned, e.PathOffered, e.PathChosen, e.RelicOffered, e.RelicTaken,
        e.Toughened, e.Recruited, e.FeatEarned,
    ),
    "noise": (e.NoiseMade, e.StepHeard),
    "refused": (e.Refused,),
}  # fmt: skip
SOUND_OF = {event: sound for sound, events in SOUNDS.items() for event in events}


def sound_of(event: e.Event) -> str:
    """The name of an event's sound, or nothing."""
    match event:
        case e.Hit(actor, target) if target.side == "hero" != actor.side:
            return "hurt"
        case e.Damaged(actor, injury="effect"):
            return "hurt" if actor.id == HERO_ID else "hit"
        case e.Died(actor) if actor.id == HERO_ID:
            return "died"
        case e.PickedUp(actor, item) if item.kind.wins and actor.id == HERO_ID:
            return "won"
        case e.Healed(sudden=True):
            return "heal"
        case e.Used(aimed=True):
            return "zap"
        case e.Refused("stairs_sealed" | "prize_sealed"):
            return "sealed"
    return SOUND_OF.get(type(event), "")


class SoundSelector:
    """Gathers the sounds of what the hero perceives, between one frame and the next."""

    def __init__(self) -> None:
        self._heard: list[str] = []
        self._moving: list[e.Flew | e.Spread] = []
        self._motion: tuple[object, ...] = ()

    def hear(self, events: list[e.Event]) -> None:
        """Note the sounds of those events that the hero perceived."""
        sounds = [sound_of(event) for event in events if event.perceived]
        if "ember" in sounds:  # Picking that prize up has won nothing yet.
            sounds = [sound for sound in sounds if sound != "won"]
        self._heard += sounds
        self._moving += [event for event in events if isinstance(event, e.Flew | e.Spread)]

    def take(self, game: Game | None) -> list[str]:
        """The few most urgent sounds since the last call, in order."""
        heard, self._heard = self._heard, []
        heard += [self._sound_of_motion(each, game.world) for each in self._moving] if game else []
        self._moving = []
        distinct = list(dict.fromkeys(filter(None, heard)))
        kept = sorted(distinct, key=lambda sound: (*URGENT, sound).index(sound))[:MOST_AT_ONCE]
        return [sound for sound in distinct if sound in kept]

    def _sound_of_motion(self, event: e.Flew | e.Spread, world: World) -> str:
        """A flight or a blast is many pauses, and sounds at the first that the hero sees."""
        if isinstance(event, e.Flew):
            name, origin = "bolt" if event.glows else "flight", event.path[:1]
        else:
            name, origin = "burst", event.rings[0]
        motion = (world.commands, name, origin)
        if motion == self._motion or not is_shown(event, world):
            return ""
        self._motion = motion
        return name


class Speaker:
    """A mixer, and the sounds that are waiting for it."""

    def __init__(self, mixer: Mixer, library: ScoreLibrary | None = None) -> None:
        self.mixer, self.library, self.selector = mixer, library, SoundSelector()

    def use(self, content: Content | None) -> None:
        """From now on, play this content's scores, which include its mods'."""
        if content and self.library:
            self.library.overrides = content.music_files

    def play(self, tune: str, game: Game | None, settings: Settings) -> None:
        """Keep the tune going, and play what is due. Call it after each frame."""
        self.mixer.set_music(tune, settings.music_volume / 100)
        self.mixer.play(self.selector.take(game), settings.effects_volume / 100)


def tune_for(world: World) -> str:
    """Return the tune for the hero's situation. A region with none, as from a mod, borrows one."""
    depth, region = world.level.depth, world.level.place.region.id
    if not depth and world.ember_least is not None and not world.hero.ember:
        return "victory"  # The hearth is lit, and the town is waking.
    if _boss_is_awake(world):
        own, borrowed = f"{region}_boss", "boss"
    elif world.hero.ember:
        own, borrowed = f"{region}_climb", "climb"
    elif world.gloom_acts and gloom.gloom(world) >= gloom.HEARD:
        own, borrowed = f"{region}_gloom", "gloom"
    else:
        own, borrowed = region, "undercroft" if depth else "town"
        if (adventure := world.adventure) and (level := adventure.levels.get(world.level.id)):
            own = level.music or adventure.rules.music or own
    return own if own in world.content.music_files else borrowed


def _boss_is_awake(world: World) -> bool:
    """The music must not give away a boss that the hero has yet to see."""
    return any(
        monster.kind.boss and monster.mind is not AiState.ASLEEP and monster.kind in world.met
        for monster in world.level.monsters
    )
