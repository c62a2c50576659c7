#!/usr/bin/env bash
# Times `grade` on 1,000 files of every kind, one in ten of them faulty: benches/grading.sh target/release/automaze
set -euo pipefail
automaze=$(realpath "$1")
work=$(realpath "$(dirname "$0")/../tests/classroom/version-1.guess")
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
mkdir automata guesses

for seed in $(seq 100); do
    outs=()
    for name in 1.dot 2.dot 3.dot 4.jff 5.jff 6.jff 7.json; do outs+=(--out "automata/$seed-$name"); done
    "$automaze" check "random:$((seed / 2 + 2)),2,$seed" "${outs[@]}" >/dev/null 2>&1
    echo '(a|b)*abb' >"automata/$seed-8.txt"
    echo "(a|b)*a(a|b){$((seed % 8))}" >"automata/$seed-9.txt"
    head -c 60 "automata/$seed-4.jff" >"automata/$seed-10.jff"
done
for copy in $(seq 1000); do cp "$work" "guesses/$copy.guess"; done

time "$automaze" grade 'regex:(a|b)*abb' automata --csv automata.csv >/dev/null || true
time "$automaze" grade ladder-1 guesses --csv guesses.csv >/dev/null
