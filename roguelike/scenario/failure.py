"""The ways in which a scenario fails."""

MAX_COMMANDS = 10_000_000


class OverLimitError(ValueError):
    def __init__(self) -> None:
        super().__init__(
            "the scenario is over the limit of ten million commands, counting all its runs"
        )


class Unmet(Exception):  # noqa: N818
    """A step did not go as the script says. The text is what happened instead."""


class ScenarioFailure(AssertionError):  # noqa: N818
    """The text is the whole report."""
