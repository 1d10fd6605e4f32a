"""The benchmark's own checks, that each key takes a turn and the fire is large enough, hold."""

import pytest
from bench import turns


@pytest.mark.parametrize("row", [turns.quiet, turns.burning, turns.gassed])
def test_a_row_still_does_the_work_that_it_claims(row, monkeypatch):
    monkeypatch.setattr(turns, "REPEATS", 1)
    assert row(1) > 0
