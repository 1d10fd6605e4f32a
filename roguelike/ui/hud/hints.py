"""The keys that the foot of the play screen suggests, the most useful first."""

from roguelike.control.shots import best_missile
from roguelike.ui.app import App

HINTED = (
    "palette", "help", "pack", "explore", "fight", "wait", "rest", "abilities", "shoot", "throw",
    "zap", "flame", "look", "menu", "messages",
)  # fmt: skip
MEANINGS = {"get": "pick up", "palette": "actions"}


def play_hints(app: App) -> list[tuple[str, str]]:
    world = app.world
    level, hero = world.level, world.hero
    useful = {"abilities": hero.abilities, "shoot": best_missile(world)}
    actions = [action for action in HINTED if useful.get(action, True)]
    if stairs := level.terrain.at(hero.cell).stairs:
        actions.insert(0, "descend" if stairs > 0 else "ascend")
    if hero.cell in level.items:
        actions.insert(0, "get")
    bound = filter(app.keys.of, actions)
    return [(app.keys.shown(action), MEANINGS.get(action, action)) for action in bound]
