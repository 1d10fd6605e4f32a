"""What the actions do, where that takes more than a line of their table."""

from roguelike.ai.errands import Stop, Travel, fight_step
from roguelike.engine.state import Push, Transition
from roguelike.model.commands import Climb, Use
from roguelike.rules.choices import pending
from roguelike.ui.aiming import best_missile
from roguelike.ui.app import App
from roguelike.ui.playing import Playing, choices_waiting
from roguelike.ui.states.choosing import Choosing
from roguelike.ui.states.targeting import Targeting


def fight(app: App, play: Playing) -> Transition | None:
    step = fight_step(app.world)
    return play.say(step.reason) if isinstance(step, Stop) else play.issue(app, step)


def shoot(app: App, play: Playing) -> Transition | None:
    if missile := best_missile(app.world):
        return Push(Targeting.of(app.world, "throw", missile.letter))
    return play.say("You have nothing to shoot, and no missiles to throw.")


def choose(app: App, play: Playing) -> Transition | None:
    return Push(Choosing()) if pending(app.world) else play.say("You have no choice waiting.")


def rewind(app: App, play: Playing) -> None:
    play.remark = app.run.rewind()
    play.choices_offered = choices_waiting(app.world)


def tend_flame(app: App, play: Playing) -> Transition | None:
    """Douse what is lit, or else light the stub that is nearest to being used up."""
    torches = [item for item in app.world.hero.pack if item.kind.fuel]
    if not torches:
        return play.say("You have nothing to light.")
    return play.issue(app, Use(min(torches, key=lambda i: (not i.lit, i.fuel)).letter))


def descend(app: App, play: Playing) -> Transition | None:
    return _take_stairs(app, play, 1)


def ascend(app: App, play: Playing) -> Transition | None:
    return _take_stairs(app, play, -1)


def _take_stairs(app: App, play: Playing, way: int) -> Transition | None:
    level = app.world.level
    if level.terrain.at(app.world.hero.cell).stairs != way:
        for cell in level.grid.cells_where(level.known & level.memory.where("stairs")):
            if level.memory.at(cell).stairs == way:
                return play.start(Travel(cell))
    return play.issue(app, Climb(way))
