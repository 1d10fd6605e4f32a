"""`roguelike` with no options. The title is on the screen before most of the game is imported."""

from argparse import Namespace

from roguelike.cli import importing_quickly
from roguelike.storage.home import Home
from roguelike.ui.opening import FirstFrame, open_window


def title(arguments: Namespace) -> int:
    """Show the title's first frame, and then play in that window."""
    with importing_quickly():
        window = open_window()
        window.show(FirstFrame(Home.of_user()))
        from roguelike.cli.play import play

    return play(arguments, window)
