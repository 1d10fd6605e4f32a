import pytest

from roguelike.base.errors import unknown
from roguelike.base.grammar import capitalised, counted, third_person


@pytest.mark.parametrize(
    ("count", "noun", "text"),
    [
        (1, "oil flask", "an oil flask"),
        (1, "torch", "a torch"),
        (2, "torch", "2 torches"),
        (2, "ruby", "2 rubies"),
        (2, "key", "2 keys"),
        (3, "potion of haste", "3 potions of haste"),
    ],
)
def test_counting(count, noun, text):
    assert counted(count, noun) == text


def test_third_person():
    phrases = ["open the door", "miss", "are burning", "have it"]
    assert list(map(third_person, phrases)) == ["opens the door", "misses", "is burning", "has it"]


def test_capitalising_leaves_the_rest_alone():
    assert (capitalised("the First Ember"), capitalised("")) == ("The First Ember", "")


def test_an_unknown_name_gets_the_nearest_known_one():
    assert unknown("id", "gobin", ["rat", "goblin"]) == "unknown id 'gobin'; did you mean 'goblin'?"
    assert unknown("id", "gobin", []) == "unknown id 'gobin'"
