"""Actions on generated targets that had no part in tuning. Each figure is the median of five seeds, or of 40 for `rare`.

    python3 benches/held_out.py AUTOMAZE actions BASELINE   rules about the actions, beside another build
    python3 benches/held_out.py AUTOMAZE rare BASELINE      patterns that accept few words, beside another build
    python3 benches/held_out.py AUTOMAZE mechanics          timers, levers and bells, beside no factoring
    python3 benches/held_out.py AUTOMAZE layers             gates and traps among things that move, beside no factoring
    python3 benches/held_out.py AUTOMAZE sight              mazes seen one cell round, beside full sight
    python3 benches/held_out.py AUTOMAZE no-reset           random machines and rooms, beside AALpy's hW

hW gets a test of 30 steps for each transition, and is not charged for its last one.
"""

import json
import random
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

BUDGET = 3_000_000
PATTERNS = [
    ".*L.*U.*U.*L.*",
    ".*U.*LL.*D.*",
    ".*(LD|UR).*UU.*",
    "[^U]*(U[^L]*L[^U]*)+",
    ".*U....",
    "(.*UD.*){2}",
    "(..)*U.*R",
    "[^L]*L[^U]*UU.*",
    ".*(LL|UU)[^L]*",
    ".*U[^R]*L.*DD",
    "(...)*L.*U.*",
    ".*(U.L|L.U).*",
]
RARE = {
    "ab": ["b{45}", "a{200}", "(ba){11}", "(aab){5}", "b{9}a", "ab{22}", "b{16}[ab]*", "aabbbababa", "a{4}b{4}a{4}", "a|b{18}", ".*(ab){5}"],
    "abc": ["c{14}", ".*b{10}.*", "cabbac", "(b{7})+", "[ab]{25}", "(ac){6}b"],
    "abcd": ["d{7}"],
    "enop": ["open"],
    "xyz": ["x{5}y{3}"],
}
# The thing that works a hidden counter, that counter, and the value at which it opens the gate.
MECHANICS = {
    "timed gate": ('on_enter: Set("n", STEPS)', "max: STEPS, per_tick: -1", 1),
    "lever": ('on_use: Add("n", 1)', "max: 1, wraps: true", 1),
    "crank": ('on_use: Add("n", 1)', "max: 3", 3),
    "bell": ('blocks: true, on_bump: Add("n", 1)', "max: 2", 2),
    "timed bell": ('blocks: true, on_bump: Set("n", STEPS)', "max: STEPS, per_tick: -1", 1),
}
# What lies in the room, and the rest of the scene. A vault at the right has the goal behind the gate `=`.
LAYERS = {
    "a gate and a crate": (
        "ab$",
        """legend: {'a': Mark, 'b': Mark, '=': Gate(Rule("r"))}, rules: {"r": Marks(".*a.*b.*")}""",
    ),
    "a gate and an apple": (
        "abt",
        """legend: {'a': Mark, 'b': Mark, 't': Thing(name: "apple", portable: true), '=': Gate(Rule("r"))},
        rules: {"r": Marks(".*a.*b.*")}, actions: {'U': Up, 'R': Right, 'D': Down, 'L': Left, 'p': PickUp, 'd': Drop}""",
    ),
    "hidden hearts and a crate": (
        "^^$",
        """legend: {'^': Thing(name: "thorn", on_enter: Sub("n", 1)), '=': Mark},
        counters: {"n": (max: 3, start: 3, hidden: true)}, ends_when: Is("n", 0)""",
    ),
    "hidden hearts and an apple": (
        "^^t",
        """legend: {'^': Thing(name: "thorn", on_enter: Sub("n", 1)), 't': Thing(name: "apple", portable: true), '=': Mark},
        counters: {"n": (max: 3, start: 3, hidden: true)}, ends_when: Is("n", 0),
        actions: {'U': Up, 'R': Right, 'D': Down, 'L': Left, 'p': PickUp, 'd': Drop}""",
    ),
}
MACHINES = [("mealy", 12, 3, 2), ("mealy", 50, 2, 3), ("mealy", 80, 3, 2), ("moore", 20, 2, 2), ("moore", 60, 3, 3)]
ROOMS = [(6, 4), (7, 6)]
MOVES = {"U": (0, -1), "R": (1, 0), "D": (0, 1), "L": (-1, 0)}

