"""Steps that use items, and trade in them."""

from typing import get_args

from roguelike.maps.legend_parser import parse_item
from roguelike.model import commands
from roguelike.scenario.driver import Driver, StepError
from roguelike.scenario.steps.parsing import (
    StepAction,
    issuing,
    once,
    read_item,
    read_letter,
    read_target,
    step,
)
from roguelike.scenario.tokens import Tokens


@step
def _drop(tokens: Tokens) -> StepAction:
    letter = read_letter(tokens)
    return issuing(lambda driver: commands.Drop(letter(driver)))


@step
def _use(tokens: Tokens) -> StepAction:
    letter, point = read_letter(tokens), tokens.point() if tokens.skip("at") else None
    return issuing(lambda d: commands.Use(letter(d), None if point is None else d.target(point)))


@step
def _throw(tokens: Tokens) -> StepAction:
    letter, point = read_letter(tokens), read_target(tokens)
    return issuing(lambda driver: commands.Throw(letter(driver), driver.target(point)))


@step
def _buy(tokens: Tokens) -> StepAction:
    (kind, which), point = read_item(tokens), read_target(tokens)

    def buy(driver: Driver) -> None:
        stock = driver.world.level.shops.get(driver.cell(point), [])
        shelves = [i for i, item in enumerate(stock) if item.kind is kind and which in ("", str(i))]
        driver.control.play(commands.Buy(driver.cell(point), shelves[0] if shelves else -1))

    return once(buy)


@step
def _sell(tokens: Tokens) -> StepAction:
    letter, point = read_letter(tokens), read_target(tokens)
    return once(lambda d: d.control.play(commands.Sell(d.cell(point), letter(d))))


@step
def _hire(tokens: Tokens) -> StepAction:
    service = tokens.keyword("service", get_args(commands.Service))
    letter, point = read_letter(tokens), read_target(tokens)
    return once(lambda d: d.control.play(commands.Hire(d.cell(point), service, letter(d))))


@step
def _reforge(tokens: Tokens) -> StepAction:
    source = read_letter(tokens)
    tokens.keyword("word", ("into",))
    target, point = read_letter(tokens), read_target(tokens)
    return once(lambda d: d.control.play(commands.Reforge(d.cell(point), source(d), target(d))))


@step
def _give(tokens: Tokens) -> StepAction:
    item = parse_item(tokens.rest(), tokens.map_file.content)

    def give(driver: Driver) -> None:
        if not driver.world.hero.has_room_for(item):
            raise StepError("the pack is full")
        driver.control.play(commands.Give(item))

    return once(give)
