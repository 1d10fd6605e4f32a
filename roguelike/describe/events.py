"""The sentence for each event, and the log that they are written to."""

from collections.abc import Iterable
from typing import NamedTuple

from roguelike.base.grammar import capitalised, counted, so_many, third_person
from roguelike.model import events as e
from roguelike.model.actor import HERO_ID, Actor
from roguelike.model.events import ActorRef, Event
from roguelike.model.world import Message, Tone, World
from roguelike.rules.perception import ref

LOG_LENGTH = 500
AFFLICTION_GAP = 3  # Commands. A quick hero gives several between one turn's poison and the next.
ENEMYS_TONE: dict[Tone, Tone] = {"good": "bad", "bad": "good"}

# What an actor did, as it follows "You". The tone is as the actor would have it. `0` is the event.
ACTOR_SENTENCES: dict[type[Event], tuple[str, Tone]] = {
    e.Struggled: ("struggle to get free", "plain"),
    e.Staggered: ("stagger into the {0.into.name}", "plain"),
    e.Shoved: ("shove", "plain"),
    e.Pushed: ("are thrown back", "bad"),
    e.Pulled: ("are dragged in", "bad"),
    e.Teleported: ("vanish in a curl of smoke", "notice"),
    e.Swapped: ("change places with", "notice"),
    e.Fell: ("fall into the dark", "bad"),
    e.Followed: ("come after you by the stairs", "notice"),
    e.DoorClosed: ("close the {0.door.name}", "plain"),
    e.Operated: ("{0.terrain.verb} the {0.terrain.name}", "plain"),
    e.TrapSprung: ("blunder into the {0.trap.name}", "bad"),
    e.Missed: ("miss", "plain"),
    e.Died: ("die", "bad"),
    e.Mended: ("take the chance to mend", "notice"),
    e.PhaseBegan: ("{0.phase.says}", "notice"),
    e.WindupSpoiled: ("falter in your {0.ability.name}", "bad"),
    e.BoltReflected: ("turn the bolt back", "good"),
    e.StatusBegan: ("{0.status.begins}", "notice"),
    e.StatusEnded: ("{0.status.ends}", "plain"),
    e.Delayed: ("lose time", "bad"),
    e.Quickened: ("surge ahead", "good"),
    e.Toughened: ("grow tougher", "good"),
    e.Woke: ("wake", "notice"),
    e.Summoned: ("appear", "notice"),
    e.Split: ("split in two", "notice"),
    e.Transformed: ("turn into {0.into.one}", "notice"),
    e.Freed: ("unchain", "good"),
    e.Recruited: ("join you", "notice"),
    e.Departed: ("leave", "plain"),
    e.Received: ("are given {0.item.name}", "good"),
    e.Paid: ("hand over {0.item.name}", "notice"),
    e.Hungry: ("are hungry, and have no plain food left", "bad"),
    e.PickedUp: ("pick up {0.item.name}", "good"),
    e.Pocketed: ("pocket {0.item.name}", "good"),
    e.ItemNoticed: ("see {0.item.name} here", "plain"),
    e.Dropped: ("drop {0.item.name}", "plain"),
    e.Used: ("{0.item.kind.verb} the {0.item.kind.name}", "plain"),
    e.Ate: ("eat {0.item.name} as you go", "plain"),
    e.Equipped: ("{0.item.kind.verb} the {0.item.kind.name}", "plain"),
    e.Unequipped: ("put away the {0.item.kind.name}", "plain"),
    e.Conjured: ("come by {0.item.name}", "good"),
    e.Recharged: ("crackle with stored power", "good"),
    e.Bought: ("buy {0.item.name} for {0.price} gold", "good"),
    e.Sold: ("sell {0.item.name} for {0.price} gold", "good"),
    e.FlameLit: ("light the {0.item.kind.name}", "plain"),
    e.FlameDoused: ("douse the {0.item.kind.name}", "plain"),
    e.Emerged: ("come out of the dark", "good"),
    e.FlameFed: ("feed your {0.item.kind.name}", "good"),
}

