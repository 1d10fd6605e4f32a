from tcod.console import Console

from roguelike.engine.font import console_text


def screen_of(app):
    """What is drawn once all that is under way has finished."""
    console = Console(*app.size)
    app.stack.settle()
    app.stack.draw(console)
    return console_text(console)
