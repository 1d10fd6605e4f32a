"""Conditions on the hero or a monster, which is named by its glyph."""

from collections.abc import Callable
from functools import partial

from roguelike.content.traits import StatusKind
from roguelike.model.actor import STANCES, Actor
from roguelike.rules.perception import can_see, is_seen
from roguelike.scenario.conditions.parsing import (
    CONDITIONS,
    Condition,
    Verdict,
    compared,
    condition,
    read_actor,
)
from roguelike.scenario.driver import Driver
from roguelike.scenario.tokens import Tokens


def _actor_number(tokens: Tokens, key: str) -> Condition:
    who = read_actor(tokens)
    return compared(tokens, f"{key} of {who}", lambda driver: getattr(driver.actor(who), key))


def _about_actor(test: Callable[[Driver, Actor], bool], who: str) -> Condition:
    def judge(driver: Driver) -> Verdict:
        if who != "@" and driver.lacks(who):
            return Verdict(False, f"{who!r} placed no actor in this run")
        actor = driver.actor(who)
        if not actor.alive or not driver.is_here(actor):
            where = "on another level" if actor.alive else "dead"
            return Verdict(test(driver, actor), f"{who} is {where}")
        x, y = driver.transform.point(actor.cell)
        facts = [f"at {x},{y}", f"with {actor.hp} hp", *(status.id for status in actor.statuses)]
        if actor is not driver.world.hero:
            facts += [actor.stance, "seen" if can_see(driver.world, actor) else "unseen"]
        return Verdict(test(driver, actor), f"{who} is {', '.join(facts)}", ((x, y),))

    return judge


@condition
def _at(tokens: Tokens) -> Condition:
    who, point = read_actor(tokens), tokens.point()
    about = _about_actor(lambda d, actor: actor.cell == d.cell(point) and d.is_here(actor), who)

    def judge(driver: Driver) -> Verdict:
        verdict = about(driver)
        return verdict._replace(marks=(*verdict.marks, point))

    return judge


@condition
def _status(tokens: Tokens) -> Condition:
    who = read_actor(tokens)
    if tokens.peek() in STANCES:
        stance = tokens.word("a status").lower()
        return _about_actor(lambda _, actor: actor.alive and actor.stance == stance, who)
    status = tokens.kind(StatusKind)
    return _about_actor(lambda _, actor: actor.alive and status in actor.statuses, who)


@condition
def _visible(tokens: Tokens) -> Condition:
    if not tokens.at_point():
        return _about_actor(lambda d, a: d.is_here(a) and can_see(d.world, a), read_actor(tokens))
    point = tokens.point()

    def judge(driver: Driver) -> Verdict:
        seen = is_seen(driver.world, driver.cell(point))
        return Verdict(seen, "it is visible" if seen else "it is not visible", (point,))

    return judge


@condition
def _distance(tokens: Tokens) -> Condition:
    a, b = read_actor(tokens), read_actor(tokens)

    def measure(driver: Driver) -> int:
        return driver.world.level.grid.distance(driver.actor(a).cell, driver.actor(b).cell)

    return compared(tokens, "the distance", measure)


@condition
def _alive(tokens: Tokens) -> Condition:
    return _about_actor(lambda _, actor: actor.alive, read_actor(tokens))


CONDITIONS.update({key: partial(_actor_number, key=key) for key in ("hp", "actions", "speed")})
