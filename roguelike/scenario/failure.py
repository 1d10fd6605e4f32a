"""The ways in which a scenario fails."""


class Unmet(Exception):  # noqa: N818
    """A step did not go as the script says. The text is what happened instead."""


class ScenarioFailure(AssertionError):  # noqa: N818
    """The text is the whole report."""
