"""Conditions on what the hero has, and on how the run stands."""

from collections.abc import Callable

from roguelike.content.feats import Feat
from roguelike.content.kinds import ItemKind
from roguelike.loop.history import checksum
from roguelike.maps.words import parse_label
from roguelike.model.world import World
from roguelike.rules.fire import fuel_carried
from roguelike.rules.gloom import gloom
from roguelike.scenario.conditions.parsing import (
    CONDITIONS,
    Condition,
    ConditionParser,
    Verdict,
    compared,
    condition,
)
from roguelike.scenario.driver import Driver
from roguelike.scenario.tokens import Tokens


@condition
def _identified(tokens: Tokens) -> Condition:
    kind = tokens.kind(ItemKind)
    return lambda driver: Verdict(
        kind not in driver.world.unknown,
        f"it is known as {driver.world.apparent_kind(kind).name!r}",
    )


@condition
def _count(tokens: Tokens) -> Condition:
    kind = tokens.kind(ItemKind)
    return compared(
        tokens, "the count", lambda d: sum(i.count for i in d.world.hero.pack if i.kind is kind)
    )


@condition
def _carrying(tokens: Tokens) -> Condition:
    kind = tokens.kind(ItemKind)
    state = tokens.word("a state").lower() if tokens.peek() in ("lit", "worn") else ""

    def judge(driver: Driver) -> Verdict:
        pack = driver.world.hero.pack
        holds = any(item.kind is kind and (not state or getattr(item, state)) for item in pack)
        return Verdict(holds, f"the pack holds {', '.join(i.name for i in pack) or 'nothing'}")

    return judge


@condition
def _flag(tokens: Tokens) -> Condition:
    flag = parse_label(tokens.word("a flag"), "a flag")
    return lambda driver: Verdict(
        flag in driver.world.flags, f"the flags set are {', '.join(driver.world.flags) or 'none'}"
    )


@condition
def _feat(tokens: Tokens) -> Condition:
    feat = tokens.kind(Feat)
    return lambda driver: Verdict(
        feat.id in driver.world.feats, f"the feats are {', '.join(driver.world.feats) or 'none'}"
    )


@condition
def _won(tokens: Tokens) -> Condition:
    def judge(driver: Driver) -> Verdict:
        if (ending := driver.world.ending) is None:
            return Verdict(False, "the run goes on")
        return Verdict(ending.won, "it is won" if ending.won else f"killed by {ending.cause}")

    return judge


@condition
def _ending(tokens: Tokens) -> Condition:
    name = tokens.word("an ending").lower()

    def judge(driver: Driver) -> Verdict:
        found = driver.world.ending.id if driver.world.ending else ""
        return Verdict(found == name, f"the ending is {found or 'none'}")

    return judge


@condition
def _checksum(tokens: Tokens) -> Condition:
    wanted = tokens.number("the checksum", high=2**32)
    return lambda driver: Verdict((got := checksum(driver.world)) == wanted, f"it is {got}")


def _figure(what: str, measure: Callable[[World], int]) -> ConditionParser:
    return lambda tokens: compared(tokens, what, lambda driver: measure(driver.world))


CONDITIONS.update(
    depth=_figure("the depth", lambda world: world.level.depth),
    food=_figure("the hero's food", lambda world: world.hero.food or 0),
    gloom=_figure("the Gloom", gloom),
    fuel=_figure("the hero's fuel", lambda world: fuel_carried(world.hero)),
    gold=_figure("the hero's gold", lambda world: world.hero.gold),
    monsters=_figure("the count of monsters", lambda world: len(world.level.monsters)),
)
