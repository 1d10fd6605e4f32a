import pytest

from roguelike.mapgen.generate import generate


@pytest.fixture(scope="package")
def runs(content):
    """Depths 1 to 20 of several seeds. No test may change them."""
    return [
        [generate(content, seed, content.place_at(depth)) for depth in range(1, 21)]
        for seed in range(10, 18)
    ]


@pytest.fixture(scope="package")
def sample(runs):
    return [generated for run in runs for generated in run]
