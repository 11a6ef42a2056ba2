"""Cold exact odds through gmkit's full calculators, beside icepool and dyce on the bare dice problem.

    python benchmarks/odds.py [--runs 7] PEERS

Every sample is a new interpreter, and imports are not timed. PEERS is a script that, given `--json --runs N`,
prints [{"peer": "icepool" or "dyce", "case": "a" to "d", "median_ms"}].
"""

import argparse
import json
import shlex
import subprocess
import sys
from statistics import geometric_mean, median
from typing import Any

CASES = {
    "a": "sr4.ranged --pool 16 --edge 4 --defense 15 --damage 8P --ap 0 --armor 12 --body 6",
    "b": "sr2.ranged --dice 12 --tn 9 --damage 9M --dodge 6 --body 8 --armor 4 --rules renouf.dodge",
    "c": "sr2.ranged --dice 12 --tn 5 --damage 8M --mode fa --rounds 10 --dodge 5 --body 4 --armor 4 --rules renouf",
    "d": "cpr.ranged --base 14 --weapon 'assault rifle' --range 5 --sp 11",
}


def printed(*words: str) -> Any:
    return json.loads(subprocess.check_output([sys.executable, *words]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--runs", type=int, default=7)
    parser.add_argument("peers", metavar="PEERS")
    arguments = parser.parse_args()
    peers = {
        (row["peer"], row["case"]): row["median_ms"]
        for row in printed(arguments.peers, "--json", "--runs", str(arguments.runs))
    }
    print("case  gmkit ms  icepool ms  dyce ms  times as fast")
    ratios = []
    for case, words in CASES.items():
        ours = median(
            printed("-m", "gmkit", "odds", *shlex.split(words), "--json")["compute_ms"] for _ in range(arguments.runs)
        )
        icepool, dyce = peers["icepool", case], peers["dyce", case]
        ratios.append(min(icepool, dyce) / ours)
        print(f"{case:4} {ours:9.2f} {icepool:11.2f} {dyce:8.2f} {ratios[-1]:14.1f}")
    print(f"geometric mean: {geometric_mean(ratios):.1f} times as fast as the faster peer")


if __name__ == "__main__":
    main()
