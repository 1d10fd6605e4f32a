"""What effects do, as phrases with no subject: 'deals 4-8 damage and sets fire'."""

from functools import cache
from itertools import pairwise

from msgspec import Struct, structs

from roguelike.base.grammar import counted, duration, listed, so_many, with_s
from roguelike.content import effects as e
from roguelike.content.effects import Effect, Effects

PLAIN: dict[type, str] = {
    e.Harm: "deals {0.amount} damage",
    e.Smite: "lands a sure blow at {0.percent}% strength",
    e.Drain: "drains {0.amount} health",
    e.Kill: "kills",
    e.Toughen: "adds {0.amount} to full health",
    e.Feed: "puts off hunger for {0.turns} turns",
    e.Fall: "drops {who} one depth, for {0.damage} damage",
    e.Swap: "changes places with the target",
    e.Leap: "leaps to the target",
    e.Split: "splits a monster in two",
    e.Befriend: "makes a monster an ally",
    e.Snuff: "puts out carried flames",
    e.Inscribe: "puts a rune on the {0.slot} in use",
    e.Recharge: "refills wands and staffs",
    e.Refuel: "adds {0.turns} turns to a flame",
    e.Identify: "identifies an item",
    e.Unbind: "loosens curses",
    e.Survey: "maps the level",
    e.Detect: "shows the level's items",
    e.Ignite: "sets fire",
    e.Freeze: "freezes water",
    e.Break: "breaks weak terrain",
    e.Spill: "leaves {0.terrain.name}",
    e.Release: "lets off {0.gas.name}",
    e.Signal: "works gates nearby",
    e.Noise: "makes a noise that carries {0.loudness} cells",
    e.Shock: "deals {0.amount} damage, which runs through water",
}
LOOT = {"item": "a loose item", "charge": "charges"}
TARGETS = {
    "anyone": "", "foe": "hostile", "friend": "friendly", "other": "not the user", "lit": "lit",
    "dark": "in the dark", "wet": "in water", "wounded": "at half health",
}  # fmt: skip


@cache
def effects_text(effects: Effects, who: str = "the target") -> str:
    """`who` is whoever they land on."""
    texts, opening = [effect_text(effect, who) for effect in effects], f"leaves {who} "
    return listed(
        text.removeprefix(opening) if before.startswith(opening) else text
        for before, text in pairwise(["", *texts])
    )


def effect_text(effect: Effect, who: str) -> str:
    if template := PLAIN.get(type(effect)):
        return template.format(effect, who=who)
    match effect:
        case e.Heal(percent, cures):
            ends = f", and {effect_text(e.Cure(cures), who)}" if cures else ""
            return f"restores {percent}% of health{ends}"
        case e.Inflict(status, turns):
            return f"leaves {who} {status.name} for {so_many(turns, 'turn')}"
        case e.Cure(statuses):
            names = listed((status.name for status in statuses), "or")
            return f"leaves {who} no longer {names}" if names else "ends all harmful statuses"
        case e.Dig():
            return f"digs through up to {so_many(effect.range, 'cell')}"
        case e.Delay(time):
            return f"steals {duration(time)}"
        case e.Quicken(time):
            return f"gives back {duration(time)}"
        case e.Teleport(within):
            return f"teleports up to {within} cells" if within else "teleports far away"
        case e.Push(distance) | e.Pull(distance):
            verb = "pushes" if isinstance(effect, e.Push) else "pulls"
            return f"{verb} {so_many(distance, 'cell')}"
        case e.Summon(monster, count, _, effects):
            fate = f" ({effects_text(effects, 'it')})" if effects else ""
            return f"summons {counted(count, monster.name)}{fate}"
        case e.Transform(monster):
            return f"turns a monster into {counted(1, monster.name)}"
        case e.Steal(what):
            return f"steals {LOOT.get(what, what)}"
        case e.Conjure(items, count):
            return f"makes {listed((counted(count, item.name) for item in items), 'or')}"
        case e.Enchant(slot):
            return f"enchants the {slot} in use" if slot else "enchants an item of your choice"
    return _carrier_text(effect, who)


def _carrier_text(effect: Effect, who: str) -> str:
    """Of an effect that passes others on."""
    match effect:
        case e.Bolt(_, _, effects, trail, _, pierces):
            wake = f" (on its way it {effects_text(trail)})" if trail else ""
            load = f" that {effects_text(effects)}" if effects else ""
            return f"sends a {'piercing ' if pierces else ''}bolt{load}{wake}"
        case e.Blast(radius, _, effects):
            return f"makes a burst of radius {radius} that {effects_text(effects, 'those in it')}"
        case e.Chain(jumps, _, effects):
            return f"{effects_text(effects)}, then jumps on to {jumps} more"
        case e.Inward(effects):
            text = effects_text(effects, "the user")
            return text if "the user" in text else f"{text} (on the user)"
        case e.Chance(percent, effects):
            return f"{percent}% of the time {effects_text(effects, who)}"
        case e.When(effects, "foe", None) if all(isinstance(each, e.Inflict) for each in effects):
            return effects_text(effects, "foes" if who.startswith("those") else "a foe")
        case e.When(effects, target, status):
            terms = filter(None, (TARGETS[target], status.name if status else ""))
            return f"{effects_text(effects, who)} (if {listed(terms) or 'anyone is there'})"
    return _plainest_text(effect)


def _plainest_text(effect: Struct) -> str:
    """For a new effect with no words above. Effects are named as verbs: 'enriches (gold 25)'."""
    keys = [
        f"{key.replace('_', ' ')} {getattr(value, 'name', value)}"
        for key, value in structs.asdict(effect).items()
        if value and not isinstance(value, tuple)
    ]
    verb = with_s(type(effect).__name__.lower())
    return f"{verb} ({', '.join(keys)})" if keys else verb
