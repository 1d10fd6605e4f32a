"""Questions that a map's events have asked, and answering them."""

from roguelike.model import events
from roguelike.model.actor import Actor
from roguelike.model.commands import Respond
from roguelike.model.copying import own_level
from roguelike.model.events import Refused
from roguelike.model.wiring import EventLine, OpenQuestion
from roguelike.model.world import World
from roguelike.rules.actions import FREE, Outcome, handles
from roguelike.rules.map_actions import act
from roguelike.rules.map_conditions import Scene, all_hold
from roguelike.rules.speech import last_wording


def _asking(world: World, question: OpenQuestion) -> tuple[Scene, EventLine]:
    level = own_level(world, world.left_levels.get(question.level, world.level))
    wiring = level.wirings[question.wiring]
    return Scene(world, level, wiring, question.speaker), wiring.lines[question.line]


def question_text(world: World) -> str:
    """The question that is waiting, or nothing."""
    asked = _asking(world, world.questions[0])[1].question if world.questions else None
    return last_wording(world, (asked.text, *asked.others)) if asked else ""


def answers(world: World) -> list[EventLine]:
    """The answers on offer to the question that is waiting: those whose conditions hold."""
    if not world.questions:
        return []
    scene, line = _asking(world, world.questions[0])
    return [answer for answer in line.answers if all_hold(scene, answer.conditions)]


def drop_unanswerable(world: World) -> None:
    """Forget any question with no answer on offer, which would hold the game up for ever."""
    while world.questions and not answers(world):
        del world.questions[0]


@handles(Respond)
def respond(world: World, actor: Actor, command: Respond) -> Outcome:
    """Give one of the answers on offer."""
    offered = answers(world)
    if not 1 <= command.number <= len(offered):
        return Refused("not_on_offer")
    answer, scene = offered[command.number - 1], _asking(world, world.questions.pop(0))[0]
    world.emit(events.Answered(answer.trigger.text))
    act(scene, answer.actions)
    return FREE
