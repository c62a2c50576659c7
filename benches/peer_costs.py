"""Actions to the exact automaton, beside the best that LearnLib 0.18.0 and AALpy 2.0.0 need.

    python3 benches/peer_costs.py AUTOMAZE [SEEDS] [FOLDER]

The peers' random automata are not part of this project. FOLDER holds them, as random-100.dot and
random-1000.dot; without it, automata of the same kind and size are drawn instead.
"""

import json
import os
import statistics
import subprocess
import sys

WITH_SIGHT = {
    "key-and-door": 448, "ice-cave": 1_972, "chimes": 23_735, "three-keys": 50_656,
    "two-crates": 203_440, "rover": 726_430, "labyrinth": 2_538_992, "office": 8_968_399,
}
BLIND = {"key-and-door": 5_718, "chimes": 42_804, "ice-cave": 174_885, "random-100": 14_449, "random-1000": 288_574}


def main(binary, seeds="1..5", folder=None):
    for title, peers, options in (("with sight", WITH_SIGHT, []), ("blind", BLIND, ["--blind"])):
        ratios = []
        for name, peer in peers.items():
            target = name
            if name.startswith("random-"):
                target = os.path.join(folder, name + ".dot") if folder else name.replace("-", ":") + ",4,1"
            command = [binary, "bench", target, "--learner", "lazy-iid", "--seeds", seeds, "--json", *options]
            reports = [json.loads(line) for line in subprocess.check_output(command).splitlines()]
            ours = statistics.median(report["steps"] + report["resets"] for report in reports)
            ratios.append(ours / peer)
            print(f"{title}\t{name}\t{ours:,.0f}\t{peer:,}\t{ratios[-1]:.3f}")
        print(f"{title}\tgeometric mean\t\t\t{statistics.geometric_mean(ratios):.3f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
