import msgspec
import pytest

from roguelike.base.rng import MAX_SEED, Dice, Stream


def draws(stream, count=8):
    return [stream.below(1000) for _ in range(count)]


def test_the_sequence_never_changes():
    """Every seed, save and recording depends on these numbers."""
    stream = Stream(1, "play")
    assert draws(stream) == [914, 517, 161, 347, 126, 921, 63, 96]
    assert stream.percents((2, 3)).tolist() == [[93, 95, 13], [17, 40, 72]]


def test_seed_and_purpose_each_give_a_different_stream():
    streams = [Stream(0, "play"), Stream(1, "play"), Stream(MAX_SEED, "play"), Stream(1, "level")]
    assert len({tuple(draws(stream)) for stream in streams}) == len(streams)


def test_a_saved_stream_goes_on_where_it_was():
    stream = Stream(5, "play")
    draws(stream)
    stream.percents((3, 4))
    copy = msgspec.msgpack.decode(msgspec.msgpack.encode(stream), type=Stream)
    assert draws(copy) == draws(stream)


def test_dice_reach_both_ends():
    stream = Stream(1, "test")
    assert {Dice(2, 5).roll(stream) for _ in range(200)} == {2, 3, 4, 5}


def test_certain_and_impossible_chances():
    stream = Stream(1, "test")
    assert all(stream.chance(100) and not stream.chance(0) for _ in range(500))


def test_choices_follow_their_weights():
    stream = Stream(1, "test")
    picks = [stream.weighted([("never", 0), ("rare", 1), ("common", 3)]) for _ in range(2000)]
    assert "never" not in picks
    assert picks.count("rare") == pytest.approx(500, abs=80)
    with pytest.raises(ValueError, match="weight"):
        stream.weighted([("never", 0)])


def test_take_deals_each_element_once():
    stream, deck = Stream(1, "test"), list(range(20))
    dealt = [stream.take(deck) for _ in range(20)]
    assert dealt != sorted(dealt) == list(range(20))
    assert deck == []


def test_dice_print_and_check_themselves():
    assert (str(Dice(1, 3).plus(2)), str(Dice(4, 4))) == ("3-5", "4")
    with pytest.raises(ValueError, match="first number"):
        Dice(3, 2)
