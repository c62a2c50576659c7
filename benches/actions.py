"""Actions to the exact automaton: beside recorded figures, or with one part of the agent left out.

    python3 benches/actions.py AUTOMAZE against TABLE.tsv [SEEDS]
    python3 benches/actions.py AUTOMAZE peers [SEEDS [FOLDER]]
    python3 benches/actions.py AUTOMAZE ablation [SEEDS [NAME=FOLDER ..]]

A table's first column names targets beside it, and its column `actions` has the figures to compare with.
`peers` compares with the best that LearnLib 0.18.0 and AALpy 2.0.0 need. Their random automata are not part of this
project: FOLDER holds them, as random-100.dot and random-1000.dot, and without it others of the same size are drawn.
Each NAME=FOLDER adds a column to the ablation, from the scenes and machines in that folder.
"""

import csv
import json
import re
import statistics
import subprocess
import sys
from pathlib import Path

PEERS_WITH_SIGHT = {
    "key-and-door": 448, "ice-cave": 1_972, "chimes": 23_735, "three-keys": 50_656,
    "two-crates": 203_440, "rover": 726_430, "labyrinth": 2_538_992, "office": 8_968_399,
}
PEERS_BLIND = {
    "key-and-door": 5_718, "chimes": 42_804, "ice-cave": 174_885, "random-100": 14_449, "random-1000": 288_574,
}
ABLATION_BUDGET = 1_000_000
SUITES: dict[str, list[str]] = {
    "blind": ["key-and-door", "chimes", "ice-cave", "--blind"],
    "random": ["random:300,2,1", "random:1000,4,1"],
    "rare words": ["regex:yes|no", "regex:abcdef", "regex:(a{100})*b", "regex:true|null", "regex:aaba|ab{9}"],
}


def actions(binary: str, arguments: list[str], seeds: str) -> dict[str, list[int]]:
    """For each target, the actions of each seed. A run that is not exact has spent its budget."""
    command = [binary, "bench", *arguments, "--learner", "lazy-iid", "--seeds", seeds, "--json"]
    spent: dict[str, list[int]] = {}
    for line in subprocess.run(command, capture_output=True, check=False).stdout.splitlines():
        report = json.loads(line)
        spent.setdefault(report["target"], []).append(report["steps"] + report["resets"])
    return spent


def compare(binary: str, recorded: dict[str, int], seeds: str, options: list[str]) -> None:
    """Prints each target's median beside its recorded figure, and the ratio both ways round."""
    ratios = []
    print("target", "ours", "theirs", "ratio", "gain", sep="\t")
    for target, theirs in recorded.items():
        ours = statistics.median(actions(binary, [target, *options], seeds)[target])
        ratios.append(ours / theirs)
        print(f"{Path(target).stem}\t{ours:,.0f}\t{theirs:,}\t{ours / theirs:.3f}\t{theirs / ours:.2f}", flush=True)
    mean = statistics.geometric_mean(ratios)
    print(f"geometric mean\t\t\t{mean:.3f}\t{1 / mean:.2f}")


def against(binary: str, table: Path, seeds: str) -> None:
    recorded = {}
    with table.open(encoding="utf-8") as rows:
        for row in csv.DictReader(rows, delimiter="\t"):
            name = Path(next(iter(row.values()))).stem
            recorded[str(next(table.parent.glob(f"{name}.*")))] = int(row["actions"])
    compare(binary, recorded, seeds, [])


def peers(binary: str, seeds: str = "1..5", folder: str | None = None) -> None:
    def target(name: str) -> str:
        if not name.startswith("random-"):
            return name
        return str(Path(folder, f"{name}.dot")) if folder else name.replace("-", ":") + ",4,1"

    for title, recorded, options in (("with sight", PEERS_WITH_SIGHT, []), ("blind", PEERS_BLIND, ["--blind"])):
        print(title)
        compare(binary, {target(name): theirs for name, theirs in recorded.items()}, seeds, options)


def parts(binary: str) -> list[str]:
    refusal = subprocess.run([binary, "run", "chimes", "--without", "?"], capture_output=True, text=True, check=False)
    listed = re.search(r"possible values: ([^\]]*)", refusal.stderr)
    return re.findall(r"[\w-]+", listed[1]) if listed else []


def ablation(binary: str, seeds: str, folders: list[str]) -> None:
    suites = dict(SUITES)
    for name, folder in (column.split("=", 1) for column in folders):
        suites[name] = sorted(str(path) for path in Path(folder).iterdir() if path.suffix in (".ron", ".dot"))

    def costs(options: list[str]) -> list[dict[str, float]]:
        runs = (actions(binary, [*suite, "--max-actions", str(ABLATION_BUDGET), *options], seeds) for suite in suites.values())
        return [{target: statistics.geometric_mean(spent) for target, spent in run.items()} for run in runs]

    usual = costs([])
    print("without", *suites, sep="\t")
    for part in parts(binary):
        ratios = [[new[target] / old[target] for target in old] for new, old in zip(costs(["--without", part]), usual)]
        print(part, *(f"{statistics.geometric_mean(each):.2f} ({max(each):.1f})" for each in ratios), sep="\t", flush=True)


if __name__ == "__main__":
    match sys.argv[1:]:
        case [program, "against", path, *given]:
            against(program, Path(path), given[0] if given else "1..5")
        case [program, "peers", *given]:
            peers(program, *given)
        case [program, "ablation", *given]:
            ablation(program, given[0] if given else "1..5", given[1:])
        case _:
            sys.exit(__doc__)
