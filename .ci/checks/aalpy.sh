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
