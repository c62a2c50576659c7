#!/usr/bin/env bash
# Gymnasium's FrozenLake: a lake that seldom slips has the automaton of one that never does, and the usual one
# gives a map that AALpy loads as an MDP, with the lake's own probabilities.
set -euo pipefail
export PYTHONDONTWRITEBYTECODE=1

folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
lake=("$PYTHON" examples/gymnasium_adapter.py FrozenLake-v1)

"$AUTOMAZE" run --effort 0.02 --out "$folder/firm.dot" -- "${lake[@]}" is_slippery=False >/dev/null
"$AUTOMAZE" run --effort 0.05 --noisy --out "$folder/wet.dot" -- "${lake[@]}" success_rate=0.9 --noisy | grep measured
"$AUTOMAZE" compare "$folder/firm.dot" "$folder/wet.dot"

status=0
"$AUTOMAZE" run --noisy --out "$folder/map.dot" -- "${lake[@]}" --noisy >"$folder/report" || status=$?
[[ $status = 1 ]]
grep 'no outcome dominates:' "$folder/report"

"$PYTHON" - "$folder/map.dot" <<'PYTHON'
import sys
from collections import Counter

import gymnasium
from aalpy.utils import load_automaton_from_file

mdp = load_automaton_from_file(sys.argv[1], "mdp")
table = gymnasium.make("FrozenLake-v1").unwrapped.P
cell = lambda state: int(state.output.split()[0])
assert sorted(map(cell, mdp.states)) == sorted(table) and cell(mdp.initial_state) == 0 and mdp.is_input_complete()
worst = 0.0
for state in mdp.states:
    for action, outcomes in state.transitions.items():
        assert abs(sum(chance for _, chance in outcomes) - 1) < 1e-9
        error = Counter({cell(target): chance for target, chance in outcomes})
        for chance, target, *_ in table[cell(state)][action]:
            error[target] -= chance
        worst = max(worst, *map(abs, error.values()))
assert worst < 0.1, worst
print(f"AALpy loads {mdp.size} states, whose probabilities are within {worst:.3f} of the lake's")
PYTHON
