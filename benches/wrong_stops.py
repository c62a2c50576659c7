#!/usr/bin/env python3
"""How often an unaided run is satisfied with a wrong automaton, and what it costs beside a refereed one.

    cargo build --release --no-default-features --bin automaze --example bench_rules
    python3 benches/wrong_stops.py target/release/automaze

The targets are patterns and generated worlds that the stopping rule was not set on. With --shared, those that
it was set on follow in a second table. A median is allowed 200,000 actions plus ten times the refereed one.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

PATTERNS = [
    # A rare second word
    "on|off",
    "up|down",
    "get|put",
    "x|yzzy",
    "ok|fail",
    "(ab)*|ccd",
    # A bound on length
    "[abc]{1,40}",
    "[01]{2,100}",
    "a[ab]{0,50}",
    # A counter
    "(b*a){0,30}b*",
    "a{12}b|b",
    "(a{17})*|b+",
]
TUNING_PATTERNS = ["yes|no", "a|bcd", "[ab]{1,64}"]
TUNING_FILES = [
    *(f"rules/{name}.ron" for name in ["knock-s", "knock-m", "gait-s"]),
    *(f"stopping/{name}.ron" for name in ["two-recipes", "exactly-abc", "corners-abcd", "office-abcd"]),
    *(f"outside/mealy/{name}.dot" for name in ["tls-openssl", "mqtt-mosquitto", "tcp-linux-client"]),
]


@dataclass
class Row:
    name: str
    arguments: list[str]


@dataclass
class Run:
    actions: int
    is_exact: bool
    is_wrong_stop: bool


def bench(binary: Path, arguments: list[str]) -> list[Run]:
    finished = subprocess.run([binary, "bench", "--json", *arguments], capture_output=True, text=True, check=False)
    if finished.returncode not in (0, 1):
        sys.exit(finished.stderr)
    return [
        Run(
            actions=report["steps"] + report["resets"],
            is_exact=report["verdict"] == "exact",
            is_wrong_stop=report["verdict"] == "differs" and report["stopped"] == "satisfied",
        )
        for report in map(json.loads, finished.stdout.splitlines())
    ]


def patterns(texts: Iterable[str]) -> list[Row]:
    return [Row(f"regex:{text}", [f"regex:{text}"]) for text in texts]


def held_out_worlds(binary: Path, folder: Path) -> list[Row]:
    generator = binary.parent / "examples" / "bench_rules"
    if not generator.exists():
        sys.exit(f"{generator} is missing: build it with --example bench_rules")
    subprocess.run([generator, "write", folder, "1"], check=True)
    return [Row(path.stem.removeprefix("held-out-"), [str(path)]) for path in sorted(folder.glob("held-out-*.ron"))]


def tuning_targets(shared: Path) -> list[Row]:
    scenes = [Row("key-and-door --blind", ["key-and-door", "--blind"]), Row("office", ["office"])]
    return patterns(TUNING_PATTERNS) + scenes + [Row(Path(name).stem, [str(shared / name)]) for name in TUNING_FILES]


def print_table(binary: Path, rows: list[Row], options: list[str]) -> None:
    print("| target | exact | satisfied and wrong | median actions | with a referee | allowed |")
    print("| --- | --: | --: | --: | --: | --: |")
    every_run: list[Run] = []
    for row in rows:
        runs = bench(binary, [*row.arguments, *options, "--unaided"])
        unaided, refereed = (
            round(statistics.median(run.actions for run in some))
            for some in (runs, bench(binary, [*row.arguments, *options]))
        )
        name = row.name.replace("|", r"\|")
        print(f"| `{name}` | {shares(runs)} | {unaided:,} | {refereed:,} | {200_000 + 10 * refereed:,} |", flush=True)
        every_run += runs
    print(f"| all | {shares(every_run)} | | | |\n")


def shares(runs: list[Run]) -> str:
    return f"{sum(run.is_exact for run in runs)} of {len(runs)} | {sum(run.is_wrong_stop for run in runs)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("automaze", type=Path)
    parser.add_argument("--seeds", default="1..10")
    parser.add_argument("--effort", default="1")
    parser.add_argument("--shared", type=Path, help="a folder with rules/, stopping/ and outside/mealy/")
    args = parser.parse_args()
    options = ["--seeds", args.seeds, "--effort", args.effort, "--learner", "lazy-iid", "--max-actions", "20000000"]
    with tempfile.TemporaryDirectory() as folder:
        print_table(args.automaze, patterns(PATTERNS) + held_out_worlds(args.automaze, Path(folder)), options)
    if args.shared:
        print_table(args.automaze, tuning_targets(args.shared), options)


if __name__ == "__main__":
    main()
