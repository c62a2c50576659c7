"""`load`, `infer` and `compare`."""

import json
import os
import reprlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, Unpack

from . import _core
from ._automaton import Automaton, counted
from ._errors import InputError
from ._options import Path, TargetOptions, Word, target_settings, warn, with_warnings
from ._result import Finding, automaton_of
from ._subjects import Actions
from ._words import Speller, by_name

Sample = Path | Mapping[Any, bool] | Iterable[tuple[Word, bool]]


def load(target: Path, **options: Unpack[TargetOptions]) -> Automaton:
    """The true automaton of a target: a scene, a pattern, or a file such as one that `save` wrote."""
    return Automaton(with_warnings(_core.Target.load(os.fsdecode(target), target_settings("load", options))).truth())


class Inference(Finding):
    """What `infer` gives."""

    __module__ = "automaze"

    def __repr__(self) -> str:
        return f"<automaze.Inference: {self.automaton._summary()}, from {counted(self.report['words'], 'word')}>"


def infer(
    sample: Sample,
    *,
    actions: Actions | None = None,
    learner: Literal["rpni", "blue-fringe", "scored"] | None = None,
    order: Literal["canonical", "alphabetical"] | None = None,
    noisy: bool = False,
    test: Sample | None = None,
) -> Inference:
    """Learns a DFA from labelled words alone, as `automaze infer` does.

    Args:
        sample: Pairs of a word and whether it is accepted, a dict of those, or a file in Abbadingo form.
        actions: The alphabet. By default it is what the words hold, and each letter of a text is a symbol unless
            some text has a space between two.
        learner: "blue-fringe" by default.
        order: The order in which states are considered.
        noisy: Some labels may be wrong. The report's `wrong_rows` lists those that are left out, counted from 0.
        test: A sample to score the result on, for the report's `accuracy`.
    """
    training, named = rows_of(sample, None if actions is None else by_name(actions))
    testing = None if test is None else rows_of(test, None, beside=named)[0]
    arguments = [f"--{name}={value}" for name, value in (("learner", learner), ("order", order)) if value is not None]
    found = _core.infer(training, testing, arguments + ["--noisy"] * bool(noisy))
    figures = {"seconds": found["seconds"], "accuracy": found["accuracy"], "wrong_rows": found["wrong_rows"]}
    report = json.loads(found["report"]) | {name: figure for name, figure in figures.items() if figure is not None}
    if found["doubt"]:
        warn(f"test: {found['doubt']}", stacklevel=2)
    if found["costly"]:
        rows, states = found["costly"]
        report["costly"] = {"rows": rows, "states": states}
        saving = f"{counted(states, 'state')} would do in place of {report['states']}"
        warn(f"without the rows {reprlib.repr(rows)}, {saving}. If labels may be wrong, give noisy=True", stacklevel=2)
    return Inference(Automaton(found["automaton"], named), report)


def rows_of(
    sample: Sample, named: dict[str, Any] | None, beside: Mapping[str, Any] | None = None
) -> tuple["_core._Sample", dict[str, Any] | None]:
    """The sample as Rust takes it, and its actions. Unless `named`, they are the words', named as in `beside`."""
    if isinstance(sample, (str, os.PathLike)):
        if named is not None:
            raise InputError("a sample's file names its own actions")
        return os.fsdecode(sample), None
    rows = [labelled(row) for row in (sample.items() if isinstance(sample, Mapping) else sample)]
    if named is None:
        has_long_names = any(len(name) > 1 for name in beside or ())
        is_spaced = has_long_names or any(isinstance(word, str) and len(word.split()) > 1 for word, _ in rows)
        rows = [(symbols_of(word, is_spaced), label) for word, label in rows]
        known = Speller(beside or {})
        named = {known.name(action): action for word, _ in rows for action in word}
    speller = Speller(named)
    return (list(named), [(speller.word(word), label) for word, label in rows]), named


def symbols_of(word: str | list[Any], is_spaced: bool) -> list[Any]:
    if not isinstance(word, str):
        return word
    return [] if word.strip() == "λ" else word.split() if is_spaced else list(word.strip())


def labelled(row: Any) -> tuple[str | list[Any], bool]:
    is_pair = isinstance(row, (tuple, list)) and len(row) == 2
    if not (is_pair and isinstance(row[0], Iterable) and row[1] in (True, False)):
        raise InputError(f"a sample's row is a word and whether it is accepted, as in ('ab', True), and not {row!r}")
    return row[0] if isinstance(row[0], str) else list(row[0]), bool(row[1])


@dataclass(frozen=True, repr=False)
class Comparison:
    """What `compare` gives. It is true if the two are equal."""

    __module__ = "automaze"

    equal: bool
    counterexample: list[Any] | None
    """A shortest word on which they differ."""
    report: dict[str, Any]
    """What `automaze compare --json` prints."""

    def __bool__(self) -> bool:
        return self.equal

    def __repr__(self) -> str:
        if self.equal:
            return f"<automaze.Comparison: equal, with {counted(min(self.report['states']), 'state')}>"
        outputs = self.report.get("outputs")
        how = f"the outputs are {outputs}" if outputs else f"only {self.report['accepted_by']} accepts it"
        return f"<automaze.Comparison: differs on the word {self.report['counterexample']!r}: {how}>"


def compare(
    first: Path | Automaton | Finding, second: Path | Automaton | Finding, **options: Unpack[TargetOptions]
) -> Comparison:
    """Whether two automata or targets have the same language, or the same outputs. Actions are matched by name."""
    parsed, automata = target_settings("compare", options), [automaton_of(first), automaton_of(second)]
    actions = {
        name: action for automaton in filter(None, reversed(automata)) for name, action in automaton._named.items()
    }

    def target(given: Any, automaton: Automaton | None, place: str) -> _core.Target:
        if automaton:
            return _core.Target(f"the {place}", automaton._core)
        if not isinstance(given, (str, os.PathLike)):
            raise TypeError(f"the {place} is a target's name, a result or an automaze.Automaton, and not {given!r:.80}")
        return _core.Target.load_beside(os.fsdecode(given), list(actions), parsed)

    if isinstance(first, (str, os.PathLike)) and isinstance(second, (str, os.PathLike)):
        targets = _core.Target.load_pair(os.fsdecode(first), os.fsdecode(second), parsed)
    else:
        targets = [target(first, automata[0], "first"), target(second, automata[1], "second")]
    text, word = _core.compare(with_warnings(targets[0]), with_warnings(targets[1]))
    return Comparison(
        word is None, None if word is None else [actions.get(name, name) for name in word], json.loads(text)
    )
