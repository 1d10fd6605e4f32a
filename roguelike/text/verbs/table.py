"""Every command, with its short forms and its help."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from roguelike.base.errors import unknown
from roguelike.base.grammar import lines, listed
from roguelike.control.intents import AimAgain, Explore, Intent, Rest, TendFlame
from roguelike.describe.journal import (
    NO_PIECES,
    NO_QUESTS,
    NONE_MET,
    bestiary,
    character_sheet,
    discoveries,
    pieces,
    quests,
)
from roguelike.describe.light import gloom_about, lamps_about
from roguelike.model.commands import Close
from roguelike.model.world import World
from roguelike.text.parsing import CommandError, Words
from roguelike.text.session import Session
from roguelike.text.verbs import (
    aiming,
    inventory,
    journal,
    looking,
    moving,
    saving,
    talking,
    trading,
)
from roguelike.text.verbs.arguments import ItemTest
from roguelike.text.wording import paragraph

Handler = Callable[[Session, Words], str]

BASICS = """\
Go down twenty depths, and carry the First Ember home to the hearth. Type one command on each line.
To get about: explore, down, go and a name, or a direction such as north, ne or 3 west.
To learn: look, look and a name, status, pack. These take no time.
To fight: fight, shoot, throw or zap an item at a name, abilities, wait, rest.
The Gloom rises in the dark. Light holds it, and light lamp clears it. Type gloom for more.
Names can be cut short, and twins have numbers, as in fight jack 2. Quit saves and leaves."""


class Verb(NamedTuple):
    """A command that can be typed."""

    names: str  # The usual one, then the others.
    do: Handler
    about: str

    @property
    def help(self) -> str:
        """What it does, and its other names."""
        name, *others = self.names.split()
        return paragraph(f"{name}: {self.about}", f"Also {listed(others, 'or')}" if others else "")


def _plays(intent: Callable[[], Intent]) -> Handler:
    return lambda session, words: session.act(intent())


def _tells(about: Callable[[World], str]) -> Handler:
    def tell(session: Session, words: Words) -> str:
        world = session.world
        return paragraph(about(world)) if world.gloom_acts else "There is no Gloom here."

    return tell


def _uses(verb: str, fits: ItemTest) -> Handler:
    return partial(inventory.use_as, verb, fits)


def _read(session: Session, words: Words) -> str:
    if "sign" in words:
        return talking.talk(session, words)
    return inventory.use_as("read", lambda item: item.kind.verb == "read", session, words)


def _help(session: Session, words: Words) -> str:
    if not words:
        return lines(BASICS, f"For more, type help and a command, or help {listed(GROUPS, 'or')}.")
    if words[0] in GROUPS:
        return lines(*(verb.help for verb in GROUPS[words[0]]))
    if words[0] in VERBS:
        return VERBS[words[0]].help
    raise CommandError(paragraph(unknown("topic", words[0], [*GROUPS, *LONG_NAMES])))


# fmt: off
GROUPS = {
    "moving": (
        Verb("go travel walk move goto", moving.travel,
             "walk to an item, place, monster, exit or offset, as in go stairs or go 3 north 1 "
             "east. A direction alone is a step, and with a number several. Step into things to "
             "fight, open, pull or free them"),
        Verb("explore o", _plays(Explore), "explore until something happens"),
        Verb("run", moving.run, "run in a direction, following a passage"),
        Verb("down d descend >", partial(moving.take_stairs, 1),
             "take the stairs down, or walk to them"),
        Verb("up u ascend <", partial(moving.take_stairs, -1),
             "take the stairs up, or walk to them"),
        Verb("wait .", moving.wait, "wait a turn, or a number of turns"),
        Verb("rest r", _plays(Rest), "wait until healed"),
        Verb("pull", moving.pull, "walk to a lever or the like, and work it"),
        Verb("close c", _plays(Close), "shut the doors beside you"),
    ),
    "looking": (
        Verb("look l x examine", looking.look,
             "look around, in a direction, or at an offset or anything that you name"),
        Verb("list", looking.list_, "list monsters, items, places, hazards or exits"),
        Verb("monsters m", looking.monsters, "the monsters in view"),
        Verb("items", looking.items, "the items that you know of. Add a name, or all"),
        Verb("places", looking.places, "stairs, shops, lamps and the like. Add a name, or all"),
        Verb("hazards", looking.hazards, "the dangerous ground and gas in view"),
        Verb("exits", looking.exits, "how far you can walk each way, and where is unexplored"),
        Verb("status st health hp", journal.status, "your health, statuses, fuel, Gloom and food"),
        Verb("gloom", _tells(gloom_about), "where the Gloom stands, and its rules"),
        Verb("lamps", _tells(lamps_about), "the lamps that you have lit, and what they are for"),
        Verb("character sheet", partial(journal.page, character_sheet, "", intro=True),
             "your numbers, talents and gear. Name an entry to hear it"),
        Verb("feats", journal.feats, "list the feats, and which are earned"),
        Verb("bestiary", partial(journal.page, bestiary, NONE_MET),
             "the monsters met. Name one for more"),
        Verb("discoveries", partial(journal.page, discoveries, ""),
             "the items you know. Name one for more"),
        Verb("pieces", partial(journal.page, pieces, NO_PIECES),
             "the pieces of the story that this run has found. Name one to read it"),
        Verb("quests", partial(journal.page, quests, NO_QUESTS),
             "your quests, open and finished. Name one for more"),
        Verb("levels", journal.levels, "what you found on each level"),
        Verb("messages log", journal.messages, "the last messages. Add a number, or words to find"),
    ),
    "fighting": (
        Verb("fight f attack hit", moving.fight,
             "strike the nearest foe or the one that you name, or step towards it"),
        Verb("shove push", aiming.shove,
             "push back a foe beside you, which spoils its wind-up, or roll a barrel or keg. Add "
             "a name or a direction"),
        Verb("throw t", aiming.throw,
             "throw an item at a name, a direction or an offset, or else at the nearest foe"),
        Verb("shoot", aiming.shoot, "shoot, or throw your best missile. Aim as for throw"),
        Verb("zap z", aiming.zap, "zap a wand or staff. Aim as for throw"),
        Verb("abilities ability v invoke", aiming.invoke,
             "list your abilities, or use the one that you name. Its name alone works too"),
        Verb("repeat", _plays(AimAgain), "do your last throw, shot or zap again"),
        Verb("forecast", looking.forecast,
             "what foes will do, and the cost. Add a direction, item or ability to try that"),
    ),
    "gear": (
        Verb("pack i inventory", inventory.pack, "what you carry. Add a sort, such as potions"),
        Verb("get g take pick", inventory.get, "pick up the top item here, a named one, or all"),
        Verb("drop", inventory.drop, "drop an item, by its name or letter"),
        Verb("use a apply", inventory.use, "use any item or ability"),
        Verb("drink quaff", _uses("drink", lambda i: i.kind.verb == "drink"), "drink a potion"),
        Verb("read", _read, "read a scroll or a sign"),
        Verb("eat", _uses("eat", lambda i: i.kind.verb == "eat"), "eat something now"),
        Verb("wear wield equip", _uses("equip", lambda i: i.kind.slot and not i.worn),
             "put on armour or a ring, or take up a weapon"),
        Verb("remove", _uses("remove", lambda i: i.worn), "take off or put away an item"),
        Verb("flame torch", _plays(TendFlame), "douse your flame, light one, or feed the Ember"),
        Verb("light", partial(inventory.set_flame, True),
             "light a torch, or the light that you name. Light lamp and light hearth walk there "
             "first"),
        Verb("feed", inventory.feed, "feed the Ember a light, the smallest or the one you name"),
        Verb("douse", partial(inventory.set_flame, False),
             "put out your flame, unless it is the Ember"),
        Verb("choose choices p", inventory.choose, "hear a waiting choice, or answer it"),
    ),
    "talking": (
        Verb("talk", talking.talk, "go and hear a person or a sign, the nearest or by name"),
        Verb("answer", talking.answer, "hear the waiting question, or answer by number or words"),
        Verb("hint", talking.hint, "hear this level's advice again, if it has any"),
    ),
    "trading": (
        Verb("shop", trading.shop, "hear the wares, or walk to the nearest shop or a named one"),
        Verb("buy", trading.buy, "buy by name, as in buy torch or buy 3 darts"),
        Verb("sell", trading.sell, "sell by name or letter. Alone, it gives the prices"),
        Verb("services", trading.services, "what the shop can do to your items"),
        Verb("identify", partial(trading.hire, "identify"), "pay to have an item identified"),
        Verb("unbind", partial(trading.hire, "unbind"), "pay to be freed of a curse"),
        Verb("recharge", partial(trading.hire, "recharge"), "pay to have a wand recharged"),
        Verb("reforge", trading.reforge, "move an enchantment, as in reforge maul into pike"),
    ),
    "game": (
        Verb("again", lambda session, words: "You have done nothing yet.",
             "do your last command that acted again"),
        Verb("help h ?", _help, "the basics, a group of commands, or one command"),
        Verb("save", saving.save, "save now. The game also saves by itself"),
        Verb("quit q exit", saving.quit_, "save and leave, as Ctrl-C and Ctrl-D do"),
        Verb("restart", saving.restart, "in some adventures, begin the level again"),
        Verb("skip", saving.skip, "in some adventures, go on to the next level"),
        Verb("rewind undo", saving.rewind, "in Explorer mode, take back a command or several"),
        Verb("abandon", saving.abandon, "end the run for good"),
    ),
}
# fmt: on
VERBS = {name: verb for group in GROUPS.values() for verb in group for name in verb.names.split()}
LONG_NAMES = [name for name in VERBS if len(name) > 1]  # What is worth suggesting.
