"""Times all-pairs Blue-Fringe beside AALpy's EDSM, on the same Abbadingo-style problems of 64 states.

    cargo build --release --no-default-features --bins --example bench_merge
    python benches/merge_peer.py target/release [PROBLEMS]

Both times are for learning alone, with the sample already in memory, on one thread.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from aalpy.learning_algs import run_EDSM

REPEATS = 5


def rows(path):
    fields = (line.split() for line in path.read_text().splitlines()[1:])
    return [(tuple(row[2:]), row[0] == "1") for row in fields]


def aalpy(train, test):
    data = rows(train)
    started = time.process_time()
    model = run_EDSM(data, automaton_type="dfa", print_info=False)
    seconds = time.process_time() - started

    def accepts(word):
        state = model.initial_state
        for symbol in word:
            state = state and state.transitions.get(symbol)
        return bool(state and state.is_accepting)

    accuracy = statistics.mean(accepts(word) == label for word, label in rows(test))
    return {"seconds": seconds, "states": len(model.states), "accuracy": accuracy}


def automaze(binary, train, test):
    command = [binary, "infer", train, "--test", test, "--json"]
    alone = os.environ | {"RAYON_NUM_THREADS": "1"}
    reports = [json.loads(subprocess.check_output(command, env=alone)) for _ in range(REPEATS)]
    return sorted(reports, key=lambda report: report["seconds"])[REPEATS // 2]


def main():
    build = Path(sys.argv[1])
    problems = int(sys.argv[2]) if len(sys.argv) > 2 else 3
    with tempfile.TemporaryDirectory() as folder:
        generate = [build / "examples/bench_merge", "--states", "64", "--problems", str(problems), "--write", folder]
        subprocess.check_call(generate)
        for seed in range(1, problems + 1):
            train, test = (Path(folder, f"{part}-64-{seed}.txt") for part in ("train", "test"))
            ours, theirs = automaze(build / "automaze", train, test), aalpy(train, test)
            line = "{seconds:.4f} s, {states} states, accuracy {accuracy:.3f}"
            ratio = theirs["seconds"] / ours["seconds"]
            print(f"problem {seed}: automaze {line.format(**ours)}; AALpy {line.format(**theirs)}; {ratio:.0f}x")


if __name__ == "__main__":
    main()
