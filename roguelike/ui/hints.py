"""The keys that the foot of the play screen suggests, the most useful first."""

from roguelike.ui.aiming import best_missile
from roguelike.ui.app import App

HINTED = (
    "help", "pack", "explore", "fight", "abilities", "shoot", "throw", "zap", "flame", "rest",
    "look", "menu", "messages",
)  # fmt: skip


def play_hints(app: App) -> list[tuple[str, str]]:
    world, key_for = app.world, app.keys.shown
    level, hero = world.level, world.hero
    useful = {"abilities": hero.abilities, "shoot": best_missile(world)}
    hints = [(key_for(action), action) for action in HINTED if useful.get(action, True)]
    if stairs := level.terrain.at(hero.cell).stairs:
        action = "descend" if stairs > 0 else "ascend"
        hints.insert(0, (key_for(action), action))
    if hero.cell in level.items:
        hints.insert(0, (key_for("get"), "pick up"))
    return hints
