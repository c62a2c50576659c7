#!/usr/bin/env bash
# Compiles the TikZ and LaTeX that `render --part` writes, alone and inside a document, and reads names back.
set -euo pipefail

fail() { echo "latex.sh: $*" >&2; exit 1; }
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

compile() {
    pdflatex -interaction=nonstopmode -halt-on-error -no-shell-escape "$1.tex" >"$1.out" || { tail -20 "$1.out"; fail "$1"; }
    pdftotext -raw "$1.pdf"
}

cat >names.dot <<'EOF'
digraph { __start0 -> a; b [shape=doublecircle]
  a -> b [label="\\input{x}"]; b -> a [label="50%_#1"]; a -> a [label="$x^2$&~"]; b -> b [label="[*]--<b>|"]
  b -> c [label="café"]; c -> a [label="日ж"] }
EOF
cat >mealy.dot <<'EOF'
digraph { __start0 -> a; a -> b [label="c/[ok] {1}"]; a -> a [label="p/100%"]; b -> b [label="c/*"]; b -> a [label="p/_"] }
EOF

parts=()
while read -r name options; do
    # shellcheck disable=SC2086
    "$AUTOMAZE" render $options --out "$name.tex" 2>/dev/null || fail "$name was not written"
    compile "$name"
    pdfinfo "$name.pdf" | grep -q '^Pages: *1$' || fail "$name is not one page"
    ! grep -q 'Overfull\|Missing character' "$name.log" || fail "$name does not fit its page or its fonts"
    parts+=("\\input{$name}\\par")
done <<'EOF'
graph names.dot --part automaton
table names.dot --part table --learner iid
mealy mealy.dot --part automaton
moore mealy.dot --part automaton --machine moore
draft key-and-door --part automaton --at split:9
split key-and-door --part table --at split:9
turns rover --part automaton
large office --part automaton
EOF

for name in '\input{x}' '50%_#1' '$x^2$&~' '[*]--<b>|' '[U+65E5][U+0436]'; do
    grep -qF -- "$name" graph.txt && grep -qF -- "$name" table.txt || fail "$name did not stay text"
done

printf '%s\n' '\documentclass{article}\usepackage{colortbl,tikz}\usetikzlibrary{automata}\begin{document}' \
    "${parts[@]}" 'The end.\end{document}' >whole.tex
compile whole
grep -q 'The end' whole.txt || fail "a part ended the document that took it in"
