"""Actions to the exact machine beside AALpy 2.0.0, on generated targets that had no part in tuning.

    python benches/held_out_peers.py AUTOMAZE

Each figure is the median of five seeds. AALpy's is the best of L# and KV, each with random Wp testing of two lengths.
It is charged as the agent is: a word already walked is free, and so is the test of a hypothesis that is right.
"""

import random
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any

import aalpy  # type: ignore[import-untyped]
from aalpy.learning_algs import run_KV, run_Lsharp  # type: ignore[import-untyped]
from aalpy.oracles import RandomWpMethodEqOracle  # type: ignore[import-untyped]
from held_out import cost

MAZES = ["9x7", "11x7", "9x9"]
RULES = [".*a.*b.*", "[^a]*(a[^a]*a[^a]*)+"]
ROOM = '["@..a", ".#..", "b..G"]'
RANDOM = [("dfa", 40, 3, 2), ("dfa", 70, 2, 2), ("mealy", 30, 5, 3), ("mealy", 60, 3, 2), ("moore", 40, 3, 3)]
TEST_LENGTHS = [5, 20]


class Metered(aalpy.SUL):  # type: ignore[misc]
    """Counts the actions that the agent's own oracle would take for the same words."""

    def __init__(self, machine: Any) -> None:
        super().__init__()
        self.inner = aalpy.AutomatonSUL(machine)
        self.root: dict[str, Any] = {}
        self.node = self.standing = self.root
        self.unpaid, self.actions = 0, 1

    def pre(self) -> None:
        self.inner.pre()
        self.node = self.root
        self.unpaid = 0 if self.standing is self.root else 1

    def post(self) -> None:
        pass

    def step(self, letter: str | None) -> Any:
        if letter is not None:
            self.unpaid += 1
            if letter not in self.node:
                self.standing = self.node[letter] = {}
                self.actions += self.unpaid
            self.node = self.node[letter]
            if self.node is self.standing:
                self.unpaid = 0
        return self.inner.step(letter)


def actions_of_aalpy(machine: Any, kind: str, learner: Any, length: int, seed: int) -> int:
    class Refereed(RandomWpMethodEqOracle):  # type: ignore[misc]
        def find_cex(self, hypothesis: Any) -> Any:
            return None if aalpy.bisimilar(machine, hypothesis) else super().find_cex(hypothesis)

    random.seed(seed)
    alphabet, sul = machine.get_input_alphabet(), Metered(machine)
    learner(alphabet, sul, Refereed(alphabet, sul, expected_length=length, num_tests=10**9), kind, print_level=0)
    return sul.actions


def targets(binary: str, folder: Path) -> Iterator[tuple[str, str, Path, Path]]:
    """A name, a kind, what automaze is given, and the same machine as DOT."""
    scenes = {f"maze {size}": folder / f"{size}.ron" for size in MAZES}
    for seed, (size, path) in enumerate(zip(MAZES, scenes.values()), 301):
        options = ["--maze", size, "--keys", "1", "--seed", str(seed)]
        subprocess.run([binary, "new", str(path), *options], capture_output=True, check=True)
    for number, rule in enumerate(RULES):
        parts = f"""legend: {{'a': Mark, 'b': Mark}}, rules: {{"r": Marks("{rule}")}}, accept: All([OnGoal, Rule("r")])"""
        scenes[f"room with {rule}"] = path = folder / f"room-{number}.ron"
        path.write_text(f'Scene(name: "room", map: {ROOM}, {parts})', encoding="utf-8")
    for name, path in scenes.items():
        dot = path.with_suffix(".dot")
        subprocess.run([binary, "run", str(path), "--machine", "moore", "--out", str(dot)], capture_output=True, check=True)
        yield name, "moore", path, dot
    for kind, states, inputs, outputs in RANDOM:
        random.seed(1_000 + states)
        path = folder / f"{kind}-{states}.dot"
        aalpy.generate_random_deterministic_automata(kind, states, inputs, outputs).save(str(path.with_suffix("")))
        yield f"random {kind}, {inputs} inputs", kind, path, path


def main(binary: str) -> None:
    ratios: dict[str, list[float]] = {"worlds": [], "random machines": []}
    with tempfile.TemporaryDirectory() as folder:
        for name, kind, given, dot in targets(binary, Path(folder)):
            machine = aalpy.load_automaton_from_file(dot, kind)
            peer = min(
                statistics.median(actions_of_aalpy(machine, kind, learner, length, seed) for seed in range(1, 6))
                for learner, length in product([run_Lsharp, run_KV], TEST_LENGTHS)
            )
            ours = cost(binary, given, "--machine", kind)
            ratios["random machines" if given == dot else "worlds"].append(ours / peer)
            print(f"{name}\t{machine.size}\t{ours:,.0f}\t{peer:,.0f}\t{ours / peer:.3f}", flush=True)
    for group, each in ratios.items():
        print(f"geometric mean, {group}\t\t\t\t{statistics.geometric_mean(each):.3f}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
