"""The ways in which a scenario fails."""

MAX_COMMANDS = 10_000_000


class OverLimitError(ValueError):
    def __init__(self, detail: str = "counting all its runs") -> None:
        super().__init__(f"the scenario is over the limit of ten million commands, {detail}")


class Unmet(Exception):  # noqa: N818
    """A step did not go as the script says. The text is what happened instead."""


class ScenarioFailure(AssertionError):  # noqa: N818
    """The text is the whole report."""
