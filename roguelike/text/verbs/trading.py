"""Buying, selling and services, at the shop beside the hero."""

from typing import get_args

from roguelike.base.geometry import Cell
from roguelike.base.grammar import lines
from roguelike.describe.gear import reforging_offer
from roguelike.describe.items import item_note
from roguelike.model.commands import Buy, Hire, Reforge, Sell, Service
from roguelike.rules.trade import fee, is_smithy, offer, points_moved, reforge_fee
from roguelike.text import known
from roguelike.text.offers import stock, stock_text
from roguelike.text.parsing import CommandError, Words, is_number, pick
from roguelike.text.session import Session
from roguelike.text.verbs.arguments import carried, count_of, from_pack
from roguelike.text.verbs.moving import go_to
from roguelike.text.wording import clauses, paragraph

SMITH = "The smith can also move an enchantment to a lesser item. Type reforge."


def shop_beside(session: Session) -> Cell | None:
    """The shop next to the hero, if any. Of two, the one that was last entered."""
    level = session.world.level
    near = [c for c in level.grid.neighbours(session.world.hero.cell) if c in level.shops]
    last = session.control.state.interaction
    return last.cell if last and last.cell in near else next(iter(near), None)


def shop(session: Session, words: Words) -> str:
    """List the wares here, or go to the named shop or the nearest."""
    if not words and (cell := shop_beside(session)) is not None:
        return stock_text(session.world, cell)
    if not (shops := known.places(session.world, lambda kind: kind.sells)):
        raise CommandError("You know of no shop on this level.")
    return go_to(session, pick(words, shops, "There is no shop") if words else shops[0].thing)


def buy(session: Session, words: Words) -> str:
    """Buy the named goods, or list them all."""
    world, cell = session.world, _shop(session)
    count, words = _counted(words)
    if not words:
        return stock_text(world, cell)
    goods = world.level.shops[cell]
    shelved = goods[pick(words, stock(world, cell), "Nothing is sold here")]
    for _ in range(min(count, shelved.count)):
        gold = world.hero.gold
        session.act(Buy(cell, goods.index(shelved)))
        if world.hero.gold == gold:
            break
    return _purse(session)


def sell(session: Session, words: Words) -> str:
    """Sell the named item, or list what each would fetch."""
    world, cell = session.world, _shop(session)
    count, words = _counted(words)
    if not words:
        prices = [(each, offer(world, each.thing)) for each in carried(world)]
        told = [
            clauses(each.label, item_note(each.thing), f"{gold} gold")
            for each, gold in prices
            if gold and not each.thing.worn
        ]
        return lines("You would be paid, for one:", *told) if told else "You have nothing to sell."
    item = from_pack(world, words, "sell")
    for _ in range(min(count, item.count)):
        session.act(Sell(cell, item.letter))
    return _purse(session)


def services(session: Session, words: Words) -> str:
    """List what the shop could do to the hero's items, and the fees."""
    world = session.world
    smith = SMITH if is_smithy(world, _shop(session)) else ""
    told = [
        clauses(f"{service} {each.label}", f"{price} gold")
        for service in get_args(Service)
        for each, item in zip(carried(world), world.hero.pack, strict=True)
        if (price := fee(world, service, item)) is not None
    ]
    return lines(lines(*told) or "You have nothing to identify, unbind or recharge.", smith)


def hire(service: Service, session: Session, words: Words) -> str:
    """Pay for a service on the named item."""
    world, cell = session.world, _shop(session)
    needy = [item.letter for item in world.hero.pack if fee(world, service, item) is not None]
    item = from_pack(world, words, service, lambda each: each.letter in needy)
    session.act(Hire(cell, service, item.letter))
    return _purse(session)


def reforge(session: Session, words: Words) -> str:
    """Move an enchantment: 'reforge cudgel into sword'. With less said, give the offers."""
    world, cell = session.world, _shop(session)
    if not is_smithy(world, cell):
        raise CommandError("Only a smith can move an enchantment. Type shop smithy to walk to one.")
    pack = carried(world)
    split = next((i for i, word in enumerate(words) if word in ("into", "to")), len(words))
    source = from_pack(
        world, words[:split], "reforge", lambda item: any(points_moved(item, e.thing) for e in pack)
    )
    if wanted := words[split + 1 :]:
        target = from_pack(world, wanted, "reforge", lambda item: points_moved(source, item))
        session.act(Reforge(cell, source.letter, target.letter))
        return _purse(session)
    told = [
        paragraph(
            f"Into {each.label}, {reforge_fee(source, each.thing)} gold",
            reforging_offer(world, source, each.thing),
        )
        for each in pack
        if points_moved(source, each.thing)
    ]
    return lines(*told, f"Type reforge {source.letter} into, and a name.")


def _shop(session: Session) -> Cell:
    if (cell := shop_beside(session)) is None:
        raise CommandError("You are not beside a shop. Type shop to walk to the nearest.")
    return cell


def _counted(words: Words) -> tuple[int, Words]:
    return (count_of(words), words[1:]) if len(words) > 1 and is_number(words[0]) else (1, words)


def _purse(session: Session) -> str:
    return f"You have {session.world.hero.gold} gold."
