"""Has each library write automata, and holds our reading of them against the library's own verdicts."""

import contextlib
import io
import itertools
import json
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from aalpy import utils as aalpy  # type: ignore
from automata.fa.gnfa import GNFA  # type: ignore
from automata.fa.nfa import NFA  # type: ignore
from automata.pda.npda import NPDA  # type: ignore
from pyformlang.finite_automaton import EpsilonNFA  # type: ignore
from pyformlang.fst import FST  # type: ignore
from pyformlang.pda import PDA  # type: ignore

Word = tuple[str, ...]
Accepts = Callable[[Word], bool]
# A symbol of None is an empty move.
Move = tuple[int, str | None, int]

ALPHABETS = [
    ["a", "b"],
    ["0", "1", "2"],
    ["down", "up", "left"],
    ["10", "11", "1"],
    ["(", ")", ","],
    ["λ", "eps", "é"],
    ["<", '"', "&", "go on"],
    ["f(x,y)", "a-z", "/"],
]
ROUNDS = 6
LONGEST_WORD = 4


def random_moves(symbols: list[str], states: int) -> list[Move]:
    labels: list[str | None] = [*symbols, None]
    return [
        (source, label, target)
        for source, label, target in itertools.product(range(states), labels, range(states))
        if random.random() < (0.4 if label is None else 1.0) / states
    ]


def by_pyformlang(moves: list[Move], finals: set[int], path: Path) -> Iterator[Accepts]:
    nfa = EpsilonNFA()
    nfa.add_start_state(0)
    for state in finals:
        nfa.add_final_state(state)
    for source, symbol, target in moves:
        nfa.add_transition(source, symbol or "epsilon", target)
    for automaton in [nfa, nfa.to_deterministic()]:
        automaton.write_as_dot(path)
        yield nfa.accepts


def by_automata_lib(moves: list[Move], finals: set[int], symbols: list[str], states: int, path: Path) -> Accepts:
    table: dict[int, dict[str, set[int]]] = {state: {} for state in range(states)}
    for source, symbol, target in moves:
        table[source].setdefault(symbol or "", set()).add(target)
    nfa = NFA(states=set(table), input_symbols=set(symbols), transitions=table, initial_state=0, final_states=finals)
    nfa.show_diagram(path=path)
    return lambda word: bool(nfa.accepts_input(word))  # type: ignore


def read(path: Path) -> subprocess.CompletedProcess[str]:
    command = [sys.argv[1], "check", str(path), "--out", str(path.with_suffix(".json"))]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def expect_language(path: Path, symbols: list[str], accepts: Accepts) -> None:
    result = read(path)
    assert result.returncode != 2, f"{result.stderr}\n{path.read_text()}"
    table = json.loads(path.with_suffix(".json").read_text())
    columns = {symbol: column for column, symbol in enumerate(table["alphabet"])}
    assert set(columns) <= set(symbols), f"the symbols are {list(columns)} in\n{path.read_text()}"

    def we_accept(word: Word) -> bool:
        state = table["start"]
        for symbol in word:
            if symbol not in columns:
                return False
            state = table["transitions"][state][columns[symbol]]
        return state in table["accepting"]

    for length in range(LONGEST_WORD + 1):
        for word in itertools.product(symbols, repeat=length):
            assert we_accept(word) == accepts(word), f"we differ on {word} in\n{path.read_text()}"


def expect_refusal(path: Path, kind: str) -> None:
    result = read(path)
    assert result.returncode == 2 and kind in result.stderr, f"no {kind}: {result.stderr}\n{path.read_text()}"


def check_acceptors(path: Path) -> None:
    for symbols, states in itertools.product(ALPHABETS, range(1, ROUNDS + 1)):
        moves = random_moves(symbols, states)
        finals = {states - 1, random.randrange(states)}
        for accepts in by_pyformlang(moves, finals, path):
            expect_language(path, symbols, accepts)
        expect_language(path, symbols, by_automata_lib(moves, finals, symbols, states, path))
    traced = NFA.from_regex("(a|b)*abb")
    traced.show_diagram("abb", path=path)
    expect_language(path, ["a", "b"], lambda word: word[-3:] == ("a", "b", "b"))


def check_other_machines(path: Path) -> None:
    pda = PDA(start_state="p", start_stack_symbol="Z", final_states={"q"})
    pda.add_transition("p", "a", "Z", "q", ["A", "Z"])
    pda.write_as_dot(path)
    expect_refusal(path, "pushdown")

    fst = FST()
    fst.add_start_state("p")
    fst.add_final_state("q")
    fst.add_transition("p", "a", "q", ["x", "y"])
    fst.write_as_dot(path)
    expect_refusal(path, "transducer")

    NPDA(
        states={"p", "q"},
        input_symbols={"a"},
        stack_symbols={"Z"},
        transitions={"p": {"a": {"Z": {("q", ("Z", "Z"))}}}},
        initial_state="p",
        initial_stack_symbol="Z",
        final_states={"q"},
    ).show_diagram(path=path)
    expect_refusal(path, "pushdown")

    GNFA(
        states={"p", "q"}, input_symbols={"a", "b"}, transitions={"p": {"q": "ab*"}}, initial_state="p", final_state="q"
    ).show_diagram(path=path)
    expect_refusal(path, "regular expressions")

    for machine, kind in [
        (aalpy.generate_random_mdp(4, 2, 3), "decision process"),
        (aalpy.generate_random_smm(4, 2, 3), "decision process"),
        (aalpy.generate_random_markov_chain(4), "Markov chain"),
        (aalpy.generate_random_sevpa(3, 2, 2, 2, 0.5, 0.9), "pushdown"),
    ]:
        with contextlib.redirect_stdout(io.StringIO()):
            aalpy.save_automaton_to_file(machine, path)
        expect_refusal(path, kind)


def check_outputs(path: Path) -> None:
    for kind, symbols in itertools.product(["mealy", "moore"], ALPHABETS[:4]):
        outputs = ["ok", "RST(0,1)", "a|b & c", "text/html"]
        machine = aalpy.generate_random_deterministic_automata(
            kind, 6, len(symbols), len(outputs), custom_input_alphabet=symbols, custom_output_alphabet=outputs
        )
        with contextlib.redirect_stdout(io.StringIO()):
            aalpy.save_automaton_to_file(machine, path)
        result = read(path)
        assert result.returncode == 0, f"{result.stderr}\n{path.read_text()}"
        table = json.loads(path.with_suffix(".json").read_text())
        assert table["machine"] == kind
        for word in itertools.product(symbols, repeat=LONGEST_WORD):
            machine.reset_to_initial()
            state = table["start"]
            for symbol in word:
                column = table["alphabet"].index(symbol)
                before, state = state, table["transitions"][state][column]
                ours = table["outputs"][before][column] if kind == "mealy" else table["outputs"][state]
                assert ours == machine.step(symbol), f"we differ on {word} in\n{path.read_text()}"


def main() -> None:
    random.seed(1)
    with tempfile.TemporaryDirectory() as folder:
        check_acceptors(Path(folder) / "written.dot")
        check_other_machines(Path(folder) / "written.dot")
        check_outputs(Path(folder) / "written.dot")
    print("each library's output is read as it means it")


if __name__ == "__main__":
    main()