# Whole sentences. Of an event that has an actor, only the hero's is told.
SENTENCES: dict[type[Event], tuple[str, Tone]] = {
    e.OutOfBreath: ("You cannot keep your head up much longer.", "bad"),
    e.DoorBattered: ("The {0.door.name} shudders.", "notice"),
    e.DoorBroken: ("The {0.door.name} bursts from its hinges!", "bad"),
    e.Rolled: ("The {0.terrain.name} rolls away.", "notice"),
    e.NoiseMade: ("{0.sound}", "notice"),
    e.SealBroken: ("Somewhere near, a seal cracks.", "notice"),
    e.BadlyHurt: ("You are badly hurt!", "bad"),
    e.Grew: ("Your full health rises to {0.max_hp}.", "good"),
    e.TalentOffered: ("The deep has taught you something. Choose a talent.", "good"),
    e.TalentLearned: ("You learn {0.talent.name}.", "good"),
    e.Cursed: ("It is cursed, and binds itself to you!", "bad"),
    e.Uncursed: ("Your {0.item.kind.name} lets go of you.", "good"),
    e.Enchanted: ("Your {0.item.kind.name} shines: it is now +{0.item.bonus}.", "good"),
    e.Identified: ("The {0.was.name} is {0.item.name}.", "notice"),
    e.RechargeBought: ("Your {0.item.kind.name} is recharged for {0.price} gold.", "good"),
    e.ItemShattered: ("The {0.item.kind.name} shatters.", "plain"),
    e.ItemLost: ("The {0.item.kind.name} is lost in the {0.terrain.name}.", "plain"),
    e.SpellFailed: ("The spell finds no {0.slot} in use, and fades.", "plain"),
    e.SpellDeferred: ("The spell will wait until you have something to {0.what}.", "plain"),
    e.Surveyed: ("Soot settles on the page in the shape of these halls.", "good"),
    e.ItemsDetected: ("You feel the pull of every loose thing on this depth.", "good"),
    e.FlameSnuffed: ("Your {0.item.kind.name} is snuffed out!", "bad"),
    e.FlameLow: ("Your {0.item.kind.name} is burning low.", "bad"),
    e.FlameSpent: ("Your {0.item.kind.name} burns out.", "bad"),
    e.RanDry: ("That was the last of your fuel.", "bad"),
    e.HearthLit: ("You set the Ember in the hearth. It thinks, and then it catches.", "good"),
    e.TownWoke: ("One by one, the doors of Tallow open.", "good"),
    e.FloorFlameSpent: ("The {0.item.kind.name} burns out.", "plain"),
    e.FloorFlameQuenched: ("The {0.item.kind.name} hisses out.", "plain"),
    e.Answered: ("You: {0.text}", "plain"),
    e.EventsStopped: ("Events set each other off without end, and were stopped: {0.lines}.", "bad"),
    e.AdventureBegan: ("{0.opening}", "notice"),
    e.LevelRestarted: ("You begin again.", "notice"),
    e.GameModded: ("This game is modded: it uses {0.what}.", "notice"),
}