# A name, our cost, and the cost to compare it with.
Row = tuple[str, float, float]


def cost(binary: str, target: Path | str, *options: str, seeds: str = "1..5") -> float:
    """A run that is not exact has spent its budget."""
    command = [binary, "bench", str(target), "--seeds", seeds, "--max-actions", str(BUDGET), "--json", *options]
    reports = map(json.loads, subprocess.run(command, capture_output=True, check=False).stdout.splitlines())
    return statistics.median(report["steps"] + report["resets"] for report in reports)


def room(width: int, height: int, rng: random.Random) -> list[list[str]]:
    """Pillars stand apart, so the floor is all one piece."""
    return [["#" if x % 2 and y % 2 and rng.random() < 0.4 else "." for x in range(width)] for y in range(height)]


def action_rules(binary: str, folder: Path, baseline: str) -> Iterator[Row]:
    for seed, pattern in enumerate(PATTERNS):
        rng = random.Random(seed)
        cells = room(rng.randint(7, 13), rng.randint(6, 10), rng)
        cells[0][0], cells[-2][-2] = "@", "G"
        rows, scene = json.dumps(["".join(row) for row in cells]), folder / "room.ron"
        rule = f'rules: {{"r": Actions("{pattern}")}}, accept: All([OnGoal, Rule("r")])'
        scene.write_text(f'Scene(name: "room", map: {rows}, {rule})', encoding="utf-8")
        yield pattern, cost(binary, scene), cost(baseline, scene)


def rare(binary: str, _: Path, baseline: str) -> Iterator[Row]:
    for letters, patterns in RARE.items():
        for pattern in patterns:
            ours, other = (cost(it, f"regex:{pattern}", "--alphabet", letters, seeds="1..40") for it in (binary, baseline))
            yield pattern, ours, other


def mechanics(binary: str, folder: Path) -> Iterator[Row]:
    for seed, (name, (effect, counter, least)) in enumerate([*MECHANICS.items()] * 2):
        rng = random.Random(seed)
        width, height = rng.randint(7, 13), rng.randint(6, 10)
        cells = [[*row, "#", "."] for row in room(width, height, rng)]
        x, y = 2 * rng.randint(1, 3), 2 * rng.randint(1, 2)
        cells[0][0], cells[y][x], cells[0][width], cells[-1][-1] = "@", "b", "=", "G"
        rows, scene = json.dumps(["".join(row) for row in cells]), folder / "vault.ron"
        parts = (
            f'counters: {{"n": ({counter}, hidden: true)}}, '
            f"legend: {{'b': Thing(name: \"b\", {effect}), '=': Gate(AtLeast(\"n\", {least}))}}, "
            "actions: {'U': Up, 'R': Right, 'D': Down, 'L': Left, 'u': Use}"
        ).replace("STEPS", str(width - x + y + 3))
        scene.write_text(f'Scene(name: "vault", map: {rows}, {parts})', encoding="utf-8")
        yield name, cost(binary, scene), cost(binary, scene, "--without", "factoring")


def layers(binary: str, folder: Path) -> Iterator[Row]:
    for seed, (name, (things, parts)) in enumerate([*LAYERS.items()] * 2, 300):
        rng = random.Random(seed)
        width, height = rng.randint(6, 9), rng.randint(5, 7)
        cells = [[*row, "#", "."] for row in room(width, height, rng)]
        inner = [(x, y) for y in range(1, height - 1) for x in range(1, width - 1) if cells[y][x] == "."]
        for letter, (x, y) in zip(things, rng.sample(inner, len(things))):
            cells[y][x] = letter
        cells[0][0], cells[0][width], cells[-1][-1] = "@", "=", "G"
        rows, scene = json.dumps(["".join(row) for row in cells]), folder / "vault.ron"
        scene.write_text(f'Scene(name: "vault", map: {rows}, {parts})', encoding="utf-8")
        yield name, cost(binary, scene), cost(binary, scene, "--without", "factoring")


