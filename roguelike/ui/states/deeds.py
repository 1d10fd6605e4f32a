"""What the actions do, where that takes more than a line of their table."""

from roguelike.control.fighting import fight_step
from roguelike.control.intents import Stop, Travel
from roguelike.control.shots import best_missile, repeat, shot_of, torch_to_tend
from roguelike.control.travel import take_stairs
from roguelike.engine.state import Push, Transition
from roguelike.model.commands import Use
from roguelike.rules.choices import pending
from roguelike.ui.app import App
from roguelike.ui.states.choosing import Choosing
from roguelike.ui.states.playing import Playing, choices_waiting
from roguelike.ui.states.targeting import Targeting


def fight(app: App, play: Playing) -> Transition | None:
    return play.follow(app, fight_step(app.world, warnings=play.warnings))


def shoot_again(app: App, play: Playing) -> Transition | None:
    command = repeat(app.world, app.run.last_shot)
    if not isinstance(command, Stop):
        app.run.last_shot = shot_of(app.world, command)
    return play.follow(app, command)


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
    torch = torch_to_tend(app.world)
    return play.issue(app, Use(torch.letter)) if torch else play.say("You have nothing to light.")


def descend(app: App, play: Playing) -> Transition | None:
    return _take_stairs(app, play, 1)


def ascend(app: App, play: Playing) -> Transition | None:
    return _take_stairs(app, play, -1)


def _take_stairs(app: App, play: Playing, way: int) -> Transition | None:
    answer = take_stairs(app.world, way)
    return play.start(answer) if isinstance(answer, Travel) else play.follow(app, answer)
