#!/usr/bin/env bash
# AALpy loads our DOT and finds it equal to the same automaton built from our JSON, and we read what AALpy saves.
set -euo pipefail

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cat >"$folder/handshake.dot" <<'DOT'
digraph { __start0 -> p; p -> q [label="SYN(V,0)"]; q -> p [label="a < b & c"]; q [shape=doublecircle] }
DOT

for target in key-and-door 'regex:(a|b)*abb' 'regex:(0|1(01*0)*1)*' random:300,4,1 "$folder/handshake.dot"; do
    "$AUTOMAZE" check "$target" --out "$folder/ours.dot" --out "$folder/ours.json" >/dev/null
    "$PYTHON" - "$folder" >/dev/null <<'PYTHON'
import json
import sys
from pathlib import Path

from aalpy.automata import Dfa
from aalpy.utils import bisimilar, load_automaton_from_file, save_automaton_to_file

folder = Path(sys.argv[1])
table = json.loads((folder / "ours.json").read_text())
symbols = [int(name) if name.isdigit() else name for name in table["alphabet"]]
expected = Dfa.from_state_setup({
    f"q{state}": (state in table["accepting"], {symbol: f"q{target}" for symbol, target in zip(symbols, row)})
    for state, row in enumerate(table["transitions"])
})
loaded = load_automaton_from_file(folder / "ours.dot", "dfa")
assert loaded.size == expected.size and loaded.is_input_complete() and bisimilar(loaded, expected)
save_automaton_to_file(loaded, folder / "theirs.dot")
PYTHON
    "$AUTOMAZE" compare "$target" "$folder/theirs.dot"
done

# AALpy finds each Moore and Mealy machine that we learn equal to the file that it came from.
"$PYTHON" - "$AUTOMAZE" "$folder" "${OUTSIDE:-../shared/outside}" <<'PYTHON'
import contextlib
import io
import random
import subprocess
import sys
from pathlib import Path

from aalpy.utils import bisimilar, generate_random_deterministic_automata, load_automaton_from_file, save_automaton_to_file

automaze, folder, outside = sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])
random.seed(1)
files = [(path, "mealy") for path in sorted(outside.glob("mealy/*.dot"))]
files += [(path, "moore") for path in outside.glob("dot/*moore.dot")]
for kind in ["mealy", "moore"]:
    for states, inputs in [(5, [0, 1]), (30, ["go", "SYN(V,0)", "a b"])]:
        outputs = [7, "a|b & c", "text/html", "1,2", "<x>"]
        machine = generate_random_deterministic_automata(
            kind, states, len(inputs), len(outputs), custom_input_alphabet=inputs, custom_output_alphabet=outputs
        )
        files.append((folder / f"{kind}{states}.dot", kind))
        with contextlib.redirect_stdout(io.StringIO()):
            save_automaton_to_file(machine, files[-1][0])

for path, kind in files:
    subprocess.run([automaze, "run", path, "--out", folder / "learned.dot"], check=True, stdout=subprocess.DEVNULL)
    theirs, ours = load_automaton_from_file(path, kind), load_automaton_from_file(folder / "learned.dot", kind)
    # AALpy keeps the spaces of LearnLib's `input / output`, which LearnLib does not.
    trim = lambda name: name.strip() if isinstance(name, str) else name
    for state in theirs.states if kind == "mealy" else []:
        state.transitions = {trim(symbol): target for symbol, target in state.transitions.items()}
        state.output_fun = {trim(symbol): trim(output) for symbol, output in state.output_fun.items()}
    assert ours.size == theirs.size and ours.is_input_complete() and bisimilar(ours, theirs), path
print(f"AALpy finds {len(files)} learned machines equal")
PYTHON
