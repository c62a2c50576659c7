#!/usr/bin/env python3
"""How often `infer` copes with wrong labels, of ten seeds: wrong_labels.py AUTOMAZE"""

import json
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

SAMPLES = [
    ("regex:(a|b)*abb", "--random", 1_000),
    ("regex:(a|b)*abba(a|b)*", "--random", 1_000),
    ("tomita-3", "--random", 1_000),
    ("tomita-6", "--random", 1_000),
    ("tomita-7", "--random", 2_000),
    ("random:16,2,1", "--random", 2_000),
    ("random:12,4,1", "--random", 5_000),
    ("random:64,2,1", "--random", 10_000),
    ("key-and-door", "--balanced", 5_000),
]


def run(*arguments: object) -> subprocess.CompletedProcess[str]:
    return subprocess.run([sys.argv[1], *map(str, arguments)], capture_output=True, text=True, check=False)


def flipped(lines: list[str], rows: list[int]) -> str:
    return "\n".join(f"{1 - int(line[0])}{line[1:]}" if row in rows else line for row, line in enumerate(lines))


def trial(target: str, kind: str, count: int, seed: int, folder: Path) -> list[bool]:
    sample, learned = folder / "sample.txt", folder / "learned.json"
    lines = run("sample", target, kind, count, "--seed", seed).stdout.splitlines()
    wrong = random.Random(seed).sample(range(1, len(lines)), count // 100)

    def recovers(rows: list[int], *options: str) -> bool:
        sample.write_text(flipped(lines, rows))
        run("infer", sample, "--out", learned, *options)
        return run("compare", learned, target).returncode == 0

    def costly_lines(rows: list[int]) -> list[int]:
        sample.write_text(flipped(lines, rows))
        report = run("infer", sample, "--json")
        # A row that contradicts its own repeat is an error that names both lines.
        if report.returncode != 0:
            return [int(line) for line in re.findall(r"line (\d+)", report.stderr)]
        return list(json.loads(report.stdout).get("costly", {}).get("lines", []))

    return [recovers([]), recovers(wrong, "--noisy"), wrong[0] + 1 in costly_lines(wrong[:1]), bool(costly_lines([]))]


def main() -> None:
    print("| target | rows | exact when clean | at 1%, with `--noisy` | one wrong row is named | a right one is |")
    print("| --- | --: | --: | --: | --: | --: |")
    with tempfile.TemporaryDirectory() as folder:
        for target, kind, count in SAMPLES:
            trials = [trial(target, kind, count, seed, Path(folder)) for seed in range(1, 11)]
            name, counts = target.replace("|", "\\|"), " | ".join(str(sum(column)) for column in zip(*trials))
            print(f"| `{name}` | {count:,} | {counts} |", flush=True)


if __name__ == "__main__":
    main()
