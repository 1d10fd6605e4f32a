"""Making a sentence of each event."""

import re
from typing import NamedTuple

from msgspec import structs

from roguelike.base.grammar import capitalised, counted, so_many, third_person
from roguelike.content.kind import Kind
from roguelike.describe.crowds import Crowd
from roguelike.describe.sentences import (
    ACTOR_SENTENCES,
    GLOOM,
    INJURIES,
    LOOT,
    REFUSALS,
    SENTENCES,
)
from roguelike.describe.side_levels import side_terms
from roguelike.model import events as e
from roguelike.model.actor import HERO_ID, Actor
from roguelike.model.events import ActorRef, Event
from roguelike.model.world import Tone, World
from roguelike.rules.perception import ref

ENEMYS_TONE: dict[Tone, Tone] = {"good": "bad", "bad": "good"}


class Sentence(NamedTuple):
    text: str
    tone: Tone = "plain"


def text_of(event: Event | None) -> str:
    """What the player is told of an event, or nothing."""
    told = sentence_for(event) if event else None
    return told.text if told else ""


def sentence_for(event: Event) -> Sentence | None:
    """What the player is told of an event, if the hero perceived it and it is worth a line."""
    if not event.perceived:
        return None
    if isinstance(event, e.StatusBegan | e.StatusEnded) and event.status.quiet:
        return None
    if isinstance(event, e.ItemNoticed) and event.no_room:
        return Sentence(f"You have no room for {event.item.name}.", "notice")
    if isinstance(event, e.ActorEvent) and type(event) in ACTOR_SENTENCES:
        deed, tone = ACTOR_SENTENCES[type(event)]
        target = event.target if isinstance(event, e.TargetEvent) else None
        return _action(event.actor, deed.format(event), tone, target)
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
            return _action(actor, "ambush" if ambush else actor.kind.verb, tone, target, amount)
        case e.Damaged(Crowd() as crowd, injury=injury) if injury in INJURIES:
            one = ActorRef(crowd.id, crowd.kind, crowd.cell, crowd.side, crowd.seen)
            if not (told := _sentence_with_choices(structs.replace(event, actor=one))):
                return None
            deed = INJURIES[injury].format(event).removesuffix(" from ")
            deed = deed.replace(f"{event.amount} damage", f"{crowd.harm} damage each", 1)
            return Sentence(_action(crowd, deed).text, told.tone)
        case e.Delayed(actor, cause):
            return _action(actor, f"lose time to {cause}" if cause else "lose time", "bad")
        case e.Damaged(actor, injury="effect", cause=""):
            return _action(actor, f"take {event.amount} damage", "bad")
        case e.Damaged(actor, injury=injury) if injury in INJURIES:
            out_of_sight = injury == "fall" and actor.id != HERO_ID
            return None if out_of_sight else _action(actor, INJURIES[injury].format(event), "bad")
        case e.AbilityUsed(actor, ability, missed=False):
            return _action(actor, ability.verb, "good")
        case e.AbilityUsed(actor, ability):
            deed = _action(actor, ability.verb).text.removesuffix(".")
            return Sentence(f"{deed}, and misses{'' if actor.side == 'hero' else ' you'}.")
        case e.Healed(actor, sudden=True):
            return _action(actor, "recover", "good")
        case e.Refused("bad_aim", Kind() as ability, Kind() as obstacle):
            return Sentence(f"The {obstacle.name} is in the way of your {ability.name}.", "notice")
        case e.Refused(reason, other=other):
            an_other = counted(1, other.name) if other else ""
            who = capitalised(str(event.detail or f"the {event.thing and event.thing.name}"))
            return Sentence(REFUSALS[reason].format(event, an_other=an_other, who=who), "notice")
        case e.Said(speaker, text):
            return Sentence(f"{capitalised(speaker)}: {text}" if speaker else text, "notice")
        case e.Answered(text=text):  # The log runs messages together, so it needs a stop.
            return Sentence(f"You: {text}{'.' * text[-1:].isalnum()}", "plain")
        case e.PieceRead(piece):
            return Sentence(f"{capitalised(piece.name)}: {piece.text}", "notice")
        case e.QuestNoted(title, text, finished):
            return Sentence(f"{title}{', finished' if finished else ''}: {text}", "good")
        case e.SignRead(terrain=terrain, text=text):
            return Sentence(
                f"The {terrain.name} {f'reads: {text}' if text else 'is blank.'}", "notice"
            )
        case e.DoorOpened(actor, door=door):
            return _action(actor, f"{'unlock' if door.key else door.verb} the {door.name}")
        case e.WindupBegan(actor=actor, ability=ability) if actor.seen:
            return _action(actor, ability.warning, "good")
        case e.WindupBegan():
            return Sentence("Something is about to strike where you stand!", "bad")
        case e.Threw(actor, item, shot):
            return _action(actor, f"{'shoot' if shot else 'throw'} {item.name}")
        case e.MissileHit(actor=victim, item=item, amount=amount):
            return Sentence(f"The {item.kind.name} hits {name_of(victim)}{_for(amount)}.")
        case e.MissileMissed(actor=victim, item=item):
            return Sentence(f"The {item.kind.name} misses {name_of(victim)}.")
        case e.Stole(actor, target, what):
            return _action(actor, f"steal {LOOT[what].format(event)} from", "good", target)
        case e.SignalAnswered(terrain=terrain):
            return Sentence(terrain.signal_sound or "Something moves in the walls.", "notice")
        case e.SecretFound(terrain=terrain):
            return Sentence(f"You notice {counted(1, terrain.name)}.", "notice")
        case e.GloomRose(to):
            return Sentence(GLOOM[to], "bad")
        case e.GloomEased(to):
            return Sentence("The dark draws back a little." if to else "The Gloom lifts.", "good")
        case e.LampLit(actor=actor, lamp=lamp):
            return _action(
                actor, f"light the {lamp.name}", "good" if actor.id == HERO_ID else "plain"
            )
        case e.LampSnuffed(actor=actor, lamp=lamp):
            return _action(actor, f"put out the {lamp.name}", "good")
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
        case e.SideDoorFound(side):
            terms = side_terms(side).replace("\n", " ")
            return Sentence(f"A side door leads to {side.name}. {terms}", "notice")
        case e.SideDoorClosing(side, turns):
            count = f"The side door to {side.name} shuts in {so_many(turns, 'turn')}"
            terms = side_terms(side).replace("\n", " ")
            return Sentence(f"{count}. The way is on your map. {terms}", "notice")
        case e.TimeShort(turns, inside):
            end = "You will be put out" if inside else "The side door shuts"
            return Sentence(f"{end} in {so_many(turns, 'turn')}.", "bad" if inside else "notice")
        case e.PutOut(price):
            toll = f", less {price} gold" if price else ""
            return Sentence(f"Your time is up, and you are put out{toll}.", "bad")
        case e.RegionEntered(region, title):
            return Sentence(region.about or title, "notice")
    return None


def _action(
    actor: ActorRef, deed: str, tone: Tone = "plain", target: ActorRef | None = None, harm: int = 0
) -> Sentence:
    """'You <deed>' or 'The rat <deed>s'. What is good for an enemy is told as bad."""
    if isinstance(actor, Crowd):
        deed = re.sub(r"\byour\b", "their", deed).replace("yourself", "themselves")
    elif actor.id != HERO_ID:
        deed = third_person(deed, actor.kind.pronoun if actor.seen else "it")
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
    if isinstance(actor, Crowd):
        several = counted(actor.count, actor.kind.name)
        return several.replace(" ", " of your ", 1) if actor.side == "hero" else several
    return actor.name or f"{'your' if actor.side == 'hero' else 'the'} {actor.kind.name}"


def the(world: World, actor: Actor) -> str:
    """What to call an actor now: 'you', 'the rat', 'your hound' or 'it'."""
    return name_of(ref(world, actor))
