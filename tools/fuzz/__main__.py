"""Gives the game random input, and reports each kind of fault with the seeds that repeat it."""

import argparse
import faulthandler
import logging
import os
import sys
import tempfile
import time
from pathlib import Path

sys.path[0] = str(Path(__file__).resolve().parent.parent)

from fuzz.fuzzers import FUZZERS, GOALS
from fuzz.harness import fuzz

MEMORY = 2 * 2**30


def main() -> int:
    parser = argparse.ArgumentParser("fuzz", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=FUZZERS, default=list(FUZZERS))
    parser.add_argument("--seed", type=int, default=0, help="of the first case")
    parser.add_argument("--inputs", type=int, help="for each fuzzer; 1 runs a single case")
    arguments = parser.parse_args()
    if sys.platform == "linux":
        import resource

        # Not the address space, of which each thread reserves much and uses little.
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    faulthandler.enable()
    logging.disable()
    faults = 0
    for name in arguments.only:
        (fuzzer, usual), began = FUZZERS[name], time.process_time()
        found = fuzz(fuzzer, arguments.seed, arguments.inputs or usual)
        count, seconds = found.tally.total(), time.process_time() - began
        print(f"{name}: {count:,} inputs in {seconds:.0f} s, {1000 * seconds / count:.2f} ms each")
        for counts in filter(None, (found.tally, found.reached)):
            print("  " + ", ".join(f"{what} {count:,}" for what, count in counts.most_common()))
        if name in GOALS and (missed := GOALS[name]() - {*found.tally, *found.reached}):
            print(f"  never reached: {', '.join(sorted(missed))}")
        for place, seeds in found.faults.items():
            print(f"\n{place}, with seeds {seeds[:5]}\n{found.traces[place]}", flush=True)
        faults += len(found.faults)
    return 1 if faults else 0


with tempfile.TemporaryDirectory() as empty:
    os.environ["ROGUELIKE_HOME"] = empty  # Keeps the player's own mods out of it.
    sys.exit(main())
