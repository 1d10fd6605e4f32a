"""A choice or a question that is waiting, and what a shop has for sale."""

from collections.abc import Iterable

from roguelike.base.geometry import Cell
from roguelike.base.grammar import lines
from roguelike.content.traits import Path
from roguelike.describe.gear import enchanting_offer
from roguelike.describe.items import item_note
from roguelike.describe.offers import STAKES, Offer, offers
from roguelike.model.world import World
from roguelike.rules.choices import options, pending
from roguelike.rules.talking import answers, question_text
from roguelike.rules.trade import asking_price
from roguelike.text.known import named_item
from roguelike.text.parsing import Named, numbered
from roguelike.text.wording import clauses, paragraph


def choices(world: World) -> list[Named[str]]:
    """The options of the waiting choice: ids of what is on offer, or letters of the pack."""
    choice = pending(world)
    offered = options(world, choice) if choice else []
    if choice and (kinds := offers(world, choice)):
        return [Named(offer.name, offer.option) for offer in kinds]
    items = [named_item(world.apparent(item)) for item in world.hero.pack if item.letter in offered]
    return numbered(each.meaning(each.thing.letter) for each in items)


def choice_text(world: World) -> str:
    """The waiting choice as a numbered list, or nothing if there is none."""
    if (choice := pending(world)) is None:
        return ""
    abouts = {offer.option: _about(offer) for offer in offers(world, choice)}
    told = [f"Choose a {choice.what}:" if abouts else f"Choose what to {choice.what}:"]
    for number, option in enumerate(choices(world), 1):
        about = abouts.get(option.thing, "")
        if choice.what == "enchant" and (item := world.hero.item(option.thing)):
            about = lines(item_note(world.apparent(item)), enchanting_offer(world, item))
        told.append(paragraph(f"{number}, {option.label}", about))
    if choice.what == "path":
        told.append("Type character and a path's name to hear what its talents do.")
    return lines(
        *told, STAKES.get(choice.what, ""), "Type choose and a number or name, now or later."
    )


def _about(offer: Offer) -> str:
    """A path is long to listen to, so its gist comes first and its talents are only named."""
    if not isinstance(offer.gain, Path):
        return offer.about
    rest = (text for role, text in offer.parts.items() if role not in ("flavour", "teaching"))
    return lines(offer.gain.about, *rest)


def answers_text(world: World) -> str:
    """The answers to the waiting question as a numbered list, or nothing if there is none."""
    return numbered_answers([each.trigger.text for each in answers(world)])


def numbered_answers(offered: Iterable[str]) -> str:
    """The same, given their words."""
    told = [f"{number}, {each}" for number, each in enumerate(offered, 1)]
    return lines(*told, "Type the number of your answer.") if told else ""


def question_prompt(world: World) -> str:
    """The waiting question and its answers, or nothing."""
    return lines(question_text(world), answers_text(world))


def stock(world: World, shop: Cell) -> list[Named[int]]:
    """The index of each of a shop's goods, by its true name, since places on the shelf shift."""
    goods = map(named_item, world.level.shops[shop])
    return numbered(each.meaning(index) for index, each in enumerate(goods))


def stock_text(world: World, shop: Cell) -> str:
    """A shop's goods and prices, a line for each."""
    told = [f"The {world.level.memory.at(shop).name} sells:"]
    for each in stock(world, shop):
        item = world.level.shops[shop][each.thing]
        supply = f"{item.count} in stock" if item.count > 1 else ""
        told.append(clauses(each.label, f"{asking_price(item)} gold", supply))
    advice = "You can buy, sell, look at goods, or ask for services."
    return lines(*told, f"You have {world.hero.gold} gold. {advice}")
