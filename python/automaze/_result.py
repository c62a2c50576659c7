"""What a run has learned."""

import base64
import html
import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _core
from ._automaton import Automaton, counted
from ._core import Rule as CoreRule
from ._frequencies import Frequencies
from ._options import Path, Word

if TYPE_CHECKING:
    from ._core import Learned


class CurvePoint(NamedTuple):
    """One hypothesis of a run. `accuracy` is `None` where there is no true automaton."""

    actions: int
    states: int
    accuracy: float | None


@dataclass(frozen=True, repr=False)
class Rule:
    """What the view hides: an automaton over events that starts in state 0. The fields are those of the report."""

    __module__ = "automaze"

    sentence: str
    states: list[str]
    events: list[dict[str, Any]]
    transitions: list[list[int]]
    accepting: list[int]
    _core: CoreRule = field(compare=False)

    def __repr__(self) -> str:
        return f"<automaze.Rule: {self.sentence}>"

    def _repr_svg_(self) -> str:
        return _core.rules_svg([self._core])


class Rules(tuple[Rule, ...]):
    """A run's rules. There are none when the view hides nothing."""

    __module__ = "automaze"

    def to_svg(self) -> str:
        return _core.rules_svg([rule._core for rule in self])

    def save(self, path: Path) -> None:
        """Writes a file of any format that `automaze run --rule-out` does, whole or not at all."""
        _core.save_rules([rule._core for rule in self], path)

    def _repr_svg_(self) -> str:
        return self.to_svg()


class Finding:
    """An automaton, and the report on how it was found."""

    def __init__(self, automaton: Automaton, report: dict[str, Any]) -> None:
        self.automaton = automaton
        self.report = report
        """What the command's `--json` prints."""
        self._found: Automaton | Frequencies = automaton

    def accepts(self, word: Word, start: int = 0) -> bool:
        return self.automaton.accepts(word, start)

    def output(self, word: Word, start: int = 0) -> Any:
        """What the last step of `word` gives. For a DFA that is whether it accepts."""
        return self.automaton.output(word, start)

    def plan(self, start: int | Word = 0, *, output: Any = ...) -> list[Any] | None:
        """The fewest actions to acceptance, or to a machine's `output`, from a state or after a word."""
        return self.automaton.plan(start, output=output)

    def to_aalpy(self) -> Any:
        return self._found.to_aalpy()

    def save(self, path: Path) -> None:
        """Writes the file that `automaze run --out` would, whole or not at all."""
        self._found.save(path)

    def _repr_svg_(self) -> str | None:
        return self._found._repr_svg_() if isinstance(self._found, Automaton) else None


class Result(Finding):
    """What `learn` gives. It pickles whole, without the environment."""

    __module__ = "automaze"

    def __init__(self, learned: "Learned", actions: Mapping[str, Any] | None, sees_grid: bool) -> None:
        super().__init__(Automaton(learned["automaton"], actions, learned["outputs"]), json.loads(learned["report"]))
        self.rules = Rules(
            Rule(told["sentence"], told["states"], told["events"], told["transitions"], told["accepting"], core)
            for told, core in zip(self.report["rules"], learned["rules"], strict=True)
        )
        self.curve = [CurvePoint(*point) for point in learned["curve"]]
        """The hypotheses in order. The last is the result, at the run's whole cost. With no reset it is empty."""
        found = learned["frequencies"]
        self.frequencies = None if found is None else Frequencies(found, self.automaton)
        """Where no outcome dominates this is the result, and what `save` and `to_aalpy` give."""
        self._found = self.frequencies or self.automaton
        self._accepts_nothing = self.automaton.kind == "dfa" and not self.automaton.accepting
        self.succeeded = learned["succeeded"] and not self._accepts_nothing
        """Exact, or unverified with the agent satisfied. Never for a DFA that accepts nothing."""
        self._reason = learned["reason"]
        self._is_of_target = actions is None
        self._sees_grid = sees_grid

    def _lines(self) -> Iterable[str]:
        report = self.report
        cost = counted(report["steps"] + report["resets"], "action")
        yield f"{report['target']}: {report['verdict']}, {self._found._summary()}, for {cost}"
        yield f"It stopped because {self._reason}."
        if "passed_no_return" in report:
            lost = ", past a point of no return" if report["passed_no_return"] else ""
            yield f"It starts where the agent ended{lost}."
        if report["assurance"]:
            yield report["assurance"]

    def _flaw(self) -> str:
        if self.frequencies:
            return "no outcome dominates"
        if self._accepts_nothing and self.report["stopped"] in ("referee", "satisfied", "nothing-accepted"):
            return "nothing is accepted"
        return self._reason

    def __repr__(self) -> str:
        headline, *_ = self._lines()
        return f"<automaze.Result of {headline}{'' if self.succeeded else '; ' + self._flaw()}>"

    def __str__(self) -> str:
        return "\n".join([*self._lines(), *(f"Rule: {rule.sentence}" for rule in self.rules)])

    def _repr_html_(self) -> str:
        has_rules = any(not rule.get("whole") for rule in self.report["rules"])
        drawings = {"The rules": self.rules.to_svg() if has_rules else None, "The automaton": self._repr_svg_()}
        # As images, so that the drawings' ids and styles stay out of the page and out of each other.
        images = (
            f'<p><img alt="{name}" style="max-width: 100%" src="data:image/svg+xml;base64,{encoded(svg)}"></p>'
            for name, svg in drawings.items()
            if svg
        )
        return f"<p>{'<br>'.join(map(html.escape, self._lines()))}</p>{''.join(images)}"


def encoded(text: str) -> str:
    return base64.b64encode(text.encode()).decode()


def automaton_of(given: object) -> Automaton | None:
    return given.automaton if isinstance(given, Finding) else given if isinstance(given, Automaton) else None
