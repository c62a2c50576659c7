#!/usr/bin/env bash
# Real files that other programs wrote. They are under their own licences, so they live beside the project.
set -euo pipefail

outside=${OUTSIDE:-../shared/outside}
if [ ! -d "$outside" ]; then
    echo "skipped: there is no $outside"
    exit 0
fi

# expect STATUS TEXT COMMAND FILE [OPTION..]
expect() {
    local status=0 output
    output=$("$AUTOMAZE" "$3" "$outside/$4" "${@:5}" 2>&1) || status=$?
    if [ "$status" != "$1" ] || ! grep -qE -- "$2" <<<"$output"; then
        printf '%s\nexpected status %s and /%s/, got status %s:\n%s\n' "${*:3}" "$1" "$2" "$status" "$output" >&2
        exit 1
    fi
}
states() { expect 0 "\"states\":$1[,}]" check "${@:2}" --json; }
refused() { expect 2 "$1" check "$2"; }

states 5 dot/aalpy_tomita_3.dot
states 4 dot/automatalib_dfa.dot
states 5 dot/pysimpleautomata_dfa.dot
states 5 dot/automatalib_nfa.dot
states 7 jff/opendsa_NFA2DFA2a.jff
states 2 jff/automatarium_notes_crlf.jff
states 4 jff/opendsa_DFA_withTrapState.jff
states 3 jff/opendsa_EvenBinaryEvenOnesDFA.jff
states 13241 xsb/boxoban_hard_003.txt --level 1
states 338 xsb/boxoban_hard_003.txt --level 2
states 3 dot/aalpy_coffee_moore.dot
while read -r name size _; do
    states "$size" "mealy/$name.dot"
    expect 0 "exact, $size states of a Mealy machine" run "mealy/$name.dot"
done < <(tail -n +2 "$outside/mealy/peers.tsv")
refused 'pushdown automaton' jff/automatarium_simple_pda.jff
refused 'no start state' dot/learnlib_ttt_hyp.dot
expect 0 '"shortest":"(RD|DR)"' check movingai/pypibt_3x2.map --start 1,0 --goal 2,1 --json
expect 0 '"shortest":"LL"' check movingai/pypibt_3x2.map --start 2,1 --goal 0,1 --json
expect 0 '"states":[0-9]+' infer abbadingo/dfaminer_res4-1.txt --json
expect 0 '"states":[0-9]+' infer abbadingo/dfaminer_sample.txt --json
echo "every outside file gives its result"