REFUSALS: dict[e.Reason, str] = {
    "blocked": "The {0.thing.name} is in the way.",
    "locked": "The {0.thing.name} needs {an_other}.",
    "no_open_door": "There is no open door beside you.",
    "doorway_blocked": "Something is in the doorway.",
    "no_stairs_up": "There are no stairs up here.",
    "no_stairs_down": "There are no stairs down here.",
    "dead_end": "These stairs are choked with rubble.",
    "stairs_sealed": "The way down is sealed while its guardian lives.",
    "held": "You are held fast, and cannot be moved.",
    "gift_forfeit": "You have had your gift. This one will not come away.",
    "unanswered": "A question is waiting for your answer.",
    "nothing_to_say": "{who} has nothing to say.",
    "held_fast": "One of you is held fast.",
    "ally_over_gulf": "Your {0.thing.name} is over the {0.other.name}.",
    "ally_would_fall": "Your {0.thing.name} would be lost in the {0.other.name}.",
    "no_target": "There is nothing there to strike.",
    "afraid": "You are too afraid to strike.",
    "nothing_to_shove": "There is no foe or barrel there to shove.",
    "immovable": "The {0.thing.name} will not budge.",
    "no_skip": "This level cannot be skipped.",
    "no_restart": "Only some adventures let you begin a level again.",
    "hard_pressed": "A hunter is too close on your heels. It will have its blow first.",
    "no_ability": "You have no such ability.",
    "not_ready": "Your {0.thing.name} is not ready.",
    "silenced": "You are silenced.",
    "needs_flame": "Your {0.thing.name} needs a flame in your hand.",
    "bad_aim": "Your {0.thing.name} must be aimed at open ground.",
    "not_on_offer": "That is not on offer.",
    "not_carried": "You are not carrying that.",
    "pack_full": "Your pack is full.",
    "nothing_here": "There is nothing here to pick up.",
    "prize_sealed": "The {0.thing.name} is sealed while its guardian lives.",
    "cursed": "A curse binds the {0.thing.name} to you.",
    "only_thrown": "The {0.thing.name} is only good for throwing.",
    "only_carried": "The {0.thing.name} is only good for carrying.",
    "cannot_read": "You cannot read it aloud as you are.",
    "recharging": "The {0.thing.name} is not ready.",
    "spent": "The {0.thing.name} is spent.",
    "self_aimed": "The {0.thing.name} must be aimed at something else.",
    "no_room_to_throw": "There is no room to throw there.",
    "lamp_needs_flame": "The {0.thing.name} needs a flame in your hand.",
    "too_little_fuel": "The {0.thing.name} takes {0.detail} turns of fuel. You have too little.",
    "needs_ember": "The {0.thing.name} will take no flame but the First Ember.",
    "undying": "Nothing puts the {0.thing.name} out.",
    "not_hungry": "The {0.thing.name} has no room for that yet.",
    "wont_part": "You did not come this far to let go of the {0.thing.name}.",
    "no_way_back": "The dark has closed behind you. The only way is up.",
    "ember_too_low": "The {0.other.name} is too low for that.",
    "swimming": "Nothing will light while you swim.",
    "no_room_for_flame": "Your pack is full, and a lit one needs its own place.",
    "not_for_sale": "That is not for sale here.",
    "worthless": "Nobody here will pay for that.",
    "worn": "Put away the {0.thing.name} before you sell it.",
    "no_service": "There is nothing to {0.detail}.",
    "too_poor": "You need {0.detail} more gold.",
}
GLOOM = {
    40: "Something in the dark is breathing when you do.",
    70: "The dark has begun to move.",
    100: "The Gloom is full. Things are coming out of it.",
}
INJURIES: dict[e.Injury, str] = {  # The rest are told by another event: a hit, or a death.
    "effect": "take {0.amount} damage from {0.cause}",
    "impact": "take {0.amount} damage from the impact",
    "fall": "take {0.amount} damage from the landing",
    "drowning": "take {0.amount} damage from drowning",
    "status": "take {0.amount} damage from {0.cause}",
    "engulfing": "are engulfed by {0.cause}",
}
LOOT = {
    "gold": "{0.amount} gold", "fuel": "light", "food": "nourishment", "item": "{0.item.name}",
    "charge": "the power of the {0.item.kind.name}",
}  # fmt: skip


class Sentence(NamedTuple):
    text: str
    tone: Tone = "plain"


def write_log(world: World, events: Iterable[Event]) -> None:
    """Add a message for each event that the hero perceived. A repeat is counted instead."""
    log = world.log
    for event in events:
        if type(event) is e.Moved or not (told := sentence_for(event)):
            continue
        if log and log[-1].text == told.text:
            log[-1].repeats += 1
            log[-1].command = world.commands
        elif earlier := _same_affliction(world, event, told.text):
            message = log.pop(earlier)
            log.append(Message(told.text, told.tone, world.commands, message.repeats + 1))
        else:
            log.append(Message(told.text, told.tone, world.commands))
            del log[:-LOG_LENGTH]


