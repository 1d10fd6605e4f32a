import random

from roguelike.base.zstd import zstd
from roguelike.loop.snapshots import Snapshot


def test_a_busy_chain_does_not_make_a_quiet_one_unpack_again(monkeypatch):
    unpackers, real = [], zstd.ZstdDecompressor
    monkeypatch.setattr(zstd, "ZstdDecompressor", lambda base: unpackers.append(base) or real(base))
    rng, quiet, busy = random.Random(1), None, None
    for _ in range(4):
        quiet = Snapshot.of(last := rng.randbytes(100), quiet)
        for _ in range(20):
            busy = Snapshot.of(rng.randbytes(100), busy)
    assert (quiet.links, quiet.encoded) == (3, last)
    assert len(unpackers) == 4 + busy.links
