#!/usr/bin/env python3
"""What a tenth of slips, or of wrong views, costs: noise_costs.py AUTOMAZE SEEDS SCENE.ron..

A run is within its allowance if it ends exact in 5 times the clean scene's median actions, or in 5,000.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean, median

FAULTS = ["slip", "noise"]


def actions(automaze: str, seeds: str, text: str, budget: int) -> list[float]:
    """Infinite for a run that does not end exact."""
    with tempfile.TemporaryDirectory() as folder:
        scene = Path(folder) / "scene.ron"
        scene.write_text(text)
        options = ["--learner", "lazy-iid", "--seeds", seeds, "--max-actions", str(budget), "--json"]
        output = subprocess.run([automaze, "bench", scene, *options], capture_output=True, text=True, check=False)
    reports = map(json.loads, output.stdout.splitlines())
    return [it["steps"] + it["resets"] if it["verdict"] == "exact" else float("inf") for it in reports]


def main() -> None:
    automaze, seeds, *scenes = sys.argv[1:]
    print("| scene | clean |", " | ".join(f"`{fault}`: times | within | exact" for fault in FAULTS), "|")
    print("| --- |" + " --: |" * (1 + 3 * len(FAULTS)))
    ratios: dict[str, list[float]] = {fault: [] for fault in FAULTS}
    for path in map(Path, scenes):
        text = path.read_text()
        clean = median(actions(automaze, seeds, text, 20_000_000))
        allowed = max(5 * clean, 5_000)
        cells = [path.stem, f"{clean:,.0f}"]
        for fault in FAULTS:
            runs = actions(automaze, seeds, text.replace("Scene(", f"Scene({fault}: 0.1,", 1), int(6 * allowed))
            ratios[fault].append(median(runs) / clean)
            within, exact = sum(run <= allowed for run in runs), sum(run < float("inf") for run in runs)
            cells += [f"{ratios[fault][-1]:.1f}", str(within), str(exact)]
        print("|", " | ".join(cells), "|", flush=True)
    print("| geometric mean | |", " | ".join(f"{geometric_mean(ratios[fault]):.1f} | |" for fault in FAULTS), "|")


if __name__ == "__main__":
    main()
