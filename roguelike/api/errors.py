"""What can go wrong in playing from Python."""


class PlayError(Exception):
    """Its text begins with the seed and the turn, which are enough to bring it about again."""

    def __init__(self, cause: str, seed: int, turn: int) -> None:
        super().__init__(cause, seed, turn)
        self.cause, self.seed, self.turn = cause, seed, turn

    def __str__(self) -> str:
        return f"seed {self.seed}, turn {self.turn}: {self.cause}"


class IllegalActionError(PlayError, ValueError):
    """It is no action, or one that cannot be taken now. No time has passed."""


class PlayerError(PlayError):
    """A player has raised an exception, which is this one's `__cause__`."""