def _same_affliction(world: World, event: Event, text: str) -> int | None:
    """How far back this harm was last told, if it comes every turn. It keeps to one message."""
    if not (isinstance(event, e.Damaged) and event.injury in ("status", "drowning")):
        return None
    for back, message in enumerate(reversed(world.log), start=1):
        if message.command < world.commands - AFFLICTION_GAP:
            break
        if message.text == text:
            return -back
    return None


def text_of(event: Event | None) -> str:
    """What the player is told of an event, or nothing."""
    told = sentence_for(event) if event else None
    return told.text if told else ""


def sentence_for(event: Event) -> Sentence | None:
    """What the player is told of an event, if the hero perceived it and it is worth a line."""
    if not event.perceived:
        return None
    if isinstance(event, e.ActorEvent) and type(event) in ACTOR_SENTENCES:
        deed, tone = ACTOR_SENTENCES[type(event)]
        target = event.target if isinstance(event, e.TargetEvent) else None
        return _deed(event.actor, deed.format(event), tone, target)
    if type(event) in SENTENCES:
        text, tone = SENTENCES[type(event)]
        theirs = isinstance(event, e.ActorEvent) and event.actor.id != HERO_ID
        return None if theirs else Sentence(text.format(event), tone)
    return _sentence_with_choices(event)


def _sentence_with_choices(event: Event) -> Sentence | None:
    """For the events whose words depend on their details."""
    match event:
        case e.Hit(actor, target, amount, ambush):
            tone: Tone = "plain" if actor.side == "hero" else "good"
            return _deed(actor, "ambush" if ambush else actor.kind.verb, tone, target, amount)
        case e.Damaged(actor, injury="effect", cause=""):
            return _deed(actor, f"take {event.amount} damage", "bad")
        case e.Damaged(actor, injury=injury) if injury in INJURIES:
            out_of_sight = injury == "fall" and actor.id != HERO_ID
            return None if out_of_sight else _deed(actor, INJURIES[injury].format(event), "bad")
        case e.AbilityUsed(actor, ability, missed=False):
            return _deed(actor, ability.verb, "good")
        case e.AbilityUsed(actor, ability):
            deed = _deed(actor, ability.verb).text.removesuffix(".")
            return Sentence(f"{deed}, and misses{'' if actor.side == 'hero' else ' you'}.")
        case e.Healed(actor, sudden=True):
            return _deed(actor, "recover", "good")
        case e.Refused(reason, other=other):
            an_other = counted(1, other.name) if other else ""
            who = capitalised(str(event.detail or f"the {event.thing and event.thing.name}"))
            return Sentence(REFUSALS[reason].format(event, an_other=an_other, who=who), "notice")
        case e.Said(speaker, text):
            return Sentence(f"{capitalised(speaker)}: {text}" if speaker else text, "notice")
        case e.SignRead(terrain=terrain, text=text):
            return Sentence(
                f"The {terrain.name} {f'reads: {text}' if text else 'is blank.'}", "notice"
            )
        case e.DoorOpened(actor, door=door):
            return _deed(actor, f"{'unlock' if door.key else door.verb} the {door.name}")
        case e.WindupBegan(actor=actor, ability=ability) if actor.seen:
            return _deed(actor, ability.warning, "good")
        case e.WindupBegan():
            return Sentence("Something is about to strike where you stand!", "bad")
        case e.Threw(actor, item, shot):
            return _deed(actor, f"{'shoot' if shot else 'throw'} {item.name}")
        case e.MissileHit(actor=victim, item=item, amount=amount):
            return Sentence(f"The {item.kind.name} hits {name_of(victim)}{_for(amount)}.")
        case e.MissileMissed(actor=victim, item=item):
            return Sentence(f"The {item.kind.name} misses {name_of(victim)}.")
        case e.Stole(actor, target, what):
            return _deed(actor, f"steal {LOOT[what].format(event)} from", "good", target)
        case e.SignalAnswered(terrain=terrain):
            return Sentence(terrain.signal_sound or "Something moves in the walls.", "notice")
        case e.SecretFound(terrain=terrain):
            return Sentence(f"You notice {counted(1, terrain.name)}.", "notice")
        case e.GloomRose(to):
            return Sentence(GLOOM[to], "bad")
        case e.GloomEased(to):
            return Sentence("The dark draws back a little." if to else "The Gloom lifts.", "good")
        case e.LampLit(actor=actor, lamp=lamp):
            return _deed(
                actor, f"light the {lamp.name}", "good" if actor.id == HERO_ID else "plain"
            )
        case e.LampSnuffed(actor=actor, lamp=lamp):
            return _deed(actor, f"put out the {lamp.name}", "good")
        case e.EmberTaken(stolen=stolen):
            theft = " Its keeper will follow you." if stolen else ""
            return Sentence(f"It is dying. Carry it up to the hearth, and hurry.{theft}", "notice")
        case e.EmberFailing(item=item) if item.fuel > 1:
            return Sentence("The Ember is sinking. Feed it, or reach one of your lamps.", "bad")
        case e.EmberFailing():
            return Sentence("The Ember has nothing left to eat but you.", "bad")
        case e.EmberFed(food=food, turns=turns):
            gain = so_many(turns, "turn")
            return Sentence(f"The Ember feeds on {food}, and gains {gain}.", "good")
        case e.ClimbEntered(region, lamps):
            yours = so_many(lamps, "lamp") if lamps else "no lamp"
            return Sentence(f"{region.climb} You left {yours} burning here.".strip(), "notice")
        case e.GasExploded(gas=gas, seen=seen):
            return Sentence(
                f"The {gas.name} explodes!" if seen else "You hear an explosion.", "bad"
            )
        case e.LevelEntered(_, depth, title, way) if way != "restart":
            return Sentence(f"You {way} to {f'depth {depth}' if depth else title}.", "notice")
        case e.RegionEntered(region, title):
            return Sentence(region.about or title, "notice")
    return None


