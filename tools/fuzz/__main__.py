"""Gives the game random input, and reports each kind of fault with the seeds that repeat it."""

import argparse
import logging
import os
import sys
import tempfile
import time
from pathlib import Path

sys.path[0] = str(Path(__file__).resolve().parent.parent)

from fuzz.fuzzers import FUZZERS
from fuzz.harness import fuzz
from fuzz.screens import every_state

MEMORY = 2 * 2**30


def main() -> int:
    parser = argparse.ArgumentParser("fuzz", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=FUZZERS, default=list(FUZZERS))
    parser.add_argument("--seed", type=int, default=0, help="of the first case")
    parser.add_argument("--inputs", type=int, help="for each fuzzer; 1 runs a single case")
    arguments = parser.parse_args()
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    logging.disable()
    faults = 0
    for name in arguments.only:
        (fuzzer, usual), began = FUZZERS[name], time.process_time()
        found = fuzz(fuzzer, arguments.seed, arguments.inputs or usual)
        print(f"{name}: {found.tally.total():,} inputs in {time.process_time() - began:.0f} s")
        print("  " + ", ".join(f"{what} {count:,}" for what, count in found.tally.most_common()))
        if name == "screens" and (missed := every_state() - set(found.tally)):
            print(f"  never reached: {', '.join(sorted(missed))}")
        for place, seeds in found.faults.items():
            print(f"\n{place}, with seeds {seeds[:5]}\n{found.traces[place]}", flush=True)
        faults += len(found.faults)
    return 1 if faults else 0


with tempfile.TemporaryDirectory() as empty:
    os.environ["ROGUELIKE_HOME"] = empty  # Keeps the player's own mods out of it.
    sys.exit(main())
