"""The hero's abilities, and when each is ready."""

from functools import partial

from roguelike.base.grammar import capitalised
from roguelike.content.abilities import Ability
from roguelike.control.forecast import plan_to_invoke
from roguelike.control.preview import preview_of
from roguelike.describe.events import text_of
from roguelike.describe.hero import readiness
from roguelike.describe.traits import ability_about
from roguelike.engine.lists import MenuEntry
from roguelike.engine.state import Pop, Replace, Transition
from roguelike.model.actor import PACK_LETTERS
from roguelike.model.commands import Invoke
from roguelike.rules.abilities import why_unusable
from roguelike.ui.app import App
from roguelike.ui.lists import ListScreen
from roguelike.ui.states.targeting import Targeting


class Abilities(ListScreen):
    width = 74
    about_lines = 4
    lettered = True
    reply: str = ""

    def intro(self, app: App) -> str:
        return self.reply if app.world.hero.abilities else "You have no abilities."

    def hints(self) -> list[tuple[str, str]]:
        return [("Enter", "use"), ("?", "details"), ("Esc", "back")]

    def entries(self, app: App) -> list[MenuEntry]:
        world = app.world
        return [
            MenuEntry(
                capitalised(ability.name),
                partial(self._invoke, app, ability),
                letter,
                readiness(world, ability),
                ability_about(ability),
                muted=bool(why_unusable(world, world.hero, ability)),
                data=plan_to_invoke(ability),
            )
            for letter, ability in zip(
                PACK_LETTERS, dict.fromkeys(world.hero.abilities), strict=False
            )
        ]

    def _invoke(self, app: App, ability: Ability) -> Transition | None:
        world = app.world
        self.reply = text_of(why_unusable(world, world.hero, ability))
        if self.reply:
            return None
        if ability.aim != "self" or preview_of(world, Invoke(ability.id)).endangered:
            return Replace(Targeting.of(world, "invoke", ability.id))
        app.control.start(Invoke(ability.id))
        return Pop()