def sight(binary: str, folder: Path) -> Iterator[Row]:
    for seed in range(201, 213):
        full, limited = folder / f"full-{seed}.ron", folder / "limited.ron"
        options = ["--maze", "15x15", "--keys", str(seed % 3), "--seed", str(seed)]
        subprocess.run([binary, "new", str(full), *options], capture_output=True, check=True)
        text = full.read_text(encoding="utf-8").replace("Scene(", "Scene(sight: Around(1),", 1)
        limited.write_text(text, encoding="utf-8")
        yield f"maze {seed}", cost(binary, limited), cost(binary, full)


def walls_only(width: int, height: int) -> Any:
    from aalpy import MooreMachine  # type: ignore[import-untyped]

    cells = room(width, height, random.Random(width))
    floor = {(x, y) for y in range(height) for x in range(width) if cells[y][x] == "."}
    setup = {}
    for x, y in sorted(floor):
        ends = {move: (x + dx, y + dy) if (x + dx, y + dy) in floor else (x, y) for move, (dx, dy) in MOVES.items()}
        walls = "".join(move for move, end in ends.items() if end == (x, y))
        setup[f"s{x}_{y}"] = (f"w{walls}", {move: f"s{end[0]}_{end[1]}" for move, end in ends.items()})
    return MooreMachine.from_state_setup(setup)


def random_machine(kind: str, states: int, inputs: int, outputs: int) -> Any:
    from aalpy import generate_random_deterministic_automata

    random.seed(states)
    while True:
        machine = generate_random_deterministic_automata(kind, states, inputs, outputs)
        if machine.is_strongly_connected():
            return machine


def steps_of_hw(machine: Any, kind: str, seed: int) -> int:
    from aalpy import AutomatonSUL, RandomhWOracle, run_hW

    random.seed(seed)
    alphabet = machine.get_input_alphabet()
    test = 30 * machine.size * len(alphabet)
    machine.reset_to_initial()
    sul, oracle = AutomatonSUL(machine), RandomhWOracle(test, reset_testing_counter=True)
    _, data = run_hW(alphabet, sul, oracle, kind, query_for_initial_state=False, return_data=True, print_level=0)
    return int(data["steps_learning"] + data["steps_eq_oracle"] - test)


def no_reset(binary: str, folder: Path) -> Iterator[Row]:
    targets = [(" ".join(map(str, shape)), shape[0], random_machine(*shape)) for shape in MACHINES]
    targets += [(f"room {width}x{height}", "moore", walls_only(width, height)) for width, height in ROOMS]
    for name, kind, machine in targets:
        machine.save(str(folder / "machine"))
        peer = statistics.median(steps_of_hw(machine, kind, seed) for seed in range(1, 6))
        yield name, cost(binary, folder / "machine.dot", "--no-reset"), peer


def main(binary: str, table: str, *rest: str) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder, ratios = Path(name), []
        tables = {"mechanics": mechanics, "layers": layers, "sight": sight, "no-reset": no_reset}
        beside_a_build = {"actions": action_rules, "rare": rare}
        rows = beside_a_build[table](binary, folder, *rest) if rest else tables[table](binary, folder)
        for target, ours, other in rows:
            ratios.append(ours / other)
            print(f"{target}\t{ours:,.0f}\t{other:,.0f}\t{ratios[-1]:.3f}", flush=True)
        print(f"geometric mean\t\t\t{statistics.geometric_mean(ratios):.3f}")


if __name__ == "__main__":
    match sys.argv[1:]:
        case [_, "actions" | "rare", _] | [_, "mechanics" | "layers" | "sight" | "no-reset"]:
            main(*sys.argv[1:])
        case _:
            sys.exit(__doc__)