def _deed(
    actor: ActorRef, deed: str, tone: Tone = "plain", target: ActorRef | None = None, harm: int = 0
) -> Sentence:
    """'You <deed>' or 'The rat <deed>s'. What is good for an enemy is told as bad."""
    if actor.id != HERO_ID:
        deed = third_person(deed)
    if actor.side != "hero":
        tone = ENEMYS_TONE.get(tone, tone)
    ending = f" {name_of(target)}{_for(harm)}." if target else "."
    return Sentence(capitalised(f"{name_of(actor)} {deed}{ending}"), tone)


def _for(damage: int) -> str:
    return f" for {damage}" if damage else ""


def name_of(actor: ActorRef) -> str:
    """'you', 'the rat', 'your hound', its own name, or 'it' for one that was not seen."""
    if actor.id == HERO_ID:
        return "you"
    if not actor.seen:
        return "it"
    return actor.name or f"{'your' if actor.side == 'hero' else 'the'} {actor.kind.name}"


def the(world: World, actor: Actor) -> str:
    """What to call an actor now: 'you', 'the rat', 'your hound' or 'it'."""
    return name_of(ref(world, actor))


def messages_about(world: World, query: str) -> list[Message]:
    """The messages that hold every word of `query`, in either case, the oldest first."""
    words = query.casefold().split()
    return [each for each in world.log if all(word in each.text.casefold() for word in words)]


def message_text(message: Message) -> str:
    """The text with its count, which goes inside so as not to seem the start of the next."""
    if message.repeats == 1:
        return message.text
    words = message.text.rstrip(".!?")
    return f"{words} (×{message.repeats}){message.text[len(words) :]}"
