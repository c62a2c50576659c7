"""Actions to the exact automaton: beside recorded figures, or with one part of the agent left out.

    python3 benches/actions.py AUTOMAZE against TABLE.tsv [SEEDS]
    python3 benches/actions.py AUTOMAZE ablation [SEEDS [NAME=FOLDER ..]]

A table's first column names targets beside it, and its column `actions` has the figures to compare with.
Each NAME=FOLDER adds a column to the ablation, from the scenes and machines in that folder.
"""

import csv
import json
import re
import statistics
import subprocess
import sys
from pathlib import Path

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


def against(binary: str, table: Path, seeds: str) -> None:
    gains = []
    with table.open(encoding="utf-8") as rows:
        for row in csv.DictReader(rows, delimiter="\t"):
            name = Path(next(iter(row.values()))).stem
            target = str(next(table.parent.glob(f"{name}.*")))
            ours, theirs = statistics.median(actions(binary, [target], seeds)[target]), int(row["actions"])
            gains.append(theirs / ours)
            print(f"{name}\t{ours:,.0f}\t{theirs:,}\t{gains[-1]:.2f}", flush=True)
    print(f"geometric mean\t\t\t{statistics.geometric_mean(gains):.2f}")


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
        case [program, "ablation", *given]:
            ablation(program, given[0] if given else "1..5", given[1:])
        case _:
            sys.exit(__doc__)
