#!/usr/bin/env python3
"""Learns MiniGrid environments through the adapter, and checks each against a search of its states.

    python benches/minigrid_costs.py target/release/automaze MiniGrid-DoorKey-5x5-v0 MiniGrid-DoorKey-8x8-v0

The exit status is 1 unless every automaton is exact.
"""

import argparse
import copy
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import gymnasium

ADAPTER = Path(__file__).resolve().parent.parent / "examples" / "gymnasium_adapter.py"


def true_automaton(env_id, actions):
    """Searches copies of the environment itself, so that it shares no code with the adapter."""
    start = gymnasium.make(f"minigrid:{env_id}").unwrapped
    start.reset(seed=0)
    start.gen_obs = lambda: None
    walls = {id(thing): thing for thing in start.grid.grid if thing and thing.type == "wall"}
    shared = {id(part): part for part in (start.action_space, start.observation_space, start.np_random)} | walls

    def state_of(env):
        things = tuple(thing and thing.encode() for thing in env.grid.grid)
        return tuple(map(int, env.agent_pos)), env.agent_dir, env.carrying and env.carrying.encode(), things

    # State 0 is the rewarded end, from which every move rejects.
    numbers, rows, queue = {state_of(start): 1}, [[None] * len(actions)], [start]
    for env in queue:
        row = []
        for action in actions:
            moved = copy.deepcopy(env, dict(shared))
            moved.step_count = 0
            _, reward, ended, _, _ = moved.step(moved.actions[action])
            if ended:
                row.append(0 if reward > 0 else None)
                continue
            row.append(numbers.setdefault(state_of(moved), len(numbers) + 1))
            if len(numbers) > len(queue):
                queue.append(moved)
        rows.append(row)
    table = {"alphabet": actions, "start": 1, "accepting": [0], "transitions": rows}
    return {"format": "automaze-dfa", "version": 1, **table}


def report_of(*command):
    finished = subprocess.run([*command[:2], "--json", *command[2:]], stdout=subprocess.PIPE, check=False)
    if finished.returncode > 1:
        sys.exit(finished.returncode)
    return json.loads(finished.stdout)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("automaze")
    parser.add_argument("env_ids", nargs="+")
    parser.add_argument("--effort", default="1")
    args = parser.parse_args()
    all_exact = True
    print("environment\tverdict\ttrue states\tsteps\tresets\tseconds")
    with tempfile.TemporaryDirectory() as folder:
        truth, learned = Path(folder, "truth.json"), Path(folder, "learned.json")
        for env_id in args.env_ids:
            learned.unlink(missing_ok=True)
            options = "--effort", args.effort, "--out", learned
            run = report_of(args.automaze, "run", *options, "--", sys.executable, ADAPTER, env_id)
            truth.write_text(json.dumps(true_automaton(env_id, json.loads(learned.read_text())["alphabet"])))
            compared = report_of(args.automaze, "compare", truth, learned)
            all_exact &= compared["equal"]
            verdict = "exact" if compared["equal"] else "differs"
            costs = run["steps"], run["resets"], round(run["seconds"], 2)
            print(env_id, verdict, compared["states"][0], *costs, sep="\t", flush=True)
    sys.exit(0 if all_exact else 1)


if __name__ == "__main__":
    main()
