"""CPU time to learn a random automaton, beside AALpy 2.0.0 in the same run.

    python benches/learning_vs_aalpy.py AUTOMAZE [STATES] [REPEATS]

AALpy runs its fastest configuration for this job: L* with Rivest-Schapire, no cache, and random
words of length 30 until the size is right. Its time excludes loading the target. Ours is the whole
process, which also draws the target and referees.
"""

import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time

from aalpy.base import Oracle
from aalpy.learning_algs import run_Lstar
from aalpy.SULs import AutomatonSUL
from aalpy.utils import load_automaton_from_file


class UntilTheSizeIsRight(Oracle):
    def __init__(self, alphabet, sul, size):
        super().__init__(alphabet, sul)
        self.size = size

    def find_cex(self, hypothesis):
        while len(hypothesis.states) < self.size:
            self.reset_hyp_and_sul(hypothesis)
            word = random.choices(self.alphabet, k=30)
            for length, symbol in enumerate(word, 1):
                if self.sul.step(symbol) != hypothesis.step(symbol):
                    self.sul.post()
                    return tuple(word[:length])
            self.sul.post()
        return None


def theirs(target, seed):
    random.seed(seed)
    alphabet, sul = target.get_input_alphabet(), AutomatonSUL(target)
    oracle = UntilTheSizeIsRight(alphabet, sul, len(target.states))
    started = time.process_time()
    learned = run_Lstar(alphabet, sul, oracle, "dfa", cex_processing="rs", cache_and_non_det_check=False, print_level=0)
    assert len(learned.states) == len(target.states)
    return time.process_time() - started


def ours(binary, spec, seed):
    """CPU seconds, peak megabytes and actions."""
    child = subprocess.Popen([binary, "run", spec, "--seed", str(seed), "--json"], stdout=subprocess.PIPE)
    report = json.load(child.stdout)
    usage = os.wait4(child.pid, 0)[2]
    assert report["verdict"] == "exact"
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, report["steps"] + report["resets"]


def main(binary, states="10000", repeats="5"):
    seeds = range(1, int(repeats) + 1)
    medians = []
    # Ours go first: a child's peak memory starts from its parent's.
    for size in (int(states), 10 * int(states)):
        seconds, megabytes, actions = map(statistics.median, zip(*(ours(binary, f"random:{size},4,1", seed) for seed in seeds)))
        print(f"automaze, {size} states: {seconds:.3f} s, {megabytes:.0f} MB, {actions:.0f} actions")
        medians.append(seconds)
    with tempfile.TemporaryDirectory() as folder:
        path = os.path.join(folder, "target.dot")
        subprocess.run([binary, "check", f"random:{states},4,1", "--out", path], check=True, stdout=subprocess.DEVNULL)
        target = load_automaton_from_file(path, "dfa")
    peer = statistics.median(theirs(target, seed) for seed in seeds)
    print(f"AALpy, {states} states: {peer:.2f} s")
    print(f"{peer / medians[0]:.1f}x less CPU than AALpy; ten times the states cost {medians[1] / medians[0]:.1f}x")


if __name__ == "__main__":
    main(*sys.argv[1:])
